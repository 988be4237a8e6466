package queens_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/queens/internal/testenv"
)

const module = "example.com/queens"

// dependencies lists all that some packages import, at any remove.
func dependencies(t *testing.T, packages ...string) []string {
	t.Helper()
	testenv.ReadsSource(t)
	list, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, packages...)...).Output()
	paths := strings.Fields(string(list))
	if err != nil || !slices.Contains(paths, module+"/board") {
		t.Fatalf("go list: %v\n%s", err, list)
	}
	return paths
}

func TestTheLibraryStaysLight(t *testing.T) {
	for _, path := range dependencies(t, ".", "./board", "./notation") {
		host, _, _ := strings.Cut(path, "/")
		outside := strings.Contains(host, ".") && !strings.HasPrefix(path, module) && !strings.HasPrefix(path, "golang.org/x/")
		if outside || host == "net" || path == "os/exec" {
			t.Errorf("a program that imports the library compiles %s", path)
		}
	}
}

func TestThePlainMethodImportsNoEngine(t *testing.T) {
	for _, path := range dependencies(t, "./internal/longcount/plain") {
		if strings.HasPrefix(path, module+"/internal/engine") && path != module+"/internal/engine/units" {
			t.Errorf("the plain method shares %s with the kernels", path)
		}
	}
}
