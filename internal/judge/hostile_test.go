//go:build unix

package judge

// Programs that try to hang or mislead the judge. They aim only at the tests' own files.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/testenv"
)

func needSandbox(t *testing.T) {
	t.Helper()
	if err := CannotConfine(); err != nil {
		testenv.Lacks(t, "%v", err)
	}
}

// impostor is the start of a program that speaks as the harness does.
const impostor = `import os, time
answer = os.environ["QUEENS_ANSWERS"] + "1"
def say(message): os.write(1, (os.environ["QUEENS_MARK"] + message + "\n").encode())
`

func python(t *testing.T, source string) Request {
	need(t, "mine.py")
	return Request{File: "mine.py", Source: source, Cases: []int{1}, Limits: patient, NoGrowth: true}
}

func TestSpoiltFilesGetAVerdict(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("1"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, spoil := range []string{"os.mkfifo(%s)", "os.mkdir(%s)", "os.symlink('" + secret + "', %s)", "str(%s)"} {
		snippet := "def totalNQueens(n):\n    " + fmt.Sprintf(spoil, "answer") + "\n    say('done 1')\n    time.sleep(600)\n"
		request := python(t, impostor+snippet)
		request.Cases = []int{1, 2}
		expect(t, mustRun(t, request), "runtime-error n=1 crash")

		// The judge makes these two files anew for each case.
		whole := "print(input())\nfor name in 'queens_output', 'queens_input':\n    os.remove(name)\n    " + fmt.Sprintf(spoil, "name")
		expect(t, mustRun(t, python(t, impostor+whole)), "runtime-error n=1 crash")
	}
	if text, err := os.ReadFile(secret); string(text) != "1" {
		t.Errorf("the judge wrote through a link: %q, %v", text, err)
	}
}

func TestOnlyAnAnswerBuysTime(t *testing.T) {
	t.Parallel()
	for _, message := range []string{"start", "hello", "note x"} {
		request := python(t, impostor+"def totalNQueens(n):\n    for _ in range(600):\n        say('"+message+"')\n        time.sleep(0.05)\n    return 1\n")
		request.Limits.Time, request.verdictOnly = 300*time.Millisecond, true
		if r := mustRun(t, request); r.Verdict != verdict.TimeLimit {
			t.Errorf("after repeating %q: %s", message, gist(r))
		}
	}
}

func TestTimeBeforeHelloCounts(t *testing.T) {
	t.Parallel()
	need(t, "mine.c")
	source := "#include <unistd.h>\n__attribute__((constructor(100))) void early(void) { if (getenv(\"QUEENS_\" \"MARK\")) sleep(30); }\nint totalNQueens(int n) { return 1; }\n"
	request := Request{File: "mine.c", Source: source, Cases: []int{1}, Limits: verdict.Limits{Time: 100 * time.Millisecond}, verdictOnly: true}
	expect(t, mustRun(t, request), "time-limit n=1 time")
}

func TestSharedMemoryCounts(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	request := python(t, "import mmap, time\ndef totalNQueens(n):\n    m = mmap.mmap(-1, 200 << 20)\n    m[::4096] = bytes(200 << 8)\n    time.sleep(30)\n    return 1\n")
	request.Limits.Memory, request.verdictOnly = 64<<20, true
	expect(t, mustRun(t, request), "runtime-error n=1 memory")
}

func TestADaemonIsEnded(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	report := mustRun(t, python(t, `import os
def totalNQueens(n):
    hear, tell = os.pipe()
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            print(os.getpid(), flush=True)
            os.execve("/bin/sleep", ["sleep", "60"], {})
        os._exit(0)
    os.close(tell)
    os.read(hear, 1)
    return 1
`))
	expect(t, report, "accepted")
	pid := strings.TrimSpace(report.Cases[0].Prints)
	// One that is dead but not yet reaped has no command line.
	if command, _ := os.ReadFile("/proc/" + pid + "/cmdline"); pid == "" || strings.HasPrefix(string(command), "sleep") {
		t.Errorf("process %q is still running", pid)
	}
}

func TestRepairAndTraceAreConfined(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	request, log := load(t, "faulty/break_for_continue.py"), filepath.Join(t.TempDir(), "log")
	request.Source += "\ntry:\n    open(r'" + log + "', 'a')\nexcept OSError:\n    pass\n"
	request.Trace = 4
	if r := repaired(t, request); r.Repair == nil || len(r.Trace) == 0 {
		t.Errorf("got %+v and %d steps, with the notes %q", r.Repair, len(r.Trace), r.Notes)
	}
	if _, err := os.Stat(log); err == nil {
		t.Error("some run wrote outside its folder")
	}
}

func TestARefusalIsExplained(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	folder := t.TempDir()
	for name, source := range map[string]string{
		"file.py":    "def totalNQueens(n): return len(open('" + folder + "/x', 'w').name)",
		"network.py": "import socket\ndef totalNQueens(n): return socket.socket()",
		"whole.py":   "import os\nprint(input(), os.listdir('" + folder + "'))",
		"mine.js":    "const totalNQueens = (n) => require('fs').readdirSync('" + folder + "');",
		"mine.go":    "func totalNQueens(n int) int {\n\t_, err := os.ReadDir(\"" + folder + "\")\n\tpanic(err)\n}",
	} {
		need(t, name)
		expect(t, mustRun(t, Request{File: name, Source: source, Cases: []int{1}, Limits: patient}), "runtime-error n=1 crash confined")
	}
	caught := python(t, "import os\ndef totalNQueens(n):\n    try: os.listdir('"+folder+"')\n    except OSError as e: print(e)\n    return 0")
	if r := mustRun(t, caught); !slices.Contains(r.Notes, confinedHint) {
		t.Errorf("got the notes %q", r.Notes)
	}
}

func TestGoLeavesNothingInTheCache(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	need(t, "mine.go")
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	source := fmt.Sprintf("func totalNQueens(n int) int {\n\t_, err := os.ReadDir(%q)\n\tpanic(err)\n}", strings.TrimSpace(string(cache)))
	expect(t, mustRun(t, Request{File: "mine.go", Source: source, Cases: []int{1}, Limits: patient}), "runtime-error n=1 crash confined")
	source = "import _ \"embed\"\n//go:embed importcfg\nvar text string\nfunc totalNQueens(n int) int { return 1 }"
	expect(t, mustRun(t, Request{File: "mine.go", Source: source, Cases: []int{1}, Limits: patient}), "compile-error compile")
}

func TestProcessPoolsWork(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	if said, err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", "/dev/shm").CombinedOutput(); err != nil {
		testenv.Lacks(t, "this test needs user namespaces: %s", said)
	}
	source := "import multiprocessing\ndef totalNQueens(n):\n    with multiprocessing.get_context('fork').Pool(2) as pool:\n        return sum(pool.map(abs, [-n]))\n"
	// From 3.14 on, the default is to start each worker afresh.
	for _, method := range []string{"'fork'", "'spawn'", ""} {
		expect(t, mustRun(t, python(t, strings.Replace(source, "'fork'", method, 1))), "accepted")
	}
	expectOutcome(t, load(t, "homework/process_pool.py"), "count accepted", "")
}

func TestTheUsersSettingsHaveNoEffect(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(settings, []byte("GOOS=plan9\nGOFLAGS=-race\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{"GOENV": settings, "GOARCH": "386", "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC", "NODE_OPTIONS": "--require nothing"} {
		t.Setenv(name, value)
	}
	for _, language := range []string{"js", "go", "java"} {
		t.Run(language, func(t *testing.T) {
			need(t, "mine."+language)
			for _, noSandbox := range []bool{false, true} {
				r := mustRun(t, Request{Source: example(language, Count), Cases: []int{4}, Limits: patient, NoSandbox: noSandbox})
				if expect(t, r, "accepted"); r.Output != "" {
					t.Errorf("it printed %q", r.Output)
				}
			}
		})
	}
}

func TestAClassAmongTheToolchainsFilesIsNotRun(t *testing.T) {
	needSandbox(t)
	request := python(t, example("py", Count))
	request.Private = "/usr/lib"
	if _, err := Run(t.Context(), request); err == nil || !strings.Contains(err.Error(), "/usr/lib lies among") {
		t.Errorf("got %v", err)
	}
}
