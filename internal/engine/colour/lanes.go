package colour

// The lanes of the sliced tally. Each set of free columns owns one byte in a band of
// 32, and its placements fill that byte in as many layers as they need. Sets with
// about as many placements share a band, so that few lanes are left empty.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"example.com/queens/internal/engine/kernel"
)

// A sheet holds every placement of a free block, in the widest window.
type sheet struct {
	bands []band
	// byteOf gives, for a set without its first column, its band×32 + its byte.
	byteOf []uint16
	// Only so many diagonals of each direction cross the block.
	rising, falling, firstFalling int
	bytes                         int
}

type band struct {
	slide int // none of its sets appears before the window has slid so far
	// A layer holds the lanes in use, and then for each diagonal those that leave it free.
	layers [][]kernel.Lanes
}

// safeOn gives the slots of a layer that hold the lanes with no queen on these diagonals.
func (s *sheet) safeOn(rising, falling int) (slots [2]kernel.Slot) {
	if rising >= 0 && rising < s.rising {
		slots[0] = kernel.SlotAt(1 + rising)
	}
	if falling -= s.firstFalling; falling >= 0 && falling < s.falling {
		slots[1] = kernel.SlotAt(1 + s.rising + falling)
	}
	return slots
}

func (p *Plan) newSheet(rows lines) *sheet {
	width, b := p.size/2, p.newBlock(rows, 1)
	wide := width + p.slides()
	slideOf := func(s set) int { return max(bits.Len16(uint16(s))-width, 0) }
	fits := func(s set) bool { return s.size() == len(b.rows) && bits.TrailingZeros16(uint16(s)) >= slideOf(s) }
	sets := setsBySize(wide, fits)[len(b.rows)]
	all := placer{limit: math.MaxInt}
	firsts, counts := make([]int, 1<<wide), make([]int, 1<<wide)
	for _, columns := range sets {
		firsts[columns] = len(all.rising)
		all.place(b, columns)
		counts[columns] = len(all.rising) - firsts[columns]
	}
	// Down and up by turns, so that a band which spans two slides is even too.
	slices.SortFunc(sets, func(a, b set) int {
		return cmp.Or(slideOf(a)-slideOf(b), (counts[b]-counts[a])*(1-slideOf(a)%2*2))
	})

	depth := 0
	if len(b.rows) > 0 {
		depth = b.rows[len(b.rows)-1]
	}
	s := &sheet{byteOf: make([]uint16, 1<<wide/2+1), rising: wide + depth, falling: wide + depth, firstFalling: fallingOrigin - depth}
	layerLength := 1 + s.rising + s.falling
	for inBand := range slices.Chunk(sets, kernel.LaneBytes) {
		fullest := slices.MaxFunc(inBand, func(a, b set) int { return counts[a] - counts[b] })
		layers := make([]kernel.Lanes, (counts[fullest]+7)/8*layerLength)
		s.bands = append(s.bands, band{slideOf(inBand[0]), slices.Collect(slices.Chunk(layers, layerLength))})
		s.bytes += len(layers) * kernel.LaneBytes
	}
	for at, columns := range sets {
		s.byteOf[columns>>1] = uint16(at)
		for n := range counts[columns] {
			s.enter(at, n, all.rising[firsts[columns]+n], all.falling[firsts[columns]+n])
		}
	}
	s.bytes += 2 * len(s.byteOf)
	for _, band := range s.bands {
		for _, layer := range band.layers {
			for i := 1; i < len(layer); i++ {
				for word, inUse := range layer[0] {
					layer[i][word] ^= inUse // from the lanes on a diagonal to those off it
				}
			}
		}
	}
	return s
}

// enter gives a placement the n-th lane of its set's byte, and marks it on its diagonals.
func (s *sheet) enter(at, n int, rising, falling uint32) {
	layer := s.bands[at/kernel.LaneBytes].layers[n/8]
	for rest := 1 | uint64(rising)<<1 | uint64(falling>>s.firstFalling)<<(1+s.rising); rest != 0; rest &= rest - 1 {
		layer[bits.TrailingZeros64(rest)].Add(at%kernel.LaneBytes, n%8)
	}
}

// mostSharedBytes holds every sheet of a small board. On large ones a unit uses each of
// its sheets so often that making them again costs little.
const mostSharedBytes = 48 << 20

// sheets are shared by all threads and units.
type sheets struct {
	mutex  sync.Mutex
	byRows map[lines]func() *sheet
	bytes  int
}

func (s *sheets) get(rows lines, newSheet func(lines) *sheet) *sheet {
	s.mutex.Lock()
	get := s.byRows[rows]
	if get == nil {
		if s.byRows == nil || s.bytes > mostSharedBytes {
			s.byRows, s.bytes = map[lines]func() *sheet{}, 0
		}
		get = sync.OnceValue(func() *sheet {
			made := newSheet(rows)
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.bytes += made.bytes
			return made
		})
		s.byRows[rows] = get
	}
	s.mutex.Unlock()
	return get()
}
