package page

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"time"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/text/draw"
)

// maxSteps is the most steps that one reply holds in each direction.
const maxSteps = 4096

type traceQuestion struct {
	Board Board              `json:"board"`
	From  backtrack.Position `json:"from"`
	// ToSolution first runs on until just after the next solution, or to the end.
	ToSolution bool `json:"toSolution"`
	Before     int  `json:"before"`
	After      int  `json:"after"`
}

// A traceAnswer is the steps on both sides of a position. A side that is shorter than
// was asked for reaches the start or the end of the search.
type traceAnswer struct {
	At      backtrack.Position `json:"at"`
	Skipped backtrack.Tally    `json:"skipped"`
	Before  []json.RawMessage  `json:"before"`
	After   []json.RawMessage  `json:"after"`
}

func trace(ctx context.Context, q traceQuestion, _ *Reply) (answer traceAnswer, err error) {
	if min(q.Before, q.After) < 0 || max(q.Before, q.After) > maxSteps {
		return answer, fmt.Errorf("ask for 0 to %d steps at a time", maxSteps)
	}
	b, err := q.Board.valid()
	if err != nil {
		return answer, err
	}
	tracer, err := backtrack.NewTracer(b, q.From)
	if err != nil {
		return answer, err
	}
	for q.ToSolution && answer.Skipped.Solutions == 0 {
		step, more := tracer.Next()
		if !more {
			break
		}
		if step.Kind == board.Place && ctx.Err() != nil {
			return answer, ctx.Err()
		}
		answer.Skipped.Add(step.Kind)
	}
	answer.At = tracer.Position()
	answer.Before = take(q.Before, tracer.Back)
	slices.Reverse(answer.Before)
	take(len(answer.Before), tracer.Next)
	answer.After = take(q.After, tracer.Next)
	return answer, nil
}

func take(most int, next func() (board.Step, bool)) []json.RawMessage {
	steps := make([]json.RawMessage, 0, most)
	for range most {
		step, more := next()
		if !more {
			break
		}
		steps = append(steps, draw.AppendStepJSON(nil, step))
	}
	return steps
}

// In the race each method counts ever larger boards, until one takes it longer than lastLap.
const (
	firstRaceSize = 6
	leastRaceSize = 10 // so that one stall on a busy machine does not end a line at its start
	lastLap       = 120 * time.Millisecond
	steadyTime    = 10 * time.Millisecond
)

// A lap is the time that one method took for one size, on one thread.
type lap struct {
	Method  queens.Method `json:"method"`
	N       int           `json:"n"`
	Count   string        `json:"count"`
	Seconds float64       `json:"seconds"`
}

// race reports each lap as it ends, and answers with all of them.
func race(ctx context.Context, _ struct{}, out *Reply) ([]lap, error) {
	var laps []lap
	for _, method := range []queens.Method{queens.Scan, queens.Columns, queens.Bitmask, queens.Colour} {
		for n, seconds := firstRaceSize, 0.0; n <= leastRaceSize || seconds < lastLap.Seconds(); n++ {
			l, err := timeLap(ctx, method, n)
			if err != nil {
				return nil, err
			}
			out.Progress(l)
			laps, seconds = append(laps, l), l.Seconds
		}
	}
	return laps, nil
}

// timeLap repeats a short count and keeps the best time, since noise only ever adds.
func timeLap(ctx context.Context, method queens.Method, n int) (lap, error) {
	var total *big.Int
	best := timingTime
	first, repeats := time.Now(), 0
	for ; total == nil || time.Since(first) < steadyTime; repeats++ {
		start := time.Now()
		var err error
		if total, err = queens.Count(ctx, queens.Board{Size: n}, queens.CountOptions{Method: method, Threads: 1, Device: "cpu"}); err != nil {
			return lap{}, err
		}
		best = min(best, time.Since(start))
	}
	if best == 0 { // a browser's clock is coarse
		best = time.Since(first) / time.Duration(repeats)
	}
	return lap{method, n, total.String(), best.Seconds()}, nil
}
