// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Lacks skips a test that cannot run here, with the reason. Continuous integration
// installs everything and sets QUEENS_TEST_NO_SKIP, which makes that a failure.
func Lacks(tb testing.TB, format string, args ...any) {
	tb.Helper()
	reason := fmt.Sprintf(format, args...)
	if os.Getenv("QUEENS_TEST_NO_SKIP") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Program returns the path of the first of these programs that is on PATH.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Lacks(tb, "this test needs %s on PATH", names[0])
	return ""
}

// Root returns the top folder of the repository.
func Root(tb testing.TB) string {
	tb.Helper()
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	tb.Fatalf("the working folder is not inside the module (%v)", err)
	return ""
}

// Instances returns the folder of published problem instances. They are not ours to
// distribute, so where they are not beside the repository the test is skipped.
func Instances(tb testing.TB) string {
	tb.Helper()
	folder := filepath.Join(Root(tb), "..", "shared", "data", "instances")
	if _, err := os.Stat(folder); err != nil {
		tb.Skip("this test needs the published instances in ../shared/data/instances")
	}
	return folder
}

// ReadsSource is for a test that hands the repository to the go command. Go repeats a test only if
// its own code or a file that it opened has changed, so this opens every folder of Go source.
func ReadsSource(tb testing.TB) {
	tb.Helper()
	err := filepath.WalkDir(Root(tb), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
}

// KernelSetting is for a test that starts queens. Go does not see what another process reads
// from the environment, so the test reads it too.
func KernelSetting() string { return "QUEENS_KERNEL=" + os.Getenv("QUEENS_KERNEL") }

// SlowToCompile skips a test of a program in Go, Java, C or C++, unless all such tests are asked for.
func SlowToCompile(tb testing.TB) {
	tb.Helper()
	if os.Getenv("QUEENS_TEST_ALL_LANGUAGES") == "" {
		tb.Skip("slow to compile: set QUEENS_TEST_ALL_LANGUAGES=1")
	}
}
