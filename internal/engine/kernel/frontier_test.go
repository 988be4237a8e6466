package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
)

// plainSearch is the frontier's definition, one state at a time.
func plainSearch(table *Table, rows []Row, fields []uint16) (found uint64) {
	top := len(fields) - 1
	if slices.Contains(fields, 0) {
		return 0
	}
	if top == 0 {
		table[fields[0]]++
		return 1
	}
	for column := range MaxColumns {
		if fields[top]>>column&1 != 0 {
			child := slices.Clone(fields[:top])
			for i := range child {
				child[i] &^= uint16(uint64(rows[top-1].Clears[i]) << column >> 16)
			}
			found += plainSearch(table, rows, child)
		}
	}
	return found
}

// sparse draws a word in which one bit in 2^halvings is set.
func sparse(random *rand.Rand, halvings int) uint32 {
	word := uint32(math.MaxUint32)
	for range halvings {
		word &= random.Uint32()
	}
	return word
}

func randomSearch(random *rand.Rand, depth int) (rows []Row, fields []uint16) {
	rows, fields = make([]Row, depth), []uint16{math.MaxUint16}
	for i := range rows {
		rows[i].Rising, rows[i].Falling = random.IntN(32)-15, random.IntN(32)
		rows[i].Clears[0] = Clearing(-1)
		for j := range i {
			rows[i].Clears[j+1] = Clearing(random.IntN(31) - 15)
		}
		// Deep searches need few choices in each row, or they would never end.
		field := uint16(1)<<random.IntN(16) | 1<<random.IntN(16)
		if depth < 8 {
			field |= uint16(sparse(random, (depth+1)/2))
		}
		fields = append(fields, field)
	}
	return rows, fields
}

func TestFrontierAgainstPlainSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		f := k.NewFrontier(new(atomic.Bool))
		for rows := range f.levels {
			f.levels[rows].words = guarded[uint32](t, len(f.levels[rows].words), atEnd)
		}
		for depth := 2; depth <= MaxRows; depth++ {
			rows, fields := randomSearch(random, depth)
			starts := 1 + 2400/(depth*depth) + random.IntN(vectorLength)
			rising, falling := guarded[uint32](t, starts+Slack, atEnd)[:starts], guarded[uint32](t, starts+Slack, atEnd)[:starts]
			want, wantFound := new(Table), uint64(0)
			for i := range starts {
				rising[i], falling[i] = sparse(random, 4), sparse(random, 4)
				start := slices.Clone(fields)
				for j, row := range rows {
					start[j+1] &^= uint16(uint64(rising[i])<<16>>(16+row.Rising)) | uint16(falling[i]>>row.Falling)
				}
				wantFound += plainSearch(want, rows, start)
			}

			clear(f.Table[:])
			f.Begin(rows)
			f.Add(fields, Placements{rising, falling})
			if found := f.Finish(); found != wantFound || found == 0 || !slices.Equal(f.Table[1:], want[1:]) {
				t.Errorf("%d rows: the tables differ, with %d placements for %d", depth, found, wantFound)
			}
		}
	})
}

// Nothing is cleared, so every array fills to its limit and all placements fall on one entry.
func TestFrontierAtItsBounds(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, _ *rand.Rand, atEnd bool) {
		const starts, placements = 2*passLength - 1, (2*passLength - 1) * 16 * 16 * 3
		f := k.NewFrontier(new(atomic.Bool))
		for rows := range 4 {
			f.levels[rows].words = guarded[uint32](t, len(f.levels[rows].words), atEnd)
		}
		f.Table[math.MaxUint16] = math.MaxUint32 - placements
		f.Begin(make([]Row, 3))
		none := make([]uint32, starts, starts+Slack)
		f.Add([]uint16{math.MaxUint16, math.MaxUint16, math.MaxUint16, 0x8101}, Placements{none, none})
		if found := f.Finish(); found != placements || f.Table[math.MaxUint16] != math.MaxUint32 {
			t.Errorf("found %d of %d, and the entry is %d", found, placements, f.Table[math.MaxUint16])
		}
	})
}

func TestFrontierStops(t *testing.T) {
	f := Available()[0].NewFrontier(new(atomic.Bool))
	f.Begin(make([]Row, MaxRows))
	f.stop.Store(true)
	none := make([]uint32, 1, 1+Slack)
	f.Add(slices.Repeat([]uint16{math.MaxUint16}, MaxRows+1), Placements{none, none})
	if found := f.Finish(); found != 0 {
		t.Errorf("found %d placements after the stop", found)
	}
}
