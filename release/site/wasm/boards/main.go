//go:build js && wasm

// Boards answers Learn, Play and Solutions on the static site.
package main

import (
	"example.com/queens/internal/page"
	"example.com/queens/release/site/wasm"
)

func main() { wasm.Serve(page.Routes) }
