package kernel

// The sliced tally tests every placement of one block against every placement of
// another, 256 pairs to an instruction.
//
// Idea. Give each placement of the second block one bit, a lane. For any square of
// the first block, the lanes that leave it safe are a bit set; for a placement of the
// first block, the lanes that go with it are the intersection over its squares.
// Intersections of two squares are tabulated, which leaves two pairs and a
// square to meet for five queens. Lanes that are tallied together share a byte, and a population count
// of each byte is the tally.
//
// Cost. About 70 lanes in a cycle with AVX2, however few of them are peaceful. That
// beats the frontier while the blocks are small.

import "unsafe"

// LaneBytes is the number of bytes in Lanes, and so of separate tallies.
const LaneBytes = 32

// Lanes is a bit set. Its bytes are numbered from the low end of the first word.
type Lanes [LaneBytes / 8]uint64

// Add adds one bit of one byte.
func (l *Lanes) Add(byteNumber, bit int) { l[byteNumber/8] |= 1 << (byteNumber%8*8 + bit) }

// Slots is the memory in which intersections are tabulated. It holds every Slot.
type Slots [1 << 16 / LaneBytes]Lanes

// A Slot is the byte offset of some Lanes in an array of them.
type Slot uint16

// SlotAt is the slot of the i-th Lanes.
func SlotAt(i int) Slot { return Slot(i * LaneBytes) }

// Sums has a tally for each byte of Lanes, at SumAt. The caller must keep them below 2^16.
type Sums [LaneBytes]uint16

// SumAt is the place of a byte's tally in a run of Sums. In each, the even bytes come first.
func SumAt(byteNumber int) uint16 {
	return uint16(byteNumber&^(LaneBytes-1) | byteNumber&(LaneBytes-1)>>1 | byteNumber&1*(LaneBytes/2))
}

// A Quartet is four intersections of three slots, to be counted into the same sums.
// A byte of the four holds at most 32 lanes, so it cannot wrap before it is widened.
type Quartet struct {
	Slots [4][3]Slot
	Sums  uint32 // which
}

type (
	intersectFunc  func(to, from *Lanes, pairs *[2]Slot, count int)
	countLanesFunc func(sums *Sums, stride int, slots *Lanes, quartets *Quartet, count int)
)

// Intersect sets to[i] to the intersection of the two slots pairs[i], which must lie within from.
func (k *Kernel) Intersect(to, from []Lanes, pairs [][2]Slot) {
	if len(pairs) > 0 {
		k.intersect(&to[:len(pairs)][0], &from[0], &pairs[0], len(pairs))
	}
}

// CountLanes adds each quartet to sums[Sums×stride]. They must be in order of their sums.
func (k *Kernel) CountLanes(sums []Sums, stride int, slots *Slots, quartets []Quartet) {
	if len(quartets) > 0 {
		_ = sums[int(quartets[len(quartets)-1].Sums)*stride]
		k.countLanes(&sums[0], stride, &slots[0], &quartets[0], len(quartets))
	}
}

func lanesAt(first *Lanes, slot Slot) *Lanes {
	return (*Lanes)(unsafe.Add(unsafe.Pointer(first), slot))
}

func intersectGo(first, from *Lanes, pairs *[2]Slot, count int) {
	to := unsafe.Slice(first, count)
	for i, pair := range unsafe.Slice(pairs, count) {
		a, b := lanesAt(from, pair[0]), lanesAt(from, pair[1])
		to[i] = Lanes{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]}
	}
}

// bitsInNibbles counts the bits in each half of each byte.
func bitsInNibbles(x uint64) uint64 {
	const pairs, nibbles = 0x5555555555555555, 0x3333333333333333
	x -= x >> 1 & pairs
	return x&nibbles + x>>2&nibbles
}

func countLanesGo(firstSums *Sums, stride int, slots *Lanes, firstQuartet *Quartet, count int) {
	const lowNibbles, lowBytes = 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff
	quartets := unsafe.Slice(firstQuartet, count)
	allSums := unsafe.Slice(firstSums, int(quartets[count-1].Sums)*stride+1)
	var even, odd Lanes // four 16-bit sums in each word, until the quartets move on to other Sums
	for i := range quartets {
		q := &quartets[i]
		for half := range 2 {
			one, two := &q.Slots[2*half], &q.Slots[2*half+1]
			a, b, c := lanesAt(slots, one[0]), lanesAt(slots, one[1]), lanesAt(slots, one[2])
			d, e, f := lanesAt(slots, two[0]), lanesAt(slots, two[1]), lanesAt(slots, two[2])
			for word := range a {
				counts := bitsInNibbles(a[word]&b[word]&c[word]) + bitsInNibbles(d[word]&e[word]&f[word])
				counts = counts&lowNibbles + counts>>4&lowNibbles
				even[word] += counts & lowBytes
				odd[word] += counts >> 8 & lowBytes
			}
		}
		if i+1 == count || quartets[i+1].Sums != q.Sums {
			sums := &allSums[int(q.Sums)*stride]
			for word := range even {
				addFour((*[4]uint16)(sums[4*word:]), even[word])
				addFour((*[4]uint16)(sums[LaneBytes/2+4*word:]), odd[word])
			}
			even, odd = Lanes{}, Lanes{}
		}
	}
}

func addFour(sums *[4]uint16, four uint64) {
	sums[0] += uint16(four)
	sums[1] += uint16(four >> 16)
	sums[2] += uint16(four >> 32)
	sums[3] += uint16(four >> 48)
}
