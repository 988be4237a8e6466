package colour

// The sliced tally: the placements of the free block are the lanes (lanes.go), and
// those of the fixed block are a program that the kernel runs over each layer of them.

import (
	"slices"

	"example.com/queens/internal/engine/kernel"
)

// mostSliced is the most queens in a block of a sliced tally. An entry is then at most
// 5!×5! = 14,400, which fits the kernel's 16-bit sums.
const mostSliced = mostSifted

// The kernel's slots hold no lane, every lane, each square of the fixed block, and then pairs of squares.
const (
	noLaneSlot = iota
	everyLaneSlot
	firstSquareSlot
)

// A program tests each placement of a fixed block, for every search of a unit.
type program struct {
	rows     []int
	width    int // of the block, in columns
	pairs    [][2]kernel.Slot
	quartets []kernel.Quartet
	// reach is, for each slide, how much of the program serves the searches that slide so far.
	reach [mostSlides + 1]struct{ pairs, quartets int }
}

type slicedMemory struct {
	slots        *kernel.Slots
	squares      [][2]kernel.Slot
	sums         []kernel.Sums
	keptQuartets []kernel.Quartet
}

func (c *counter) fillSliced(colour int) {
	t := &c.tallies[colour]
	searches := c.layout.searches[colour]
	prog := c.programOf(colour, t.rows.fixed)
	sheet := c.sheetOf(colour, t.rows.free)
	squares := c.squarePairs(prog, sheet.sheet, t.rows)

	bands := len(sheet.bands)
	c.sums = slices.Grow(c.sums[:0], len(searches)*bands+kernel.SumsSlack)[:len(searches)*bands]
	clear(c.sums)
	for i, band := range sheet.bands {
		if c.frontier.Stop.Load() {
			return
		}
		reach := prog.reach[band.slide]
		for _, layer := range band.layers {
			c.kernel.Intersect(c.slots[everyLaneSlot:], layer, squares)
			c.kernel.Intersect(c.slots[everyLaneSlot+len(squares):], c.slots[:], prog.pairs[:reach.pairs])
			c.kernel.CountLanes(c.sums[i:], bands, c.slots, prog.quartets[:reach.quartets])
		}
	}
	for i, s := range searches {
		for _, part := range s.parts {
			c.kernel.GatherSums(t.entries[part.to:], c.sums[i*bands:], sheet.places[part.slide][part.group])
		}
	}
}

// A placedSheet knows where in a search's sums the unit's entries are.
type placedSheet struct {
	*sheet
	places [mostSlides + 1][2][]uint16
}

func (c *counter) sheetOf(colour int, rows lines) *placedSheet {
	key := c.keyOf(colour, rows)
	if s := c.kept.sheets[key]; s != nil {
		return s
	}
	s := &placedSheet{sheet: c.shared.get(key.rows, c.newSheet)}
	for slide, groups := range c.layout.sets[colour] {
		for group, sets := range groups {
			s.places[slide][group] = make([]uint16, len(sets))
			for i, unused := range sets {
				s.places[slide][group][i] = kernel.SumAt(int(s.byteOf[^unused]))
			}
		}
	}
	if c.recurs(colour, false) {
		c.kept.sheets[key] = s
	}
	return s
}

// squarePairs lists, for every lane and then for each square of the fixed block, the
// two sets in a layer whose intersection it is.
func (c *counter) squarePairs(prog *program, sheet *sheet, r rows) [][2]kernel.Slot {
	rising, falling := crossing(r.free.first() - r.fixed.first())
	pairs := append(c.squares[:0], [2]kernel.Slot{})
	for _, row := range prog.rows {
		for column := range prog.width {
			pairs = append(pairs, sheet.safeOn(column+row-rising, column-row+fallingOrigin-falling))
		}
	}
	c.squares = pairs
	return pairs
}

func (c *counter) programOf(colour int, rows lines) *program {
	key := c.keyOf(colour, rows)
	if prog := c.kept.programs[key]; prog != nil {
		return prog
	}
	b := c.newBlock(rows, 0)
	prog := &program{rows: b.rows, width: min(c.size/2+1, kernel.MaxColumns)}
	queens := len(b.rows)
	// Past the last row stand squares that leave every lane safe.
	var squares [mostSliced][8]kernel.Slot
	for row := queens; row < mostSliced; row++ {
		squares[row][0] = kernel.SlotAt(everyLaneSlot)
	}
	var pairSlots [2][kernel.MaxColumns][kernel.MaxColumns]kernel.Slot
	var sifted sifting
	pair := func(at *order, row int) kernel.Slot {
		a, b := at[row]%8, at[row+1]%8
		slot := &pairSlots[row/2][sifted.columns[a]][sifted.columns[b]]
		if *slot == 0 {
			*slot = kernel.SlotAt(firstSquareSlot + queens*prog.width + len(prog.pairs))
			prog.pairs = append(prog.pairs, [2]kernel.Slot{squares[row][a], squares[row+1][b]})
		}
		return *slot
	}

	quartets, first := c.keptQuartets, len(c.keptQuartets)
	for i, s := range c.layout.searches[colour] {
		b.sift(&sifted, s.fixed, 0)
		for row := range queens {
			for at, column := range sifted.columns[:queens] {
				squares[row][at] = kernel.SlotAt(firstSquareSlot + row*prog.width + column)
			}
		}
		placed := uint(0)
		for at := range b.orders.in(sifted.peaceful) {
			if placed%4 == 0 {
				quartets = append(quartets, kernel.Quartet{Sums: uint32(i)}) // unused places meet no lane
			}
			slots := &quartets[len(quartets)-1].Slots[placed%4]
			slots[0], slots[1], slots[2] = pair(at, 0), pair(at, 2), squares[4][at[4]%8]
			placed++
		}
		for slide := range s.free.size() - c.size/2 + 1 {
			prog.reach[slide].pairs, prog.reach[slide].quartets = len(prog.pairs), len(quartets)-first
		}
	}
	c.keptQuartets, prog.quartets = quartets[:first], quartets[first:]
	if c.recurs(colour, true) {
		c.keptQuartets, c.kept.programs[key] = quartets, prog
	}
	return prog
}
