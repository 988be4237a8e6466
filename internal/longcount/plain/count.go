package plain

// For each p, q and r, two backtracking searches count the light placements and the dark
// ones by their odd columns, and the products of the two add up to the solutions.
//
// A search fills its rows on the even columns first, and then those on the odd columns. For
// the latter it keeps the safe squares, four rows to a word, and turns back as soon as one
// row has none. It reuses nothing from one search to the next.

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"example.com/queens/internal/geometry"
)

// squares has 16 bits for each row on the odd columns: bit i is column 2i+1. Rows that do not exist are all ones.
type squares [4]uint64

func (s *squares) row(k int) set { return set(s[k/4] >> (k % 4 * 16)) }

func (s *squares) close(k, column int) {
	if column > 0 && column < geometry.MaxNarrow {
		s[k/4] &^= 1 << (k%4*16 + column/2)
	}
}

// and keeps the squares that are in both, and reports whether each row still has one.
func (s *squares) and(a, b *squares) bool {
	s[0], s[1], s[2], s[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
	return emptyRows(s[0])|emptyRows(s[1])|emptyRows(s[2])|emptyRows(s[3]) == 0
}

func emptyRows(w uint64) uint64 { return (w - 0x0001000100010001) &^ w & 0x8000800080008000 }

// A search counts the placements of one colour on given rows.
type search struct {
	open        []geometry.ColumnSet
	evens, odds []int // the rows whose queens stand on even and on odd columns, each filled from the last
	start       squares
	spared      [geometry.MaxNarrow][16]squares // by a queen in this row, and in the ith column of its parity
	tally       []uint64                        // by the set of odd columns
	waiting     [5][]partial                    // by the rows that they have to go
	done        <-chan struct{}
}

func (s *search) setRows(evens, odds []int) {
	s.evens, s.odds = evens, odds
	all := squares{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	s.start = all
	for k, row := range odds {
		for column := 1; column < geometry.MaxNarrow; column += 2 {
			if !s.open[row].Has(column) {
				s.start.close(k, column)
			}
		}
	}
	for parity, rows := range [][]int{evens, odds} {
		for _, row := range rows {
			for i := range s.spared[row] {
				spared, column := all, 2*i+parity
				for k, other := range odds {
					if other == row {
						break // this row and those after it are filled already
					}
					spared.close(k, column+other-row)
					spared.close(k, column-other+row)
					if parity == 1 {
						spared.close(k, column)
					}
				}
				s.spared[row][i] = spared
			}
		}
	}
}

// run adds the placements on these even columns to the tally.
func (s *search) run(columns set) {
	if emptyRows(s.start[0]) == 0 {
		s.placeEven(len(s.evens), columns, 0, 0, &s.start)
	}
	for k := min(len(s.odds), 4); k >= 0; k-- {
		s.placeLast(k)
	}
}

// placeEven fills the first k of the evens, on these columns.
func (s *search) placeEven(k int, columns set, rising, falling uint64, safe *squares) {
	if k == 0 {
		s.placeOdd(len(s.odds), 0, safe)
		return
	}
	if s.stopped(k) {
		return
	}
	row, next := s.evens[k-1], squares{}
	for rest := columns; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		up, down := uint64(1)<<(row+2*i), uint64(1)<<(31+row-2*i)
		if rising&up|falling&down == 0 && s.open[row].Has(2*i) && next.and(safe, &s.spared[row][i]) {
			s.placeEven(k-1, columns&^(1<<i), rising|up, falling|down, &next)
		}
	}
}

// placeOdd fills the first k of the odds.
func (s *search) placeOdd(k int, taken set, safe *squares) {
	if k <= 4 {
		if s.waiting[k] = append(s.waiting[k], partial{safe[0], taken}); len(s.waiting[k]) >= bulk {
			s.placeLast(k)
		}
		return
	}
	if s.stopped(k) {
		return
	}
	spared, next := &s.spared[s.odds[k-1]], squares{}
	for rest := safe.row(k - 1); rest != 0; rest &= rest - 1 {
		if next.and(safe, &spared[bits.TrailingZeros16(rest)&15]) {
			s.placeOdd(k-1, taken|rest&-rest, &next)
		}
	}
}

// bulk is how many placements are worth a pass. Fewer than that wait at any level, and a pass adds at most as many as it was given.
const bulk = 256

// A partial placement has at most four rows to go, whose safe squares fit in a word.
type partial struct {
	safe  uint64
	taken set
}

// placeLast is placeOdd for all that wait with k rows to go, where most of the time is spent.
// Each pass tries one more column of each. It takes them in bulk only so that it need not branch.
func (s *search) placeLast(k int) {
	waiting := s.waiting[k]
	s.waiting[k] = waiting[:0]
	if k == 0 {
		for _, w := range waiting {
			s.tally[w.taken]++
		}
		return
	}
	spared, shift := &s.spared[s.odds[k-1]], (k-1)*16&63
	for len(waiting) > 0 {
		next, born, kept := s.waiting[k-1][:cap(s.waiting[k-1])], len(s.waiting[k-1]), 0
		for _, w := range waiting {
			row := set(w.safe >> shift)
			column := row & -row
			safe := w.safe & spared[bits.TrailingZeros16(row)&15][0]
			next[born] = partial{safe, w.taken | column}
			born += oneIf(emptyRows(safe) == 0)
			waiting[kept] = partial{w.safe ^ uint64(column)<<shift, w.taken}
			kept += oneIf(row != column)
		}
		waiting, s.waiting[k-1] = waiting[:kept], next[:born]
		if born >= bulk {
			s.placeLast(k - 1)
		}
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// stopped looks for an interruption, but only with so many rows to go that looking costs nothing.
func (s *search) stopped(rowsLeft int) bool {
	if rowsLeft >= 7 {
		select {
		case <-s.done:
			return true
		default:
		}
	}
	return false
}

type counter struct {
	*Job
	light, dark search
}

func newCounter(j *Job) *counter {
	c := &counter{Job: j}
	for _, s := range []*search{&c.light, &c.dark} {
		s.open, s.tally = j.open, make([]uint64, 1<<(len(j.open)/2))
		for k := range s.waiting {
			s.waiting[k] = make([]partial, 0, (6-k)*bulk)
		}
	}
	return c
}

// rowsOf lists the rows of a set from the edges inward. Queens in the middle attack the most, so they are placed first.
func rowsOf(x set, parity, n int) (rows []int) {
	for ; x != 0; x &= x - 1 {
		rows = append(rows, 2*bits.TrailingZeros16(x)+parity)
	}
	slices.SortFunc(rows, func(a, b int) int { return min(a, n-1-a) - min(b, n-1-b) })
	return rows
}

func (c *counter) Count(ctx context.Context, number int, report func(done float64)) (*big.Int, error) {
	u, n := c.units[number](), len(c.open)
	allEven, allOdd := set(1<<((n+1)/2)-1), set(1<<(n/2)-1)
	c.light.done, c.dark.done = ctx.Done(), ctx.Done()
	var high, low uint64 // docs/method.md says why 128 bits hold a subtotal
	for i, p := range u.p {
		for k, r := range u.r {
			c.light.setRows(rowsOf(p.set, 0, n), rowsOf(r.set, 1, n))
			c.dark.setRows(rowsOf(allOdd^r.set, 1, n), rowsOf(allEven^p.set, 0, n))
			for _, q := range u.q {
				// Only the entries that are read below need to begin at 0.
				for _, s := range u.s {
					c.light.tally[s.set], c.dark.tally[allOdd^s.set] = 0, 0
				}
				c.light.run(q.set)
				c.dark.run(allEven ^ q.set)
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				for _, s := range u.s {
					if light, dark := c.light.tally[s.set], c.dark.tally[allOdd^s.set]; light != 0 && dark != 0 {
						h, l := bits.Mul64(light*u.weight(p.ties+q.ties+r.ties+s.ties), dark)
						var carry uint64
						low, carry = bits.Add64(low, l, 0)
						high += h + carry
					}
				}
			}
			report(float64(i*len(u.r)+k+1) / float64(len(u.p)*len(u.r)))
		}
	}
	subtotal := new(big.Int).SetUint64(high)
	return subtotal.Lsh(subtotal, 64).Add(subtotal, new(big.Int).SetUint64(low)), nil
}
