// Package longcount holds the rules of a count that may outlast its process: when it keeps
// a ledger, how it resumes, what a shard does, and how long it will take. The library
// counts through it, and the command through the library.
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
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/ledger"
)

// Options are queens.CountOptions. To run or estimate a count, Note and Watch must be set.
type Options struct {
	Method     string
	Threads    int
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
)

// A Count is planned, and ready to be run or estimated.
type Count struct {
	Options
	size   int
	choice engine.Choice
}

// Plan plans the count of b.
func Plan(ctx context.Context, b board.Board, options Options) (*Count, error) {
	if options.Ledger != "" {
		return PlanInUnits(ctx, b, options, "--ledger")
	}
	choice, err := engine.Choose(ctx, b, options.Method)
	return &Count{options, b.Size, choice}, err
}

// PlanInUnits is Plan for a purpose that needs the colour join, whose units alone are the same everywhere.
func PlanInUnits(ctx context.Context, b board.Board, options Options, purpose string) (*Count, error) {
	if b.Size > geometry.MaxNarrow && !geometry.IsEmpty(b) {
		return nil, fmt.Errorf("%s works on sizes from 0 to %d, and this board has size %d", purpose, geometry.MaxNarrow, b.Size)
	}
	path := options.Ledger
	options.Method, options.Ledger = cmp.Or(options.Method, engine.Colour), ""
	c, err := Plan(ctx, b, options)
	if err != nil {
		return nil, err
	}
	if c.choice.Method != engine.Colour {
		return nil, fmt.Errorf("%s works only with --method colour, not %s", purpose, c.choice.Method)
	}
	c.Ledger = path
	// A ledger that was begun by another scheme is finished by it.
	plan := c.choice.Job.(*colour.Plan)
	if begun, err := ledger.ReadJob(path); err == nil && begun.Scheme != plan.Scheme {
		if older, known := plan.By(begun.Scheme); known {
			c.choice.Job = older
		}
	}
	return c, nil
}

// Job names a count by the colour join as its ledger does.
func (c *Count) Job() ledger.Job { return ledger.Describe(c.choice.Job.(*colour.Plan)) }

func (c *Count) begin(stage string, units int) func(done float64) {
	return c.Watch(Stage{stage, c.choice.Method, c.choice.Kernel, units})
}

func (c *Count) run(unitsLeft int) ledger.Run {
	return ledger.Run{Plan: c.choice.Job, By: ledger.Source(c.choice.Kernel), Threads: c.Threads, Progress: c.begin(Counting, unitsLeft)}
}

// Total counts all the solutions.
func (c *Count) Total(ctx context.Context) (*big.Int, error) {
	job := c.choice.Job
	switch {
	case c.Ledger != "":
		record, err := c.intoLedger(ctx, ledger.Whole)
		if err != nil {
			return nil, err
		}
		return record.Total()
	case c.AutoLedger && c.choice.Method == engine.Colour:
		return ledger.NewAutomatic(c.Note).Count(ctx, c.Job(), c.run(job.Units()))
	}
	options := units.Options{Threads: c.Threads, Progress: c.begin(Counting, job.Units())}
	if c.choice.Method != engine.Colour {
		options.Progress = c.warnIfLong(options.Progress)
	}
	return units.Total(ctx, job, options)
}

// Shard counts one part of the units into the ledger.
func (c *Count) Shard(ctx context.Context, shard ledger.Shard) error {
	if c.Ledger == "" {
		return errors.New("--shard needs --ledger FILE, since a shard's work is kept nowhere else")
	}
	_, err := c.intoLedger(ctx, shard)
	return err
}

func (c *Count) intoLedger(ctx context.Context, shard ledger.Shard) (*ledger.Record, error) {
	return WithLedger(ctx, c.Note, c.Ledger, c.Job(), shard, func(w *ledger.Writer) error {
		done, of := w.Progress(shard)
		return w.Count(ctx, c.run(of-done), shard)
	})
}

// Classes sorts the solutions of the empty board, of which there are so many, by symmetry.
func (c *Count) Classes(ctx context.Context, total *big.Int) (engine.Classes, error) {
	return engine.Classify(c.size, total, func(turn backtrack.Turn) (*big.Int, error) {
		job := backtrack.NewTurnJob(c.size, turn)
		stage := map[backtrack.Turn]string{backtrack.HalfTurn: HalfTurns, backtrack.QuarterTurn: QuarterTurns}[turn]
		survivors, err := units.Total(ctx, job, units.Options{Threads: c.Threads, Progress: c.begin(stage, job.Units())})
		if err != nil {
			c.Note("the classes are unfinished, but the count of all solutions is %v", total)
		}
		return survivors, err
	})
}
