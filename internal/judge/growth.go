package judge

import (
	"context"
	"time"

	"example.com/queens"
	"example.com/queens/internal/judge/verdict"
)

// Ladder is the library's methods, from the plainest to the fastest: the keys of Timing.Ladder.
var Ladder = []queens.Method{queens.Scan, queens.Columns, queens.Bitmask, queens.Colour}

const (
	// measurable is the least time from which a factor says more than noise.
	measurable = 20 * time.Microsecond
	// Each method gets a little time, and more if the user has waited long anyway.
	leastLadderTime = 15 * time.Millisecond
	ladderShare     = 8
)

// growth sets the times of accepted cases beside those of the ladder, measured now.
func growth(ctx context.Context, outcomes []*verdict.Outcome) []verdict.Timing {
	timings := make([]verdict.Timing, len(outcomes))
	var total time.Duration
	for i, o := range outcomes {
		timings[i] = verdict.Timing{N: o.N, Seconds: o.Took.Seconds(), Ladder: map[string]float64{}}
		// The first call also pays for warming up, and below 4 there is no search to speak of.
		if i > 1 && o.N > 4 && outcomes[i-1].N == o.N-1 && outcomes[i-1].Took >= measurable {
			timings[i].Factor = o.Took.Seconds() / outcomes[i-1].Took.Seconds()
		}
		total += o.Took
	}
	for _, method := range Ladder {
		climb(ctx, method, timings, max(leastLadderTime, total/ladderShare))
	}
	return timings
}

func climb(ctx context.Context, method queens.Method, timings []verdict.Timing, budget time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	for _, timing := range timings {
		start := time.Now()
		if _, err := queens.Count(ctx, queens.Board{Size: timing.N}, queens.CountOptions{Method: method, Threads: 1, Device: "cpu"}); err != nil {
			return
		}
		timing.Ladder[string(method)] = time.Since(start).Seconds()
	}
}
