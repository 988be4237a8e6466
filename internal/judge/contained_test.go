//go:build unix

package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/testenv"
)

// withChild is a correct program that starts a child which would run for ever. Both hold
// a named pipe open, so its end is proof that they are dead. The program writes its folder there.
func withChild(t *testing.T, detached bool, then string) (Request, string) {
	t.Helper()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	request := counter(t, fmt.Sprintf(`const fs = require("fs"), pipe = fs.openSync(%q, "w");
		require("child_process").spawn("sleep", ["600"], { detached: %v, stdio: ["ignore", "inherit", "inherit", pipe] });
		fs.writeFileSync("litter", ""); fs.writeSync(pipe, process.cwd()); %s`, pipe, detached, then))
	request.Cases, request.NoSandbox = []int{4}, true
	return request, pipe
}

// watchPipe calls started once the child is running, and sends the program's folder when both have gone.
func watchPipe(t *testing.T, pipe string, started func()) <-chan string {
	gone := make(chan string, 1)
	go func() {
		defer close(gone)
		file, err := os.Open(pipe)
		if err != nil {
			t.Error(err)
			return
		}
		folder := make([]byte, 4096)
		count, readErr := file.Read(folder)
		started()
		_, err = io.Copy(io.Discard, file)
		if err := errors.Join(readErr, err, file.Close()); err != nil {
			t.Error(err)
		}
		gone <- string(folder[:count])
	}()
	return gone
}

func expectNothingLeft(t *testing.T, gone <-chan string) {
	t.Helper()
	if folder := <-gone; !strings.Contains(folder, "queens-judge-") || lang.Exists(folder) {
		t.Errorf("the folder %q is not a scratch folder that has been removed", folder)
	}
}

func TestChildLeftRunningIsEnded(t *testing.T) {
	t.Parallel()
	for _, detached := range []bool{false, true} {
		if detached && runtime.GOOS != "linux" {
			continue // only Linux finds a child that has left the process group
		}
		request, pipe := withChild(t, detached, "")
		gone := watchPipe(t, pipe, func() {})
		report := mustRun(t, request)
		if expect(t, report, "accepted"); len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "left another process") {
			t.Errorf("got %q", report.Notes)
		}
		expectNothingLeft(t, gone)
	}
}

func TestCancellingEndsEverything(t *testing.T) {
	t.Parallel()
	request, pipe := withChild(t, false, "for (;;);")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	gone := watchPipe(t, pipe, cancel)
	if report, err := Run(ctx, request); report != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", report, err)
	}
	expectNothingLeft(t, gone)
}

func TestCommands(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`read n; echo working >&2; echo $((2 - n))`: "accepted",
		`read rest; echo $((2 - {n}))$rest`:         "accepted",
		`sleep 600 & echo $((2 - {n}))`:             "accepted",
		`echo 1`:                                    "wrong-answer n=2 count",
		`echo 1; echo Error >&2; exit 3`:            "runtime-error n=1 exit",
		`exit 3`:                                    "runtime-error n=1 exit",
		`echo $((2 - {n})); exit 30`:                "accepted",
		`kill -SEGV $$`:                             "runtime-error n=1 crash",
		`yes`:                                       "time-limit n=1 output",
		`yes >&2`:                                   "time-limit n=1 output",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			limits := verdict.Limits{Time: patient.Time, Output: 1 << 20}
			expect(t, mustRun(t, Request{Command: []string{"sh", "-c", script}, Problem: Count, Cases: []int{1, 2}, Limits: limits}), want)
		})
	}
}

// fakeTool puts a shell script first on PATH.
func fakeTool(t *testing.T, name, script string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
}

func TestBrokenToolchainIsNotTheUsersFault(t *testing.T) {
	for _, tool := range []string{"python3", "javac", "java"} {
		fakeTool(t, tool, "echo no runtime is selected; exit 1")
	}
	for _, source := range []string{example("py", List), example("java", List)} {
		if _, err := Run(t.Context(), Request{Source: source}); !errors.Is(err, verdict.ErrNoToolchain) || !strings.Contains(err.Error(), "no runtime is selected") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCPPWithoutASanitizer(t *testing.T) {
	need(t, "mine.cpp")
	l, err := lang.Named("cpp")
	if err != nil {
		t.Fatal(err)
	}
	tools, err := l.FindTools(contain.FindTool)
	if err != nil {
		t.Fatal(err)
	}
	fakeTool(t, "g++", fmt.Sprintf(`case "$*" in *-fsanitize*) echo "ld: cannot find -lasan"; exit 1;; esac; exec %q "$@"`, tools[0]))
	report := mustRun(t, Request{Source: example("cpp", List), Limits: patient})
	if expect(t, report, "accepted"); len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "AddressSanitizer") {
		t.Errorf("got %q", report.Notes)
	}
}

func TestForkedChildDoesNotSpeakForTheProgram(t *testing.T) {
	t.Parallel()
	need(t, "mine.py")
	source := "import os\ndef totalNQueens(n):\n  if os.fork() == 0:\n    sys.exit()\n  os.wait()\n  return 2 - n\n"
	expect(t, mustRun(t, Request{Source: source, Cases: UpTo(2), Limits: patient}), "accepted")
}

func TestHangingSanitizerIsGivenUp(t *testing.T) {
	need(t, "mine.c")
	gcc := testenv.Program(t, "gcc")
	fakeTool(t, "gcc", fmt.Sprintf(`case "$*" in *-fsanitize*) printf '#!/bin/sh\nexec sleep 600' > program.exe; exit;; esac; exec %q "$@"`, gcc))
	report := mustRun(t, Request{Source: example("c", Count), Limits: patient})
	if expect(t, report, "accepted"); len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "AddressSanitizer") {
		t.Errorf("got %q", report.Notes)
	}
}
