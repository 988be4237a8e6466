package contain

import (
	"errors"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"example.com/queens/internal/judge/sandbox"
)

const pollInterval = 20 * time.Millisecond

// A family on Windows is a job object. The system ends its members when the last handle
// closes, so they die with us however we die.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, _ *sandbox.Policy, memory int64) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	// The hard limit is above the one that we poll for, so that we can tell what happened.
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(2 * memory)}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = startIn(job, cmd)
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	return &family{job}, nil
}

// startIn holds the program suspended until it is in the job, so that no child of it is missed.
func startIn(job windows.Handle, cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err := cmd.Start(); err != nil {
		return err
	}
	pid := uint32(cmd.Process.Pid)
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, pid)
	if err == nil {
		err = errors.Join(windows.AssignProcessToJobObject(job, process), windows.CloseHandle(process))
	}
	if err == nil {
		err = resume(pid)
	}
	if err != nil {
		_ = cmd.Process.Kill() // the first error is the one to report
		_ = cmd.Wait()
	}
	return err
}

// resume finds the one thread of a new process, whose handle os/exec does not keep.
func resume(pid uint32) error {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(snapshot, &entry); err == nil; err = windows.Thread32Next(snapshot, &entry) {
		if entry.OwnerProcessID != pid {
			continue
		}
		thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
		if err != nil {
			return err
		}
		_, err = windows.ResumeThread(thread)
		return errors.Join(err, windows.CloseHandle(thread))
	}
	return err
}

// memory is the most that the members have had committed at once.
func (f *family) memory() int64 {
	var usage windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&usage)), uint32(unsafe.Sizeof(usage)), nil) // the hard limit still holds
	return int64(usage.PeakJobMemoryUsed)
}

func (f *family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) signalLeader(syscall.Signal) bool { return false }

// release ends what is left once the leader has gone. It does not learn whether there was any.
func (f *family) release() bool {
	f.kill()
	_ = windows.CloseHandle(f.job)
	return false
}

func (*family) processorTime() (used time.Duration, isKnown bool) { return 0, false }
