package colour

// Bend the rows into a ring and cut it open one line further on. The line that moves
// from the top to the bottom belongs to one colour; the other colour's rows have only
// slid along, so its tally is the same as before. Walking a cut round the ring thus
// visits every rotation of a choice of rows for one new tally each, not two. The same
// goes for the columns.
//
// For even n a move of one line swaps the parities. Such a cut stands for its mirror
// image, which has as many solutions. For odd n only a move of two lines keeps the
// blocks square, and it spares a tally only when both lines have the same colour.

// A cut is one rotation of the rows, given by p, or of the columns, given by q.
// The set r turns along with the cut of the rows: see shapesAt.
type cut struct {
	lightMain lines // those of p or q
	// main holds the lines from which p or q is chosen: those that are even, or are so in the mirror image.
	main lines
	// weight is the number of choices for which this one stands.
	weight uint64
	// ties is 1 for columns whose q ties with p.
	ties int
	// ring numbers the walks among a unit's columns, so that a sample can take whole ones.
	ring int
	// subtotal is the one to which these columns add, where units are counted in company.
	subtotal int
}

func newCut(size int, main set) cut {
	return cut{lightMain: main.spread(), main: evenLines & allLines(size), weight: 1}
}

// other holds the lines of r or s.
func (c cut) other(size int) lines { return allLines(size) &^ c.main }

// withOther makes these of the other lines light.
func (c cut) withOther(x set) lines { return c.lightMain | x.spread()<<(c.main&1) }

// advanced moves the cut on, for boards of at least 2 lines. An even board's first line
// goes to the end. An odd board's first two go there in reverse, to keep their parities.
func advanced(size int, light lines) lines {
	if size%2 == 0 {
		return light>>1 | light&1<<(size-1)
	}
	return light>>2 | light>>1&1<<(size-2) | light&1<<(size-1)
}

func (c cut) next(size int) cut {
	return cut{lightMain: advanced(size, c.lightMain), main: advanced(size, c.main), weight: 1}
}

func (c cut) mirrored(size int) cut {
	c.lightMain, c.main = c.lightMain.mirrored(size), c.main.mirrored(size)
	return c
}

// walk returns successive cuts that stand for each member of a class of main lines once.
func walk(size int, of *class) []cut {
	start := newCut(size, of.smallest())
	for {
		var cuts []cut
		seen := map[lines]bool{}
		covered := 0
		for c := start; !seen[c.lightMain]; c = c.next(size) {
			mirror := c.lightMain.mirrored(size)
			seen[c.lightMain], seen[mirror] = true, true
			if size%2 == 1 && mirror != c.lightMain {
				c.weight = 2
			}
			cuts = append(cuts, c)
			if covered += int(c.weight); covered == len(of.members) {
				return cuts
			}
		}
		// The ring is symmetric, and the walk crossed an axis into its own mirror image.
		// At n=6, p={0} does so at once: after one move its row is 5, whose image is 0.
		// Some later start lies on an axis, and from there the walk covers the class.
		start = start.next(size)
	}
}
