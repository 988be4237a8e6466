package colour

// rows are the rows of one colour: those that use its fixed columns, and those that use the free ones.
type rows struct{ fixed, free lines }

// areSliced picks the way to tally. The sliced way costs by the pairs of placements and
// the frontier by the peaceful ones, which grow ever rarer with more queens.
// There are never more free rows than fixed ones.
func (r rows) areSliced() bool { return r.fixed.size() <= mostSliced }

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

// slid moves rows to the top, unless the board has closed squares. Rows that have the
// same placements then compare equal.
func (p *Plan) slid(l lines, top lines) lines {
	if p.open != nil {
		return l
	}
	return l >> top.first()
}

// A blockKey names one block of a unit. What is derived from a block is kept until the
// unit ends, since the unit meets each many times.
type blockKey struct {
	colour int
	rows   lines
}

func (p *Plan) keyOf(colour int, rows lines) blockKey { return blockKey{colour, p.slid(rows, rows)} }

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
