package ledger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// syncInterval is how much finished work a power cut can cost.
const syncInterval = 2 * time.Second

// ErrUnwritable marks a failed write or sync. The ledger can be resumed from what reached the disk.
var ErrUnwritable = errors.New("cannot keep the ledger")

// A Writer holds a ledger's lock and appends to it. It is for one goroutine.
//
// Each line goes to the system at once, so a killed process loses none. After a failed
// write or sync the file's end is unknown, and the Writer refuses everything.
type Writer struct {
	*Record
	file     *os.File
	disk     disk
	seed     uint32
	end      fileEnd
	unsynced bool
	syncedAt time.Time
	failure  error
}

// A disk is what a Writer needs of its file to append.
type disk interface {
	io.Writer
	Sync() error
}

// Open resumes the job's ledger, or begins it if the file is absent or empty.
// A file that it refuses is left as it was.
func Open(ctx context.Context, note Note, path string, job Job) (*Writer, error) {
	file, err := openLocked(path, os.O_CREATE|appendFlag)
	if err != nil {
		return nil, err
	}
	w := &Writer{Record: NewRecord(job), file: file, disk: file, seed: job.seed()}
	if err := w.resume(ctx, note); err != nil {
		_ = file.Close() // the first error is the one to report
		return nil, err
	}
	return w, nil
}

func (w *Writer) resume(ctx context.Context, note Note) error {
	r := newReader(w.file, w.Path(), note)
	if _, err := r.readInto(ctx, w.Record); err != nil {
		return err
	}
	if err := cutTornLine(w.file, r.whole); err != nil {
		return err
	}
	w.end = fileEnd{file: w.file, job: w.Job, note: note, length: r.whole}
	if r.whole == 0 {
		if err := w.write([]byte(w.Job.Header() + "\n")); err != nil {
			return err
		}
		syncFolder(filepath.Dir(w.Path()))
	}
	// What a killed writer left may not have reached the disk, and we are about to rely on it.
	w.unsynced = true
	return w.Sync()
}

// cutTornLine leaves so many bytes of a file that has just been read to its end.
func cutTornLine(file *os.File, whole int64) error {
	read, err := file.Seek(0, io.SeekCurrent)
	if err != nil || read == whole {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if size > read { // the line was not torn, but on its way
		return fmt.Errorf("%s %w", file.Name(), ErrSecondWriter)
	}
	return file.Truncate(whole)
}

// syncFolder makes a new file's name durable, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Path is the name by which the ledger was opened.
func (w *Writer) Path() string { return w.file.Name() }

// Append records a run, unless the ledger has it already.
func (w *Writer) Append(e Entry) error {
	if w.Add(e) {
		return w.write(e.lines(w.seed))
	}
	return w.failure
}

// begin remarks that the ledger is meant to hold this shard.
func (w *Writer) begin(shard Shard) error {
	if shard == Whole || w.shards[shard] {
		return nil
	}
	w.shards[shard] = true
	return w.write(seal(w.seed, shardRemark+shard.String()))
}

func (w *Writer) write(lines []byte) error {
	if w.failure == nil {
		w.fail(w.end.find())
	}
	if w.failure == nil {
		w.unsynced = true
		w.fail(w.end.append(w.disk, lines))
	}
	return w.failure
}

func (w *Writer) fail(err error) {
	switch {
	case errors.Is(err, ErrDisturbed), errors.Is(err, ErrSecondWriter):
		w.failure = fmt.Errorf("%s %w", w.Path(), err)
	case err != nil:
		w.failure = fmt.Errorf("%w: %w", ErrUnwritable, err)
	}
}

// Sync returns once everything that was appended is on the disk, under the ledger's name.
func (w *Writer) Sync() error {
	if w.failure == nil && w.unsynced {
		w.fail(w.disk.Sync())
	}
	if w.failure == nil {
		w.fail(w.end.check())
	}
	w.unsynced, w.syncedAt = false, time.Now()
	return w.failure
}

// SyncIfDue syncs if that has not been done for a while.
func (w *Writer) SyncIfDue() error {
	if time.Since(w.syncedAt) < syncInterval {
		return w.failure
	}
	return w.Sync()
}

// Close syncs the ledger and gives up its lock. The record stays readable.
func (w *Writer) Close() error { return errors.Join(w.Sync(), w.file.Close()) }

func (w *Writer) remove() error {
	return unlink(w.file, func() error { return os.Remove(w.Path()) })
}
