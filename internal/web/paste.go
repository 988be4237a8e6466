package web

import (
	"context"
	"strings"

	"example.com/queens/notation"
)

// What is pasted comes with the command's reading flags, since the reader's messages name them.
type pasted struct {
	Text      string          `json:"text"`
	Size      *int            `json:"size"`
	Base      *int            `json:"base"`
	By        notation.Order  `json:"by"`
	Star      notation.Star   `json:"star"`
	From      notation.Format `json:"from"`
	Diagonals *int            `json:"diagonals"`
}

// A reading is a pasted board, and the choices that were made in reading it.
type reading struct {
	Board pageBoard `json:"board"`
	Notes []string  `json:"notes"`
}

func read(_ context.Context, p pasted, _ *reply) (reading, error) {
	wrongSize := func(size int) error {
		return setbackf("that board has size %d, and the page takes 1 to %d: queens show, check and solve take others", size, maxSize)
	}
	if p.Size != nil && *p.Size > maxSize {
		return reading{}, wrongSize(*p.Size)
	}
	options := notation.Options{Problem: true, Size: p.Size, Base: p.Base, By: p.By, Star: p.Star, From: p.From, Diagonals: p.Diagonals}
	b, notes, err := notation.ReadBoard(strings.NewReader(p.Text), options)
	if err != nil {
		return reading{}, setback{err}
	}
	if b.Size < 1 || b.Size > maxSize {
		return reading{}, wrongSize(b.Size)
	}
	answer := reading{forPage(b), append([]string{}, notes...)}
	if _, err := answer.Board.valid(); err != nil {
		return reading{}, setback{err}
	}
	return answer, nil
}
