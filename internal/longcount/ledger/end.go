package ledger

// A writer watches the end of its file for what no lock prevents: rm, mv, an editor, a shell's
// redirection, or a writer on another machine where locks hold on one machine only.
//
// Whole lines with this job's checksums can only be another writer's. They spoil nothing, since
// both writers append, but the work is being done twice. So each writer puts up with as many bytes
// from the other as it wrote before they met. The one that came second has written little or nothing,
// and stops. The first goes on. This needs no lock file, which a crash would leave behind.

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// ErrDisturbed stops a writer whose file is no longer what it wrote. Its record is still whole.
var ErrDisturbed = errors.New("was removed, replaced or edited while the count was writing to it")

// ErrSecondWriter stops a writer that got the lock although another has it too.
var ErrSecondWriter = errors.New("is being written by another process, which its lock did not keep out: " + localLocks)

const localLocks = "locks on this file system hold on one machine only, as with Lustre's localflock or NFS's local_lock"

// A fileEnd is where a writer expects its file to end.
type fileEnd struct {
	file *os.File
	job  Job
	note Note

	length   int64
	last     []byte // the latest lines, which end there
	met      bool   // another writer has been seen
	patience int    // how many more of its bytes are put up with
}

// append writes at the end, which find has just found.
func (e *fileEnd) append(to io.Writer, lines []byte) error {
	if _, err := to.Write(lines); err != nil {
		return err
	}
	offset, err := e.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	if offset != e.length+int64(len(lines)) {
		return e.find() // somebody got in between
	}
	e.length, e.last = offset, lines
	if !e.met {
		e.patience += len(lines)
	}
	return nil
}

// find moves to the end of the file, and fails unless the writer may go on there.
func (e *fileEnd) find() error {
	size, err := e.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if size < e.length {
		return ErrDisturbed
	}
	if err := e.requireLastLines(); err != nil || size == e.length {
		return err
	}
	hadMet := e.met
	if err := e.passOverLines(size); err != nil {
		return err
	}
	if e.patience < 0 {
		return ErrSecondWriter
	}
	if !hadMet {
		e.note("warning: another process has written to %s, and the later of the two will stop: %s", e.file.Name(), localLocks)
	}
	return nil
}

// check is find, and also notices a file that has lost its name.
func (e *fileEnd) check() error {
	err := requireStillNamed(e.file)
	if errors.Is(err, errMoved) {
		return ErrDisturbed
	}
	if err != nil {
		return err
	}
	return e.find()
}

func (e *fileEnd) requireLastLines() error {
	found := make([]byte, len(e.last))
	if _, err := e.file.ReadAt(found, e.length-int64(len(found))); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !bytes.Equal(found, e.last) {
		// Over NFS, two machines that append may well overwrite each other.
		return fmt.Errorf("%w, or else another machine is writing to it and %s", ErrDisturbed, localLocks)
	}
	return nil
}

// passOverLines moves past another writer's lines, and fails at anything else.
func (e *fileEnd) passOverLines(size int64) error {
	lines := bufio.NewReaderSize(io.NewSectionReader(e.file, e.length, size-e.length), maxLine)
	for {
		line, err := lines.ReadSlice('\n')
		switch {
		case errors.Is(err, io.EOF) && e.met:
			return nil // if part of a line is left, the rest is on its way
		case errors.Is(err, io.EOF), errors.Is(err, bufio.ErrBufferFull):
			return ErrDisturbed
		case err != nil:
			return err
		}
		text := trimLineEnd(line)
		_, sealed := unseal(e.job.seed(), text)
		// Two writers that begin at the same moment may both write the header.
		if !sealed && string(text) != e.job.Header() {
			return ErrDisturbed
		}
		e.length += int64(len(line))
		e.last = bytes.Clone(line)
		e.met = true
		e.patience -= len(line)
	}
}
