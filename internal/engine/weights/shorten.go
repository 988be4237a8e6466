package weights

import (
	"cmp"
	"context"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

// Explain is Refute for a proof that a person will read: one with few lines and small weights.
func Explain(ctx context.Context, r *residual.Board, effort int64) *board.Proof {
	p, left := newProblem(ctx, r, effort), effort
	weights := p.refute(ctx, &left)
	if weights == nil {
		return nil
	}
	if p.emptyLine() >= 0 {
		return p.proof(weights)
	}
	if plain := p.plain(weights); plain != nil {
		return p.proof(plain)
	}
	if len(p.squares) <= mostShortened {
		p, weights = p.shorten(ctx, weights, 2*(effort-left)+100e3)
	}
	if plain := p.plain(weights); plain != nil {
		return p.proof(plain)
	}
	growth := 1.1 + float64(min(len(p.squares)/mostShortened, 3))
	for top := 1.0; top < finest && ctx.Err() == nil; top *= growth {
		if rounded := p.round(weights, top, 4); total(rounded) < 0 {
			return p.proof(rounded)
		}
	}
	return p.proof(weights)
}

// mostShortened is the most squares on which it is worth seeking a proof that is short but not plain.
const mostShortened = 1000

// plain returns a proof whose weights are all 1, or nil. It takes rows, columns or both in the
// order of their need, until their squares lie on fewer lines of one other kind than have been taken.
func (p problem) plain(weights []int64) (best []int64) {
	const rows, columns = 1, 2
	fewest := len(p.lines)
	for _, sides := range []int{rows, columns, rows | columns} {
		var order []int32
		for i, line := range p.lines {
			if line.Needy && (line.Along == board.AlongRow && sides&rows != 0 || line.Along == board.AlongColumn && sides&columns != 0) {
				order = append(order, int32(i))
			}
		}
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(weights[a], weights[b]) })
		for kind := range 4 {
			if sides>>kind&1 != 0 {
				continue
			}
			if found, taken := p.crowd(order, kind); found != nil && taken < fewest {
				best, fewest = found, taken
			}
		}
	}
	return best
}

// crowd is plain for one order, and for one kind of line to hold the queens.
func (p problem) crowd(order []int32, kind int) (weights []int64, taken int) {
	never := len(order)
	rank := slices.Repeat([]int{never}, len(p.lines))
	for i, line := range order {
		rank[line] = i
	}
	// A line is reached with the first in the order that it crosses on a square.
	reached, most := slices.Repeat([]int{never}, len(p.lines)), len(order)
	for _, s := range p.squares {
		reached[s[kind]] = min(reached[s[kind]], rank[s[0]], rank[s[1]])
		most = min(most, max(rank[s[0]], rank[s[1]])) // from there on, one queen could serve two lines
	}
	newlyReached := make([]int, never+1)
	for _, at := range reached {
		newlyReached[at]++
	}
	for holders := 0; holders >= taken; taken++ {
		if taken == most {
			return nil, 0
		}
		holders += newlyReached[taken]
	}
	weights = make([]int64, len(p.lines))
	for line := range weights {
		if rank[line] < taken {
			weights[line] = -1
		} else if reached[line] < taken {
			weights[line] = 1
		}
	}
	return weights, taken
}

// shorten lets rows and columns go without a queen, for as long as a proof remains. It tries
// those first that the proof leans on least: many at once, and fewer after each failure.
func (p problem) shorten(ctx context.Context, weights []int64, perTry int64) (problem, []int64) {
	effort := int64(20e6)
	var untried []int
	for i, line := range p.lines {
		if line.Needy {
			untried = append(untried, i)
		}
	}
	for batch := len(untried) / 2; len(untried) > 0 && effort > 0 && ctx.Err() == nil; {
		slices.SortStableFunc(untried, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
		batch = min(max(batch, 1), len(untried))
		looser, left := p.without(untried[:batch]), perTry
		found := looser.refute(ctx, &left)
		effort -= perTry - left + squareCost*int64(len(p.squares))
		if found != nil {
			p, weights = looser, found
		}
		if found != nil || batch == 1 {
			untried = untried[batch:]
		} else {
			batch /= 2
		}
	}
	return p, weights
}

// without is the problem in which these lines need no queen.
func (p problem) without(lines []int) problem {
	p.lines = slices.Clone(p.lines)
	for _, line := range lines {
		p.lines[line].Needy = false
	}
	p.squares = slices.DeleteFunc(slices.Clone(p.squares), func(s [4]int32) bool { return !p.lines[s[0]].Needy && !p.lines[s[1]].Needy })
	return p
}
