package queens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/queens"
)

func scratchFolder() (path string, remove func()) {
	path, err := os.MkdirTemp("", "queens")
	if err != nil {
		log.Fatal(err)
	}
	return path, func() { _ = os.RemoveAll(path) }
}

// A count with a ledger takes up whatever the file already holds.
func ExampleCount_resume() {
	folder, remove := scratchFolder()
	defer remove()
	ctx, b := context.Background(), queens.Board{Size: 12}
	options := queens.CountOptions{Ledger: filepath.Join(folder, "q12.ledger")}

	// Leave the ledger half done, as a crash might.
	if err := queens.CountShard(ctx, b, queens.Shard{Index: 0, Of: 2}, options); err != nil {
		log.Fatal(err)
	}
	options.Watch = func(stage queens.Stage) func(float64) {
		fmt.Println(stage.Name, stage.Units, "units")
		return nil
	}
	fmt.Println(queens.Count(ctx, b, options))
	// Output:
	// counting 15 units
	// 14200 <nil>
}

func ExampleCountShard() {
	folder, remove := scratchFolder()
	defer remove()
	ctx, merged := context.Background(), filepath.Join(folder, "all.ledger")
	var parts []string
	for index := range 3 {
		part := filepath.Join(folder, fmt.Sprint(index, ".ledger"))
		err := queens.CountShard(ctx, queens.Board{Size: 12}, queens.Shard{Index: index, Of: 3}, queens.CountOptions{Ledger: part})
		if err != nil {
			log.Fatal(err)
		}
		parts = append(parts, part)
		total, err := queens.MergeLedgers(ctx, merged, parts...)
		fmt.Println(total, errors.Is(err, queens.ErrIncomplete))
	}
	// Output:
	// <nil> true
	// <nil> true
	// 14200 false
}

func ExampleEstimateCount() {
	whole := queens.Shard{Index: 0, Of: 1}
	e, err := queens.EstimateCount(context.Background(), queens.Board{Size: 24}, whole, queens.CountOptions{Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("over a minute:", e.Seconds-e.Error > 60)
	// Output: over a minute: true
}
