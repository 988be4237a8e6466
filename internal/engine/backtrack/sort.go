package backtrack

import (
	"math/bits"
	"slices"
)

// A pathSorter deals paths into buckets by their leading bits, which leaves little to compare.
type pathSorter struct {
	dealt []uint64
	ends  [1 << 12]int32
}

func (s *pathSorter) sorted(paths []uint64) []uint64 {
	if len(paths) < 200 {
		slices.Sort(paths)
		return paths
	}
	shift := max(bits.Len64(slices.Max(paths))-12, 0)
	clear(s.ends[:])
	for _, path := range paths {
		s.ends[path>>shift]++
	}
	var total int32
	for bucket, count := range &s.ends {
		s.ends[bucket] = total
		total += count
	}
	s.dealt = slices.Grow(s.dealt[:0], len(paths))[:len(paths)]
	for _, path := range paths {
		s.dealt[s.ends[path>>shift]] = path
		s.ends[path>>shift]++
	}
	for from := 0; from < len(paths); {
		to := int(s.ends[s.dealt[from]>>shift])
		slices.Sort(s.dealt[from:to])
		from = to
	}
	return s.dealt
}
