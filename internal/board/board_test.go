package board

import (
	"errors"
	"math"
	"slices"
	"testing"
)

func TestValidate(t *testing.T) {
	var sizeError *SizeError
	for _, size := range []int{-1, 33, math.MinInt, math.MaxInt} {
		if err := Validate(Board{Size: size}, 32); !errors.As(err, &sizeError) || *sizeError != (SizeError{size, 32}) {
			t.Errorf("size %d gave %v", size, err)
		}
	}
	for _, b := range []Board{
		{Size: 4, Queens: []Square{{4, 0}}}, {Size: 4, Queens: []Square{{0, -1}}},
		{Size: 4, Blocked: []Square{{-1, 0}}}, {Size: 4, Blocked: []Square{{0, 4}}},
		{Size: 4, Excluded: []Diagonal{{Index: 7}}}, {Size: 4, Excluded: []Diagonal{{Index: -1}}}, {Excluded: []Diagonal{{}}},
	} {
		if err := Validate(b, 32); !errors.Is(err, ErrOffBoard) {
			t.Errorf("%+v gave %v", b, err)
		}
	}
	if err := Validate(Board{Size: 4, Queens: []Square{{3, 3}, {0, 0}}, Excluded: []Diagonal{{Index: 6}}}, 4); err != nil {
		t.Error(err)
	}
}

func TestOpenSquares(t *testing.T) {
	for _, c := range []struct {
		board Board
		want  []ColumnSet // column 0 is the last digit
	}{
		{Board{Size: 4, Queens: []Square{{1, 1}}}, []ColumnSet{0b1000, 0b0010, 0b1000, 0b0101}},
		{Board{Size: 2, Queens: []Square{{0, 0}, {0, 1}}}, []ColumnSet{0, 0}},
		{Board{Size: 3, Blocked: []Square{{2, 0}}}, []ColumnSet{0b111, 0b111, 0b110}},
		{Board{Size: 3, Excluded: []Diagonal{{1, true}, {0, false}}}, []ColumnSet{0b001, 0b110, 0b111}},
	} {
		if got := OpenSquares(c.board); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %b, want %b", c.board, got, c.want)
		}
	}
}

func TestSquareNames(t *testing.T) {
	for name, want := range map[string]Square{"b4": {26, 1}, "B4": {26, 1}, "aa30": {0, 26}, "z1": {29, 25}, "3,1": {3, 1}, " 3 , 1 ": {3, 1}} {
		if got, err := ParseSquare(name, 30); err != nil || got != want {
			t.Errorf("%q is %v, %v; want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"", "b", "4", "b0", "b31", "ae1", "30,0", "-1,0", "1,2,3", "é4", "aaaaaaaaaaaaaaa1", "a99999999999999999999"} {
		if got, err := ParseSquare(name, 30); err == nil {
			t.Errorf("%q is %v, want an error", name, got)
		}
	}
	for column := range 20_000 {
		s := Square{7, column}
		if got, err := ParseSquare(Algebraic(s, 20_000), 20_000); got != s {
			t.Fatalf("%v came back as %v, %v", s, got, err)
		}
	}
}
