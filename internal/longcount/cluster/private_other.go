//go:build !windows

package cluster

import "example.com/queens/internal/atomicfile"

func writePrivateFile(path string, data []byte) error {
	return atomicfile.WriteFile(path, data, atomicfile.Private)
}
