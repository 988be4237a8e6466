package residual

import (
	"slices"
	"testing"

	"example.com/queens/board"
)

func at(row, column int) board.Square { return board.Square{Row: row, Column: column} }

func TestBlocksAsAMatrixAndAsAMap(t *testing.T) {
	blocks := []board.Square{at(1, 2), at(1, 70), at(65, 0)}
	for size, wantMatrix := range map[int]bool{100: true, 100_000: false} {
		r := Of(board.Board{Size: size, Blocked: blocks})
		if (r.matrix != nil) != wantMatrix {
			t.Errorf("size %d is stored the wrong way", size)
		}
		for row := range 100 {
			for column := range 100 {
				if r.Blocked(row, column) != slices.Contains(blocks, at(row, column)) {
					t.Errorf("size %d: square %d,%d is wrong", size, row, column)
				}
			}
		}
	}
}

func TestGivens(t *testing.T) {
	if r := Of(board.Board{Size: 8, Queens: []board.Square{at(3, 3), at(0, 1), at(3, 3)}}); r == nil || r.Open != 6 {
		t.Errorf("a queen that is listed twice: got %+v", r)
	}
	queen := []board.Square{at(3, 2)}
	for name, b := range map[string]board.Board{
		"row":              {Queens: append(queen, at(3, 0))},
		"column":           {Queens: append(queen, at(0, 2))},
		"rising":           {Queens: append(queen, at(5, 0))},
		"falling":          {Queens: append(queen, at(1, 0))},
		"blocked":          {Queens: queen, Blocked: queen},
		"excluded rising":  {Queens: queen, Excluded: []board.Diagonal{{Index: 5, Rising: true}}},
		"excluded falling": {Queens: queen, Excluded: []board.Diagonal{{Index: 8}}},
	} {
		if b.Size = 8; Of(b) != nil {
			t.Errorf("%s: the clash was missed", name)
		}
	}
}

// With only the diagonals of one solution open, demand equals supply exactly.
func TestCrowdedIsTight(t *testing.T) {
	solution := []int{0, 4, 7, 5, 2, 6, 1, 3}
	onlyOpen := func(rising, falling []int) *Board {
		b := board.Board{Size: 8}
		for index := range 15 {
			if !slices.Contains(rising, index) {
				b.Excluded = append(b.Excluded, board.Diagonal{Index: index, Rising: true})
			}
			if !slices.Contains(falling, index) {
				b.Excluded = append(b.Excluded, board.Diagonal{Index: index})
			}
		}
		return Of(b)
	}
	var rising, falling []int
	for row, column := range solution {
		rising, falling = append(rising, row+column), append(falling, row-column+7)
	}
	if onlyOpen(rising, falling).Crowded() {
		t.Error("a board with a solution is crowded")
	}
	if !onlyOpen(rising[1:], falling).Crowded() {
		t.Error("seven diagonals hold eight queens")
	}
	falling[slices.Index(falling, slices.Max(falling))]++
	if !onlyOpen(rising, falling).Crowded() {
		t.Error("moving a diagonal outwards does not crowd the board")
	}
}
