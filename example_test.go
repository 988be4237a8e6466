package queens_test

import (
	"context"
	"fmt"
	"log"

	"example.com/queens"
)

func ExampleSolve() {
	boards, err := queens.Solve(4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(boards)
	// Output: [[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]
}

func ExampleSolutions() {
	nauck := queens.Board{Size: 8, Queens: []queens.Square{{Row: 4, Column: 1}, {Row: 3, Column: 3}}}
	for solution, err := range queens.Solutions(context.Background(), nauck, queens.ListOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output:
	// [4 0 7 3 1 6 2 5]
	// [4 6 0 3 1 7 5 2]
}

func ExampleCount() {
	total, err := queens.Count(context.Background(), queens.Board{Size: 16}, queens.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(total)
	// Output: 14772512
}

func ExampleCountUnique() {
	classes, err := queens.CountUnique(context.Background(), queens.Board{Size: 8}, queens.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(classes.All, "solutions in", classes.Unique, "classes")
	// Output: 92 solutions in 12 classes
}
