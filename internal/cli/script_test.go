package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/testenv"
)

// programs are what the test binary stands in for. They are then on PATH.
var programs = map[string]func(){"queens": func() { os.Exit(Main()) }}

func TestMain(m *testing.M) {
	if kernel.Named() == kernel.OpenCL {
		_ = os.Unsetenv("QUEENS_KERNEL") // this binary has no GPU support: package gpu has those tests
	}
	testscript.Main(m, programs)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testenv.KernelSetting())
			return nil
		},
	})
}

// exits STATUS PROGRAM ARG... runs a program and requires that exit status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		var exit *exec.ExitError
		if !errors.As(err, &exit) {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
