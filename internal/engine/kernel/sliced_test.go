package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomPlacements(t *testing.T, random *rand.Rand, count int, atEnd bool) Placements {
	p := Placements{guarded[uint32](t, count+Slack, atEnd), guarded[uint32](t, count+Slack, atEnd)}
	for i := range p.Rising {
		p.Rising[i], p.Falling[i] = random.Uint32(), random.Uint32()
	}
	return p
}

func randomPlanes(t *testing.T, random *rand.Rand, count int, atEnd bool) []Plane {
	planes := guarded[Plane](t, count, atEnd)
	for i := range count * PlaneCells {
		planes[i/PlaneCells][i%PlaneCells] = byte(sparse(random, 2))
	}
	return planes
}

func (p *Plane) has(cell, lane int) bool { return p[cell]>>lane&1 != 0 }

func TestSieve(t *testing.T) {
	takes := func(word uint32, diagonal int) bool { return diagonal >= 0 && word>>diagonal&1 != 0 }
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		for count := range 70 {
			from, to := randomPlacements(t, random, count, atEnd), randomPlacements(t, random, count, atEnd)
			sieved := guarded[Sieved](t, SievedRoom(count), atEnd)
			rising, falling := count-16, random.IntN(64)-16
			k.Sieve(to, from, count, rising, falling, sieved)
			kept := uint32(0)
			for i := range count + 1 {
				if got := Moved(sieved, uint32(i)); got != kept {
					t.Fatalf("%d of the first %d were kept, want %d", got, i, kept)
				}
				if i < count && !takes(from.Rising[i], rising) && !takes(from.Falling[i], falling) {
					if to.Rising[kept] != from.Rising[i] || to.Falling[kept] != from.Falling[i] {
						t.Fatalf("placement %d of %d did not come to %d", i, count, kept)
					}
					kept++
				}
			}
		}
	})
}

func TestSlice(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		const count = 300
		from := randomPlacements(t, random, count, atEnd)
		for _, length := range []int{2, 4, 17, 36, 48, PlaneCells} {
			cells := guarded[uint32](t, length+SliceSlack, atEnd)
			for i := range cells {
				cells[i] = random.Uint32N(count)
			}
			cells[0], cells[1] = 0, count
			rising, falling := randomPlanes(t, random, Diagonals, atEnd), randomPlanes(t, random, Diagonals, atEnd)
			k.Slice((*[Diagonals]Plane)(rising), (*[Diagonals]Plane)(falling), from, cells[:length])
			for i := range length * CellLanes * Diagonals {
				cell, lane, d := i/Diagonals/CellLanes, i/Diagonals%CellLanes, i%Diagonals
				at := int(cells[cell]) + lane
				if rising[d].has(cell, lane) != (from.Rising[at]>>d&1 != 0) || falling[d].has(cell, lane) != (from.Falling[at]>>d&1 != 0) {
					t.Fatalf("diagonal %d is wrong in lane %d of cell %d", d, lane, cell)
				}
			}
		}
	})
}

func TestUnite(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		for layers := 1; layers <= PlaneLayers; layers++ {
			planes, unions := randomPlanes(t, random, 12, atEnd), guarded[Union](t, 9, atEnd)
			want := slices.Clone(planes)
			for i := range unions {
				to, a, b := i+3, random.IntN(i+3), i+2 // each uses the one before
				unions[i] = Union{SlotAt(to), SlotAt(a), SlotAt(b)}
				for cell := range layers * LayerCells {
					want[to][cell] = want[a][cell] | want[b][cell]
				}
			}
			if k.Unite(planes, unions, layers); !slices.Equal(planes, want) {
				t.Errorf("%d layers are wrong", layers)
			}
		}
	})
}

// The last run is as long as any may be, and all its lanes count: that fills a byte.
func TestCount(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		const stride = PlaneCells + 5
		planes := randomPlanes(t, random, 20, atEnd)
		planes[0] = Plane{}
		for layers := 1; layers <= PlaneLayers; layers++ {
			runs := Runs{guarded[Term](t, MaxTerms*(MaxTerms+1)/2, atEnd), guarded[uint8](t, MaxTerms, atEnd), guarded[uint32](t, MaxTerms, atEnd)}
			got := guarded[byte](t, (MaxTerms-1)*stride+layers*LayerCells, atEnd)
			want, next := make([]int, len(got)), 0
			for run := range runs.Lengths {
				runs.Lengths[run] = uint8(run + 1)
				for range run + 1 {
					a, b := random.IntN(len(planes)), random.IntN(len(planes))
					if run+1 == MaxTerms {
						a, b = 0, 0
					}
					runs.Terms[next], next = Term{SlotAt(a), SlotAt(b)}, next+1
					for i := range layers * LayerCells * CellLanes {
						cell, lane := i/CellLanes, i%CellLanes
						want[run*stride+cell] += OneIf(!planes[a].has(cell, lane) && !planes[b].has(cell, lane))
					}
				}
			}
			k.Count(got, stride, planes, runs, layers, make([]uint32, 1))
			if !slices.EqualFunc(got, want, func(got byte, want int) bool { return int(got) == want }) {
				t.Errorf("%d layers: got %v, want %v", layers, got, want)
			}
		}
	})
}

// Half the cells are full, and the entries end at the very top of their range.
func TestFold(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand, atEnd bool) {
		const rowLength, stride = 3 * RoundEntries, 256
		for sets := 1; sets <= 9; sets++ {
			table, rows, rounds := guarded[uint32](t, sets*rowLength, atEnd), guarded[uint32](t, sets, atEnd), guarded[Round](t, 8, atEnd)
			counts := guarded[byte](t, sets*stride+FoldSlack, atEnd)
			for i := range counts {
				counts[i] = byte(random.Uint32()) | byte(-random.IntN(2))
			}
			for i, row := range random.Perm(sets) {
				rows[i] = uint32(row * rowLength)
			}
			want := slices.Repeat([]uint32{math.MaxUint32}, len(table))
			copy(table, want)
			cell := uint32(0)
			for i := range rounds {
				r := &rounds[i]
				r.To = random.Uint32N(3) * RoundEntries
				for entry := range r.Picks {
					if entry%4 == 0 {
						r.From[entry/4] = cell
					}
					r.Picks[entry] = NoCell * 0x01010101
					for j := range max(random.IntN(RoundCells+1), RoundCells*OneIf(i == 0)) {
						r.Picks[entry] ^= (NoCell ^ (cell - r.From[entry/4])) << (8 * j)
						for run, row := range rows {
							table[int(row+r.To)+entry] -= uint32(counts[run*stride+int(cell)])
						}
						cell++
					}
				}
			}
			if k.Fold(table, rows, counts, stride, rounds); !slices.Equal(table, want) {
				t.Errorf("%d runs: the entries fall short of the top by %v", sets, table)
			}
		}
	})
}
