package ledger

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// A count is worth a ledger if its first SettlingTime shows that it will last over LongCount.
const (
	LongCount    = time.Minute
	SettlingTime = 2 * time.Second
)

// Automatic counts with a ledger that the user did not ask for. The ledger is begun only once
// the count proves long, and is deleted at its end. No trouble with the file stops the count.
type Automatic struct {
	Folder func() (string, error)
	Long   time.Duration // a count that will last longer gets a ledger
	Settle time.Duration // how long to count before believing a forecast
	Turns  bool          // the half turns are wanted too
	Note   Note
}

// NewAutomatic keeps a ledger in the user's state folder for a long count.
func NewAutomatic(note Note) Automatic {
	return Automatic{Folder: stateFolder, Long: LongCount, Settle: SettlingTime, Note: note}
}

// stateFolder is where automatic ledgers lie. It need not exist.
func stateFolder() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "queens"), nil
	}
	var parent string
	var err error
	switch runtime.GOOS {
	case "windows":
		parent, err = os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		parent, err = os.UserConfigDir()
	default:
		parent, err = os.UserHomeDir()
		parent = filepath.Join(parent, ".local", "state")
	}
	return filepath.Join(parent, "queens"), err
}

// A Sum finishes a run, and returns its total.
type Sum func(Run) (*big.Int, error)

// Keep lets work sum the job, and perhaps its half turns. If work fails, the ledger stays.
func (a Automatic) Keep(ctx context.Context, job Job, work func(Sum) error) error {
	k := &keeper{Automatic: a, record: NewRecord(job)}
	k.resume(ctx)
	err := work(func(run Run) (*big.Int, error) {
		k.start = time.Now()
		keep, tick := func(e Entry) error { k.keep(e); return nil }, func(done float64) error { k.tick(ctx, done); return nil }
		if err := run.Finish(ctx, k.record, Whole, keep, tick); err != nil {
			return nil, err
		}
		return k.record.Part(run.Kind).Total()
	})
	switch {
	case k.ledger == nil:
	case err != nil:
		err = errors.Join(err, k.ledger.Close())
	default:
		if err := k.ledger.remove(); err != nil {
			a.Note("warning: %v", err)
		}
	}
	return err
}

func (a Automatic) provesLong(elapsed time.Duration, done float64) bool {
	return elapsed >= a.Settle && elapsed.Seconds() > done*a.Long.Seconds()
}

// A keeper is one automatic count. Its record is in memory, whether or not it has a ledger.
type keeper struct {
	Automatic
	record  *Record
	ledger  *Writer
	decided bool // a ledger has been opened, or that has failed
	start   time.Time
}

func (k *keeper) path() (string, error) {
	folder, err := k.Folder()
	return filepath.Join(folder, fmt.Sprintf("n%d-%s.ledger", k.record.Job.Size, k.record.Job.ID())), err
}

func (k *keeper) open(ctx context.Context) bool {
	k.decided = true
	path, err := k.path()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		k.ledger, err = Open(ctx, k.Note, path, k.record.Job)
	}
	if err != nil && ctx.Err() == nil {
		k.goWithout(err)
	}
	return err == nil
}

func (k *keeper) goWithout(cause error) {
	k.Note("warning: counting on without a ledger, so an interruption will lose the work: %v", cause)
	if k.ledger != nil {
		_ = k.ledger.Close() // it has failed already
		k.ledger = nil
	}
}

// resume takes up the ledger that an earlier run left, if there is one.
func (k *keeper) resume(ctx context.Context) {
	path, err := k.path()
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil || !k.open(ctx) {
		return
	}
	if turns := k.ledger.Part(HalfTurn); k.ledger.Complete() && (!k.Turns || turns.Done() == 0 || turns.Complete()) {
		// Whoever asks for a count is owed one, not an answer that was left lying about.
		k.decided = k.ledger.remove() != nil
		k.ledger = nil
		return
	}
	k.record = k.ledger.Record
	k.Note("resuming from %s, which has %d of %d units", k.ledger.Path(), k.record.Done(), k.record.Job.Units)
}

func (k *keeper) tick(ctx context.Context, done float64) {
	if k.ledger != nil {
		k.tolerate(k.ledger.SyncIfDue())
	}
	if k.decided || !k.provesLong(time.Since(k.start), done) || !k.open(ctx) {
		return
	}
	k.Note("this count is long, so it keeps a ledger in %s: if it stops, the same command resumes it", k.ledger.Path())
	sofar := k.record
	k.record = k.ledger.Record
	for entry := range sofar.All {
		k.keep(entry)
	}
}

func (k *keeper) keep(e Entry) {
	if k.ledger != nil {
		k.tolerate(k.ledger.Append(e))
	} else {
		k.record.Add(e)
	}
}

// tolerate gives up a ledger that cannot be written.
func (k *keeper) tolerate(err error) {
	if err != nil {
		k.goWithout(err)
	}
}
