package kernel

import (
	"math/bits"
	"unsafe"
)

// DotAlign divides the length of the slices that Dot takes.
const DotAlign = GatherWidth

// A dotFunc multiplies count pairs. It returns the sum of the products modulo 2^64,
// and the sum of their high halves. Count is a positive multiple of DotAlign.
type dotFunc func(a, b *uint32, count int) (sum, highs uint64)

// Dot returns the exact dot product of two equally long slices, as 128 bits.
//
// It holds for any entries. Each half of a product is below 2^32, so with fewer than
// 2^32 products neither the sum of the high halves nor that of the low halves wraps,
// and the latter is what the wrapped sum has beyond the former.
func (k *Kernel) Dot(a, b []uint32) (high, low uint64) {
	if len(a) != len(b) || len(a)%DotAlign != 0 {
		panic("kernel: Dot needs equal lengths that are multiples of DotAlign")
	}
	if len(a) == 0 {
		return 0, 0
	}
	sum, highs := k.dot(&a[0], &b[0], len(a))
	_, carry := bits.Add64(highs<<32, sum-highs<<32, 0)
	return highs>>32 + carry, sum
}

func dotGo(a, b *uint32, count int) (sum, highs uint64) {
	others := unsafe.Slice(b, count)
	for i, entry := range unsafe.Slice(a, count) {
		product := uint64(entry) * uint64(others[i])
		sum += product
		highs += product >> 32
	}
	return sum, highs
}
