// Package gpu lets [example.com/queens.Count] and its kin use the machine's GPUs, through OpenCL.
// Import it for that effect alone:
//
//	import _ "example.com/queens/gpu"
//
// It needs no cgo, and loads the OpenCL library only when a count wants it. It is a package of
// its own because it makes a program dynamically linked. It works on Linux, macOS and Windows,
// on amd64 and arm64, and does nothing elsewhere. See [example.com/queens.CountOptions.Device].
package gpu
