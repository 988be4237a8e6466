package kernel

// The pure Go twins of the sliced tally's routines. A word stands in for a vector.

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const layerWords = LayerCells / 8

func sieveGo(firstToRising, firstToFalling, firstRising, firstFalling *uint32, count int, up *[2]uint32, firstSieved *Sieved) {
	sieved := unsafe.Slice(firstSieved, (count+sievedLanes-1)/sievedLanes)
	room := len(sieved) * sievedLanes
	toRising, toFalling := unsafe.Slice(firstToRising, room), unsafe.Slice(firstToFalling, room)
	rising, falling := unsafe.Slice(firstRising, room), unsafe.Slice(firstFalling, room)
	risingBit, fallingBit := uint32(1<<31)>>up[0], uint32(1<<31)>>up[1]
	kept := 0
	for vector := range sieved {
		s := Sieved(kept) << 8
		for lane := range sievedLanes {
			r, f := rising[vector*sievedLanes+lane], falling[vector*sievedLanes+lane]
			toRising[kept], toFalling[kept] = r, f
			dropped := OneIf(r&risingBit|f&fallingBit != 0)
			s |= Sieved(dropped) << lane
			kept += 1 - dropped
		}
		sieved[vector] = s
	}
}

// sliceGo transposes 32 words of 32 bits by swapping ever smaller blocks. Two of them share
// a uint64, the later one in its high half.
func sliceGo(firstPlane *Plane, word, cells *uint32, count int) {
	planes := unsafe.Slice(firstPlane, Diagonals)
	for cell := 0; cell < count; cell += sliceAlign {
		var pairs [Diagonals / 2]uint64
		for i, start := range unsafe.Slice(cells, count)[cell : cell+sliceAlign] {
			lanes := (*[CellLanes]uint32)(unsafe.Add(unsafe.Pointer(word), 4*int(start)))
			for j := range CellLanes / 2 {
				pairs[i*CellLanes/2+j] = uint64(lanes[2*j]) | uint64(lanes[2*j+1])<<32
			}
		}
		for i := range 8 {
			pairs[i], pairs[i+8] = swapBlocks(pairs[i], pairs[i+8], 16, 0x0000ffff0000ffff)
		}
		for _, i := range [...]int{0, 1, 2, 3, 8, 9, 10, 11} {
			pairs[i&15], pairs[(i+4)&15] = swapBlocks(pairs[i&15], pairs[(i+4)&15], 8, 0x00ff00ff00ff00ff)
		}
		for i := 0; i < len(pairs); i += 4 {
			a, c := swapBlocks(pairs[i], pairs[i+2], 4, 0x0f0f0f0f0f0f0f0f)
			b, d := swapBlocks(pairs[i+1], pairs[i+3], 4, 0x0f0f0f0f0f0f0f0f)
			a, b = swapBlocks(a, b, 2, 0x3333333333333333)
			c, d = swapBlocks(c, d, 2, 0x3333333333333333)
			for j, pair := range [...]uint64{a, b, c, d} {
				low, high := swapBlocks(pair, pair>>32, 1, 0x55555555)
				binary.LittleEndian.PutUint32(planes[2*(i+j)][cell:], uint32(low))
				binary.LittleEndian.PutUint32(planes[2*(i+j)+1][cell:], uint32(high))
			}
		}
	}
}

// swapBlocks exchanges the masked bits of b with those of a that lie so much higher.
func swapBlocks(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

func uniteGo(planes *Plane, unions *Union, count, layers int) {
	for _, u := range unsafe.Slice(unions, count) {
		for layer := Slot(0); layer < Slot(layers*layerWords); layer += layerWords {
			to, a, b := layerAt(planes, u.To+layer), layerAt(planes, u.A+layer), layerAt(planes, u.B+layer)
			to[0], to[1], to[2], to[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
		}
	}
}

func countGo(counts *byte, stride int, planes *Plane, first *Term, lengths *uint8, sets, layers int, _, _ *uint32) {
	taken := 0
	for run, length := range unsafe.Slice(lengths, sets) {
		terms := unsafe.Slice(first, taken+int(length))[taken:]
		taken += int(length)
		for layer := range layers {
			countLayer((*[layerWords]uint64)(unsafe.Add(unsafe.Pointer(counts), run*stride+layer*LayerCells)), planes, terms, Slot(layer*layerWords))
		}
	}
}

// countLayer counts the lanes in either plane of each term, and takes that from all the lanes.
func countLayer(counts *[layerWords]uint64, planes *Plane, terms []Term, layer Slot) {
	all := uint64(len(terms)) * CellLanes * 0x0101010101010101
	w, x, y, z := all, all, all, all
	for ; len(terms) >= 2; terms = terms[2:] {
		a, b := layerAt(planes, terms[0][0]+layer), layerAt(planes, terms[0][1]+layer)
		c, d := layerAt(planes, terms[1][0]+layer), layerAt(planes, terms[1][1]+layer)
		w -= addNibbles(onesInNibbles(a[0]|b[0]) + onesInNibbles(c[0]|d[0]))
		x -= addNibbles(onesInNibbles(a[1]|b[1]) + onesInNibbles(c[1]|d[1]))
		y -= addNibbles(onesInNibbles(a[2]|b[2]) + onesInNibbles(c[2]|d[2]))
		z -= addNibbles(onesInNibbles(a[3]|b[3]) + onesInNibbles(c[3]|d[3]))
	}
	if len(terms) == 1 {
		a, b := layerAt(planes, terms[0][0]+layer), layerAt(planes, terms[0][1]+layer)
		w -= addNibbles(onesInNibbles(a[0] | b[0]))
		x -= addNibbles(onesInNibbles(a[1] | b[1]))
		y -= addNibbles(onesInNibbles(a[2] | b[2]))
		z -= addNibbles(onesInNibbles(a[3] | b[3]))
	}
	counts[0], counts[1], counts[2], counts[3] = w, x, y, z
}

func layerAt(planes *Plane, slot Slot) *[layerWords]uint64 {
	return (*[layerWords]uint64)(unsafe.Add(unsafe.Pointer(planes), 8*int(slot)))
}

func onesInNibbles(x uint64) uint64 {
	const pairs, nibbles = 0x5555555555555555, 0x3333333333333333
	x -= x >> 1 & pairs
	return x&nibbles + x>>2&nibbles
}

func addNibbles(x uint64) uint64 {
	const low = 0x0f0f0f0f0f0f0f0f
	return x&low + x>>4&low
}

func foldGo(table, firstRow *uint32, sets int, firstCount *byte, stride int, rounds *Round, count int) {
	rows, counts := unsafe.Slice(firstRow, sets), unsafe.Slice(firstCount, sets*stride+FoldSlack)
	for _, round := range unsafe.Slice(rounds, count) {
		for entry, picks := range round.Picks {
			wanted := uint32(1)<<(bits.TrailingZeros32(picks&(NoCell*0x01010101))&^7) - 1
			if wanted == 0 {
				continue
			}
			cell := int(round.From[entry/(RoundEntries/2)] + picks&0xff)
			for _, row := range rows {
				four := binary.LittleEndian.Uint32(counts[cell:]) & wanted
				two := four&0x00ff00ff + four>>8&0x00ff00ff
				*(*uint32)(unsafe.Add(unsafe.Pointer(table), 4*(int(row+round.To)+entry))) += two&0xffff + two>>16
				cell += stride
			}
		}
	}
}
