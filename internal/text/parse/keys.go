package parse

// A key names a value: in an object, before = or a colon, or at the head of a column. It is known only if
// all its words are, since one more word turns "queens" into "no queens". The rest are refused by name.

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// A Meaning is what a key, or a mark in a grid, stands for.
type Meaning uint8

// The meanings that a user can give. A mark that is Ignored is a free square.
const (
	unknown Meaning = iota
	Queens
	Blocked
	Ignored
	answer // a board or a set of them; but with a number, only their count or numbering
	sizeOfBoard
	baseOfNumbers
	rowOfSquare
	columnOfSquare
	kindOfSquare // its value is a key
	numbering
	diagonals
	diagonalCount
	squareCount // MiniZinc's m
)

var vocabulary = byName(map[Meaning][]string{
	Queens:         {"queen", "q", "qs", "init", "given", "given queen", "initial queen"},
	Blocked:        {"block", "blocked", "forbidden", "obstacle"},
	answer:         {"", "solution", "sol", "answer", "board", "chessboard", "grid", "fen", "puzzle", "problem", "case", "result", "output", "placement"},
	sizeOfBoard:    {"n", "size", "board size", "dimension", "width", "height"},
	baseOfNumbers:  {"base"},
	rowOfSquare:    {"row", "r", "y"},
	columnOfSquare: {"column", "col", "c", "x"},
	kindOfSquare:   {"kind", "type", "piece", "state", "role", "status", "what", "variant", "rule", "constraint"},
	numbering:      {"id", "index", "no", "number", "unnamed"},
	diagonals:      {"diag", "excluded"},
	diagonalCount:  {"numdiags"},
	squareCount:    {"m"},
})

func byName(names map[Meaning][]string) map[string]Meaning {
	meanings := map[string]Meaning{}
	for meaning, all := range names {
		for _, name := range all {
			meanings[name] = meaning
			if len(name) > 2 {
				meanings[name+"s"] = meaning
			}
		}
	}
	return meanings
}

var (
	// These add nothing to a key, and the places say nothing by themselves.
	fillerWords = []string{"letting", "const", "let", "var", "the", "my", "all", "for", "of", "is", "are", "found", "position", "positions"}
	placeWords  = []string{"square", "squares", "cell", "cells"}
	wordOfKey   = lazy.Compile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)
)

func wordsOf(text string) []string {
	words := wordOfKey().FindAllString(text, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

// labelName is a key as Options.Labels takes it: its words, or else its symbols.
func labelName(text string) string {
	if name := strings.Join(wordsOf(withoutSizes(text)), " "); name != "" {
		return name
	}
	return strings.TrimSpace(text)
}

type key struct {
	text       string // as it was written
	name       string
	meaning    Meaning
	isLabelled bool // by the user
}

func (b *builder) key(text string) key {
	const mostKept = 1000
	if k, ok := b.keys[text]; ok {
		return k
	}
	k := key{text: strings.Clone(text), name: labelName(text)}
	k.meaning, k.isLabelled = b.label(k.name)
	if !k.isLabelled {
		k.meaning = meaningOf(wordsOf(withoutSizes(text)))
	}
	if len(b.keys) < mostKept {
		b.keys[k.text] = k
	}
	return k
}

func meaningOf(words []string) Meaning {
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillerWords, word) })
	if last := len(words) - 1; last > 0 && slices.Contains(placeWords, words[last]) {
		words = words[:last]
	}
	return vocabulary[strings.Join(words, " ")]
}

// refuseUnknown asks for a label.
func (k key) refuseUnknown(at place) error {
	choice := k.name + "=queens"
	if strings.ContainsAny(choice, " *&#$|<>?~!") {
		choice = strconv.Quote(choice)
	}
	return at.refuse(ErrAmbiguous, "what %s means is not known: give Options.Labels %s, =blocked or =ignored", quote(k.text), choice)
}

// Labels are what the user says that some keys and marks mean.
type Labels map[string]Meaning

// ReadLabels reads "walls=blocked, fixed=queens".
func ReadLabels(text string) (Labels, error) {
	labels := Labels{}
	for entry := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(entry) == "" {
			continue
		}
		name, value, _ := strings.Cut(entry, "=")
		meaning, ok := map[string]Meaning{"queens": Queens, "blocked": Blocked, "ignored": Ignored}[strings.ToLower(strings.TrimSpace(value))]
		if !ok {
			return nil, fmt.Errorf("%q is not LABEL=queens, LABEL=blocked or LABEL=ignored", entry)
		}
		labels[labelName(name)] = meaning
	}
	return labels, nil
}

func (b *builder) label(name string) (Meaning, bool) {
	meaning, ok := b.Labels[name]
	delete(b.unusedLabels, name)
	return meaning, ok
}

// UnusedLabels is the Err of the Error that ends an input in which some labels matched nothing.
type UnusedLabels struct{ Names []string }

func (*UnusedLabels) Error() string { return "a label matches nothing" }
func (*UnusedLabels) Unwrap() error { return fs.ErrInvalid }

func (b *builder) finishLabels() error {
	if len(b.unusedLabels) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(b.unusedLabels))
	cause := fmt.Sprintf("Options.Labels names %q, but the input has no such key, column or mark: leave it out", names[0])
	return &Error{Cause: cause, Flag: "--label", Err: &UnusedLabels{names}}
}
