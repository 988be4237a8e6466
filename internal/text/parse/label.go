package parse

// A label is whatever names some squares: a key, a heading, a predicate, a cell of a table.
// It says queens or blocked only if every word of it is known, since one more word can turn
// "queens" into "no queens". So the words here need not be many: the rest are refused by name.

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// A meaning is what a label makes of its squares.
type meaning uint8

const (
	unlabelled meaning = iota // and so queens
	queens
	blocked
	unknown
	ignored
	diagonals // the rest are the lists of instance files
	rowList
	columnList
)

type label struct {
	text, name string // as written, and as --label takes it
	meaning    meaning
	says       wordKind // the kinds of its words
	line       int
	key        bool // it is a key of an object
	leads      bool // it ends in a colon
	told       bool // the user has said what it means
	title      bool // it only stands near the squares, and may be about something else
}

var noLabel = &label{}

type wordKind uint16

const (
	queenWord wordKind = 1 << iota
	boardWord          // queens, unless a blockWord is beside it
	blockWord
	vagueWord // it needs one of those beside it
	fillerWord
	rowWord // with no columnWord, the numbers may be whole rows
	columnWord
	placeWord
	otherWord
)

var wordKinds = func() map[string]wordKind {
	kinds := map[string]wordKind{}
	for kind, words := range map[wordKind]string{
		queenWord:  "queen nqueen q solution sol answer placement",
		boardWord:  "board chessboard grid fen given init initial placed puzzle problem result output",
		blockWord:  "block blocked forbid forbidden obstacle",
		vagueWord:  "square cell field data value size",
		fillerWord: "a n the of at on in is are my for and each all here it found distinct letting be int list array vector first second four eight",
		rowWord:    "row",
		columnWord: "col column",
		placeWord:  "position coordinate",
	} {
		for word := range strings.FieldsSeq(words) {
			kinds[word], kinds[word+"s"] = kind, kind
		}
	}
	return kinds
}()

var (
	labelWord = lazy.Compile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)
	// These tell only the size or the shape of what follows.
	shapeWords = lazy.Compile(`(?i)\d+ ?x ?\d+|\bx\W*y\b|\br\W*c\b|array1d|\benter (the )?(board )?(size|n)\b|\b(size|n)\W*\d+`)
)

func wordsOfLabel(text string) (name string, says wordKind) {
	if strings.ContainsAny(text, digitBytes+",;\t (") {
		text = shapeWords().ReplaceAllString(text, " ")
	}
	words := labelWord().FindAllString(text, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
		if kind, ok := wordKinds[words[i]]; ok {
			says |= kind
		} else {
			says |= otherWord
		}
	}
	return strings.Join(words, " "), says
}

// Labels are what the user says that some labels mean.
type Labels map[string]meaning

// ReadLabels reads "walls=blocked, fixed=queens".
func ReadLabels(text string) (Labels, error) {
	labels := Labels{}
	for entry := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c == ',' }) {
		name, value, _ := strings.Cut(entry, "=")
		m, ok := map[string]meaning{"queens": queens, "blocked": blocked, "ignored": ignored}[strings.TrimSpace(value)]
		if !ok {
			return nil, fmt.Errorf("%q is not LABEL=queens, LABEL=blocked or LABEL=ignored", entry)
		}
		labels[strings.TrimSpace(name)] = m
	}
	return labels, nil
}

func (r *Reader) newLabel(text []byte) *label {
	l := &label{text: strings.Trim(string(text[:min(len(text), bracketWindow)]), " \t,;|\"'`:=>"), line: r.src.line}
	l.leads = bytes.HasSuffix(spaces.trim(text), []byte(":"))
	l.name, l.says = r.notes.wordsOf(l.text)
	told, isTold := r.options.Labels[strings.ToLower(l.text)]
	if !isTold {
		told, isTold = r.options.Labels[l.name]
	}
	switch says := l.says &^ (fillerWord | rowWord | columnWord | placeWord); {
	case isTold:
		l.meaning, l.told = told, true
	case says&otherWord != 0, says == vagueWord, l.name == "a", says&blockWord != 0 && says&queenWord != 0, says != 0 && (l.says&rowWord == 0) != (l.says&columnWord == 0):
		l.meaning = unknown
	case says&blockWord != 0:
		l.meaning = blocked
	case says != 0:
		l.meaning = queens
	}
	return l
}

// over returns the label of what stands under both l and an inner label.
func (l *label) over(inner *label) *label {
	switch {
	case l == noLabel && inner.meaning == unlabelled && inner.says&(rowWord|columnWord) != 0 && !inner.title:
		return &label{text: inner.text, name: inner.name, says: inner.says, line: inner.line}
	case inner.meaning == unlabelled, l.key && l.meaning == ignored:
		return l
	case l.key && l.meaning == blocked && inner.meaning == queens:
		return l.as(unknown)
	}
	return inner
}

func (l *label) as(m meaning) *label {
	changed := *l
	changed.meaning = m
	return &changed
}

// asKey is stricter, since a key is there for nothing but to name its value.
func (l *label) asKey() *label {
	if l.key = true; l.meaning == unlabelled && l.says == fillerWord {
		l.meaning = unknown
	}
	return l
}

func (l *label) asTitle() *label {
	l.title = true
	return l
}

// asRemark lets a comment cast doubt, if it reads like a label, but never give a meaning.
func (l *label) asRemark(told Labels) *label {
	if _, isTold := told[l.name]; isTold {
		return l.asTitle()
	}
	if l.says&blockWord != 0 || l.meaning == unknown && (!strings.Contains(l.name, " ") || l.leads || strings.Contains(l.name, "squares") || strings.Contains(l.name, "cells")) {
		return l.as(unknown).asTitle()
	}
	return noLabel
}

var kindName = lazy.Compile(`^(kind|type) |\b(squares|cells)\b`)

// isCaption knows text below the last squares that may say what they are.
func (l *label) isCaption() bool {
	return l.title && !l.leads && (l.meaning == blocked || l.meaning == unknown) && (l.says&blockWord != 0 || kindName().MatchString(l.name))
}

// isMereTitle knows a phrase that does not speak of squares, or lead in to any.
func (l *label) isMereTitle() bool {
	return l.title && l.meaning == unknown && !l.leads && l.says&(vagueWord|blockWord) == 0 && strings.Contains(l.name, " ")
}

// below is what becomes of the label of some squares on the lines after them.
func (l *label) below() *label {
	switch {
	case l.title:
		return l
	case l.meaning <= queens:
		return noLabel
	}
	return l.as(unknown).asTitle()
}
