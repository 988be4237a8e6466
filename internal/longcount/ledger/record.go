package ledger

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/queens/internal/engine/units"
)

// ErrIncomplete refuses a total while units are missing.
var ErrIncomplete = errors.New("the ledger is incomplete")

// A ConflictError reports two different subtotals for one unit.
type ConflictError struct{ First, Second Entry }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("unit %d has two subtotals, %v by %s and %v by %s: one of them is wrong, so delete that unit's lines and count it again",
		e.First.Unit, e.First.Subtotal, e.First.By, e.Second.Subtotal, e.Second.By)
}

// A Record is what is known of a job, from any number of ledgers. It takes 12 bytes a unit.
type Record struct {
	Job     Job
	Damaged int // how many lines were read and found damaged

	done      int
	sum       big.Int
	subtotals []uint64
	wide      map[int]*big.Int // the subtotals that pass 64 bits
	by        []uint32         // an index into sources, or 0 if the unit is missing
	sources   []Share
	indexOf   map[string]uint32
	shards    map[Shard]bool // those that have been begun
}

// A Share is how many units one source computed.
type Share struct {
	By    string
	Units int
}

// NewRecord returns the record of a job that has not begun.
func NewRecord(job Job) *Record {
	return &Record{
		Job:       job,
		subtotals: make([]uint64, job.Units),
		wide:      map[int]*big.Int{},
		by:        make([]uint32, job.Units),
		sources:   make([]Share, 1),
		indexOf:   map[string]uint32{},
		shards:    map[Shard]bool{},
	}
}

// add enters a unit and reports whether it is new. Its error is a *ConflictError.
func (r *Record) add(e Entry) (isNew bool, err error) {
	if known, ok := r.Entry(e.Unit); ok {
		if known.Subtotal.Cmp(e.Subtotal) != 0 {
			return false, &ConflictError{known, e}
		}
		return false, nil
	}
	source := r.indexOf[e.By]
	if source == 0 {
		source = uint32(len(r.sources))
		r.indexOf[e.By] = source
		r.sources = append(r.sources, Share{By: e.By})
	}
	r.sources[source].Units++
	r.by[e.Unit] = source
	if e.Subtotal.IsUint64() {
		r.subtotals[e.Unit] = e.Subtotal.Uint64()
	} else {
		r.wide[e.Unit] = new(big.Int).Set(e.Subtotal)
	}
	r.sum.Add(&r.sum, e.Subtotal)
	r.done++
	return true, nil
}

// Has reports whether the unit is finished.
func (r *Record) Has(unit int) bool { return r.by[unit] != 0 }

// Entry returns a finished unit.
func (r *Record) Entry(unit int) (Entry, bool) {
	if !r.Has(unit) {
		return Entry{}, false
	}
	subtotal := new(big.Int).SetUint64(r.subtotals[unit])
	if wide, ok := r.wide[unit]; ok {
		subtotal.Set(wide)
	}
	return Entry{unit, subtotal, r.sources[r.by[unit]].By}, true
}

// Entries yields the finished units in order.
func (r *Record) Entries(yield func(Entry) bool) {
	for unit := range r.by {
		if e, ok := r.Entry(unit); ok && !yield(e) {
			return
		}
	}
}

// Done is the number of finished units.
func (r *Record) Done() int { return r.done }

// Complete reports whether every unit is finished.
func (r *Record) Complete() bool { return r.done == r.Job.Units }

// Total is the number of solutions, or ErrIncomplete.
func (r *Record) Total() (*big.Int, error) {
	if !r.Complete() {
		return nil, ErrIncomplete
	}
	return units.Unscale(&r.sum, r.Job.Scale)
}

// Sources lists what computed the units, the busiest first.
func (r *Record) Sources() []Share {
	return slices.SortedStableFunc(slices.Values(r.sources[1:]), func(a, b Share) int { return b.Units - a.Units })
}
