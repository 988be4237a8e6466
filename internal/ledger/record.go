package ledger

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"example.com/queens/internal/units"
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

// Progress counts the units of a shard, and those of them that are finished.
func (r *Record) Progress(shard Shard) (done, of int) {
	if shard == Whole {
		return r.done, r.Job.Units
	}
	for unit := range r.by {
		if shard.Has(unit) {
			of++
			if r.Has(unit) {
				done++
			}
		}
	}
	return done, of
}

// Todo lists the missing units of a shard, in an order that keeps progress honest.
func (r *Record) Todo(shard Shard) []int {
	if shard == Whole && r.done == 0 {
		return units.Shuffled(r.Job.Units)
	}
	var missing []int
	for unit := range r.by {
		if !r.Has(unit) && shard.Has(unit) {
			missing = append(missing, unit)
		}
	}
	todo := units.Shuffled(len(missing))
	for i, place := range todo {
		todo[i] = missing[place]
	}
	return todo
}

// Shards lists, in order, the shards that the ledgers say were begun.
func (r *Record) Shards() []Shard {
	return slices.SortedFunc(maps.Keys(r.shards), func(a, b Shard) int {
		if a.Of != b.Of {
			return a.Of - b.Of
		}
		return a.Index - b.Index
	})
}

// MissingUnits lists the units that are not finished, such as "3,7-9". After so many ranges it ends in ",...".
func (r *Record) MissingUnits(most int) string {
	return ranges(r.Job.Units, most, func(unit int) bool { return !r.Has(unit) })
}

// MissingShards lists the unfinished shards in the same way, which is also how Slurm takes
// the indices of an array. It returns 0 shards unless the job has been split, and in just one way.
func (r *Record) MissingShards() (list string, of int) {
	begun := r.Shards()
	if len(begun) == 0 || begun[0].Of != begun[len(begun)-1].Of {
		return "", 0
	}
	of = begun[0].Of
	unfinished := make([]bool, of)
	for unit := range r.by {
		if !r.Has(unit) {
			unfinished[shardOf(unit, of)] = true
		}
	}
	return ranges(of, of, func(index int) bool { return unfinished[index] }), of
}

func ranges(end, most int, listed func(int) bool) string {
	var parts []string
	for next := 0; next < end; next++ {
		if !listed(next) {
			continue
		}
		if len(parts) == most {
			parts = append(parts, "...")
			break
		}
		first := next
		for next+1 < end && listed(next+1) {
			next++
		}
		if first == next {
			parts = append(parts, fmt.Sprint(first))
		} else {
			parts = append(parts, fmt.Sprintf("%d-%d", first, next))
		}
	}
	return strings.Join(parts, ",")
}
