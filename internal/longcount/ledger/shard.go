package ledger

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts into which a job can be split.
const MaxShards = 1_000_000

// A Shard is one of several parts of a job that take about the same time.
type Shard struct{ Index, Of int }

// Whole is the shard that has every unit.
var Whole = Shard{0, 1}

// ParseShard reads I/K.
func ParseShard(text string) (Shard, error) {
	index, of, _ := strings.Cut(text, "/")
	i, indexErr := strconv.Atoi(index)
	k, ofErr := strconv.Atoi(of)
	if indexErr != nil || ofErr != nil {
		return Shard{}, errShard
	}
	return Shard{i, k}, Shard{i, k}.Validate()
}

var errShard = fmt.Errorf("a shard is I/K, such as 0/8, with K from 1 to %d and I from 0 to K-1", MaxShards)

// Validate refuses a shard that no job has.
func (s Shard) Validate() error {
	if s.Index < 0 || s.Index >= s.Of || s.Of > MaxShards {
		return errShard
	}
	return nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Has reports whether the unit belongs to the shard.
func (s Shard) Has(unit int) bool { return shardOf(unit, s.Of) == s.Index }

// shardOf is part of the format. Neighbouring units cost about the same, so each run of
// k units gives one to every shard. Each run is dealt from another starting point, by the
// golden ratio, so that costs which repeat with some period do not all fall to one shard.
func shardOf(unit, k int) int {
	const goldenRatio = 2654435769 // its fractional part, times 2^32
	turn := uint64(uint32(unit/k)*goldenRatio) * uint64(k) >> 32
	return (unit + int(turn)) % k
}
