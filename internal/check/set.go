package check

import (
	"context"
	"slices"

	"example.com/queens/board"
)

// MaxSetSize is the largest empty board whose whole set of solutions can be checked.
const MaxSetSize = 16

// A catalogue numbers all the solutions of a board, in lexicographic order.
type catalogue interface {
	count() int
	place(board.Solution) int
	at(place int) board.Solution
}

// A Set compares boards, in any order, with all the solutions of one puzzle.
// Its memory depends on that puzzle alone, however many boards are added.
type Set struct {
	puzzle  board.Board
	all     catalogue
	seen    bitSet         // by place in the catalogue
	columns board.Solution // reused from board to board
	report  Report
}

// A Report says how the boards of a Set differ from all the solutions.
type Report struct {
	Size      int
	Boards    int // added
	Solutions int // of the puzzle
	Wrong     int // boards that are no solution of it
	Repeated  int // boards that equal an earlier solution
	Missing   int // solutions that were never added

	FirstRepeated   board.Solution // the first board that was a repeat, if any was
	FirstRepeatedAt int            // and its place among the boards, from 1
	FirstMissing    board.Solution // the smallest missing solution, if any is

	// Unique is set if the boards are not all the solutions of an empty board,
	// but exactly one from each class of rotations and reflections.
	Unique bool
}

// Complete reports whether the boards were every solution, once each, and nothing else.
func (r Report) Complete() bool { return r.Wrong == 0 && r.Repeated == 0 && r.Missing == 0 }

// NewSet is NewPuzzleSet for the empty board.
func NewSet(ctx context.Context, size int) (*Set, error) {
	return NewPuzzleSet(ctx, board.Board{Size: size})
}

// SetLimit is the largest size that a Set takes for such a puzzle.
func SetLimit(puzzle board.Board) int {
	if isEmpty(puzzle) {
		return MaxSetSize
	}
	return MaxPuzzleSize
}

func isEmpty(b board.Board) bool { return len(b.Queens)+len(b.Blocked)+len(b.Excluded) == 0 }

// NewPuzzleSet returns an empty Set for a puzzle whose squares are on its board.
// It searches the whole board first, which takes seconds at size 16.
func NewPuzzleSet(ctx context.Context, puzzle board.Board) (_ *Set, err error) {
	s := &Set{puzzle: puzzle}
	switch most := SetLimit(puzzle); {
	case puzzle.Size < 0 || puzzle.Size > most:
		err = &board.SizeError{Size: puzzle.Size, Max: most}
	case puzzle.Size > MaxSetSize:
		s.all, err = solutionsOfPuzzle(ctx, puzzle)
	default:
		s.all, err = shelve(ctx, puzzle)
	}
	if err != nil {
		return nil, err
	}
	s.seen = newBitSet(s.all.count(), nil)
	s.report = Report{Size: puzzle.Size, Solutions: s.all.count(), Missing: s.all.count()}
	return s, nil
}

// Add counts a board, and returns its fault if it is no solution of the Set's puzzle.
func (s *Set) Add(b board.Board) *board.Fault {
	fault := &board.Fault{Kind: board.WrongSize, Size: b.Size, Want: s.puzzle.Size}
	if b.Size == s.puzzle.Size {
		fault = Board(b)
	}
	if fault != nil {
		s.AddMisshapen(1)
		return fault
	}
	s.columns = slices.Grow(s.columns[:0], b.Size)[:b.Size]
	for _, queen := range b.Queens {
		s.columns[queen.Row] = queen.Column
	}
	_, fault = s.AddSolution(s.columns)
	return fault
}

// AddSolution is Add for the column of each row. It also tells a repeat.
func (s *Set) AddSolution(columns board.Solution) (repeated bool, _ *board.Fault) {
	if fault := Completion(s.puzzle, columns); fault != nil {
		s.AddMisshapen(1)
		return false, fault
	}
	s.report.Boards++
	if s.seen.add(s.all.place(columns)) {
		s.report.Missing--
		return false, nil
	}
	if s.report.Repeated++; s.report.Repeated == 1 {
		s.report.FirstRepeated, s.report.FirstRepeatedAt = slices.Clone(columns), s.report.Boards
	}
	return true, nil
}

// AddMisshapen counts, as wrong, so many boards that are not even square.
func (s *Set) AddMisshapen(count int) {
	s.report.Boards += count
	s.report.Wrong += count
}

// Report sums up the boards added so far.
func (s *Set) Report() Report {
	r := s.report
	if r.Missing > 0 {
		r.FirstMissing = s.all.at(s.seen.firstAbsent())
		r.Unique = r.Wrong == 0 && r.Repeated == 0 && isEmpty(s.puzzle) && s.hasOneOfEachClass()
	}
	return r
}

// hasOneOfEachClass holds if the classes of the seen solutions differ, and add up to all solutions.
func (s *Set) hasOneOfEachClass() bool {
	var classes []packed
	covered := 0
	for place := range s.report.Solutions {
		if !s.seen.has(place) {
			continue
		}
		smallest, members := pack(s.all.at(place)).class(s.puzzle.Size)
		if covered += members; covered > s.report.Solutions {
			return false
		}
		classes = append(classes, smallest)
	}
	slices.Sort(classes)
	return covered == s.report.Solutions && len(slices.Compact(classes)) == len(classes)
}
