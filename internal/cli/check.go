package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/notation"
)

type checkCommand struct {
	reading readingFlags
	all     bool
	json    bool
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Say whether boards are solutions, and if not why",
		Long: `Say whether each board in FILE, or on standard input, is a solution, and if not why.

The boards may be in any notation. With --all they must also be the whole set of solutions
for their size, once each and in any order.

The exit status is 0 if they are right, 1 if they are wrong, and 2 if they cannot be read.`,
		Example: `  echo 1 3 2 0 | queens check
  queens check board.txt
  python3 my_queens.py | queens check --all
  queens check --all --json answers.json`,
		RunE: c.run,
	}
	c.reading.addTo(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&c.all, "all", false, fmt.Sprintf("require every solution of the size, which is at most %d", check.MaxSetSize))
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

// findings are what check has learned about its input.
type findings struct {
	boards, wrong int
	size          int // of the first board that has one, or -1
	mixedSizes    bool
	first         wrongBoard    // if any is wrong
	set           *check.Report // with --all, unless no board had a size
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
		stream, err := c.reading.open(cmd, args)
		if err != nil {
			return err
		}
		defer stream.close()
		found, err := c.examine(cmd.Context(), stream)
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

func (c *checkCommand) examine(ctx context.Context, stream *boardStream) (*findings, error) {
	e := &examination{findings: findings{size: -1}, wantsAll: c.all}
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
			e.addMisshapen(shape)
		} else if errors.Is(err, io.EOF) {
			break
		} else {
			return nil, stream.explain(err)
		}
	}
	switch {
	case e.solutions != nil:
		e.set = new(e.solutions.Report())
	case e.boards > 0:
	case c.all:
		return nil, stream.explain(errors.New("there is no board, and so no size: if the answer is that there are none, give --size N"))
	case stream.NoBoard() != nil:
		return nil, stream.explain(stream.NoBoard())
	}
	return &e.findings, nil
}

// An examination gathers findings from one board after another.
type examination struct {
	findings
	wantsAll  bool
	solutions *check.Set // with --all, once the size is known
}

func (e *examination) learnSize(ctx context.Context, size int) (err error) {
	if e.size = size; !e.wantsAll {
		return nil
	}
	if size > check.MaxSetSize {
		return fmt.Errorf("--all takes sizes from 0 to %d, not %d; without it, each board is still checked", check.MaxSetSize, size)
	}
	if e.solutions, err = check.NewSet(ctx, size); err == nil {
		e.solutions.AddMisshapen(e.boards)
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
	var fault *board.Fault
	if e.solutions != nil {
		fault = e.solutions.Add(b)
	} else {
		fault = check.Board(b)
	}
	if e.boards++; fault != nil {
		e.noteWrong(wrongBoard{number: e.boards, line: line, board: b, fault: fault})
	}
	return nil
}

func (e *examination) addMisshapen(shape *notation.ShapeError) {
	if e.solutions != nil {
		e.solutions.AddMisshapen(1)
	}
	e.boards++
	e.noteWrong(wrongBoard{number: e.boards, line: shape.Line, shape: shape})
}

func (e *examination) noteWrong(w wrongBoard) {
	if e.wrong++; e.wrong == 1 {
		e.first = w
	}
}
