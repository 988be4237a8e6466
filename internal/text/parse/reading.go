// Package parse turns text into boards, in whatever notation it finds. Its rule is that text
// which could bear on a board is either understood or named: see label.go and doubt.go.
//
// Bytes pass through four stages, each of which looks only a little way ahead:
//
//	decode.go, source.go   any encoding → plain lines, with one spelling for each symbol
//	lines.go               each line → the first notation that recognises it
//	a file a notation      lines or brackets → parts: some squares, under a label
//	draft.go, build.go     the parts that belong together → a board
//
// To add a notation, write a func(line []byte) bool that hands parts to the draft, and list it
// in Start. Time is linear in the input, and memory in the largest board.
package parse

import (
	"cmp"
	"io"
	"io/fs"

	"example.com/queens/board"
)

// The limits of what is read. The input as a whole has none, since it streams.
const (
	MaxSize  = 100_000_000 // rows of a board, and also its queens, blocks or diagonals
	maxCells = 1 << 30     // squares of one board that is drawn in full
	maxWords = 2_000_000   // items of one list in brackets, unless they are plain numbers
	maxLine  = 1 << 20     // bytes of a row, a word or a line of other text
	maxDepth = 32          // open brackets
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
	Star                  byte // Queen, Blocked, Free, or 0 to choose
	Base, Size, Diagonals int  // or Unset
	Problem               bool
	ByColumn, ByGiven     bool
	From                  Form
	Labels                Labels
	BoardALine            bool // brackets at the top hold one board, so that [] is of size 0
}

// Unset marks a number that nothing has given yet.
const Unset = -1

// A run gathers pieces that make a part only together, as rows do. One is pending at a time.
type run interface{ end() }

type result struct {
	board board.Board
	line  int
	sized bool
	err   error
}

// A Reader streams the boards of a text.
type Reader struct {
	options  Options
	src      source
	notes    notebook
	draft    draft
	label    *label // of whatever comes next
	pending  run
	hadQuery bool // whose own lists come back among the answers

	notations []func(line []byte) bool
	brackets  bracketReader
	grid      gridReader
	lone      loneReader
	model     modelReader
	names     nameReader
	numbers   numberReader
	pairs     pairReader
	panels    panelReader
	symbols   symbolReader
	table     tableReader

	queue  []result
	served int
	latest result
	end    error // once set, nothing more is read
}

// Start reads from in, with options that the caller has checked.
func (r *Reader) Start(in io.Reader, options Options) {
	*r = Reader{options: options, src: source{raw: in, line: 1}, label: noLabel, draft: draft{r: r, size: Unset, base: options.Base, counts: map[string]part{}}}
	r.brackets.r, r.grid.r, r.lone.r, r.model.r, r.names.r, r.numbers.r, r.pairs.r, r.panels.r, r.symbols.r, r.table.r = r, r, r, r, r, r, r, r, r, r
	r.notations = []func([]byte) bool{
		r.table.readRecord, r.grid.readPlain, r.model.read, r.table.readNumbering, r.numbers.read,
		r.symbols.read, r.names.read, func(line []byte) bool { return readFEN(r, line) }, r.grid.read,
	}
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
	r.latest, r.queue[r.served] = r.queue[r.served], result{}
	r.served++
	return r.latest.board, r.latest.err
}

// Line is where the board that Next last returned begins.
func (r *Reader) Line() int { return r.latest.line }

// Sized reports whether that board was drawn, or had a size of its own.
func (r *Reader) Sized() bool { return r.latest.sized }

// HadEmptySet reports whether the text has had a [] or a null that means no boards.
func (r *Reader) HadEmptySet() bool { return r.brackets.hadNone }

func (r *Reader) step() {
	switch {
	case r.src.raw == nil:
		r.refuse(0, fs.ErrInvalid, "", "there is no io.Reader to read from")
	case len(r.brackets.open) > 0:
		r.brackets.step()
	case r.src.more():
		stepInLines(r)
	default:
		r.endRun()
		r.draft.finish()
		r.fail(io.EOF)
	}
}

// fail ends the reading. A failure of the input explains whatever followed from it.
func (r *Reader) fail(err error) {
	if r.draft.closeAnswer(); r.end == nil {
		r.end = cmp.Or(r.src.failure(), err)
	}
}

// turnTo ends the pending run, unless it is this one. Nil is for a part that needs no run.
func (r *Reader) turnTo(next run) {
	if r.pending == next {
		return
	}
	if r.pending == &r.lone {
		r.lone.endAboveBoard()
	}
	r.endRun()
	r.pending = next
}

func (r *Reader) endRun() {
	for r.pending != nil { // a run may end by handing its pieces on to another
		ended := r.pending
		r.pending = nil
		ended.end()
	}
}

// gap takes an empty line or a rule, which may stand within a grid as well as after it.
func (r *Reader) gap() {
	if r.draft.boards == 0 && r.draft.size == Unset && r.pending == nil && r.label.isMereTitle() {
		r.label = noLabel // it opens the text, and stands apart
	}
	if r.pending == &r.grid {
		r.grid.gap()
	} else if r.pending != &r.panels && r.pending != &r.model {
		r.divide()
	}
}

// divide takes text that no board runs across. A number above it may still be a size or a count.
func (r *Reader) divide() {
	if r.pending != &r.lone || len(r.lone.values) > 1 {
		r.endRun()
	}
}

func (r *Reader) push(next result) {
	if r.end == nil && r.src.failure() == nil {
		r.queue = append(r.queue, next)
	}
}
