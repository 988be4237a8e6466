package backtrack

import "example.com/queens/internal/geometry"

// countByBitmask is the third rung: it keeps the squares of the current row that
// are attacked straight down, down to the left and down to the right, as three
// bit sets. No square is tested: what the sets leave over is safe. One row further
// down, each diagonal attack has moved one column, which is a shift.
func countByBitmask(s *search) uint64 { return s.bitmask(0, 0, 0, 0) }

func (s *search) bitmask(row int, down, left, right geometry.ColumnSet) (found uint64) {
	if row == len(s.open) {
		return 1
	}
	for safe := s.openIn(row) &^ (down | left | right); safe != 0; safe = safe.Rest() {
		queen := safe.Lowest()
		found += s.bitmask(row+1, down|queen, (left|queen)>>1, (right|queen)<<1)
	}
	return found
}
