// Package weights refutes a board by giving each line a weight.
//
// Idea. Let queens be fractions. Each row and column must then add up to one queen, and each
// diagonal to at most one. Come as near to that as possible, by least squares, and call what a
// line has too much its weight: a row that goes short has a negative one. At the best fit no
// square would take more, so the four weights of a free square add up to 0 or above. If the
// fit is not perfect, all the weights together are below 0. But the queens of a solution would
// stand on free squares, cover every line of negative weight, and cover no line twice, which
// would bring the total to 0 or above. So there is no solution (Farkas's lemma).
//
// Invariant. All arithmetic on shares and weights is in integers, so a proof is exact.
//
// Cost. Some tens or hundreds of passes over the free squares, at about 4 ns each.
package weights

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

const (
	whole = 1 << 36 // a whole queen
	// A fit is perfect once no line is further off than this.
	tolerance = whole >> 24
	// finest is the top weight that a proof is first rounded to.
	finest = 1 << 26

	passesPerRound = 4
	squareCost     = 4  // the effort of a pass, for each square
	fewestPasses   = 32 // that the effort must pay for; a larger board is cut down
)

// Refute returns a proof that r has no solution, or nil if it finds none in about effort
// nanoseconds. Unless the context ends, the result depends on the arguments alone.
func Refute(ctx context.Context, r *residual.Board, effort int64) *board.Proof {
	p := newProblem(ctx, r, effort)
	return p.proof(p.refute(ctx, &effort))
}

// A problem is the lines, and those free squares that are on a needy one.
type problem struct {
	lines   []residual.Line
	squares [][4]int32
}

func newProblem(ctx context.Context, r *residual.Board, effort int64) problem {
	free := r.Free(ctx, effort/(fewestPasses*squareCost))
	// A pass in random order gets much further than one row by row.
	random := rand.NewPCG(1, 1)
	for i := range free.Squares {
		j, _ := bits.Mul64(random.Uint64(), uint64(i+1))
		free.Squares[i], free.Squares[j] = free.Squares[j], free.Squares[i]
	}
	return problem{free.Lines, free.Squares}
}

// floor is the least weight that a line may have.
func (p problem) floor(line int32) int64 {
	if p.lines[line].Needy {
		return math.MinInt64
	}
	return 0
}

// refute returns weights that are a proof, or nil. It deducts what it spends from the effort.
func (p problem) refute(ctx context.Context, effort *int64) []int64 {
	weights := make([]int64, len(p.lines))
	if empty := p.emptyLine(); empty >= 0 {
		weights[empty] = -1
		return weights
	}
	f := newFit(p)
	for *effort > 0 && ctx.Err() == nil {
		*effort -= (passesPerRound + 2) * squareCost * int64(len(p.squares))
		f.improve()
		for line := range weights {
			weights[line] = f.loads[line].weight()
		}
		if largest(weights) < tolerance {
			break
		}
		if total(weights) < 0 {
			if rounded := p.round(weights, finest, 1); total(rounded) < 0 {
				return rounded
			}
		}
	}
	return nil
}

// emptyLine returns a needy line that has no square, or -1.
func (p problem) emptyLine() int {
	hasSquare := make([]bool, len(p.lines))
	for _, s := range p.squares {
		hasSquare[s[0]], hasSquare[s[1]] = true, true
	}
	for i, line := range p.lines {
		if line.Needy && !hasSquare[i] {
			return i
		}
	}
	return -1
}

// round scales weights so that the largest is top, and rounds them. Then it gives each line of
// the first kinds (rows, columns, rising, falling) the least weight that keeps its squares at 0 or above.
func (p problem) round(weights []int64, top float64, kinds int) []int64 {
	rounded, scale := slices.Clone(weights), top/float64(largest(weights))
	for line, weight := range weights {
		rounded[line] = int64(math.Round(float64(weight) * scale))
	}
	for kind := range kinds {
		for _, s := range p.squares {
			rounded[s[kind]] = p.floor(s[kind])
		}
		for _, s := range p.squares {
			others := rounded[s[(kind+1)%4]] + rounded[s[(kind+2)%4]] + rounded[s[(kind+3)%4]]
			rounded[s[kind]] = max(rounded[s[kind]], -others)
		}
	}
	return rounded
}

func (p problem) proof(weights []int64) *board.Proof {
	if weights == nil {
		return nil
	}
	proof := new(board.Proof)
	for i, line := range p.lines {
		if weight := int(weights[i]); weight < 0 {
			proof.Need = append(proof.Need, board.WeightedLine{Line: line.Along, Index: line.Index, Weight: -weight})
		} else if weight > 0 {
			proof.Hold = append(proof.Hold, board.WeightedLine{Line: line.Along, Index: line.Index, Weight: weight})
		}
	}
	return proof
}

func total(weights []int64) (sum int64) {
	for _, weight := range weights {
		sum += weight
	}
	return sum
}

func largest(weights []int64) (size int64) {
	for _, weight := range weights {
		size = max(size, weight, -weight)
	}
	return size
}
