package ledger

import (
	"errors"
	"maps"
	"math/big"
	"slices"
	"time"

	"example.com/queens/internal/engine/units"
)

// ErrIncomplete refuses a total while work is missing.
var ErrIncomplete = errors.New("the ledger is incomplete")

// A Record is what is known of a job, from any number of ledgers. It takes 4 bytes a unit and 24 a run.
type Record struct {
	Job     Job
	Damaged int // how many lines were read and found damaged

	done    int
	first   []uint32            // for each unit an index into runs, or 0 if it is missing
	runs    []storedRun         // those of one unit are chained, in the order in which they came
	wide    map[uint32]*big.Int // the subtotals that pass 64 bits, by their runs
	sources []Source
	indexOf map[Source]uint32

	contested map[int]bool     // the units whose runs do not all agree
	struck    map[string]Entry // the remarks on overruled runs, by their text
	suspects  []string         // what Suspects found; nil if that may have changed
	halfTurn  *Record
	shards    map[Shard]bool // those that have been begun
}

type storedRun struct {
	subtotal uint64
	took     time.Duration
	by, next uint32
}

// NewRecord returns the record of a job that has not begun.
func NewRecord(job Job) *Record {
	return &Record{
		Job:       job,
		first:     make([]uint32, job.Units),
		runs:      make([]storedRun, 1),
		wide:      map[uint32]*big.Int{},
		indexOf:   map[Source]uint32{},
		contested: map[int]bool{},
		struck:    map[string]Entry{},
		shards:    map[Shard]bool{},
	}
}

// Part is the record that holds one kind of entry: that of the half turns is one of its own.
func (r *Record) Part(kind Kind) *Record {
	if kind != HalfTurn {
		return r
	}
	if r.halfTurn == nil {
		r.halfTurn = NewRecord(Job{Size: r.Job.Size, Units: max(r.Job.Size*r.Job.Size, 1), Scale: 1})
	}
	return r.halfTurn
}

// Add enters a run, and reports whether it is new. One with the same subtotal and source is the same run.
func (r *Record) Add(e Entry) (isNew bool) {
	if e.Kind == Overruled {
		old, known := r.struck[e.String()]
		e.Took = max(e.Took, old.Took)
		r.struck[e.String()], r.suspects = e, nil
		return !known
	}
	return r.Part(e.Kind).add(e)
}

func (r *Record) add(e Entry) (isNew bool) {
	last := uint32(0)
	for at := r.first[e.Unit]; at != 0; last, at = at, r.runs[at].next {
		if known := r.entryAt(e.Unit, at); !known.agrees(e) {
			r.contested[e.Unit] = true
		} else if known.By == e.By {
			r.runs[at].took = max(known.Took, e.Took)
			return false
		}
	}
	if r.contested[e.Unit] {
		r.suspects = nil
	}
	source, known := r.indexOf[e.By]
	if !known {
		source = uint32(len(r.sources))
		r.indexOf[e.By], r.sources = source, append(r.sources, e.By)
	}
	at := uint32(len(r.runs))
	r.runs = append(r.runs, storedRun{subtotal: e.Subtotal.Uint64(), took: max(e.Took, 0), by: source})
	if !e.Subtotal.IsUint64() {
		r.wide[at] = new(big.Int).Set(e.Subtotal)
	}
	if last == 0 {
		r.first[e.Unit] = at
		r.done++
	} else {
		r.runs[last].next = at
	}
	return true
}

func (r *Record) entryAt(unit int, at uint32) Entry {
	run := r.runs[at]
	subtotal := new(big.Int).SetUint64(run.subtotal)
	if wide, ok := r.wide[at]; ok {
		subtotal.Set(wide)
	}
	return Entry{Counted, unit, subtotal, r.sources[run.by], run.took}
}

// Has reports whether the unit is finished.
func (r *Record) Has(unit int) bool { return r.first[unit] != 0 }

// Runs lists the runs of a unit, in the order in which they came.
func (r *Record) Runs(unit int) (runs []Entry) {
	for at := r.first[unit]; at != 0; at = r.runs[at].next {
		runs = append(runs, r.entryAt(unit, at))
	}
	return runs
}

// Entry returns the run that stands for a finished unit: the first that has not been outvoted.
func (r *Record) Entry(unit int) (Entry, bool) {
	switch {
	case !r.Has(unit):
		return Entry{}, false
	case r.contested[unit]:
		standing, _ := vote(r.Runs(unit))
		return standing, true
	}
	return r.entryAt(unit, r.first[unit]), true
}

// Entries yields the Entry of each finished unit, in order.
func (r *Record) Entries(yield func(Entry) bool) {
	for unit := range r.first {
		if e, ok := r.Entry(unit); ok && !yield(e) {
			return
		}
	}
}

// All yields every run of every kind.
func (r *Record) All(yield func(Entry) bool) {
	for _, kind := range []Kind{Counted, HalfTurn} {
		part := r.Part(kind)
		for unit := range part.first {
			for _, e := range part.Runs(unit) {
				if e.Kind = kind; !yield(e) {
					return
				}
			}
		}
	}
	for _, text := range slices.Sorted(maps.Keys(r.struck)) {
		// A run that was struck in one ledger may be outvoted in another, and has then been yielded.
		if e := r.struck[text]; (!r.Holds(e) || !r.isOutvoted(e)) && !yield(e) {
			return
		}
	}
}

// Holds reports whether a unit has this run.
func (r *Record) Holds(e Entry) bool {
	return slices.ContainsFunc(r.Runs(e.Unit), func(run Entry) bool { return run.By == e.By && run.agrees(e) })
}

// Done is the number of finished units.
func (r *Record) Done() int { return r.done }

// Complete reports whether every unit is finished.
func (r *Record) Complete() bool { return r.done == r.Job.Units }

// Total is the number of solutions. It is refused with a *ConflictError while runs disagree, and
// with ErrIncomplete while a unit is missing or rests on the word of a machine that has been wrong.
func (r *Record) Total() (*big.Int, error) {
	if err := r.conflict(); err != nil {
		return nil, err
	}
	if !r.Complete() {
		return nil, ErrIncomplete
	}
	if err := r.doubt(); err != nil {
		return nil, err
	}
	sum := new(big.Int)
	for e := range r.Entries {
		sum.Add(sum, e.Subtotal)
	}
	return units.Unscale(sum, r.Job.Scale)
}
