// Package past builds the latest release from the repository's history, for the tests and
// benchmarks that compare with it.
package past

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Commit is the latest release. .ci/run reads it from this line.
const Commit = "483039f"

// ErrNoHistory says that the commit is not to be had here.
var ErrNoHistory = errors.New("this needs git, and a clone whose history holds release " + Commit)

// Build builds the release's command in an empty folder, and returns its path. The working
// folder must be inside the repository.
func Build(folder string, flags ...string) (string, error) {
	history, err := exec.Command("git", "rev-parse", "--path-format=absolute", "--git-common-dir", Commit+"^{commit}").Output()
	if err != nil {
		return "", ErrNoHistory
	}
	repository, _, _ := strings.Cut(string(history), "\n")
	source, program := filepath.Join(folder, "source"), filepath.Join(folder, "queens-"+Commit)
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	for _, command := range [][]string{
		{"git", "clone", "--quiet", "--shared", "--no-checkout", repository, source},
		{"git", "-C", source, "checkout", "--quiet", Commit},
		append(append([]string{"go", "build", "-C", source, "-o", program}, flags...), "./cmd/queens"),
	} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
		}
	}
	return program, nil
}
