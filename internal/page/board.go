package page

import (
	"errors"
	"fmt"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// maxSize is the largest board on the page.
const maxSize = geometry.MaxNarrow

// These are the types of package board, as the page spells them.
type (
	square struct {
		Row    int `json:"row"`
		Column int `json:"column"`
	}
	diagonal struct {
		Index  int  `json:"index"`
		Rising bool `json:"rising"`
	}
	// A Board is the board of a question.
	Board struct {
		Size     int        `json:"size"`
		Queens   []square   `json:"queens"`
		Blocked  []square   `json:"blocked"`
		Excluded []diagonal `json:"excluded"`
		// Clues, in a puzzle, is how many of the first Queens and of the first Blocked belong to it.
		Clues [2]int `json:"clues,omitzero"`
	}
)

// valid returns the board, if it is within the page's bounds.
func (p Board) valid() (board.Board, error) {
	if most := maxSize * maxSize; max(len(p.Queens), len(p.Blocked), len(p.Excluded)) > most {
		return board.Board{}, fmt.Errorf("a board may list at most %d queens, blocks or diagonals", most)
	}
	if p.Clues[0] < 0 || p.Clues[0] > len(p.Queens) {
		return board.Board{}, errors.New("there are more clues than queens")
	}
	if p.Clues[1] < 0 || p.Clues[1] > len(p.Blocked) {
		return board.Board{}, errors.New("there are more clues than blocks")
	}
	toSquare := func(s square) board.Square { return board.Square(s) }
	b := board.Board{
		Size:     p.Size,
		Queens:   each(p.Queens, toSquare),
		Blocked:  each(p.Blocked, toSquare),
		Excluded: each(p.Excluded, func(d diagonal) board.Diagonal { return board.Diagonal(d) }),
	}
	return b, geometry.Validate(b, maxSize)
}

func forPage(b board.Board) Board {
	return Board{
		Size:     b.Size,
		Queens:   squares(b.Queens),
		Blocked:  squares(b.Blocked),
		Excluded: each(b.Excluded, func(d board.Diagonal) diagonal { return diagonal(d) }),
	}
}

func squares(list []board.Square) []square {
	return each(list, func(s board.Square) square { return square(s) })
}

// each converts every item. The result is never nil, so in JSON it is never null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
