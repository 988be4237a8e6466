package colour

import (
	"errors"
	"slices"

	"example.com/queens/internal/kernel"
)

// rows are the rows of one colour: those that use its fixed columns, and those that use the free ones.
type rows struct{ fixed, free lines }

// A tally counts one colour's placements on some rows, for each column cut and each s.
type tally struct {
	rows    rows
	valid   bool
	isZero  bool
	entries []uint32
}

var errEntryOverflow = errors.New("a tally has more than 2^32 placements on one set of columns, which this counter cannot hold")

// A filledRow is a row as the kernel sees it.
type filledRow struct {
	row    int
	isFree bool
	open   set
	rank   int // rows of lower rank are filled earlier
}

// fill makes t the tally of these rows.
func (c *counter) fill(t *tally, r rows, batches []batch) error {
	order := c.orderRows(r)
	c.describeRows(order)
	t.rows, t.valid, t.isZero = r, false, true
	table := &c.frontier.Table
	for _, b := range batches {
		clear(table[b.bottom:])
		for _, s := range b.searches {
			c.start(s, order)
		}
		found := c.frontier.Finish()
		if hasWrapped(table[b.bottom:], found) {
			return errEntryOverflow
		}
		t.isZero = t.isZero && found == 0
		for _, s := range b.searches {
			for _, copying := range s.copies {
				c.kernel.Gather(t.entries[copying.to:], table, s.index, copying.from)
			}
		}
	}
	t.valid = !c.frontier.Stop.Load()
	return nil
}

// hasWrapped reports whether an entry has lost count. None can exceed the number of
// placements found, which has 64 bits and so cannot wrap in centuries. If that is
// large, the entries must add up to it, since a wrap only ever loses.
// Entries reach about 30,000 at n=29; this is a proof, not a limit that is near.
func hasWrapped(entries []uint32, found uint64) bool {
	if found < 1<<32 {
		return false
	}
	for _, entry := range entries {
		found -= uint64(entry)
	}
	return found != 0
}

// orderRows lists the rows by field, which is the reverse of the order of filling.
// The search is smallest when the rows with least choice come first: those with
// fixed columns, and among equals those near the middle, which are attacked most.
func (c *counter) orderRows(r rows) []filledRow {
	all := r.fixed | r.free
	sum := 0
	for rest := all; rest != 0; rest &= rest - 1 {
		sum += rest.first()
	}
	order := c.order[:0]
	for rest := all; rest != 0; rest &= rest - 1 {
		f := filledRow{row: rest.first(), open: ^set(0)}
		f.isFree = r.free>>f.row&1 != 0
		offCentre := f.row*all.size() - sum
		f.rank = max(offCentre, -offCentre) // below 2^10
		parity := 0
		if f.isFree {
			f.rank, parity = f.rank+1<<20, 1
		}
		if c.open != nil {
			f.open = lines(c.open[f.row] >> parity).evens()
			f.rank += f.open.size() << 10
		}
		order = append(order, f)
	}
	slices.SortFunc(order, func(a, b filledRow) int { return b.rank - a.rank })
	return order
}

func (c *counter) describeRows(order []filledRow) {
	c.frontier.Begin(len(order))
	var clears [kernel.MaxRows + 1]kernel.Pattern
	for i, queen := range order {
		clears[0] = 0
		if queen.isFree {
			clears[0] = kernel.Clearing(-1)
		}
		for j, later := range order[:i] {
			clears[j+1] = c.attacks[oneIf(queen.isFree)][oneIf(later.isFree)][max(queen.row-later.row, later.row-queen.row)]
		}
		c.frontier.SetClears(i+1, clears[:])
	}
}

// attacks holds what a queen clears in another row: by whether its own row is free,
// whether the other is, and the distance between them.
type attacks [2][2][kernel.MaxRows]kernel.Pattern

func newAttacks(size int) (a attacks) {
	var boardApart kernel.Pattern
	for distance := max(size/2, 1); distance < kernel.MaxColumns; distance++ {
		boardApart |= kernel.Clearing(distance) | kernel.Clearing(-distance)
	}
	for distance := range a[0][0] {
		// Free columns lie one to the right of the fixed ones with the same bit.
		diagonals := func(offset int) kernel.Pattern {
			return kernel.Clearing((offset+distance)/2) | kernel.Clearing((offset-distance)/2)
		}
		a[0][0][distance] = diagonals(0) | kernel.Clearing(0)
		a[1][1][distance] = diagonals(0) | kernel.Clearing(0) | boardApart
		a[0][1][distance] = diagonals(-1)
		a[1][0][distance] = diagonals(1)
	}
	return a
}

func (c *counter) start(s search, order []filledRow) {
	fields := append(c.fields[:0], s.index)
	for _, f := range order {
		columns := s.fixed
		if f.isFree {
			columns = s.free
		}
		fields = append(fields, uint16(columns&f.open))
	}
	c.frontier.Add(fields)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
