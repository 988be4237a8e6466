package ledger

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// Seed is drawn from the hash of the subtotals, so that nobody knows the sample before they are all fixed.
func (r *Record) Seed() uint64 {
	hash := sha256.New()
	fmt.Fprintln(hash, r.Job.Header())
	for e := range r.Entries {
		fmt.Fprintln(hash, e.Unit, e.Subtotal)
	}
	return binary.BigEndian.Uint64(hash.Sum(nil))
}

// Sample picks at most so many finished units, each as likely as any other.
func (r *Record) Sample(size int, seed uint64) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	var picked []int
	for unit, left := 0, r.done; left > 0; unit++ {
		if r.Has(unit) {
			if random.IntN(left) < size-len(picked) {
				picked = append(picked, unit)
			}
			left--
		}
	}
	return picked
}

// MostWrong is how many of the finished units may be wrong, with 99% confidence, if a sample
// of this size had none: were there any more, it would have missed them all at most once in 100.
func (r *Record) MostWrong(size int) int {
	for wrong, missed := 0, 1.0; ; wrong++ {
		if missed *= float64(r.done-size-wrong) / float64(max(r.done-wrong, 1)); missed <= 0.01 {
			return wrong
		}
	}
}
