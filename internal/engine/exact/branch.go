package exact

// How the packed engine chooses its line.
//
// A queen that kills many squares leaves a small subtree, and about exponentially so.
// The engine therefore scores each move by its kills, and takes the line whose subtrees
// add up to the least. It tries the largest subtree first, as the likeliest to hold a
// solution. Most nodes have pairs, lines of two squares: there only the pairs are scored,
// by counting bits. The others are nearer the root, and repay scoring every square.
//
// All this is done in integers, so that every platform has the same tree.

import (
	"math"
	"math/bits"
)

// Scores are in steps, each of which takes a 64th off a subtree. The two rates were
// fitted on random boards, where anything from half to twice as much does nearly as well.
const (
	stepsPerKill = 6
	// A kill in a short line counts for more: so many steps, divided by the length.
	stepsPerLine = 24
	// fractionBits keeps the fractions of a step until they are added up.
	fractionBits = 8
)

var subtreeSizes = func() (sizes [2048]int64) {
	sizes[0] = 1 << 56
	for i := 1; i < len(sizes); i++ {
		sizes[i] = sizes[i-1] - sizes[i-1]>>6
	}
	return sizes
}()

func subtreeSize(steps int) int64 { return subtreeSizes[min(steps, len(subtreeSizes)-1)] }

var stepsByLength = func() (steps [maxPackedLine + 1]int32) {
	for length := 1; length < len(steps); length++ {
		steps[length] = int32(stepsPerLine << fractionBits / length)
	}
	return steps
}()

func (p *packed) branch() int {
	position, moves := p.position(), &p.frames[p.depth].moves
	rows := position[:p.rowWords]
	least := int64(math.MaxInt64)
	for w, word := range position {
		longer := p.dropLowest(w, p.dropLowest(w, p.dropLowest(w, word)))
		for pairs := word & p.guards[w] &^ longer; pairs != 0; pairs &= pairs - 1 {
			high := highestBelow(word, pairs)
			a, b := p.squareAt[64*w+high], p.squareAt[64*w+highestBelow(word, 1<<(high&63))]
			killsA, killsB, killsBoth := countKills(rows, p.attacksOf(a), p.attacksOf(b))
			// Both clear the two squares themselves, and the guard if the pair is a row.
			kind, own := 1, 2
			if w < p.rowWords {
				kind, own = 0, 3
			}
			if killsBoth > own {
				switch forced, alive := p.strikeCommon(a, b, p.squares[a].lines[kind]); {
				case !alive:
					return 0
				case forced >= 0:
					moves[0] = p.squareAt[forced]
					return 1
				}
			}
			if size := subtreeSize(killsA*stepsPerKill) + subtreeSize(killsB*stepsPerKill); size < least {
				if killsA > killsB {
					a, b = b, a
				}
				least, moves[0], moves[1] = size, a, b
			}
		}
	}
	if least < math.MaxInt64 {
		return 2
	}
	return p.branchOnAnyLine()
}

func countKills(live, a, b []uint64) (byA, byB, byBoth int) {
	a, b = a[:len(live)], b[:len(live)]
	for w, word := range live {
		byA += bits.OnesCount64(word & a[w])
		byB += bits.OnesCount64(word & b[w])
		byBoth += bits.OnesCount64(word & a[w] & b[w])
	}
	return byA, byB, byBoth
}

// strikeCommon clears the squares that die whichever square of a pair gets the queen.
func (p *packed) strikeCommon(a, b, line uint16) (forced int, alive bool) {
	attacksA, attacksB, own := p.attacksOf(a), p.attacksOf(b), p.maskOf(line)
	for w := range p.struck {
		p.struck[w] = attacksA[w] & attacksB[w] &^ own[w]
	}
	return p.strike(p.position(), p.position(), p.struck)
}

// A tally is what branchOnAnyLine adds up for one line.
type tally struct {
	length int32
	steps  int32 // for killing all its squares
	size   int64 // of the subtrees of all its squares
}

// A candidate is a live square with its score.
type candidate struct {
	lines  [4]uint16
	square uint16
	steps  int32
}

func (p *packed) branchOnAnyLine() int {
	p.tallies = zeroed(p.tallies, p.lines)
	tallies, candidates := p.tallies, p.candidates[:0]
	for square := range p.liveSquares {
		c := candidate{lines: p.squares[square].lines, square: square}
		tallies[c.lines[0]].length++
		tallies[c.lines[1]].length++
		candidates = append(candidates, c)
	}
	p.candidates = candidates
	for i := range candidates {
		c := &candidates[i]
		row, column := &tallies[c.lines[0]], &tallies[c.lines[1]]
		c.steps = stepsByLength[row.length&63] + stepsByLength[column.length&63]
		row.steps += c.steps
		column.steps += c.steps
		tallies[c.lines[2]].steps += c.steps
		tallies[c.lines[3]].steps += c.steps
	}
	for i := range candidates {
		c := &candidates[i]
		row, column := &tallies[c.lines[0]], &tallies[c.lines[1]]
		c.steps = (row.steps + column.steps + tallies[c.lines[2]].steps + tallies[c.lines[3]].steps - 4*c.steps) >> fractionBits
		size := subtreeSize(int(c.steps))
		row.size += size
		column.size += size
	}
	best, least := uint16(0), int64(math.MaxInt64)
	for line, t := range tallies[:p.rowsAndColumns] {
		if t.length > 0 && t.size < least {
			best, least = uint16(line), t.size
		}
	}

	// An insertion sort, since the line is short.
	moves, count := &p.frames[p.depth].moves, 0
	var steps [maxPackedLine]int32
	for i := range candidates {
		if c := &candidates[i]; c.lines[0] == best || c.lines[1] == best {
			at := count
			for ; at > 0 && steps[at-1] > c.steps; at-- {
				moves[at], steps[at] = moves[at-1], steps[at-1]
			}
			moves[at], steps[at] = c.square, c.steps
			count++
		}
	}
	return count
}
