package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/queens/internal/engine/units"
)

// Progress counts the units of a shard, and those of them that are finished.
func (r *Record) Progress(shard Shard) (done, of int) {
	if shard == Whole {
		return r.done, r.Job.Units
	}
	for unit := range r.first {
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
	var missing []int
	for unit := range r.first {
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
	for unit := range r.first {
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
