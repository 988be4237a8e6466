//go:build !windows

package atomicfile

// WritePrivate replaces a file, whole, by one that only this user can open.
func WritePrivate(path string, data []byte) error {
	return WriteFile(path, data, Private)
}
