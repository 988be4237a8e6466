//go:build !nogpu

package main

import _ "example.com/queens/gpu"
