package geometry

import (
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/queens/board"
)

func TestValidate(t *testing.T) {
	var sizeError *board.SizeError
	for _, size := range []int{-1, 33, math.MinInt, math.MaxInt} {
		if err := Validate(board.Board{Size: size}, 32); !errors.As(err, &sizeError) || *sizeError != (board.SizeError{Size: size, Max: 32}) {
			t.Errorf("size %d gave %v", size, err)
		}
	}
	for _, b := range []board.Board{
		{Size: 4, Queens: []board.Square{{Row: 4, Column: 0}}}, {Size: 4, Queens: []board.Square{{Row: 0, Column: -1}}},
		{Size: 4, Blocked: []board.Square{{Row: -1, Column: 0}}}, {Size: 4, Blocked: []board.Square{{Row: 0, Column: 4}}},
		{Size: 4, Excluded: []board.Diagonal{{Index: 7}}}, {Size: 4, Excluded: []board.Diagonal{{Index: -1}}}, {Excluded: []board.Diagonal{{}}},
	} {
		if err := Validate(b, 32); !errors.Is(err, board.ErrOffBoard) {
			t.Errorf("%+v gave %v", b, err)
		}
	}
	if err := Validate(board.Board{Size: 4, Queens: []board.Square{{Row: 3, Column: 3}, {Row: 0, Column: 0}}, Excluded: []board.Diagonal{{Index: 6}}}, 4); err != nil {
		t.Error(err)
	}
}

func TestOpenSquares(t *testing.T) {
	for _, c := range []struct {
		board board.Board
		want  []ColumnSet // column 0 is the last digit
	}{
		{board.Board{Size: 4, Queens: []board.Square{{Row: 1, Column: 1}}}, []ColumnSet{0b1000, 0b0010, 0b1000, 0b0101}},
		{board.Board{Size: 2, Queens: []board.Square{{Row: 0, Column: 0}, {Row: 0, Column: 1}}}, []ColumnSet{0, 0}},
		{board.Board{Size: 3, Blocked: []board.Square{{Row: 2, Column: 0}}}, []ColumnSet{0b111, 0b111, 0b110}},
		{board.Board{Size: 3, Excluded: []board.Diagonal{{Index: 1, Rising: true}, {Index: 0, Rising: false}}}, []ColumnSet{0b001, 0b110, 0b111}},
	} {
		if got := OpenSquares(c.board); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %b, want %b", c.board, got, c.want)
		}
	}
}
