package belief

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/engine/residual"
)

const (
	firstPasses    = 40
	passesPerQueen = 3
	// fewSquares are left to exact search. That is about 15 rows.
	fewSquares = 160
	// The efforts, in about nanoseconds: of placing a queen, for each square, and of the exact search.
	squareCost, finishCost = 50, 500_000
	// mostSquares, in all the positions of a beam, keeps a dive within about 120 MB.
	mostSquares = 1 << 20
)

// Finish is to do what Dive does, for a board that is nearly full.
type Finish func(ctx context.Context, r *residual.Board, effort int64) board.Solution

// Dive returns a solution, or nil if it finds none in about effort nanoseconds.
// Unless the context ends, the result depends on the arguments alone.
//
// A dive goes down a beam of positions, as many as the effort pays for. Each position branches on
// its most certain line, and those children go on that are likely to have the most solutions.
func Dive(ctx context.Context, r *residual.Board, seed uint64, effort int64, finish Finish) board.Solution {
	free := r.Free(ctx, mostSquares)
	// The squares dwindle about as the square of the rows left.
	cost := int64(len(free.Squares))*int64(r.Open/3+firstPasses/4)*squareCost + finishCost
	if !free.Whole || cost > effort {
		return nil
	}
	d := &diver{
		network: network{free.Lines, make([]float64, len(free.Lines))}, board: r, free: free, finish: finish,
		certainty: make([]float64, len(free.Lines)), random: rand.NewPCG(seed, uint64(effort)),
	}
	width := min(effort/cost, int64(mostSquares/(len(free.Squares)+1)+1))
	for ; effort >= width*cost && ctx.Err() == nil; effort -= width * cost {
		if solution := d.dive(ctx, int(width)); solution != nil {
			return solution
		}
	}
	return nil
}

type diver struct {
	network
	board  *residual.Board
	free   *residual.Free
	finish Finish
	random *rand.PCG

	certainty []float64 // scratch space: for each row and column, the sum of its squared chances
}

type position struct {
	squares []square
	queens  []board.Square
}

// A move is a queen to add to a position.
type move struct {
	from    *position
	lines   [4]int32
	entropy float64 // that it should leave
}

func (d *diver) dive(ctx context.Context, width int) board.Solution {
	start := &position{squares: make([]square, len(d.free.Squares))}
	for i, lines := range d.free.Squares {
		start.squares[i] = square{lines: lines, says: [4]float64{1, 1, 0.01, 0.01}}
	}
	for beam, passes := []*position{start}, firstPasses; len(beam) > 0; passes = passesPerQueen {
		var moves []move
		for _, p := range beam {
			switch {
			case ctx.Err() != nil:
				return nil
			case d.listen(p.squares) < 2*(d.board.Open-len(p.queens)): // a dead end
			case len(p.squares) <= fewSquares:
				if solution := d.finish(ctx, d.board.With(p.queens), 4*finishCost); solution != nil {
					return solution
				}
			default:
				for range passes {
					d.pass(p.squares)
				}
				moves = d.branch(moves, p)
			}
		}
		slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.entropy, a.entropy) })
		beam = nil
		for _, m := range moves[:min(width, len(moves))] {
			beam = append(beam, d.play(m))
		}
	}
	return nil
}

// branch appends the moves of the most certain row or column, give or take some luck.
func (d *diver) branch(moves []move, p *position) []move {
	const luck = 0.25
	clear(d.certainty)
	for i := range p.squares {
		s := &p.squares[i]
		chance := s.chance()
		d.certainty[s.lines[0]] += float64(chance * chance)
		d.certainty[s.lines[1]] += float64(chance * chance)
	}
	var best int32
	for l := range 2 * d.board.Open {
		if d.certainty[l] *= 1 + float64(luck/(1<<32)*float64(d.random.Uint64()>>32)); d.certainty[l] > d.certainty[best] {
			best = int32(l)
		}
	}
	entropy := d.entropy(p.squares)
	for i := range p.squares {
		if s := &p.squares[i]; s.lines[0] == best || s.lines[1] == best {
			moves = append(moves, move{p, s.lines, entropy + product{factor: s.chance()}.log()})
		}
	}
	return moves
}

func (d *diver) play(m move) *position {
	next := &position{make([]square, 0, len(m.from.squares)), append(slices.Clip(m.from.queens), d.free.Square(m.lines))}
	for i := range m.from.squares {
		if l := &m.from.squares[i].lines; l[0] != m.lines[0] && l[1] != m.lines[1] && l[2] != m.lines[2] && l[3] != m.lines[3] {
			next.squares = append(next.squares, m.from.squares[i])
		}
	}
	return next
}
