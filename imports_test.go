package queens_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheLibraryStaysLight(t *testing.T) {
	const module = "example.com/queens"
	list, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "./board", "./notation").CombinedOutput()
	if err != nil || !strings.Contains(string(list), module+"/internal/engine\n") {
		t.Fatalf("go list: %v\n%s", err, list)
	}
	for path := range strings.FieldsSeq(string(list)) {
		host, _, _ := strings.Cut(path, "/")
		outside := strings.Contains(host, ".") && !strings.HasPrefix(path, module) && !strings.HasPrefix(path, "golang.org/x/")
		if outside || host == "net" || path == "os/exec" {
			t.Errorf("a program that imports the library compiles %s", path)
		}
	}
}
