package judge

// The Blocked problem: its cases, and the shrinking of one that fails.

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/queens/board"
	"example.com/queens/internal/judge/verdict"
)

// blockedSize is the size of CSES 1624.
const blockedSize = 8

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

func (w *whole) judgeBlocked(ctx context.Context) error {
	sizes := w.request.Cases
	if sizes[0] < 1 {
		return verdict.Refuse(verdict.ErrBadRequest, "a board with blocked squares needs a size from 1 up")
	}
	if err := Blocked.Admits(slices.Max(sizes)); err != nil {
		return err
	}
	attempts, err := w.tryWays(ctx, Blocked, blockedCases(slices.Max(sizes))[:2]...)
	if err != nil {
		return err
	}
	if w.settled = likeliest(attempts); len(w.settled.samples) == 0 {
		if err := w.checkAsked(); err != nil {
			return err
		}
	}
	h := verdict.NewSeries(Blocked, w.request.Limits.Time, w.request.Limits.Time)
	var ran []int
	for _, n := range sizes {
		for _, q := range blockedCases(n) {
			if h.Failure != nil {
				break
			}
			o, err := w.ask(ctx, q, h)
			if err != nil {
				return err
			}
			h.Add(o)
			ran = append(ran, n)
		}
	}
	w.adopt(h)
	w.record(ran, h)
	if h.Failure == nil {
		w.report.Summary = fmt.Sprintf("Every answer is right, for %d boards with %s.", len(ran), verdict.NameCases(sizes))
		return nil
	}
	failed, err := w.shrink(ctx, h)
	if err != nil {
		return err
	}
	failed.Fault.Board = verdict.Draw(board.Board{Size: failed.N, Blocked: failed.Blocked})
	w.fail(failed)
	w.report.FailingN = &failed.N
	return w.explain(ctx, nil, h)
}

// shrink unblocks squares, in ever smaller groups, for as long as the program fails in the same way.
// It takes about one time limit at most.
func (w *whole) shrink(ctx context.Context, h *verdict.Series) (*verdict.Outcome, error) {
	failed, deadline := h.Failure, time.Now().Add(w.request.Limits.Time)
	if failed.Fault.Kind.Verdict() == verdict.TimeLimit {
		return failed, nil
	}
	for group := len(failed.Blocked); group > 0; group /= 2 {
		for at := 0; at < len(failed.Blocked) && time.Now().Before(deadline); {
			fewer := slices.Concat(failed.Blocked[:at], failed.Blocked[min(at+group, len(failed.Blocked)):])
			o, err := w.ask(ctx, question{failed.N, fewer}, h)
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
		w.note("The board shown is the failing case, with squares unblocked for as long as it still failed.")
	}
	return failed, nil
}
