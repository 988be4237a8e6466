package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func plainPaths(paths []uint64, open []uint32, path uint64, down, left, right uint32) []uint64 {
	for column := range 32 {
		queen := uint32(1) << column
		switch {
		case queen&open[0]&^(down|left|right) == 0:
		case len(open) == 1:
			paths = append(paths, path)
		default:
			paths = plainPaths(paths, open[1:], path<<ColumnBits|uint64(column), down|queen, (left|queen)>>1, (right|queen)<<1)
		}
	}
	return paths
}

func TestListerAgainstPlainSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		l := k.NewLister()
		for rows := 1; rows <= ListRows; rows++ {
			l.levels[rows].words = guarded[uint32](t, len(l.levels[rows].words), atEnd)
		}
		for rows := 1; rows <= ListRows; rows++ {
			open := make([]uint32, rows)
			for i := range open {
				open[i] = ^sparse(random, 2)
			}
			l.Begin(open)
			var want []uint64
			// The highest numbers, so that the path's top bits are in use.
			for board := ListBoards - 1; board >= 0 && len(want) < 3000; board-- {
				down := ^uint32(1 << 31)
				for _, column := range random.Perm(31)[:rows-1] {
					down &^= 1 << column
				}
				left, right := sparse(random, 2), sparse(random, 2)
				l.Add(board, down, left, right)
				want = plainPaths(want, open, uint64(board), down, left, right)
			}
			got, _ := l.Finish()
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("%d rows: got %d paths, which differ from the %d wanted", rows, len(got), len(want))
			}
		}
	})
}
