package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

var projectSizes = flag.String("project-sizes", "24,26,28", "the `SIZES` of the project suite, at most 30")

// The samples are seeded, so every run times the same work.
const ourSamples, yardstickSamples = 500, 2000

func init() {
	suites["project"] = suite{"whole counts on one thread, projected from a seeded sample, beside yardstick.c", benchProject}
}

func benchProject(l *lab) error {
	wider := strings.NewReplacer("MAX_N = 24, MAX_SIDE = 12, MAX_SETS = 924", "MAX_N = 30, MAX_SIDE = 15, MAX_SETS = 6435")
	if _, err := l.writeBaseline("yardstick", wider); err != nil {
		return err
	}
	sample, err := l.buildBaseline("sample")
	if err != nil {
		return err
	}
	for size := range strings.SplitSeq(*projectSizes, ",") {
		var theirs, theirError float64
		output, err := program(sample, size, strconv.Itoa(yardstickSamples))()
		if err == nil {
			_, err = fmt.Sscan(output, &theirs, &theirError)
		}
		if err != nil {
			return err
		}
		n, _ := strconv.Atoi(size) // the sampler has accepted it
		ours, ourError, err := project(n)
		if err != nil {
			return err
		}
		fmt.Printf("  count %-3d queens %9.4g h ± %2.0f%%   yardstick.c %9.5g h ± %2.0f%%   %6.2f times as fast\n",
			n, ours/3600, 200*ourError/ours, theirs/3600, 200*theirError/theirs, theirs/ours)
	}
	fmt.Println("  (± is two standard errors)")
	return nil
}

func project(n int) (seconds, standardError float64, err error) {
	k, err := kernel.Chosen()
	if err != nil {
		return 0, 0, err
	}
	sampler := colour.NewPlan(geometry.OpenSquares(board.Board{Size: n}), k).NewSampler()
	var sum, squares float64
	for seed := range uint64(ourSamples) {
		projected, err := sampler.Sample(context.Background(), seed+1)
		if err != nil {
			return 0, 0, err
		}
		sum, squares = sum+projected, squares+projected*projected
	}
	mean := sum / ourSamples
	return mean, math.Sqrt((squares/ourSamples - mean*mean) / (ourSamples - 1)), nil
}
