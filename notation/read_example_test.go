package notation_test

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/queens/notation"
)

func ExampleReadBoard() {
	b, notes, err := notation.ReadBoard(strings.NewReader("q = [2, 4, 1, 3];"), notation.Options{})
	fmt.Println(b.Size, b.Queens, err)
	fmt.Println(notes[0])
	// Output:
	// 4 [0,1 1,3 2,0 3,2] <nil>
	// read each list as the column of each row, counted from 1 (Options.By and Options.Base change that)
}

func ExampleOptions() {
	const nauck = "b4 d5"
	_, _, err := notation.ReadBoard(strings.NewReader(nauck), notation.Options{})
	if refusal, ok := errors.AsType[*notation.ReadError](err); ok {
		fmt.Println("needs", refusal.Flag)
	}
	b, _, err := notation.ReadBoard(strings.NewReader(nauck), notation.Options{Size: new(8)})
	fmt.Println(b.Queens, err)
	// Output:
	// needs --size
	// [3,3 4,1] <nil>
}

func ExampleReader() {
	r := notation.NewReader(strings.NewReader(`[[".Q..","...Q","Q...","..Q."], ["..Q.","Q..","...Q",".Q.."]]`), notation.Options{})
	for {
		b, err := r.Next()
		if shape, ok := errors.AsType[*notation.ShapeError](err); ok {
			fmt.Println("row", shape.Row, "is ragged")
			continue
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				fmt.Println(err)
			}
			break
		}
		fmt.Println(b.Queens)
	}
	// Output:
	// [0,1 1,3 2,0 3,2]
	// row 1 is ragged
}
