package notation

import (
	"errors"
	"fmt"
	"io/fs"

	"example.com/queens"
	"example.com/queens/internal/text/parse"
)

// Options settle what a text leaves open. The zero value reads by the defaults.
// A number that is nil is left to the text; set one as in Options{Size: new(8)}.
type Options struct {
	// Size is the size of every board. A partial list or a few squares need it, and it
	// picks among the readings of a tiny input. A board of another size is a [ShapeError].
	Size *int
	// Base is the first number of a list or a pair, 0 or 1. By default it is 0 if a 0
	// appears and 1 if n does, and then holds for the rest of the input.
	Base *int
	// By says what the places of a list, or the first numbers of pairs, stand for.
	By Order
	// Star is the meaning of * in a grid. By default it is blocked in a Problem. In an
	// answer it is a queen if it stands once in each row, and free if it fills the rest.
	Star Star
	// From names the notation, for tiny inputs that fit several: [[0,1],[1,0]] is
	// two boards as Columns, and one as Pairs or as a Grid. A board in another
	// notation is refused, except that JSON and JSONLines may hold any.
	From Format
	// Diagonals takes only so many entries of a list of excluded diagonals. By default all count.
	Diagonals *int
	// Labels says what keys, columns and the marks of a grid mean, where the Reader does not know them,
	// as in "walls=blocked, fixed=queens, timings=ignored". A refusal gives the name to use.
	// A label that matches nothing is an error.
	Labels string
	// Problem says that the text is a board to solve, not an answer to check.
	// A number on its own is then an empty board of that size.
	Problem bool
}

// An Order says how to read a list. Its value is its name in the command's --by flag.
type Order string

// The orders.
const (
	ByRow    Order = "row"    // the column of each row: the default
	ByColumn Order = "column" // the row of each column
)

// A Star is a meaning of * in a grid. Its value is its name in the command's --star flag.
type Star string

// The meanings that judges give to a star.
const (
	StarQueen   Star = "queen"
	StarBlocked Star = "blocked"
	StarFree    Star = "free"
)

var (
	starSymbols = map[Star]parse.Meaning{"": 0, StarQueen: parse.Queens, StarBlocked: parse.Blocked, StarFree: parse.Ignored}
	formsOf     = map[Format]parse.Form{
		"": "", JSON: "", JSONLines: "",
		Grid: parse.Grid, Columns: parse.Columns, Pairs: parse.Pairs, Algebraic: parse.Algebraic, FEN: parse.FEN,
	}
)

func (o Options) settle() (parse.Options, error) {
	star, starIsKnown := starSymbols[o.Star]
	form, formIsKnown := formsOf[o.From]
	labels, err := parse.ReadLabels(o.Labels)
	switch {
	case err != nil:
		err = invalid("--label", "%w", err)
	case o.Size != nil && (*o.Size < 0 || *o.Size > parse.MaxSize):
		err = invalid("--size", "%w", &queens.SizeError{Size: *o.Size, Max: parse.MaxSize})
	case o.Base != nil && *o.Base != 0 && *o.Base != 1:
		err = invalid("--base", "the base is %d, but it must be 0 or 1", *o.Base)
	case o.Diagonals != nil && *o.Diagonals < 0:
		err = invalid("--diagonals", "the number of diagonals is %d, but it cannot be negative", *o.Diagonals)
	case o.By != "" && o.By != ByRow && o.By != ByColumn:
		err = invalid("--by", "unknown order %q: choose row or column", o.By)
	case !starIsKnown:
		err = invalid("--star", "unknown meaning %q of a star: choose queen, blocked or free", o.Star)
	case !formIsKnown:
		err = invalid("--from", "%w %q for reading: choose grid, json, jsonl, columns, pairs, algebraic or fen", ErrUnknownFormat, o.From)
	}
	return parse.Options{
		Size: valueOf(o.Size), Base: valueOf(o.Base), Diagonals: valueOf(o.Diagonals),
		ByColumn: o.By == ByColumn, ByGiven: o.By != "", Star: star, Problem: o.Problem,
		Labels: labels, From: form, EmptyIsBoard: o.From == JSONLines || o.From == Pairs || o.Size != nil && *o.Size == 0 && o.From != JSON,
	}, err
}

func invalid(flag, format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	return &ReadError{Cause: cause.Error(), Flag: flag, Err: errors.Join(fs.ErrInvalid, cause)}
}

func valueOf(number *int) int {
	if number == nil {
		return parse.Unset
	}
	return *number
}
