package colour

import (
	"math"
	"slices"
	"sync/atomic"

	"example.com/queens/internal/engine/kernel"
)

const (
	light = iota
	dark
	colours = 2
)

// A shape is the rows of one colour: those of its fixed block, and those of its free block.
// There are as many of each, or one more of the fixed.
type shape struct{ fixed, free lines }

// standard slides the rows to the top of an empty board, and may turn them upside down.
// Neither changes the tally, and rows that have only slid then have the same shape.
func (s shape) standard() shape {
	flipped := shape{s.fixed.mirrored(32), s.free.mirrored(32)}
	if flipped.fixed.slid() < s.fixed.slid() {
		s = flipped
	}
	top := (s.fixed | s.free).first()
	return shape{s.fixed >> top, s.free >> top}
}

// A way is a method to fill a tally. To add one, write it in a file and list it in newTally.
type way interface {
	// load is called when the tally has a new unit's searches and sets.
	load()
	// suits reports whether this way should fill the shape. The first that says so does.
	suits(shape) bool
	// fill counts each search's placements on each set of free columns, and passes them to
	// the tally's collect. It may return early once the tally is stopped, or with isZero.
	fill(shape) (isZero bool, err error)
}

// A tally counts one colour's placements on one shape: it has an entry for each of the
// unit's column cuts and each of its sets s.
type tally struct {
	*Plan
	colour  int
	stopped *atomic.Bool
	ways    []way

	// These hold for a whole unit.
	searches []search // the widest first
	sets     [2][]set // the colour's free columns for each s, by whether s ties
	cache    placementCache

	shape   shape
	filled  bool // the entries are those of the shape
	isZero  bool // all are known to be zero, and need not hold that
	entries []uint32

	order [kernel.MaxRows]int // the memory of freeRows
}

func (p *Plan) newTally(colour int, stopped *atomic.Bool) *tally {
	t := &tally{Plan: p, colour: colour, stopped: stopped}
	t.cache.byRows, t.cache.made.stopped = map[lines]*placements{}, stopped
	t.ways = []way{&sliced{tally: t}, &frontier{tally: t}}
	return t
}

func (t *tally) load(u unit, targets []target, entries int) {
	t.searches = t.planSearches(u.columnCuts, t.colour, targets, kernel.MaxColumns)
	for ties, sets := range u.s {
		t.sets[ties] = t.sets[ties][:0]
		for _, s := range sets {
			t.sets[ties] = append(t.sets[ties], t.freeColumns(t.colour, s))
		}
	}
	t.cache.forget()
	t.filled, t.entries = false, resized(t.entries, entries)
	for _, w := range t.ways {
		w.load()
	}
}

// freeColumns are those of a colour's free block, given the set s.
func (p *Plan) freeColumns(colour int, s set) set {
	if colour == dark {
		return s ^ fullSet(p.size/2)
	}
	return s
}

func (t *tally) holds(s shape) bool { return t.filled && t.shape == s }

func (t *tally) fill(s shape) (err error) {
	w := t.ways[slices.IndexFunc(t.ways, func(w way) bool { return w.suits(s) })]
	t.isZero, err = w.fill(s)
	t.shape, t.filled = s, err == nil && !t.stopped.Load()
	return err
}

// offsets say where a way's table keeps the count for each of the tally's sets, by how far
// the set has slid and by whether it ties. They count from an origin that each search has,
// where the table must hold 0, since the entries are padded from there.
type offsets [mostSlides + 1][2][]int32

// locate works out the offsets, given where the table keeps one set of a search's free columns.
func (t *tally) locate(o *offsets, offsetOf func(columns set) int32) {
	for slide := range t.searches[0].slides + 1 {
		for ties, sets := range t.sets {
			o[slide][ties] = o[slide][ties][:0]
			for _, s := range sets {
				o[slide][ties] = append(o[slide][ties], offsetOf(s<<slide))
			}
			o[slide][ties] = append(o[slide][ties], make([]int32, -len(sets)&(kernel.GatherWidth-1))...)
		}
	}
}

// pulls say which entries some searches fill, in the same order as offsets.
type pulls [mostSlides + 1][2][]kernel.Pull

// add takes in all the cuts that a search serves, given its origin in a way's table.
func (p *pulls) add(s search, origin int) {
	for _, cut := range s.serves {
		for ties, pull := range cut.target {
			pull.Origin = uint32(origin)
			p[cut.slide][ties] = append(p[cut.slide][ties], pull)
		}
	}
}

// collect copies what some searches have counted from a way's table to the entries.
func (t *tally) collect(table []uint32, o *offsets, p *pulls) {
	for slide := range p {
		for ties := range p[slide] {
			t.kernel.Gather(t.entries, table, o[slide][ties], p[slide][ties])
		}
	}
}

// freeRows lists some free rows in the reverse of the order in which to fill them.
// A search is smallest when the rows with least choice come first: those with fewest open
// squares, and among equals those near the middle of all, which are attacked most.
func (t *tally) freeRows(free, all lines) []int {
	order, middle := t.order[:0], all.mean()
	for rest := free; rest != 0; rest &= rest - 1 {
		row := rest.first()
		offCentre := int(32 * math.Abs(float64(row)-middle)) // below 2^10
		order = append(order, t.openIn(row, 1).size()<<15|offCentre<<5|row)
	}
	slices.Sort(order)
	slices.Reverse(order)
	for i := range order {
		order[i] &= 1<<5 - 1
	}
	return order
}

// resized returns a slice of this length, in the same memory if that is enough. Its contents are not kept.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}

func zeroed[T any](s []T, length int) []T {
	s = resized(s, length)
	clear(s)
	return s
}
