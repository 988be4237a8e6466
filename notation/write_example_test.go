package notation_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/queens"
	"example.com/queens/notation"
)

func ExampleWriter() {
	w := notation.NewWriter(os.Stdout, notation.JSON)
	for solution, err := range queens.Solutions(context.Background(), queens.Board{Size: 4}, queens.ListOptions{}) {
		if err == nil {
			err = w.Write(solution)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]
}

func ExampleWriter_WriteBoard() {
	puzzle := queens.Board{Size: 4, Queens: []queens.Square{{Row: 0, Column: 1}}, Blocked: []queens.Square{{Row: 2, Column: 2}}}
	for _, format := range []notation.Format{notation.Grid, notation.FEN} {
		w := notation.NewWriter(os.Stdout, format)
		if err := w.WriteBoard(puzzle); err != nil {
			fmt.Println(err)
		}
		if err := w.Close(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// .Q..
	// ....
	// ..#.
	// ....
	// the fen format cannot hold blocked squares or excluded diagonals; grid, json and svg can
}
