//go:build !js

package contain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/queens/internal/judge/sandbox"
)

// systemSettings are what Windows and macOS need to start a program or to find a compiler.
var systemSettings = []string{"SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT", "DEVELOPER_DIR", "SDKROOT"}

// environment is all that a program is given. The policy is nil unless it is confined.
func (s *scratch) environment(spec Spec, policy *sandbox.Policy) []string {
	var env []string
	if spec.Role == Submission && !s.options.NoSandbox {
		env = s.freshEnvironment(policy)
	} else {
		env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return spec.Unset != nil && spec.Unset.MatchString(setting) })
	}
	// Whatever a killed compiler or program leaves in its temporary folder goes with ours.
	temp := s.Path("tmp")
	if spec.Role == Toolchain {
		temp = s.outer
	}
	return slices.Concat(env, []string{"TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp}, spec.Env)
}

func (s *scratch) freshEnvironment(policy *sandbox.Policy) []string {
	env := []string{"HOME=" + s.Path(""), "USERPROFILE=" + s.Path(""), "LANG=C.UTF-8"}
	for _, name := range systemSettings {
		if value, isSet := os.LookupEnv(name); isSet {
			env = append(env, name+"="+value)
		}
	}
	// A compiler would choose a linker on PATH that it then could not run.
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH"} {
		folders := slices.DeleteFunc(filepath.SplitList(os.Getenv(name)), func(folder string) bool {
			return !filepath.IsAbs(folder) || policy != nil && !policy.Reads(folder)
		})
		if len(folders) > 0 {
			env = append(env, name+"="+strings.Join(folders, string(filepath.ListSeparator)))
		}
	}
	return env
}
