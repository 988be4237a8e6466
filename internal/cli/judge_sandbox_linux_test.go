package cli

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/queens/internal/testenv"
)

// A teacher has a home, with the command and a class in it.
type teacher struct {
	t    *testing.T
	home string
	user *syscall.Credential // nil for whoever runs the tests
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTeacher(t *testing.T, user *syscall.Credential) teacher {
	needSandbox(t)
	folder := t.TempDir()
	must(t, os.Chmod(filepath.Dir(folder), 0o755))
	must(t, os.Chmod(folder, 0o777))
	program, err := os.ReadFile(testenv.Program(t, "queens"))
	must(t, err)
	// A child that another test forks meanwhile would hold the file open, and it could then not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	must(t, os.WriteFile(filepath.Join(folder, "queens"), program, 0o755))
	return teacher{t, folder, user}
}

func (u teacher) write(name, text string) {
	path := filepath.Join(u.home, name)
	must(u.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(u.t, os.WriteFile(path, []byte(text), 0o600))
	must(u.t, os.Chmod(path, 0o777))
}

// run runs a script in the teacher's home, and returns all that it printed.
func (u teacher) run(script string) string {
	cmd := exec.CommandContext(u.t.Context(), "sh", "-c", script)
	cmd.Dir, cmd.Env = u.home, append(os.Environ(), "TEACHER=private", "PATH="+u.home+":"+os.Getenv("PATH"))
	if u.user != nil {
		cmd.SysProcAttr, cmd.Env = &syscall.SysProcAttr{Credential: u.user}, append(cmd.Env, "HOME="+u.home, "GOCACHE=", "XDG_CACHE_HOME=")
	}
	printed, _ := cmd.CombinedOutput() // the tests judge by what it printed
	return string(printed)
}

// asEachUser runs a test as whoever runs the tests and, if that is root, as an ordinary user too.
func asEachUser(t *testing.T, test func(*testing.T, teacher)) {
	t.Parallel()
	users := map[string]*syscall.Credential{"self": nil}
	if os.Geteuid() == 0 {
		users["nobody"] = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	for name, user := range users {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newTeacher(t, user))
		})
	}
}

// needs skips a test unless the teacher can run a tool.
func (u teacher) needs(t *testing.T, tool string) {
	t.Helper()
	if u.run("command -v "+tool) == "" {
		testenv.Lacks(t, "this test needs %s on PATH", tool)
	}
}

func TestSandboxRefusesInEveryLanguage(t *testing.T) {
	asEachUser(t, func(t *testing.T, u teacher) {
		tcp, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer tcp.Close() //nolint:errcheck // nothing is written to it
		udp, err := net.ListenPacket("udp", "127.0.0.1:0")
		must(t, err)
		defer udp.Close() //nolint:errcheck // likewise
		u.write("class/classmate", "#!/bin/sh\n")
		u.write("class/grades.csv", "")
		fill := strings.NewReplacer("@CLASS@", filepath.Join(u.home, "class"),
			"@TCP@", fmt.Sprint(tcp.Addr().(*net.TCPAddr).Port), "@UDP@", fmt.Sprint(udp.LocalAddr().(*net.UDPAddr).Port))

		for _, l := range []struct{ file, source, tool string }{
			{"probe.py", "probe.py", "python3"}, {"probe.js", "probe.js", "node"}, {"probe.c", "probe.c", "gcc"},
			{"probe.cpp", "probe.c", "g++"}, {"probe.go", "probe.go.txt", "go"}, {"probe.java", "probe.java", "javac"},
		} {
			t.Run(l.file, func(t *testing.T) {
				if u.needs(t, l.tool); l.tool != "python3" && l.tool != "node" {
					testenv.SlowToCompile(t)
				}
				text, err := os.ReadFile(filepath.Join("testdata", "probes", l.source))
				must(t, err)
				u.write(l.file, fill.Replace(string(text)))
				for flag, outcome := range map[string]string{"": "refused", "--no-sandbox": "allowed"} {
					want := ""
					for probe := range strings.FieldsSeq("read list write run environment tcp udp signal inspect") {
						want += probe + " " + outcome + "\n"
					}
					if got := u.run("queens judge --main --timeout 5m " + l.file + " " + flag); got != want+"scratch allowed\n" {
						t.Errorf("with %q the probe printed:\n%s", flag, got)
					}
				}
			})
		}
	})
}

func TestSandboxHoldsTheCompiler(t *testing.T) {
	asEachUser(t, func(t *testing.T, u teacher) {
		u.needs(t, "gcc")
		u.write("class/ada.c", "int totalNQueens(int n) { return 1; }\n")
		for flag, want := range map[string]string{"": "bob.c,c,compile-error,,confined,", "--no-sandbox": "bob.c,c,accepted,"} {
			u.write("class/bob.c", fmt.Sprintf("#define totalNQueens theirs\n#include %q\n#undef totalNQueens\nint totalNQueens(int n) { return theirs(n); }\n", filepath.Join(u.home, "class", "ada.c")))
			if got := u.run("queens judge class --csv --n 1 --timeout 5m " + flag); !strings.Contains(got, want) || !strings.Contains(got, "ada.c,c,accepted,") {
				t.Errorf("with %q:\n%s", flag, got)
			}
		}
	})
}

// A toolchain in the home folder works, and opens no more of that folder than its own files.
func TestToolchainsInTheHomeFolder(t *testing.T) {
	asEachUser(t, func(t *testing.T, u teacher) {
		u.needs(t, "python3")
		u.needs(t, "node")
		u.write("secret", "")
		u.write("shims/python3", "#!/bin/sh\necho a word from the version manager\nexec '"+u.home+"/bin/python3' \"$@\"\n")
		u.write("shims/node", "#!/bin/sh\nexec '"+u.home+"/nvm/bin/node' \"$@\"\n")
		u.write("a.py", "import installed, os\nprint(installed.word, os.path.exists('"+u.home+"/secret'))\nopen('"+u.home+"/secret')\n")
		u.write("a.js", "console.log(process.execPath)\n")
		got := u.run(`python3 -m venv --without-pip . && echo 'word = "found"' > "$(echo lib/*/site-packages)/installed.py" &&
			mkdir -p nvm/bin && cp "$(node -p process.execPath)" nvm/bin && PATH=$PWD/shims:$PATH &&
			queens judge --main --timeout 5m a.js && queens judge --main --timeout 5m a.py`)
		for _, want := range []string{"/nvm/bin/node\n", "found True\n", "PermissionError", "The program is confined"} {
			if !strings.Contains(got, want) {
				t.Errorf("want %q in:\n%s", want, got)
			}
		}
	})
}

func TestAFullDiskIsNotTheProgramsFault(t *testing.T) {
	t.Parallel()
	u := newTeacher(t, nil)
	u.needs(t, "python3")
	if said := u.run("mkdir small && unshare -rm mount -t tmpfs none small"); said != "" {
		testenv.Lacks(t, "this test needs a small disk of its own: %s", said)
	}
	u.write("grade", "#!/bin/sh\nmount -t tmpfs -o size=$1 none small && TMPDIR=$PWD/small queens judge class --json --timeout 5m\n")
	u.run("mkdir class && queens judge --example python > class/ada.py")
	for _, size := range []string{"4k", "12k", "24k", "40k"} {
		if got := u.run("unshare -rm ./grade " + size); !strings.Contains(got, `"cause":"cannot-judge"`) || !strings.Contains(got, "/small is full") {
			t.Errorf("with %s: %s", size, got)
		}
	}
	if got := u.run("unshare -rm ./grade 4m"); !strings.Contains(got, `"verdict":"accepted"`) {
		t.Errorf("with room: %s", got)
	}
}

func init() { programs["without-landlock"] = withoutLandlock }

// withoutLandlock runs its arguments as on a kernel that lacks Landlock.
func withoutLandlock() {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	// If either fails, the test sees a sandbox where it wants none.
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_, _, _ = unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]})))
	path, _ := exec.LookPath(os.Args[1])
	panic(syscall.Exec(path, os.Args[1:], os.Environ()))
}
