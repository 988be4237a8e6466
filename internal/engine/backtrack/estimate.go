package backtrack

import (
	"math/rand/v2"

	"example.com/queens/internal/geometry"
)

const secondsPerQueen = 2e-9

// ListSeconds guesses how long List takes on one core, by Knuth's method: a random way
// down the tree stands for as many as the product of the choices along it.
func ListSeconds(open []geometry.ColumnSet) float64 {
	const probes = 500
	random := rand.New(rand.NewPCG(1, 1))
	placed := 0.0
	for range probes {
		var down, left, right geometry.ColumnSet
		ways := 1.0
		for _, row := range open {
			safe := row &^ (down | left | right)
			if safe == 0 {
				break
			}
			ways *= float64(safe.Len())
			placed += ways
			for range random.IntN(safe.Len()) {
				safe = safe.Rest()
			}
			queen := safe.Lowest()
			down, left, right = down|queen, (left|queen)>>1, (right|queen)<<1
		}
	}
	return placed / probes * secondsPerQueen
}
