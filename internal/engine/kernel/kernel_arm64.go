//go:build !purego

package kernel

// Every arm64 processor that Go supports has NEON.
func vectorKernels() []*Kernel {
	for dropped := range packOrders {
		kept := packOrders[dropped][:0]
		for i := range len(packOrders[dropped]) {
			if dropped>>(i/4)&1 == 0 {
				kept = append(kept, byte(i))
			}
		}
	}
	k := &Kernel{
		Name: "neon", Crowded: 0.55, layout: byWords, lastStep: lastStepNEON, start: startNEON,
		sieve: sieveNEON, slice: sliceNEON, unite: uniteNEON, count: countNEON, fold: foldNEON,
		gather: gatherGo, dot: dotNEON, listStep: listStepNEON,
	}
	for rows := range k.step {
		k.step[rows] = stepNEON
	}
	return []*Kernel{k}
}

// packOrders gives, for each set of lanes to drop, the order of bytes that moves the others to the front.
var packOrders [16][16]byte

func stepNEON(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func lastStepNEON(states *uint32, count int, table *Table, clears *patterns) (kept, born int)
func startNEON(states *uint32, count int, rising, falling *uint32, how *start, words int)
func dotNEON(a, b *uint32, count int) (sum, highs uint64)
func listStepNEON(states *uint32, count int, children *uint32, ahead *lookahead) (kept, born int)
func sieveNEON(toRising, toFalling, rising, falling *uint32, count int, up *[2]uint32, sieved *Sieved)
func sliceNEON(planes *Plane, word, cells *uint32, count int)
func uniteNEON(planes *Plane, unions *Union, count, layers int)
func countNEON(counts *byte, stride int, planes *Plane, terms *Term, lengths *uint8, sets, layers int, table, rows *uint32)
func foldNEON(table, rows *uint32, sets int, counts *byte, stride int, rounds *Round, count int)
