package parse

import (
	"slices"

	"example.com/queens/board"
	"example.com/queens/internal/chess"
)

// A nameReader gathers chess names, each as a column and a rank: its row is not known until the size is.
type nameReader struct {
	r *Reader
	part
	doubt error // why a lone name was skipped, in case no board follows
}

// parseName reads b4, B4 or Qb4. A capital Q before a small letter is the piece, not a file.
func parseName(word []byte) (column, rank int32, ok bool) {
	if len(word) > 2 && word[0] == Queen && word[1] >= 'a' {
		word = word[1:]
	}
	end := letters.span(word)
	if end == 0 || end == len(word) || !digits.all(word[end:]) || word[end] == '0' && cellBytes.all(word) { // Q000 is a row
		return 0, 0, false
	}
	file, ok := chess.ParseFile(string(word[:end]))
	return int32(file), atoi(word[end:]), ok
}

func isName(word []byte) bool { _, _, ok := parseName(word); return ok }

// appendNames reads names between separators, and reports whether there is nothing else.
func appendNames(numbers []int32, text []byte) ([]int32, bool) {
	before := len(numbers)
	for word := range wordsOf(text) {
		column, rank, ok := parseName(word)
		if !ok {
			return numbers[:before], false
		}
		numbers = append(roomy(numbers), column, rank)
	}
	return numbers, true
}

// read recognises a line of names: a board, or one square of a board that runs down the page.
func (n *nameReader) read(text []byte) bool {
	r := n.r
	text = separators.trim(text)
	if len(text) < 2 || !letters[text[0]] || !digits[text[len(text)-1]] {
		return false
	}
	several := separators.any(text)
	if !several && letters.span(text) > 2 && len(n.numbers) < 4 && r.options.From != Algebraic {
		return false // a title such as Board1
	}
	var ok bool
	if r.numbers.list, ok = appendNames(recycled(r.numbers.list), text); !ok {
		return false
	}
	if several && readSideBySide(r, text, Algebraic, r.numbers.list) {
		return true
	}
	if several || r.pending == n && n.meaning != r.label.meaning {
		r.turnTo(nil)
	}
	if r.turnTo(n); len(n.numbers) == 0 {
		n.label, n.form, n.line = r.label, Algebraic, r.src.line
	}
	n.numbers = append(roomy(n.numbers), r.numbers.list...)
	if r.allows(n.count(), r.src.line) && (several || r.options.From == Algebraic) {
		r.endRun()
	}
	return true
}

func (n *nameReader) end() {
	r, p := n.r, n.part
	n.numbers = recycled(n.numbers)
	size := r.draft.sizeFor(0)
	switch {
	case size <= 1 && slices.Max(p.numbers) == 1 && slices.Equal(p.numbers, slices.Repeat([]int32{0, 1}, p.count())):
		for i := range p.count() {
			r.draft.add(part{label: p.label, form: Algebraic, line: p.line + i, numbers: p.numbers[:2]})
		}
	case p.count() == 1 && (p.title || p.meaning == unlabelled) && p.meaning != blocked && offBoard(p.numbers, max(size, 1), size != Unset, p.line) != nil:
		n.doubt = offBoard(p.numbers, max(size, 1), size != Unset, p.line) // perhaps a title, such as N8
		r.skip(p.line, []byte(chess.Name(-int(p.numbers[1]), int(p.numbers[0]), 0)), 0)
	default:
		r.draft.add(p)
	}
}

func namedSquares(r *Reader, p *part, size int, isKnown bool) []board.Square {
	squares := make([]board.Square, p.count())
	for i := range squares {
		if err := offBoard(p.numbers[2*i:], size, isKnown, p.line); err != nil {
			r.fail(err)
			return nil
		}
		squares[i] = board.Square{Row: size - int(p.numbers[2*i+1]), Column: int(p.numbers[2*i])}
	}
	return squares
}

func offBoard(name []int32, size int, isKnown bool, line int) error {
	column, rank := int(name[0]), int(name[1])
	if rank >= 1 && max(rank, column+1) <= size {
		return nil
	}
	switch text := chess.Name(size-rank, column, size); {
	case rank == 0:
		return newError(line, board.ErrOffBoard, "", "%s is off the board: ranks count from 1 at the bottom", text)
	case isKnown:
		return newError(line, board.ErrOffBoard, "", "%s is off the board of size %d", text, size)
	default:
		return newError(line, ErrAmbiguous, "--size", "%s is off a board of size %d: if this is part of a larger board, give --size N", text, size)
	}
}
