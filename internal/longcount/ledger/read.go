package ledger

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
)

// A Note tells the user of something that was put right or passed over.
type Note func(format string, args ...any)

// ErrEmpty is what Read finds if no ledger has been begun.
var ErrEmpty = errors.New("the ledger is empty, so it names no job yet")

// namedDamage is how many damaged lines of one file get a note each.
const namedDamage = 10

// Read joins ledgers of one job. It takes no lock and changes nothing, so they may be in use.
func Read(ctx context.Context, note Note, paths ...string) (record *Record, err error) {
	for _, path := range paths {
		if record, err = readFile(ctx, note, path, record); err != nil {
			return nil, err
		}
	}
	if record == nil {
		return nil, ErrEmpty
	}
	return record, nil
}

// Read adds a ledger, which must be of the record's job.
func (r *Record) Read(ctx context.Context, note Note, path string) error {
	_, err := readFile(ctx, note, path, r)
	return err
}

func readFile(ctx context.Context, note Note, path string, record *Record) (*Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return newReader(file, path, note).readInto(ctx, record)
}

// A reader reads one ledger, in constant memory however long its damaged lines are.
type reader struct {
	lines   *bufio.Reader
	path    string
	note    Note
	number  int   // of the latest line
	whole   int64 // the length of the file without a torn last line
	damaged int
	latest  Entry // that of the line before, if it had one
}

func newReader(file io.Reader, path string, note Note) *reader {
	return &reader{lines: bufio.NewReaderSize(file, 64<<10), path: path, note: note}
}

// readInto adds the ledger to a record of the same job, or to a new one if that is nil.
func (r *reader) readInto(ctx context.Context, record *Record) (*Record, error) {
	start, err := r.lines.Peek(maxLine)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	header, _, ended := bytes.Cut(start, []byte("\n"))
	// A crash may have come between making the file and finishing its header.
	if !ended && (len(start) == 0 || record != nil && strings.HasPrefix(record.Job.Header(), string(start))) {
		return record, nil
	}
	job, err := ParseHeader(string(trimLineEnd(header)))
	if err == nil && record != nil {
		err = requireSame(job, record.Job)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is %w", r.path, err)
	}
	if record == nil {
		record = NewRecord(job)
	}
	if _, err := r.next(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return record, r.readBody(ctx, record)
}

func (r *reader) readBody(ctx context.Context, record *Record) error {
	seed := record.Job.seed()
	for ctx.Err() == nil {
		line, err := r.next()
		if errors.Is(err, io.EOF) {
			if r.damaged > namedDamage {
				r.note("%s: %d more lines are damaged", r.path, r.damaged-namedDamage)
			}
			return nil
		}
		if err != nil {
			return err
		}
		if !r.enter(record, seed, line) {
			record.Damaged++
			if r.damaged++; r.damaged <= namedDamage {
				r.note("%s: line %d is damaged and does not count: %.60q", r.path, r.number, line)
			}
		}
	}
	return ctx.Err()
}

// enter adds what one line says to the record.
func (r *reader) enter(record *Record, seed uint32, line []byte) (intact bool) {
	before := r.latest
	r.latest = Entry{}
	text, ok := unseal(seed, line)
	if !ok {
		return false
	}
	kind := Counted
	if text[0] >= 'a' && text[0] <= 'z' {
		end := strings.IndexByte(text, ' ') + 1
		kind, text = Kind(text[:end]), text[end:]
		if end == 0 {
			return true
		}
	}
	// A remark that we do not understand is passed over.
	switch kind {
	case Counted, Overruled, HalfTurn:
		entry, err := record.Part(kind).Job.ParseEntry(text)
		if err != nil {
			return kind != Counted
		}
		entry.Kind = kind
		record.Add(entry)
		r.latest = entry
	case secondsRemark:
		if seconds, ok := strings.CutPrefix(text, strconv.Itoa(before.Unit)+" "); ok && before.Subtotal != nil {
			before.Took, _ = time.ParseDuration(seconds + "s")
			record.Add(before)
		}
	case shardRemark:
		if shard, err := ParseShard(text); err == nil {
			record.shards[shard] = true
		}
	}
	return true
}

// next returns the next whole line without its end, or a stand-in for one that is too long.
func (r *reader) next() ([]byte, error) {
	r.number++
	for length := 0; ; {
		part, err := r.lines.ReadSlice('\n')
		length += len(part)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF) && length > 0:
			r.note("%s: the last line (%d) is torn, and was dropped", r.path, r.number)
		}
		if err != nil {
			return nil, err
		}
		r.whole += int64(length)
		if length > maxLine {
			return fmt.Appendf(nil, "(%d bytes)", length), nil
		}
		return trimLineEnd(part), nil
	}
}
