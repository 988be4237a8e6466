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

func guardedFrontier(t *testing.T, k *Kernel, atEnd bool) *Frontier {
	f := k.NewFrontier(new(atomic.Bool))
	f.Begin(make([]Row, MaxRows))
	for rows := 1; rows <= MaxRows; rows++ {
		f.levels[rows].words = guarded[uint32](t, len(f.levels[rows].words), atEnd)
	}
	return f
}

func TestFrontierAgainstPlainSearch(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		f := guardedFrontier(t, k, atEnd)
		for depth := 2; depth <= MaxRows; {
			rows, fields := randomSearch(random, depth)
			starts := 1 + 10*k.layout.passLength/(depth*depth) + random.IntN(vectorLength)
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
			if found := f.Finish(); found != wantFound || !slices.Equal(f.Table[1:], want[1:]) {
				t.Errorf("%d rows: the tables differ, with %d placements for %d", depth, found, wantFound)
			}
			depth += OneIf(wantFound > 0) // or else little was compared
		}
	})
}

// Nothing is cleared, so arrays fill to their limits and all placements fall on one entry.
// Each number of rows has its own routine, and the number of starts moves where the passes end.
func TestFrontierAtItsBounds(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		f := guardedFrontier(t, k, atEnd)
		for depth := 2; depth <= MaxRows; depth++ {
			starts := 2*k.layout.passLength - 1 - random.IntN(4*vectorLength)
			fields, placements := slices.Repeat([]uint16{1}, depth+1), starts*16*3
			fields[0], fields[depth-1], fields[depth] = math.MaxUint16, 0x8101, math.MaxUint16
			f.Table[math.MaxUint16] = math.MaxUint32 - uint32(placements)
			f.Begin(make([]Row, depth))
			none := make([]uint32, starts, starts+Slack)
			f.Add(fields, Placements{none, none})
			if found := f.Finish(); found != uint64(placements) || f.Table[math.MaxUint16] != math.MaxUint32 {
				t.Errorf("%d rows: found %d of %d, and the entry is %d", depth, found, placements, f.Table[math.MaxUint16])
			}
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
