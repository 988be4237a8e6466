package parse

import (
	"errors"
	"strings"
)

const (
	// MaxSize is the largest board that is read, and the most squares that one list may hold.
	MaxSize = 100_000_000
	// Unset stands for a number that was not given.
	Unset = -1

	maxDrawnSize = 32_768
	// tellingSize is the least size at which a board cannot be taken for a number, a pair or a label.
	tellingSize = 4
)

// A Form is a way to write one board, whatever notation holds it.
type Form string

// The forms, by the names of the formats that write them.
const (
	Grid      Form = "grid"
	Columns   Form = "columns"
	Pairs     Form = "pairs"
	Algebraic Form = "algebraic"
	FEN       Form = "fen"
)

// Options are those of package notation, checked.
type Options struct {
	Size, Base, Diagonals int // or Unset
	ByColumn, ByGiven     bool
	Star                  Meaning
	Problem               bool
	Labels                Labels
	From                  Form
	// EmptyIsBoard makes [] or an empty line a board with no queens, and not a set of no boards.
	EmptyIsBoard bool
}

var flagNames = strings.NewReplacer(
	"Options.Size", "--size", "Options.Base", "--base", "Options.By", "--by", "Options.Star", "--star",
	"Options.From", "--from", "Options.Diagonals", "--diagonals", "Options.Labels", "--label",
)

// WithFlags rewrites a message or a note for a user of the command.
func WithFlags(message string) string { return flagNames.Replace(message) }

// ErrorWithFlags does the same to a refusal, and leaves any other error alone.
func ErrorWithFlags(err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	rewritten := *refusal
	rewritten.Cause = WithFlags(refusal.Cause)
	return &rewritten
}
