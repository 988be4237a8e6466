package check

// The set check needs to know every solution. It finds them by a plain search of its
// own: asking a solver would let that solver's omissions pass unseen.
//
// A solution packs into 64 bits, so that numeric order is lexicographic order. The
// solutions are kept sorted on shelves, one for each choice of the first three columns.
// Shelves are filled in parallel, and the right half of them by mirroring the left.
// At n=16 that is 118 MB and a few seconds.

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/queens/board"
)

// A packed solution has four bits for the column of each row, row 0 in the top bits.
type packed uint64

const (
	shelfRows = 3
	shelves   = 1 << (4 * shelfRows)
)

func packedQueen(row, column int) packed { return packed(column) << (uint(60-4*row) % 64) }
func (p packed) column(row int) int      { return int(p >> (uint(60-4*row) % 64) & 15) }
func (p packed) shelf() int              { return int(p >> (64 - 4*shelfRows)) }

func pack(s board.Solution) (p packed) {
	for row, column := range s {
		p |= packedQueen(row, column)
	}
	return p
}

func (p packed) unpack(size int) board.Solution {
	s := make(board.Solution, size)
	for row := range s {
		s[row] = p.column(row)
	}
	return s
}

// class returns the smallest rotation or reflection of p, and how many distinct ones it has.
func (p packed) class(size int) (smallest packed, members int) {
	var images [8]packed
	for row := range size {
		r, c := row, p.column(row)
		for turn := range 4 {
			images[turn] |= packedQueen(r, c)
			images[4+turn] |= packedQueen(c, r)
			r, c = c, size-1-r
		}
	}
	unmoved := 0
	for _, image := range images {
		if image == p {
			unmoved++
		}
	}
	return slices.Min(images[:]), len(images) / unmoved
}

// shelved is the catalogue of a board that is narrow enough to pack.
type shelved struct {
	size    int
	shelves [][]packed
	before  []int // how many solutions lie on earlier shelves, and lastly on all
}

func shelve(ctx context.Context, puzzle board.Board) (shelved, error) {
	all, err := allSolutions(ctx, puzzle.Size)
	before := make([]int, len(all)+1)
	for i := range all {
		if !isEmpty(puzzle) {
			all[i] = slices.DeleteFunc(all[i], func(p packed) bool { return Completion(puzzle, p.unpack(puzzle.Size)) != nil })
		}
		before[i+1] = before[i] + len(all[i])
	}
	return shelved{puzzle.Size, all, before}, err
}

func (all shelved) count() int { return all.before[len(all.shelves)] }

func (all shelved) place(s board.Solution) int {
	p := pack(s)
	place, _ := slices.BinarySearch(all.shelves[p.shelf()], p)
	return all.before[p.shelf()] + place
}

func (all shelved) at(place int) board.Solution {
	next, _ := slices.BinarySearch(all.before, place+1)
	return all.shelves[next-1][place-all.before[next-1]].unpack(all.size)
}

// allSolutions returns the shelves of the empty board of this size.
func allSolutions(ctx context.Context, size int) ([][]packed, error) {
	all := make([][]packed, shelves)
	if size < shelfRows {
		s := search{size: size}
		s.extend(0, 0, 0, 0, 0)
		all[0] = s.found // sizes 0 and 1 have one solution, which packs to 0, and size 2 has none
		return all, ctx.Err()
	}
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			s := search{size: size}
			for shelf := next.Add(1) - 1; shelf < shelves && ctx.Err() == nil; shelf = next.Add(1) - 1 {
				s.fill(all, packed(shelf)<<(64-4*shelfRows))
			}
		})
	}
	group.Wait()
	return all, ctx.Err()
}

type search struct {
	size  int
	found []packed
}

// fill stocks the shelf that begins with prefix and its mirror image, unless that comes first.
func (s *search) fill(all [][]packed, prefix packed) {
	var down, left, right uint32
	for row := range shelfRows {
		queen := uint32(1) << prefix.column(row)
		if prefix.column(row) >= s.size || queen&(down|left|right) != 0 {
			return
		}
		down, left, right = down|queen, (left|queen)>>1, (right|queen)<<1
	}
	var rightEdge packed
	for row := range s.size {
		rightEdge |= packedQueen(row, s.size-1)
	}
	mirror := rightEdge.shelf() - prefix.shelf()
	if mirror < prefix.shelf() {
		return
	}
	s.found = s.found[:0]
	s.extend(prefix, shelfRows, down, left, right)
	all[prefix.shelf()] = slices.Clone(s.found)
	all[mirror] = make([]packed, len(s.found))
	for i, p := range s.found {
		all[mirror][len(s.found)-1-i] = rightEdge - p
	}
}

// extend finds, in order, every way to finish the queens above row, whose attacks on it are the three sets.
func (s *search) extend(above packed, row int, down, left, right uint32) {
	if row == s.size {
		s.found = append(s.found, above)
		return
	}
	all := uint32(1)<<(uint(s.size)%32) - 1
	for safe := all &^ (down | left | right); safe != 0; safe &= safe - 1 {
		queen := safe & -safe
		d, l, r := down|queen, (left|queen)>>1, (right|queen)<<1
		if all&^(d|l|r) != 0 || d == all { // most queens leave the next row no room: spare the call
			s.extend(above|packedQueen(row, bits.TrailingZeros32(queen)), row+1, d, l, r)
		}
	}
}
