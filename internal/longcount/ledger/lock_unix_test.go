//go:build unix

package ledger

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

func replace[T any](t *testing.T, variable *T, value T) {
	old := *variable
	t.Cleanup(func() { *variable = old })
	*variable = value
}

// failing gives the fault so many times, and then nil.
func failing(times int, fault error) func() error {
	return func() error {
		if times--; times >= 0 {
			return fault
		}
		return nil
	}
}

func breakLocks(t *testing.T, fault func() error) {
	replace(t, &lockFile, func(*os.File) error { return fault() })
}

func breakStat(t *testing.T, fault func() error) {
	replace(t, &statPath, func(path string) (os.FileInfo, error) {
		if err := fault(); err != nil {
			return nil, err
		}
		return os.Stat(path)
	})
}

func TestFaultsOfTheFileSystemKeepTheirNames(t *testing.T) {
	job := (&toy{units: 4}).job()
	for call, breakCall := range map[string]func(*testing.T, func() error){"lock": breakLocks, "stat": breakStat} {
		for _, fault := range []error{syscall.ESTALE, syscall.EIO, syscall.ENOLCK, syscall.ENOSYS, syscall.EACCES} {
			t.Run(call+"/"+fault.Error(), func(t *testing.T) {
				breakCall(t, failing(100, fault))
				if _, err := Open(t.Context(), quiet, fileWith(t, ""), job); !errors.Is(err, fault) || errors.Is(err, ErrLocked) {
					t.Errorf("got %v", err)
				}
			})
		}
		t.Run(call+"/stale once", func(t *testing.T) {
			breakCall(t, failing(1, syscall.ESTALE))
			j := &toy{units: 4}
			expectTotal(t, countInto(t, fileWith(t, ""), j, Whole, quiet), j.total())
		})
	}
}

func TestAFaultWhileWritingIsNoEdit(t *testing.T) {
	w, err := Open(t.Context(), quiet, fileWith(t, ""), (&toy{units: 4}).job())
	must(t, err)
	breakStat(t, failing(1, syscall.ESTALE))
	if err := w.Close(); !errors.Is(err, syscall.ESTALE) || errors.Is(err, ErrDisturbed) {
		t.Errorf("got %v", err)
	}
}

func TestLockFollowsAFileThatIsReplaced(t *testing.T) {
	job, path := (&toy{units: 4}).job(), fileWith(t, "")
	successor := fileWith(t, ledgerText(job, toyEntry(2)))
	breakLocks(t, func() error {
		_ = os.Rename(successor, path) // only the first time
		return nil
	})
	w, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	must(t, w.Close())
	if !w.Has(2) {
		t.Error("the writer holds the file that was replaced")
	}
}

// Each digit is a turn at which that writer appends. The second opens the ledger at the bar.
func TestLocksThatHoldOnOneMachineOnly(t *testing.T) {
	breakLocks(t, func() error { return nil })
	for turns, wantStopped := range map[string]int{
		"111|1212":          2,
		"|121":              2,
		"1111111|222121212": 2,
		"11|2222222121":     1, // by now it is the one that has done less
	} {
		job, path := (&toy{units: 20}).job(), fileWith(t, "")
		var heard notes
		first, err := Open(t.Context(), heard.add, path, job)
		must(t, err)
		writers, written := map[int]*Writer{1: first}, 0
		for unit, turn := range turns {
			if turn == '|' {
				writers[2], err = Open(t.Context(), quiet, path, job)
				must(t, err)
			} else if writers[int(turn-'0')].Append(toyEntry(unit)) == nil {
				written++
			}
		}
		for number, w := range writers {
			err := w.Close()
			if number == wantStopped && !errors.Is(err, ErrSecondWriter) || number != wantStopped && err != nil {
				t.Errorf("%s: writer %d got %v", turns, number, err)
			}
		}
		if r, err := Read(t.Context(), quiet, path); err != nil || r.Done() != written || r.Damaged > 0 {
			t.Errorf("%s: %d units were written, and the file is %q (%v)", turns, written, contents(t, path), err)
		}
		if strings.Contains(turns, "|2221") {
			heard.expect(t, "one machine only")
		}
	}
}

// A lateDisk lets another writer in between the look at the file's end and the write.
type lateDisk struct {
	disk
	before func()
}

func (d lateDisk) Write(data []byte) (int, error) {
	d.before()
	return d.disk.Write(data)
}

func TestWritersThatAppendAtOnceLoseNothing(t *testing.T) {
	breakLocks(t, func() error { return nil })
	job, path := (&toy{units: 4}).job(), fileWith(t, "")
	first, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	second, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	second.disk = lateDisk{second.disk, func() { must(t, first.Append(toyEntry(1))) }}
	_ = second.Append(toyEntry(2)) // Close reports it
	if err := second.Close(); !errors.Is(err, ErrSecondWriter) {
		t.Errorf("got %v", err)
	}
	must(t, first.Close())
	if got, want := contents(t, path), ledgerText(job, toyEntries(1, 2)...); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineOnItsWayIsNotCutOff(t *testing.T) {
	breakLocks(t, func() error { return nil })
	job := (&toy{units: 4}).job()
	whole := ledgerText(job, toyEntries(1, 2)...)
	path := fileWith(t, whole[:len(whole)-5])
	finishLine := func(string, ...any) { must(t, os.WriteFile(path, []byte(whole), 0o600)) } // as the reader tells of a torn one
	if _, err := Open(t.Context(), finishLine, path, job); !errors.Is(err, ErrSecondWriter) || contents(t, path) != whole {
		t.Errorf("got %v, and the file is %q", err, contents(t, path))
	}
}
