package cli

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/testenv"
)

// TestJudgeScripts runs the scripts that need a toolchain. They use JavaScript, which starts fastest.
func TestJudgeScripts(t *testing.T) {
	testenv.Program(t, "node")
	needSandbox(t)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/judge",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": awaitText},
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

func needSandbox(t *testing.T) {
	t.Helper()
	if err := judge.CannotConfine(); err != nil {
		testenv.Lacks(t, "%v", err)
	}
}
