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
