package parse

import (
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
)

func TestSquareNames(t *testing.T) {
	for name, want := range map[string]board.Square{"b4": {Row: 26, Column: 1}, "B4": {Row: 26, Column: 1}, "aa30": {Row: 0, Column: 26}, "z1": {Row: 29, Column: 25}, "3,1": {Row: 3, Column: 1}, " 3 , 1 ": {Row: 3, Column: 1}} {
		if got, err := Square(name, 30); err != nil || got != want {
			t.Errorf("%q is %v, %v; want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"", "b", "4", "b0", "b31", "ae1", "30,0", "-1,0", "1,2,3", "é4", "aaaaaaaaaaaaaaa1", "a99999999999999999999"} {
		if got, err := Square(name, 30); err == nil {
			t.Errorf("%q is %v, want an error", name, got)
		}
	}
	for column := range 20_000 {
		s := board.Square{Row: 7, Column: column}
		if got, err := Square(chess.Name(s.Row, s.Column, 20_000), 20_000); got != s {
			t.Fatalf("%v came back as %v, %v", s, got, err)
		}
	}
}
