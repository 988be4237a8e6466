package colour

// rows are the rows of one colour: those that use its fixed columns, and those that use the free ones.
type rows struct{ fixed, free lines }

// areSliced picks the way to tally. The sliced way costs by the pairs of placements and
// the frontier by the peaceful ones, which grow ever rarer with more queens.
// There are never more free rows than fixed ones.
func (r rows) areSliced() bool { return r.fixed.size() <= mostSliced }

// standard slides the rows to the top of an empty board, and may turn them upside down.
// Neither changes the tally, and equal tallies and equal fixed blocks then look equal.
func (r rows) standard() rows {
	flipped := rows{r.fixed.mirrored(32), r.free.mirrored(32)}
	if flipped.fixed.slid() < r.fixed.slid() {
		r = flipped
	}
	top := (r.fixed | r.free).first()
	return rows{r.fixed >> top, r.free >> top}
}

// A tally counts one colour's placements on some rows, for each column cut and each s.
type tally struct {
	rows    rows
	valid   bool
	isZero  bool // known to be so
	entries []uint32
}

// fill makes a colour's tally that of these rows.
func (c *counter) fill(colour int, r rows) (err error) {
	t := &c.tallies[colour]
	t.rows, t.valid, t.isZero = r, false, false
	if r.areSliced() {
		c.fillSliced(colour)
	} else {
		err = c.fillByFrontier(colour)
	}
	t.valid = err == nil && !c.frontier.Stop.Load()
	return err
}

// kept is what has been derived from the blocks of a unit, which meets each many times.
type kept struct {
	starts   map[blockKey]*starts
	programs map[blockKey]*program
	sheets   map[blockKey]*placedSheet
}

type blockKey struct {
	colour int
	rows   lines
}

func (p *Plan) keyOf(colour int, rows lines) blockKey {
	if p.open == nil {
		rows = rows.slid()
	}
	return blockKey{colour, rows}
}

// recurs reports whether a unit meets a block more than once. On a board with closed
// squares it has one p, which gives the fixed rows of light and the free rows of dark.
func (p *Plan) recurs(colour int, isFixed bool) bool {
	return p.open == nil || isFixed == (colour == light)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
