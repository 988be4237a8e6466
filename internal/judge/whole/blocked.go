package whole

// The Blocked problem: its cases, and the shrinking of one that fails.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/judge/verdict"
)

// BlockedSize is the size of CSES 1624.
const BlockedSize = 8

// blockedCases are the same on every run. The first two are the samples: they block little, so that
// their counts are large and differ. Then come an empty board, denser ones, and one with a row blocked.
func blockedCases(n int) (cases []question) {
	random := rand.New(rand.NewPCG(1624, uint64(n)))
	for _, percent := range []int{5, 12, 0, 8, 16, 20, 25, 30, 35, 45, 60} {
		q := question{n: n}
		for _, square := range random.Perm(n * n)[:n*n*percent/100] {
			q.blocked = append(q.blocked, board.Square{Row: square / n, Column: square % n})
		}
		cases = append(cases, q)
	}
	wall := question{n: n}
	for column := range n {
		wall.blocked = append(wall.blocked, board.Square{Row: n - 1, Column: column})
	}
	return append(cases, wall)
}

func (p *Program) probeBlocked(ctx context.Context) error {
	if p.Cases[0] < 1 {
		return verdict.Refuse(verdict.ErrBadRequest, "a board with blocked squares needs a size from 1 up")
	}
	if err := verdict.Blocked.Admits(slices.Max(p.Cases)); err != nil {
		return err
	}
	attempts, err := p.tryWays(ctx, verdict.Blocked, blockedCases(slices.Max(p.Cases))[:2]...)
	if err != nil {
		return err
	}
	p.settled = likeliest(attempts)
	if len(p.settled.samples) == 0 {
		return p.checkAsked()
	}
	return nil
}

// CallBlocked puts the boards of each size to the program, up to the first that it fails on.
// It returns that one shrunk, or nil.
func (p *Program) CallBlocked(ctx context.Context, h *verdict.Series) (*verdict.Outcome, error) {
	for _, n := range p.Cases {
		for _, q := range blockedCases(n) {
			o, err := p.ask(ctx, q, h)
			if err != nil {
				return nil, err
			}
			h.Add(o)
			if h.Failure != nil {
				return p.shrink(ctx, h)
			}
		}
	}
	return nil, nil
}

// shrink unblocks squares, in ever smaller groups, for as long as the program fails in the same way.
// It stops after so many runs.
func (p *Program) shrink(ctx context.Context, h *verdict.Series) (*verdict.Outcome, error) {
	const mostRuns = 80
	failed, runs := h.Failure, 0
	if failed.Fault.Kind.Verdict() == verdict.TimeLimit {
		return failed, nil
	}
	for group := len(failed.Blocked); group > 0; group /= 2 {
		for at := 0; at < len(failed.Blocked) && runs < mostRuns; runs++ {
			fewer := slices.Concat(failed.Blocked[:at], failed.Blocked[min(at+group, len(failed.Blocked)):])
			o, err := p.ask(ctx, question{failed.N, fewer}, h)
			switch {
			case err != nil && !errors.Is(err, verdict.ErrUnreadable):
				return nil, err
			case err == nil && o.Fault != nil && o.Fault.Kind == failed.Fault.Kind:
				failed = o
			default:
				at += group
			}
		}
	}
	if failed != h.Failure {
		h.Note("The board shown is the failing case, with squares unblocked for as long as it still failed.")
	}
	return failed, nil
}
