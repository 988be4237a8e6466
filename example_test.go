package queens_test

import (
	"context"
	"fmt"
	"log"

	"example.com/queens"
	"example.com/queens/board"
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

func ExampleTrace() {
	steps, err := queens.Trace(queens.Board{Size: 2})
	if err != nil {
		log.Fatal(err)
	}
	for step := range steps {
		if step.Kind == board.Reject {
			fmt.Println(step.Kind, step.Square, "because of", step.By)
		} else {
			fmt.Println(step.Kind, step.Square)
		}
	}
	// Output:
	// place 0,0
	// reject 1,0 because of 0,0
	// reject 1,1 because of 0,0
	// backtrack 0,0
	// place 0,1
	// reject 1,0 because of 0,1
	// reject 1,1 because of 0,1
	// backtrack 0,1
}
