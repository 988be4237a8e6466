package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

// What is pasted comes with the reader's options.
type pasted struct {
	Text      string          `json:"text"`
	Size      *int            `json:"size"`
	Base      *int            `json:"base"`
	By        notation.Order  `json:"by"`
	Star      notation.Star   `json:"star"`
	From      notation.Format `json:"from"`
	Diagonals *int            `json:"diagonals"`
	Labels    string          `json:"label"`
	OnScreen  int             `json:"onScreen"` // the size of the board that the text is pasted onto, if any
}

// A reading is a pasted board, and the choices that were made in reading it.
type reading struct {
	Board Board    `json:"board"`
	Notes []string `json:"notes"`
}

func read(_ context.Context, p pasted, _ *Reply) (reading, error) {
	wrongSize := func(size int) error {
		return setbackf("that board has size %d, and the page takes 1 to %d: queens show, check and solve take others", size, maxSize)
	}
	if p.Size != nil && *p.Size > maxSize {
		return reading{}, wrongSize(*p.Size)
	}
	options := notation.Options{Problem: true, Size: p.Size, Base: p.Base, By: p.By, Star: p.Star, From: p.From, Diagonals: p.Diagonals, Labels: p.Labels}
	b, notes, err := readOnto(p.Text, options, p.OnScreen)
	if err != nil {
		return reading{}, Setback{parse.ErrorWithFlags(err)}
	}
	if b.Size < 1 || b.Size > maxSize {
		return reading{}, wrongSize(b.Size)
	}
	b.Queens, b.Blocked = distinct(b.Queens), distinct(b.Blocked)
	answer := reading{forPage(b), []string{}}
	for _, note := range notes {
		answer.Notes = append(answer.Notes, parse.WithFlags(note))
	}
	if _, err := answer.Board.valid(); err != nil {
		return reading{}, Setback{err}
	}
	return answer, nil
}

// readOnto takes the size on screen for a text that has none of its own: one for which the
// reader asks for a size, or chess names that do not make a solution.
func readOnto(text string, options notation.Options, onScreen int) (board.Board, []string, error) {
	b, notes, err := notation.ReadBoard(strings.NewReader(text), options)
	isSolution := err == nil && b.Size > 1 && check.Board(b) == nil
	if options.Size != nil || onScreen < 1 || isSolution {
		return b, notes, err
	}
	options.Size = &onScreen
	if err == nil {
		options.From = cmp.Or(options.From, notation.Algebraic)
	}
	onto, ontoNotes, ontoErr := notation.ReadBoard(strings.NewReader(text), options)
	switch {
	case ontoErr == nil:
		return onto, ontoNotes, nil
	case err != nil && strings.Contains(err.Error(), "Options.Size"):
		return onto, nil, fmt.Errorf("that does not go onto this %d×%[1]d board: %s", onScreen, parse.ErrorWithFlags(ontoErr).Error())
	}
	return b, notes, err
}

// distinct leaves out repeats, since a square on the page holds one piece.
func distinct(list []board.Square) []board.Square {
	seen := map[board.Square]bool{}
	return slices.DeleteFunc(list, func(s board.Square) bool {
		isRepeat := seen[s]
		seen[s] = true
		return isRepeat
	})
}
