package queens_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/queens"
)

// Nauck's puzzle of 1850: two queens stand on b4 and d5.
func ExampleComplete() {
	b := queens.Board{Size: 8, Queens: []queens.Square{{Row: 4, Column: 1}, {Row: 3, Column: 3}}}
	solution, err := queens.Complete(context.Background(), b, queens.CompleteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution)
	// Output: [4 0 7 3 1 6 2 5]
}

func ExampleComplete_noSolution() {
	b := queens.Board{Size: 6, Queens: []queens.Square{{Row: 0, Column: 0}}}
	_, err := queens.Complete(context.Background(), b, queens.CompleteOptions{})
	fmt.Println(errors.Is(err, queens.ErrNoSolution))

	// Givens that attack each other are named.
	b.Queens = append(b.Queens, queens.Square{Row: 2, Column: 2})
	_, err = queens.Complete(context.Background(), b, queens.CompleteOptions{})
	var fault *queens.Fault
	if errors.As(err, &fault) {
		fmt.Println(fault.Kind, fault.Squares)
	}
	// Output:
	// true
	// attack [0,0 2,2]
}

func ExampleComplete_random() {
	options := queens.CompleteOptions{Random: true, Seed: 7}
	solution, err := queens.Complete(context.Background(), queens.Board{Size: 100_000}, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution[:5])
	// Output: [34220 60608 44807 39449 90204]
}

func ExampleRefute() {
	b := queens.Board{Size: 8}
	for i := range 16 { // the top left quarter
		b.Blocked = append(b.Blocked, queens.Square{Row: i / 4, Column: i % 4})
	}
	proof, err := queens.Refute(context.Background(), b)
	if err != nil {
		log.Fatal(err)
	}
	if proof != nil {
		fmt.Println(proof)
	}
	// Output: rows 0 to 3 and columns 0 to 3 need a queen each, but their free squares lie on 7 rising diagonals, which can serve only 7 of the 8
}

func ExamplePuzzles() {
	for puzzle, err := range queens.Puzzles(context.Background(), 8, queens.PuzzleOptions{Seed: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle.Board.Queens, puzzle.Answer)
		break
	}
	// Output: [1,0 3,1] [5 0 4 1 7 2 6 3]
}
