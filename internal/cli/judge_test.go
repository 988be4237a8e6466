package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/queens/internal/testenv"
)

// TestJudgeScripts runs the scripts that need a toolchain. They use JavaScript, which starts fastest.
func TestJudgeScripts(t *testing.T) {
	testenv.Program(t, "node")
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/judge",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": awaitText},
	})
}

// TestJudgeIsolation runs the manual's recipe as it is written.
func TestJudgeIsolation(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("bubblewrap is for Linux")
	}
	testenv.Program(t, "/usr/bin/python3")
	if said, err := exec.Command(testenv.Program(t, "bwrap"), "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		testenv.Lacks(t, "bubblewrap cannot make its namespaces here: %s", said)
	}
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "judge.md"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/judge/isolated",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("RECIPE", string(regexp.MustCompile("(?m)^bwrap [^`]*").Find(manual)))
			return nil
		},
	})
}

// await FILE TEXT waits until a file holds the text.
func awaitText(ts *testscript.TestScript, _ bool, args []string) {
	var text []byte
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if text, _ = os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
			return
		}
	}
	ts.Fatalf("%s never came to hold %q:\n%s", args[0], args[1], text)
}
