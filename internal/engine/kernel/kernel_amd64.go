//go:build !purego

package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../../asm ./avx2 -out ../internal/engine/kernel/avx2_amd64.s -pkg kernel

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	for dropped := range packOrders {
		kept := packOrders[dropped][:0]
		for lanes := ^uint8(dropped); lanes != 0; lanes &= lanes - 1 {
			kept = append(kept, uint32(bits.TrailingZeros8(lanes)))
		}
	}
	k := &Kernel{
		Name: "avx2", lastStep: lastStepAVX2, start: startAVX2, intersect: intersectAVX2, countLanes: countLanesAVX2,
		gather: gatherAMD64, gatherSums: gatherSumsAMD64, dot: dotAVX2, listStep: listStepAVX2,
	}
	for rows := range k.step {
		k.step[rows] = stepAVX2
	}
	copy(k.step[2:], []stepFunc{step2AVX2, step3AVX2, step4AVX2, step5AVX2, step6AVX2, step7AVX2})
	return []*Kernel{k}
}

// packOrders gives, for each set of lanes to drop, the order that moves the others to the front.
var packOrders [256][8]uint32

func lastStepAVX2(states *uint32, count int, table *Table, clears *patterns) (kept int)

func gatherAMD64(dense *uint32, source *[1 << 16]uint32, from *uint16, count int)
func gatherSumsAMD64(dense *uint32, source *[1 << 16]uint16, from *uint16, count int)
func dotAVX2(a, b *uint32, count int) (sum, highs uint64)

func stepAVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step2AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step3AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step4AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step5AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step6AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func step7AVX2(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func listStepAVX2(states *uint32, count int, children *uint32, ahead *lookahead) (kept, born int)
func startAVX2(states *uint32, count int, rising, falling *uint32, how *start, words int)
func intersectAVX2(to, from *Lanes, pairs *[2]Slot, count int)
func countLanesAVX2(sums *Sums, stride int, slots *Lanes, quartets *Quartet, count int)
