// Package parse turns text into boards, in whatever notation it finds.
//
// Bytes pass through four stages, each of which looks only a little way ahead:
//
//	decode.go, source.go   any encoding → plain lines, with one spelling for each symbol
//	lines.go, nested.go    lines and brackets → rows, lists of numbers, chess names, settings
//	grid.go, pairs.go ...  runs of those → boards
//	reading.go             a queue of boards and errors, which Next hands out
//
// Only one run is pending at a time, so boards come out in the order of the text. Time
// is linear in the input, and memory in the largest board.
package parse

import (
	"cmp"
	"io"
	"io/fs"
	"slices"

	"example.com/queens/board"
)

// The limits of what is read. The input as a whole has none, since it streams.
const (
	MaxSize    = 100_000_000 // rows of a board
	maxSquares = 100_000_000 // queens, blocks or diagonals of one board
	maxCells   = 1 << 30     // squares of one board that is drawn in full
	maxWords   = 2_000_000   // items of one list in brackets, unless they are plain numbers
	maxLine    = 1 << 20     // bytes of a row, a word or a line of other text
	maxDepth   = 32          // open brackets
)

// A Form is a family of notations.
type Form string

// The forms that tiny inputs can confuse.
const (
	Grid      Form = "grid" // rows of squares, in brackets or not
	Columns   Form = "columns"
	Pairs     Form = "pairs"
	Algebraic Form = "algebraic"
	FEN       Form = "fen"
)

// Options settle the readings that the text leaves open. Package notation documents them.
type Options struct {
	Star      byte // Queen, Blocked, Free, or 0 to choose
	Problem   bool
	Base      int // 0, 1 or Unset
	ByColumn  bool
	ByGiven   bool
	Size      int // or Unset
	Diagonals int // or Unset
	From      Form
	// BoardALine says that brackets at the top hold one board, so that [] is of size 0.
	BoardALine bool
}

// Unset marks a number that nothing has given yet.
const Unset = -1

// A run is a kind of piece that makes a board only together with its neighbours.
type run int

const (
	noRun run = iota
	rowRun
	pairRun
	nameRun
	loneRun
	headingRun
)

type result struct {
	board board.Board
	line  int
	err   error
}

// A Reader streams the boards of a text.
type Reader struct {
	options Options
	src     source
	notes   notebook

	queue  []result
	served int
	line   int   // of the latest result
	end    error // once set, nothing more is read

	pending run
	grid    grid
	pairs   pairs
	names   names
	lone    lone
	heading heading
	table   table
	nest    nest
	problem problem

	boards   int
	lastForm Form
	lastSize int
	base     int   // as the options or an earlier board fixed it
	xIsEmpty bool  // in an earlier board
	inDigits bool  // an earlier list had no separators
	doubt    error // why a skipped line was no board, in case none follows
	numbers  []int32
}

// Start reads from in, with options that the caller has checked.
func (r *Reader) Start(in io.Reader, options Options) {
	*r = Reader{options: options, src: source{raw: in, line: 1}, base: options.Base, problem: newProblem()}
}

// Refuse makes err the only result, in place of Start.
func (r *Reader) Refuse(err error) { r.end = err }

// Next returns the next board, or io.EOF. Only a *ShapeError leaves more to read.
func (r *Reader) Next() (board.Board, error) {
	if r.served == len(r.queue) {
		r.queue, r.served = r.queue[:0], 0
		for len(r.queue) == 0 && r.end == nil {
			r.step()
		}
		if len(r.queue) == 0 {
			return board.Board{}, r.end
		}
	}
	next := r.queue[r.served]
	r.queue[r.served] = result{}
	r.served++
	r.line = next.line
	return next.board, next.err
}

// Line is where the board that Next last returned begins.
func (r *Reader) Line() int { return r.line }

// HadEmptySet reports whether the text has had a [] or a null that means no boards.
func (r *Reader) HadEmptySet() bool { return r.nest.hadNone }

func (r *Reader) step() {
	switch {
	case r.src.raw == nil:
		r.refuse(0, fs.ErrInvalid, "", "there is no io.Reader to read from")
	case len(r.nest.open) > 0:
		r.stepInBrackets()
	case r.src.more():
		r.stepInLines()
	default:
		r.finish()
	}
}

func (r *Reader) finish() {
	if r.src.failure() != nil {
		r.fail(r.src.failure())
		return
	}
	r.endRun()
	r.endProblem()
	if r.boards == 0 {
		r.readBareSize()
	}
	if r.boards == 0 && r.doubt != nil {
		r.fail(r.doubt)
	}
	r.fail(io.EOF)
}

// readBareSize reads an input that holds no board as an empty one, if it gives a size.
func (r *Reader) readBareSize() {
	switch o := r.options; {
	case r.problem.size != Unset && !r.nest.hadNone && (o.Size == Unset || o.Problem):
		r.emit(board.Board{Size: r.problem.size}, "", r.problem.line)
	case r.grid.emptySheet > 0:
		r.emit(board.Board{Size: r.grid.emptySheet}, Grid, 1)
	case r.src.isOneEmptyLine() && (o.Size == 0 || o.Size == Unset && o.From != "" || o.From == Algebraic):
		r.emit(board.Board{Size: max(o.Size, 0)}, "", 1)
	}
}

// fail ends the reading. A failure of the input explains whatever followed from it.
func (r *Reader) fail(err error) {
	if r.end == nil {
		r.end = cmp.Or(r.src.failure(), err)
	}
}

// turnTo ends the pending run, unless it is of this kind.
func (r *Reader) turnTo(kind run) {
	if r.pending == kind && kind != noRun {
		return
	}
	if r.pending == loneRun {
		r.endLoneAboveBoard()
	}
	r.endRun()
	r.pending = kind
}

func (r *Reader) endRun() {
	// A run may end by handing its pieces on to another.
	for r.pending != noRun {
		ended := r.pending
		r.pending = noRun
		switch ended {
		case rowRun:
			r.endRows()
		case pairRun:
			r.endPairs()
		case nameRun:
			r.endNames()
		case loneRun:
			r.endLone()
		case headingRun:
			r.endHeading()
		}
	}
}

// gap takes an empty line or a rule, which may stand within a board as well as after it.
func (r *Reader) gap() {
	switch r.pending {
	case rowRun:
		r.gapInRows()
	case headingRun:
	default:
		r.divide()
	}
}

// divide takes text that no board runs across. A number above it may still be a heading.
func (r *Reader) divide() {
	if r.pending != loneRun || len(r.lone.values) > 1 {
		r.endRun()
	}
}

// size is the size that a list is read for, if the options or the text have given one.
func (r *Reader) size(entries int) int {
	if r.options.Size == Unset && r.problem.size >= entries {
		return r.problem.size
	}
	return r.options.Size
}

func (r *Reader) emit(b board.Board, form Form, line int) {
	from := r.options.From
	switch {
	case b.Size > MaxSize:
		r.refuseSize(line)
	case from != "" && form != "" && form != from:
		r.refuse(line, ErrSyntax, "--from", "the board is written as %s, not as %s: leave out --from", form, from)
	case r.options.Diagonals != Unset && !r.problem.hasDiagonals:
		r.refuse(line, ErrSyntax, "--diagonals", "the board has no list of diagonals: leave out --diagonals")
	case r.options.Size != Unset && b.Size != r.options.Size:
		r.misshapen(&ShapeError{Line: line, Row: Unset, Length: b.Size, Want: r.options.Size})
	default:
		b.Queens = inRowOrder(b.Queens, b.Size)
		r.lastForm, r.lastSize = form, b.Size
		r.push(result{board: b, line: line})
	}
}

func (r *Reader) misshapen(err *ShapeError) { r.push(result{line: err.Line, err: err}) }

func (r *Reader) push(next result) {
	if r.end == nil && r.src.failure() == nil {
		r.boards++
		r.queue = append(r.queue, next)
	}
}

// inRowOrder sorts by counting, unless the queens are too few to pay for the counters.
func inRowOrder(queens []board.Square, size int) []board.Square {
	byRow := func(a, b board.Square) int { return a.Row - b.Row }
	if len(queens) == 0 {
		return nil
	}
	if slices.IsSortedFunc(queens, byRow) {
		return queens
	}
	if len(queens) < size/32 {
		slices.SortStableFunc(queens, byRow)
		return queens
	}
	start := make([]int32, size+1)
	for _, queen := range queens {
		start[queen.Row+1]++
	}
	for row := range size {
		start[row+1] += start[row]
	}
	sorted := make([]board.Square, len(queens))
	for _, queen := range queens {
		sorted[start[queen.Row]] = queen
		start[queen.Row]++
	}
	return sorted
}
