//go:build (linux || darwin || windows) && !android && !ios && (amd64 || arm64)

package gpu

import (
	"fmt"

	"github.com/ebitengine/purego"

	"example.com/queens/internal/engine/opencl"
)

func init() { opencl.Load = load }

func load(api *opencl.API) error {
	find, err := openLibrary()
	if err != nil {
		return err
	}
	for name, function := range api.Functions() {
		address, err := find(name)
		if err != nil {
			return fmt.Errorf("the OpenCL library lacks %s: %w", name, err)
		}
		purego.RegisterFunc(function, address)
	}
	return nil
}
