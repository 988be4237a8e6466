package kernel

import "unsafe"

// A gatherFunc sets dense[i] to the source's entry at from[i], for a positive multiple
// of gatherAlign. No index needs a check, since any 16-bit number is within reach.
type gatherFunc[T uint16 | uint32] func(dense *uint32, source *[1 << 16]T, from *uint16, count int)

const gatherAlign = 8

// Gather sets dense[i] to the table's entry at index &^ cleared, where left[i] is ^cleared
// and the index has all those bits. That entry lies left[i]+1 past index, less one whole
// table, which is why the table has as much room again in front of it.
func (f *Frontier) Gather(dense []uint32, index uint16, left []uint16) {
	gather(f.kernel.gather, dense, (*[1 << 16]uint32)(f.entries[int(index)+1:]), left)
}

// SumsSlack is the capacity that the slice passed to GatherSums must have.
const SumsSlack = 1 << 16 / LaneBytes

// GatherSums copies the tallies at the given places in a run of sums to the front of dense.
func (k *Kernel) GatherSums(dense []uint32, sums []Sums, from []uint16) {
	gather(k.gatherSums, dense, (*[1 << 16]uint16)(unsafe.Pointer(&sums[:SumsSlack][0])), from)
}

func gather[T uint16 | uint32](most gatherFunc[T], dense []uint32, source *[1 << 16]T, from []uint16) {
	dense = dense[:len(from)]
	whole := len(from) &^ (gatherAlign - 1)
	if whole > 0 {
		most(&dense[0], source, &from[0], whole)
	}
	for i := whole; i < len(from); i++ {
		dense[i] = uint32(source[from[i]])
	}
}

func gatherGo[T uint16 | uint32](first *uint32, source *[1 << 16]T, from *uint16, count int) {
	dense := unsafe.Slice(first, count)
	for i, at := range unsafe.Slice(from, count) {
		dense[i] = uint32(source[at])
	}
}
