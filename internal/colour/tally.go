package colour

// rows are the rows of one colour: those that use its fixed columns, and those that use the free ones.
type rows struct{ fixed, free lines }

// A tally counts one colour's placements on some rows, for each column cut and each s.
type tally struct {
	rows    rows
	valid   bool
	isZero  bool // known to be so
	entries []uint32
}

// fill makes a colour's tally that of these rows. The sliced way costs by the pairs of
// placements and the frontier by the peaceful ones, which grow ever rarer with more queens.
func (c *counter) fill(colour int, r rows) (err error) {
	t := &c.tallies[colour]
	t.rows, t.valid, t.isZero = r, false, false
	if r.fixed.size() <= mostSliced {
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

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
