package check

import (
	"context"
	"iter"
	"slices"

	"example.com/queens/board"
)

// MaxSetSize is the largest size whose whole set of solutions can be checked.
const MaxSetSize = 16

// A Set compares boards, in any order, with all the solutions of one size.
// Its memory depends on that size alone, however many boards are added.
type Set struct {
	size    int
	shelves [][]packed
	before  []int  // how many solutions lie on earlier shelves
	seen    bitSet // by a solution's place in lexicographic order
	report  Report
}

// A Report says how the boards of a Set differ from all the solutions.
type Report struct {
	Size      int
	Boards    int // added
	Solutions int // of this size
	Wrong     int // boards that are no solution of this size
	Repeated  int // boards that equal an earlier solution
	Missing   int // solutions that were never added

	FirstRepeated   board.Solution // the first board that was a repeat, if any was
	FirstRepeatedAt int            // and its place among the boards, from 1
	FirstMissing    board.Solution // the smallest missing solution, if any is

	// Unique is set if the boards are not all the solutions, but exactly
	// one from each class of rotations and reflections.
	Unique bool
}

// Complete reports whether the boards were every solution, once each, and nothing else.
func (r Report) Complete() bool { return r.Wrong == 0 && r.Repeated == 0 && r.Missing == 0 }

// NewSet returns an empty Set. It searches the whole board first, which takes seconds at size 16.
func NewSet(ctx context.Context, size int) (*Set, error) {
	if size < 0 || size > MaxSetSize {
		return nil, &board.SizeError{Size: size, Max: MaxSetSize}
	}
	all, err := allSolutions(ctx, size)
	if err != nil {
		return nil, err
	}
	s := &Set{size: size, shelves: all, before: make([]int, len(all)), report: Report{Size: size}}
	for i, shelf := range all {
		s.before[i] = s.report.Solutions
		s.report.Solutions += len(shelf)
	}
	s.seen = newBitSet(s.report.Solutions, nil)
	s.report.Missing = s.report.Solutions
	return s, nil
}

// Add counts a board, and returns its fault if it is no solution of the Set's size.
func (s *Set) Add(b board.Board) *board.Fault {
	s.report.Boards++
	if b.Size != s.size {
		s.report.Wrong++
		return &board.Fault{Kind: board.WrongSize, Size: b.Size, Want: s.size}
	}
	if fault := Board(b); fault != nil {
		s.report.Wrong++
		return fault
	}
	var p packed
	for _, queen := range b.Queens {
		p |= packedQueen(queen.Row, queen.Column)
	}
	place, _ := slices.BinarySearch(s.shelves[p.shelf()], p)
	if s.seen.add(s.before[p.shelf()] + place) {
		s.report.Missing--
	} else if s.report.Repeated++; s.report.Repeated == 1 {
		s.report.FirstRepeated, s.report.FirstRepeatedAt = p.unpack(s.size), s.report.Boards
	}
	return nil
}

// AddMisshapen counts, as wrong, so many boards that are not even square.
func (s *Set) AddMisshapen(count int) {
	s.report.Boards += count
	s.report.Wrong += count
}

// Report sums up the boards added so far.
func (s *Set) Report() Report {
	r := s.report
	if r.Missing == 0 {
		return r
	}
	for p := range s.solutions(false) {
		r.FirstMissing = p.unpack(s.size)
		break
	}
	r.Unique = r.Wrong == 0 && r.Repeated == 0 && s.hasOneOfEachClass()
	return r
}

// solutions yields, in order, those that have been seen or those that have not.
func (s *Set) solutions(seen bool) iter.Seq[packed] {
	return func(yield func(packed) bool) {
		for i, shelf := range s.shelves {
			for place, p := range shelf {
				if s.seen.has(s.before[i]+place) == seen && !yield(p) {
					return
				}
			}
		}
	}
}

// hasOneOfEachClass holds if the classes of the seen solutions differ, and add up to all solutions.
func (s *Set) hasOneOfEachClass() bool {
	var classes []packed
	covered := 0
	for p := range s.solutions(true) {
		smallest, members := p.class(s.size)
		if covered += members; covered > s.report.Solutions {
			return false
		}
		classes = append(classes, smallest)
	}
	slices.Sort(classes)
	return covered == s.report.Solutions && len(slices.Compact(classes)) == len(classes)
}
