package kernel

import "unsafe"

// Gathering is plain Go on every processor: a vector gather is no faster than these
// loads, which need no bounds check since any 16-bit index is within reach.

// Gather copies the table's entries at index^from[i] to the front of dense.
func Gather(dense []uint32, table *Table, index uint16, from []uint16) {
	gather(dense, (*[1 << 16]uint32)(table), index, from)
}

// SumsSlack is the capacity that the slice passed to GatherSums must have.
const SumsSlack = 1 << 16 / LaneBytes

// GatherSums copies the tallies at the given places in a run of sums to the front of dense.
func GatherSums(dense []uint32, sums []Sums, from []uint16) {
	gather(dense, (*[1 << 16]uint16)(unsafe.Pointer(&sums[:SumsSlack][0])), 0, from)
}

func gather[T uint16 | uint32](dense []uint32, source *[1 << 16]T, flip uint16, from []uint16) {
	_, dense = source[0], dense[:len(from)]
	for len(from) >= 8 && len(dense) >= 8 {
		dense[0], dense[1] = uint32(source[flip^from[0]]), uint32(source[flip^from[1]])
		dense[2], dense[3] = uint32(source[flip^from[2]]), uint32(source[flip^from[3]])
		dense[4], dense[5] = uint32(source[flip^from[4]]), uint32(source[flip^from[5]])
		dense[6], dense[7] = uint32(source[flip^from[6]]), uint32(source[flip^from[7]])
		dense, from = dense[8:], from[8:]
	}
	for i, at := range from {
		dense[i] = uint32(source[flip^at])
	}
}
