package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

type checkCommand struct {
	reading     readingFlags
	against     string
	spareLabels []string // those that match nothing in the puzzle
	all         bool
	json        bool
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Say whether boards are solutions, and if not why",
		Long: `Say whether each board in FILE, or on standard input, is a solution, and if not why.

The boards may be in any notation. With --all they must also be the whole set of solutions
for their size, once each and in any order. With --against they must solve a puzzle: keep
its given queens, and stay off its blocked squares and excluded diagonals.

The exit status is 0 if they are right, 1 if they are wrong, and 2 if they cannot be read.`,
		Example: `  echo 1 3 2 0 | queens check
  queens check board.txt
  queens check answer.txt --against puzzle.txt
  python3 my_queens.py | queens check --all
  queens check --all --json answers.json`,
		RunE: c.run,
	}
	c.reading.addTo(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.all, "all", false, fmt.Sprintf("require every solution of the size, which is at most %d, or of the puzzle, at most %d", check.MaxSetSize, check.MaxPuzzleSize))
	flags.StringVar(&c.against, "against", "", "require solutions of this `BOARD`: a file, a size, or - for standard input")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

// findings are what check has learned about its input.
type findings struct {
	boards, wrong int
	size          int // of the first board that has one, or -1
	mixedSizes    bool
	first         wrongBoard              // if any is wrong
	puzzle        *board.Board            // with --against
	set           *queens.ChecklistReport // with --all, unless no board had a size
	repeated      board.Solution          // the first board that repeats an earlier one, with --all
	repeatedAt    int                     // and its number, from 1
}

// A wrongBoard has either a fault, or no square shape.
type wrongBoard struct {
	number, line int // both from 1
	board        board.Board
	fault        *board.Fault
	shape        *notation.ShapeError
}

func (f *findings) valid() bool { return f.wrong == 0 && (f.set == nil || f.set.Complete()) }

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	return untilInterrupted(cmd.Context(), func() error {
		var puzzle *board.Board
		if cmd.Flags().Changed("against") {
			var err error
			if puzzle, err = c.readPuzzle(cmd, args); err != nil {
				return err
			}
		}
		stream, err := c.reading.open(cmd, args)
		if err != nil {
			return err
		}
		defer stream.close()
		found, err := c.examine(cmd.Context(), stream, puzzle)
		if stream.end(err) != nil {
			return err
		}
		if c.json {
			err = printJSON(cmd, found.object())
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), found.text(cmd.OutOrStdout()))
		}
		// A closed pipe ends quietly, but must not turn a no into a yes.
		if !found.valid() && (err == nil || isClosedOutput(err)) {
			return exit{status: exitNo}
		}
		return err
	})
}

// readPuzzle reads the board of --against. The reading flags describe the answer, but a puzzle
// that does not say its size or base, or has labels or diagonals, takes those from them too.
func (c *checkCommand) readPuzzle(cmd *cobra.Command, args []string) (*board.Board, error) {
	if c.against == "-" && (len(args) == 0 || args[0] == "-") {
		return nil, errors.New("the answer and --against cannot both be on standard input")
	}
	o := &c.reading.options
	in := boardInput{maxSize: parse.MaxSize, reading: readingFlags{notation.Options{Size: o.Size, Diagonals: o.Diagonals, Labels: o.Labels}}, unusedLabels: &c.spareLabels}
	if wholeNumber.MatchString(c.against) { // so that a bad size is named as one
		cmd.Annotations = map[string]string{maxEmptySize: strconv.Itoa(in.maxSize)}
		in.reading.options = notation.Options{}
		if size, _ := strconv.Atoi(c.against); o.Size != nil && *o.Size != size || o.Diagonals != nil {
			return nil, fmt.Errorf("--against gives the size %s and no diagonals: leave out --size and --diagonals", c.against)
		}
	}
	puzzle, err := in.read(cmd, []string{c.against})
	if refusal, ok := errors.AsType[*notation.ReadError](err); ok && refusal.Flag == "--base" && o.Base != nil && c.against != "-" {
		in.reading.options.Base = o.Base
		puzzle, err = in.read(cmd, []string{c.against})
	}
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	o.Size, o.Diagonals = &puzzle.Size, nil
	return &puzzle, nil
}

// labelsWereForPuzzle reports whether err is only about labels that the puzzle has used.
func (c *checkCommand) labelsWereForPuzzle(err error) bool {
	unused, ok := errors.AsType[*parse.UnusedLabels](err)
	hasPuzzleFile := c.against != "" && !wholeNumber.MatchString(c.against)
	return ok && hasPuzzleFile && !slices.ContainsFunc(unused.Names, func(name string) bool { return slices.Contains(c.spareLabels, name) })
}

func (c *checkCommand) examine(ctx context.Context, stream *boardStream, puzzle *board.Board) (*findings, error) {
	e := &examination{findings: findings{size: -1, puzzle: puzzle}, wantsAll: c.all}
	if size := c.reading.options.Size; size != nil {
		if err := e.learnSize(ctx, *size); err != nil {
			return nil, err
		}
	}
	for {
		b, err := stream.Next()
		if err == nil {
			if err := e.add(ctx, b, stream.Line()); err != nil {
				return nil, err
			}
		} else if shape, ok := errors.AsType[*notation.ShapeError](err); ok {
			e.boards++
			e.noteWrong(wrongBoard{line: shape.Line, shape: shape})
		} else if errors.Is(err, io.EOF) || c.labelsWereForPuzzle(err) {
			break
		} else {
			return nil, stream.explain(err)
		}
	}
	switch {
	case e.checklist != nil:
		e.set = new(e.checklist.Report())
		e.set.Unique = e.set.Unique && e.wrong == 0
	case e.boards > 0:
	case c.all:
		return nil, stream.explain(errors.New("there is no board, and so no size: if the answer is that there are none, give --size N"))
	case stream.NoBoard() != nil:
		return nil, stream.explain(stream.NoBoard())
	case puzzle != nil:
		return nil, stream.explain(errors.New("there is no board: if the answer is that the puzzle has no solution, give --all"))
	}
	return &e.findings, nil
}

// An examination gathers findings from one board after another.
type examination struct {
	findings
	wantsAll  bool
	checklist *queens.Checklist // with --all, once the size is known
	columns   board.Solution    // reused from board to board
}

func (e *examination) learnSize(ctx context.Context, size int) (err error) {
	if e.size = size; !e.wantsAll {
		return nil
	}
	e.checklist, err = queens.NewChecklist(ctx, *cmp.Or(e.puzzle, &board.Board{Size: size}))
	if limit, ok := errors.AsType[*queens.SizeError](err); ok {
		return fmt.Errorf("--all takes sizes from 0 to %d, not %d; without it, each board is still checked", limit.Max, size)
	}
	return err
}

func (e *examination) add(ctx context.Context, b board.Board, line int) error {
	if e.size < 0 {
		if err := e.learnSize(ctx, b.Size); err != nil {
			return err
		}
	}
	e.mixedSizes = e.mixedSizes || b.Size != e.size
	e.boards++
	err := e.tick(b)
	if fault, ok := errors.AsType[*board.Fault](err); ok {
		if e.puzzle != nil && b.Size == e.size {
			b.Blocked, b.Excluded = slices.Concat(b.Blocked, e.puzzle.Blocked), slices.Concat(b.Excluded, e.puzzle.Excluded)
		}
		e.noteWrong(wrongBoard{line: line, board: b, fault: fault})
	} else if !errors.Is(err, queens.ErrRepeated) {
		return err
	} else if e.repeatedAt == 0 {
		e.repeated, e.repeatedAt = slices.Clone(e.columns), e.boards
	}
	return nil
}

// tick checks a board by itself, and then against the checklist or the puzzle.
func (e *examination) tick(b board.Board) error {
	if e.checklist != nil && b.Size != e.size {
		return &board.Fault{Kind: board.WrongSize, Size: b.Size, Want: e.size}
	}
	if err := queens.CheckBoard(b); err != nil || e.checklist == nil && e.puzzle == nil {
		return err
	}
	e.columns = slices.Grow(e.columns[:0], b.Size)[:b.Size]
	for _, queen := range b.Queens {
		e.columns[queen.Row] = queen.Column
	}
	if e.checklist != nil {
		return e.checklist.Add(e.columns)
	}
	return queens.CheckCompletion(*e.puzzle, e.columns)
}

func (e *examination) noteWrong(w wrongBoard) {
	if e.wrong++; e.wrong == 1 {
		e.first, e.first.number = w, e.boards
	}
}
