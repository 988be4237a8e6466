package contain

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"time"

	"example.com/queens/internal/judge/sandbox"
)

// pollInterval lets a runaway program pass its limit by some tens of megabytes.
const pollInterval = 20 * time.Millisecond

// A family on Linux is found in /proc: the leader's session, the children of members,
// and whatever carries our mark in its environment, as a daemon that left both still does.
// A confined program can leave neither its session nor its group.
// An address-space limit would be simpler than polling, but the JVM, V8 and
// AddressSanitizer all reserve far more than they use.
type family struct {
	group
	mark         []byte
	isConfined   bool
	leaveSandbox func()

	mutex    sync.Mutex
	isMember map[int]bool // every process seen, so that a stranger is read only once
}

func startFamily(cmd *exec.Cmd, policy *sandbox.Policy, _ int64) (_ *family, err error) {
	// The name is unique too, so that a judge run by a judge keeps both marks.
	mark := "QUEENS_RUN_" + rand.Text() + "=1"
	f := &family{mark: []byte(mark), isConfined: policy != nil, isMember: map[int]bool{}}
	if !f.isConfined {
		for _, pid := range processes() {
			f.isMember[pid] = false
		}
		cmd.Env = append(cmd.Env, mark)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	if f.leaveSandbox, err = sandbox.Start(cmd, policy); err != nil {
		return nil, err
	}
	f.leader = cmd.Process.Pid
	return f, nil
}

func processes() []int {
	entries, _ := os.ReadDir("/proc") // without it, only the process group is known
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// procFile is empty if the process has gone.
func procFile(pid int, name string) []byte {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
	return text
}

// statFields are those after the name in brackets: the state, parent, group, session and so on. See proc(5).
func statFields(pid int) [][]byte {
	stat := procFile(pid, "stat")
	return bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
}

// processorTime is the leader's, with all its threads.
func (f *family) processorTime() (used time.Duration, isKnown bool) {
	const user, system, tick = 11, 12, 10 * time.Millisecond
	fields := statFields(f.leader)
	if len(fields) <= system {
		return 0, false
	}
	return time.Duration(number(fields[user])+number(fields[system])) * tick, true
}

func number(field []byte) int {
	value, _ := strconv.Atoi(string(field))
	return value
}

// holds reports whether a process is in the leader's group.
func (f *family) holds(pid int) bool {
	group, err := syscall.Getpgid(pid)
	return err == nil && group == f.leader
}

// members lists those that are running now.
func (f *family) members() []int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var running []int
	seen := make(map[int]bool, len(f.isMember))
	for _, pid := range processes() {
		member, known := f.isMember[pid]
		if known && !member || f.isConfined && !f.holds(pid) {
			seen[pid] = false
			continue
		}
		fields := statFields(pid)
		if len(fields) < 4 || fields[0][0] == 'Z' {
			continue
		}
		if member = member || number(fields[3]) == f.leader || f.isMember[number(fields[1])]; !member {
			environment := procFile(pid, "environ")
			if len(environment) == 0 {
				continue // it may be in the middle of an exec, so look again next time
			}
			member = bytes.Contains(environment, f.mark)
		}
		if seen[pid] = member; member {
			running = append(running, pid)
		}
	}
	f.isMember = seen
	return running
}

// memory is what is resident, less the files that are mapped.
func (f *family) memory() int64 {
	var kibibytes int64
	for _, pid := range f.members() {
		for line := range bytes.Lines(procFile(pid, "status")) {
			if bytes.HasPrefix(line, []byte("RssAnon:")) || bytes.HasPrefix(line, []byte("RssShmem:")) {
				kibibytes += int64(number(bytes.Fields(line)[1]))
			}
		}
	}
	return kibibytes << 10
}

func (f *family) kill() { f.killMembers() }

func (f *family) killMembers() bool {
	members := f.members()
	f.killGroup()
	for _, pid := range members {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have just ended
	}
	return len(members) > 0
}

// release ends what is left once the leader has gone, and reports whether there was any.
func (f *family) release() bool {
	defer f.leaveSandbox()
	if f.isConfined && syscall.Kill(-f.leader, 0) != nil {
		return false // the group is empty, so there is no need to search
	}
	found := f.killMembers()
	for deadline := time.Now().Add(straggler); found && f.killMembers() && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	return found
}
