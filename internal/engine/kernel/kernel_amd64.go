//go:build !purego

package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../../asm . -out ../internal/engine/kernel/avx2_amd64.s -pkg kernel
//go:generate go run -C ../../../asm . -avx512 -out ../internal/engine/kernel/avx512_amd64.s -pkg kernel

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	// Ice Lake and Zen 4 have all these. The first processors with AVX-512 lack the instructions on bytes.
	if x := &cpu.X86; x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VL &&
		x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512BITALG && x.HasAVX512VNNI && x.HasAVX512GFNI {
		return []*Kernel{avx512(), avx2()}
	}
	return []*Kernel{avx2()}
}

// A pass by fields ends before it has more than mostBorn children. It has fewer stores and more to set up, so it is longer.
const (
	fieldPassLength = 1280
	mostBorn        = 2 * fieldPassLength
)

func avx512() *Kernel {
	byFields := layout{1, (fieldPassLength + mostBorn + 6*vectorLength) / 2, fieldPassLength}
	k := &Kernel{
		Name: "avx512", Crowded: 0.525, layout: byFields, lastStep: lastStepAVX512, start: startAVX512, listStep: listStepAVX512,
		sieve: sieveAVX512, slice: sliceAVX512, unite: uniteAVX512, count: countAVX512, fold: foldAVX512,
		gather: gatherAVX2, dot: dotAVX2, // bound by their loads and stores
	}
	for rows := range k.step {
		k.step[rows] = stepAVX512
	}
	return k
}

func avx2() *Kernel {
	for dropped := range packOrders {
		kept := packOrders[dropped][:0]
		for lanes := ^uint8(dropped); lanes != 0; lanes &= lanes - 1 {
			kept = append(kept, uint32(bits.TrailingZeros8(lanes)))
		}
	}
	k := &Kernel{
		Name: "avx2", Crowded: 0.55, layout: byWords, lastStep: lastStepAVX2, start: startAVX2, listStep: listStepAVX2,
		sieve: sieveAVX2, slice: sliceAVX2, unite: uniteAVX2, count: countAVX2, fold: foldAVX2,
		gather: gatherAVX2, dot: dotAVX2,
	}
	for rows := range k.step {
		k.step[rows] = stepAVX2
	}
	copy(k.step[2:], []stepFunc{step2AVX2, step3AVX2, step4AVX2, step5AVX2, step6AVX2, step7AVX2})
	return k
}

// packOrders gives, for each set of lanes to drop, the order that moves the others to the front.
var packOrders [256][8]uint32

func lastStepAVX2(states *uint32, count int, table *Table, clears *patterns) (kept, born int)

func gatherAVX2(dense, table *uint32, from *int32, groups int, pulls *Pull, count int)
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

func sieveAVX2(toRising, toFalling, rising, falling *uint32, count int, up *[2]uint32, sieved *Sieved)
func sliceAVX2(planes *Plane, word, cells *uint32, count int)
func foldAVX2(table, rows *uint32, sets int, counts *byte, stride int, rounds *Round, count int)
func uniteAVX2(planes *Plane, unions *Union, count, layers int)
func countAVX2(counts *byte, stride int, planes *Plane, terms *Term, lengths *uint8, sets, layers int, table, rows *uint32)

func lastStepAVX512(states *uint32, count int, table *Table, clears *patterns) (kept, born int)
func stepAVX512(states *uint32, count int, children *uint32, clears *patterns, rows int) (kept, born int)
func listStepAVX512(states *uint32, count int, children *uint32, ahead *lookahead) (kept, born int)
func startAVX512(states *uint32, count int, rising, falling *uint32, how *start, words int)
func sieveAVX512(toRising, toFalling, rising, falling *uint32, count int, up *[2]uint32, sieved *Sieved)
func sliceAVX512(planes *Plane, word, cells *uint32, count int)
func foldAVX512(table, rows *uint32, sets int, counts *byte, stride int, rounds *Round, count int)
func uniteAVX512(planes *Plane, unions *Union, count, layers int)
func countAVX512(counts *byte, stride int, planes *Plane, terms *Term, lengths *uint8, sets, layers int, table, rows *uint32)
