//go:build amd64 || arm64

package gpu

import "golang.org/x/sys/windows"

// openLibrary looks only in the system's folder, where drivers put it, and never in the current one.
func openLibrary() (find func(name string) (uintptr, error), err error) {
	library, err := windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	return func(name string) (uintptr, error) { return windows.GetProcAddress(library, name) }, err
}
