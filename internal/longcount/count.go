// Package longcount holds the rules of a count that may outlast its process: when it keeps
// a ledger, how it resumes, what a shard does, how long it will take, and when its total
// may be believed. The library counts through it, and the command through the library.
package longcount

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/queens/board"
	"example.com/queens/internal/engine"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/longcount/published"
)

// Options are queens.CountOptions. To run or estimate a count, Note and Watch must be set.
type Options struct {
	Method     string
	Threads    int
	Device     string
	Ledger     string
	AutoLedger bool
	Note       ledger.Note
	// Watch hears each stage begin, and returns what hears its progress, or nil.
	Watch func(Stage) func(done float64)
}

// A Stage is one stretch of work.
type Stage struct {
	Name           string
	Method, Kernel string
	Units          int // that are to be counted
}

// The names of the stages.
const (
	Counting     = "counting"
	Sampling     = "sampling"
	HalfTurns    = "half turns"
	QuarterTurns = "quarter turns"
	Rechecking   = "rechecking"
)

// A Count is planned, and ready to be run or estimated.
type Count struct {
	Options
	board  board.Board
	choice engine.Choice
	wish   device.Wish
	team   *device.Team // nil unless devices have been started
}

// Plan plans the count of b.
func Plan(ctx context.Context, b board.Board, options Options) (*Count, error) {
	c, err := newCount(b, options)
	switch {
	case err != nil:
		return nil, err
	case options.Ledger != "":
		return PlanInUnits(ctx, b, options, "--ledger")
	case c.wish.Insists:
		return PlanInUnits(ctx, b, options, "--device")
	}
	c.choice, err = engine.Choose(ctx, b, options.Method)
	return c, err
}

func newCount(b board.Board, options Options) (*Count, error) {
	wish, err := device.ParseWish(options.Device)
	return &Count{Options: options, board: b, wish: wish}, err
}

// PlanInUnits is Plan for a purpose that needs the colour join, whose units alone are the same everywhere.
func PlanInUnits(ctx context.Context, b board.Board, options Options, purpose string) (*Count, error) {
	if b.Size > geometry.MaxNarrow && !geometry.IsEmpty(b) {
		return nil, fmt.Errorf("%s works on sizes from 0 to %d, and this board has size %d", purpose, geometry.MaxNarrow, b.Size)
	}
	c, err := newCount(b, options)
	if err == nil {
		c.choice, err = engine.Choose(ctx, b, cmp.Or(options.Method, engine.Colour))
	}
	if err != nil {
		return nil, err
	}
	if c.choice.Method != engine.Colour {
		return nil, fmt.Errorf("%s works only with --method colour, not %s", purpose, c.choice.Method)
	}
	return c, nil
}

// Job names a count by the colour join as its ledger does.
func (c *Count) Job() ledger.Job { return ledger.Describe(c.choice.Job.(*colour.Plan)) }

func (c *Count) begin(stage string, units int) func(done float64) {
	return c.Watch(Stage{stage, c.choice.Method, c.kernel(), units})
}

// sum has the units of a shard counted, less those that a record has if there is one.
func (c *Count) sum(ctx context.Context, record *ledger.Record, shard ledger.Shard, finish ledger.Sum) (*big.Int, error) {
	left := c.choice.Job.Units()
	if record != nil {
		done, of := record.Progress(shard)
		left = of - done
	}
	work := left
	if record != nil && len(record.Suspects()) > 0 {
		work += record.Done() // any of them may have to be counted again
	}
	if err := c.startDevices(ctx, work); err != nil {
		return nil, err
	}
	run := ledger.Run{Plan: c.choice.Job, By: ledger.Here(c.choice.Kernel), Threads: c.Threads, Note: c.Note, Backups: c.backups}
	if c.team != nil {
		run.Plan = c.team
	}
	began := c.kernel()
	run.Progress = c.begin(Counting, left)
	total, err := finish(run)
	if err == nil && c.kernel() != began {
		c.begin(Counting, 0) // so that the watcher knows what finished the count
	}
	return total, err
}

// Total counts all the solutions.
func (c *Count) Total(ctx context.Context) (*big.Int, error) {
	all, _, err := c.totals(ctx, false)
	return all, err
}

// Classes counts the solutions of the empty board, and sorts them by symmetry.
func (c *Count) Classes(ctx context.Context) (*big.Int, engine.Classes, error) {
	all, half, err := c.totals(ctx, true)
	var classes engine.Classes
	if err == nil {
		classes, err = engine.Classify(c.board.Size, all, func(turn backtrack.Turn) (*big.Int, error) {
			if turn == backtrack.HalfTurn {
				return half, nil
			}
			job := backtrack.NewTurnJob(c.board.Size, turn)
			quarter, err := units.Total(ctx, job, units.Options{Threads: c.Threads, Progress: c.begin(QuarterTurns, job.Units())})
			if err != nil {
				return nil, err
			}
			return quarter, published.CheckSurvivors(c.board.Size, true, quarter)
		})
	}
	if err != nil && all != nil {
		c.Note("the classes are unfinished, but the count of all solutions is %v", all)
	}
	return all, classes, err
}

// totals counts all the solutions and, if asked, those that survive a half turn, with one ledger
// for both. If only the second fails, the first is returned beside the error.
func (c *Count) totals(ctx context.Context, turns bool) (all, half *big.Int, err error) {
	work := func(record *ledger.Record, sum ledger.Sum) error {
		total, err := c.sum(ctx, record, ledger.Whole, sum)
		if err == nil && c.board.Size <= geometry.MaxNarrow {
			err = checkTotal(geometry.OpenSquares(c.board), total, c.Note)
		}
		if errors.Is(err, published.ErrWrong) && record != nil {
			return fmt.Errorf("%w: 'queens ledger verify --all' finds the wrong units", err)
		} else if err != nil {
			return err
		}
		if all = total; turns {
			half, err = countHalfTurns(c.board.Size, c.Threads, c.begin, sum)
		}
		return err
	}
	switch {
	case c.Ledger != "":
		_, err = WithLedger(ctx, c.Note, c.Ledger, c.Job(), ledger.Whole, func(w *ledger.Writer) error {
			return work(w.Record, func(run ledger.Run) (*big.Int, error) {
				if err := w.Count(ctx, run, ledger.Whole); err != nil {
					return nil, err
				}
				return sumOf(w.Record, run.Kind, c.Note)
			})
		})
	case c.AutoLedger && c.choice.Method == engine.Colour:
		automatic := ledger.NewAutomatic(c.Note)
		automatic.Turns = turns
		err = automatic.Keep(ctx, c.Job(), func(sum ledger.Sum) error { return work(nil, sum) })
	default:
		err = work(nil, func(run ledger.Run) (*big.Int, error) {
			if run.Kind == ledger.Counted && c.choice.Method != engine.Colour {
				run.Progress = c.warnIfLong(run.Progress)
			}
			if _, isTeam := run.Plan.(units.Team); isTeam {
				return sumInMemory(ctx, c.Job(), run)
			}
			return units.Total(ctx, run.Plan, units.Options{Threads: run.Threads, Progress: run.Progress})
		})
	}
	if err != nil && !turns {
		all = nil
	}
	return all, half, err
}

func countHalfTurns(size, threads int, begin func(stage string, units int) func(float64), sum ledger.Sum) (*big.Int, error) {
	job := backtrack.NewTurnJob(size, backtrack.HalfTurn)
	half, err := sum(ledger.Run{Kind: ledger.HalfTurn, Plan: job, By: ledger.Here("turns"), Threads: threads, Progress: begin(HalfTurns, job.Units())})
	if err == nil {
		err = published.CheckSurvivors(size, false, half)
	}
	if _, conflict := errors.AsType[*ledger.ConflictError](err); conflict || errors.Is(err, published.ErrWrong) {
		err = fmt.Errorf("%w: if there is a ledger, delete its lines that begin with %q", err, ledger.HalfTurn)
	}
	return half, err
}

// Shard counts one part of the units into the ledger.
func (c *Count) Shard(ctx context.Context, shard ledger.Shard) error {
	if c.Ledger == "" {
		return errors.New("--shard needs --ledger FILE, since a shard's work is kept nowhere else")
	}
	_, err := WithLedger(ctx, c.Note, c.Ledger, c.Job(), shard, func(w *ledger.Writer) error {
		_, err := c.sum(ctx, w.Record, shard, func(run ledger.Run) (*big.Int, error) { return nil, w.Count(ctx, run, shard) })
		return err
	})
	return err
}
