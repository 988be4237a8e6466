package colour

import (
	"iter"
	"math/bits"
	"slices"
)

// A set holds some of the lines of one parity: bit i is line 2i, or line 2i+1.
type set uint16

// lines holds some rows or some columns: bit i is line i.
type lines uint32

const evenLines lines = 0x55555555

func fullSet(width int) set   { return set(1<<width - 1) }
func allLines(size int) lines { return lines(uint64(1)<<size - 1) }

func (x set) size() int    { return bits.OnesCount16(uint16(x)) }
func (l lines) size() int  { return bits.OnesCount32(uint32(l)) }
func (l lines) first() int { return bits.TrailingZeros32(uint32(l)) }

func (l lines) last() int { return bits.Len32(uint32(l)) - 1 }

func (x set) rotated(width int) set     { return x>>1 | set(uint32(x&1)<<width>>1) }
func (x set) reversed(width int) set    { return set(bits.Reverse16(uint16(x))) >> (16 - width) }
func (l lines) mirrored(size int) lines { return lines(bits.Reverse32(uint32(l))) >> (32 - size) }

// mean and variance are those of the lines' numbers.
func (l lines) mean() float64 { return l.average(func(line float64) float64 { return line }) }

func (l lines) variance() float64 {
	mean := l.mean()
	return l.average(func(line float64) float64 { return (line - mean) * (line - mean) })
}

func (l lines) average(of func(line float64) float64) (sum float64) {
	for rest := l; rest != 0; rest &= rest - 1 {
		sum += of(float64(rest.first()))
	}
	return sum / float64(max(l.size(), 1))
}

// slid moves the lines to begin at line 0.
func (l lines) slid() lines { return l >> l.first() }

// spread gives the even lines that x stands for.
func (x set) spread() lines {
	l := lines(x)
	l = (l | l<<8) & 0x00ff00ff
	l = (l | l<<4) & 0x0f0f0f0f
	l = (l | l<<2) & 0x33333333
	return (l | l<<1) & evenLines
}

// evens is the inverse of spread. It ignores the odd lines.
func (l lines) evens() set {
	l &= evenLines
	l = (l | l>>1) & 0x33333333
	l = (l | l>>2) & 0x0f0f0f0f
	l = (l | l>>4) & 0x00ff00ff
	return set(l | l>>8)
}

// setsBySize lists every set of width lines that passes the test, by size and then in increasing order.
func setsBySize(width int, keep func(set) bool) [][]set {
	sets := make([][]set, width+1)
	for i := range 1 << width {
		if x := set(i); keep(x) {
			sets[x.size()] = append(sets[x.size()], x)
		}
	}
	return sets
}

// A class is a set with all its rotations and their reversals: a bracelet.
type class struct {
	members []set // in increasing order
	// partner is the class of the complements, if they have the same size; else this one.
	partner *class
}

func (c *class) smallest() set { return c.members[0] }

// byRotation lists the members so that, where it can, each is the rotation of the one
// before. On an odd board one walk then sometimes ends with a tally that the next begins with.
func (c *class) byRotation(width int) (ordered []set) {
	for _, x := range c.members {
		for ; !slices.Contains(ordered, x); x = x.rotated(width) {
			ordered = append(ordered, x)
		}
	}
	return ordered
}

// classesBySize sorts the sets of width lines into classes, ordered by their smallest members.
func classesBySize(width int) [][]*class {
	classes := make([][]*class, width+1)
	classOf := make([]*class, 1<<width)
	for i := range classOf {
		if classOf[i] == nil {
			c := &class{}
			classes[set(i).size()] = append(classes[set(i).size()], c)
			for x, turns := set(i), 0; turns <= width; x, turns = x.rotated(width), turns+1 {
				classOf[x], classOf[x.reversed(width)] = c, c
			}
		}
		classOf[i].members = append(classOf[i].members, set(i))
	}
	for _, c := range slices.Concat(classes...) {
		c.partner = c
		if 2*c.smallest().size() == width {
			c.partner = classOf[c.smallest()^fullSet(width)]
		}
	}
	return classes
}

// eachSet yields the sets of so many of width lines, in increasing order, by Gosper's rule.
func eachSet(width, size int) iter.Seq[set] {
	return func(yield func(set) bool) {
		for x := 1<<size - 1; x < 1<<width && yield(set(x)) && x != 0; {
			carried := x + x&-x
			x = carried | (x^carried)>>2>>bits.TrailingZeros(uint(x))
		}
	}
}
