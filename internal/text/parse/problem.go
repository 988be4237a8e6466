package parse

import (
	"bytes"
	"regexp"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/words"
)

// A problem gathers the settings of an instance file, which may come in any order.
type problem struct {
	size         int
	line         int
	settings     map[string]*setting
	hasDiagonals bool
	highestNum   int // of the facts num(1). num(2). and so on
}

// A setting is the numbers under one name, with their brackets taken off.
type setting struct {
	numbers []int32
	line    int
	base    int
}

func newProblem() problem { return problem{size: Unset, settings: map[string]*setting{}} }

// The names of settings, with how many numbers make one entry. 0 is a number on its own.
var entryLengths = map[string]int{"n": 0, "m": 0, "numdiags": 0, "init": 2, "blocks": 2, "diags": 2, "row": 1, "col": 1}

var (
	assignment = regexp.MustCompile(`^(?i)\s*(letting\s+|#const\s+|int\s*:\s*)?(n|m|numdiags|init|blocks|diags|row|col)(\s*[=:]|\s+be\b)\s*`)
	fact       = regexp.MustCompile(`^(?i)\s*(num|board|block)\s*\(\s*(?:1\s*\.\.\s*)?(\d+|n)\s*(?:,\s*(\d+)\s*)?\)\s*\.?`)
	startsName = setOf("lLnNmMiIbBdDrRcCfFeEoO#")
	// barredSquares knows a list under a name that no instance file has. Read like any other, it would be queens.
	barredSquares = regexp.MustCompile(`^(?i)(letting\s+)?(block|forbid|exclu|obstacle)[a-z_]*( (squares?|cells?))?` +
		`(\s*(?:[:=]|\sbe\s)\s*$|[\s:=]*(be\s*)?([\[({][\s\[({]*(\w+\W+\w|["']|$)|[a-z]\d|\d+(,|\s)\s*\d))`)
)

func (r *Reader) refuseBarredSquares() {
	r.refuse(r.src.line, ErrSyntax, "", "these squares are not queens, but that is no notation for blocked ones: "+
		"write # in a grid, or blocks = [[1, 1], [1, 2]] counted from 1, or give --block")
}

// readSetting reads the assignment or the fact that a line starts with, if it does.
func (r *Reader) readSetting(text []byte) bool {
	indent := spaces.span(text)
	if indent == len(text) || !startsName[text[indent]] {
		return false
	}
	window := text[indent:min(len(text), indent+bracketWindow)]
	if match := fact.FindSubmatch(window); match != nil && r.readFact(match[1], match[2], match[3]) {
		r.src.skip(indent + len(match[0]))
		r.nest.closedOn = r.src.line
		return true
	}
	match := assignment.FindSubmatch(window)
	if match == nil {
		if barredSquares.Match(window) {
			r.refuseBarredSquares()
		}
		return r.end != nil
	}
	name, value := strings.ToLower(string(match[2])), window[len(match[0]):]
	isList := len(value) == 0 || openers[value[0]] || bytes.HasPrefix(value, []byte("array"))
	isNumber := len(value) > 0 && (digits[value[0]] || value[0] == '-')
	if len(match[1]) == 0 && (entryLengths[name] > 0 && !isList || entryLengths[name] == 0 && !isNumber) {
		return false
	}
	r.src.skip(indent + len(match[0]))
	r.readValue(name, 1)
	r.nest.closedOn = r.src.line
	return true
}

func (r *Reader) readFact(name, first, second []byte) bool {
	p, line := &r.problem, r.src.line
	isBlock := strings.EqualFold(string(name), "block")
	switch {
	case isBlock != (len(second) > 0), isBlock && !digits.all(first):
		return false
	case isBlock:
		if p.settings["blocks"] == nil {
			p.settings["blocks"] = &setting{line: line, base: 1}
		}
		blocks := p.settings["blocks"]
		if blocks.numbers = append(blocks.numbers, atoi(first), atoi(second)); len(blocks.numbers) > 2*maxSquares {
			r.refuseSize(line)
		}
	case !digits.all(first):
	case atoi(first) > MaxSize:
		r.refuseSize(line)
	default:
		p.highestNum = max(p.highestNum, int(atoi(first)))
		p.size, p.line = p.highestNum, line
	}
	return true
}

func (r *Reader) readValue(name string, base int) {
	p := &r.problem
	value := &setting{line: r.src.line, base: base}
	if name == "init" {
		value.base = 0 // as in CSPLib's problem 79
	}
	if p.settings[name] != nil {
		r.endProblem()
	}
	if entryLengths[name] > 0 {
		r.readEntries(name, value)
		p.settings[name] = value
		return
	}
	t := r.src.token()
	number, ok := parseNumber(t.text)
	switch {
	case t.kind != wordToken && t.kind != keyToken, !ok, number < 0:
		r.refuse(value.line, ErrSyntax, "", "%s is %s, but it must be a whole number from 0 to %d", name, quote(t.text), MaxSize)
	case name == "n":
		r.divide()
		r.setSize(number, value.line)
	}
	value.numbers = []int32{number}
	p.settings[name] = value
}

func (r *Reader) setSize(size int32, line int) {
	if size > MaxSize {
		r.refuseSize(line)
		return
	}
	r.problem.size, r.problem.line = int(size), line
}

// readEntries reads a list of numbers or of pairs, also inside MiniZinc's array2d(1..m, 1..2, […]).
func (r *Reader) readEntries(name string, value *setting) {
	length := entryLengths[name]
	for depth := 0; r.end == nil; {
		t := r.src.token()
		number, isNumber := parseNumber(t.text)
		switch line := r.src.line; {
		case t.kind == endOfText:
			r.refuse(value.line, ErrSyntax, "", "the input ends before the list of %s is closed: was it cut off?", name)
		case (t.kind == opening || t.kind == closing || t.afterBar) && len(value.numbers)%length != 0:
			r.refuse(line, ErrSyntax, "", "each entry of %s must be two numbers", name)
		case t.kind == opening:
			if depth++; depth > maxDepth {
				r.refuse(line, ErrLimit, "", "brackets are nested more than %d deep", maxDepth)
			}
		case t.kind == closing:
			if depth--; depth <= 0 {
				return
			}
		case len(value.numbers) == 0 && (bytes.HasPrefix(t.text, []byte("array")) || bytes.Contains(t.text, []byte(".."))):
		case bytes.HasPrefix(t.text, []byte("int")) || bytes.Contains(t.text, []byte("..")) && !cellBytes.all(t.text):
			// Essence may name the range of the index after the entries.
		case !isNumber || number < 0 || depth == 0:
			r.refuse(line, ErrSyntax, "", "%s in the list of %s is not a whole number from 0 up", quote(t.text), name)
		case len(value.numbers) == length*maxSquares:
			r.refuseSize(line)
		default:
			value.numbers = append(value.numbers, number)
		}
	}
}

// endProblem makes a board of the settings so far, if they are more than a size.
func (r *Reader) endProblem() {
	p := &r.problem
	settings := p.settings
	if len(settings) == 0 {
		return
	}
	p.settings = map[string]*setting{}
	row, col, init, blocks, diags := settings["row"], settings["col"], settings["init"], settings["blocks"], settings["diags"]
	if (row == nil) != (col == nil) {
		r.readLoneSetting(row, col, settings["m"])
		row, col = nil, nil
	}
	first := firstOf(init, blocks, diags, row)
	if first == nil {
		return
	}
	r.turnTo(noRun)
	b := board.Board{Size: p.size}
	if p.size == Unset {
		b.Size = r.options.Size
	}
	if b.Size == Unset {
		r.refuse(first.line, ErrAmbiguous, "--size", "the problem does not say what n is: give --size N")
		return
	}
	b.Queens = r.squaresOf(init, b.Size)
	b.Blocked = r.squaresOf(blocks, b.Size)
	if row != nil {
		b.Blocked = append(b.Blocked, r.squaresOf(r.zip(row, col, settings["m"]), b.Size)...)
	}
	if p.hasDiagonals = diags != nil; p.hasDiagonals {
		b.Excluded = r.diagonalsOf(diags, settings["numdiags"], b.Size)
	}
	r.emit(b, "", first.line)
	p.size, p.highestNum, p.hasDiagonals = Unset, 0, false
}

func firstOf(settings ...*setting) (first *setting) {
	for _, s := range settings {
		if s != nil && (first == nil || s.line < first.line) {
			first = s
		}
	}
	return first
}

// readLoneSetting reads row or col on its own as an answer, since models call theirs that too.
func (r *Reader) readLoneSetting(row, col, m *setting) {
	s := firstOf(row, col)
	if m != nil {
		r.refuse(s.line, ErrSyntax, "", "blocked squares need both a list row and a list col")
	} else if len(s.numbers) > 0 {
		r.turnTo(noRun)
		r.emitList(s.numbers, s.line)
	}
}

func (r *Reader) zip(row, col, m *setting) *setting {
	if len(row.numbers) != len(col.numbers) {
		r.refuse(col.line, ErrSyntax, "", "row has %s, but col has %d", words.Count(len(row.numbers), "number"), len(col.numbers))
		return nil
	}
	if m != nil && int(m.numbers[0]) != len(row.numbers) {
		r.refuse(m.line, ErrSyntax, "", "m is %d, but row and col have %s", m.numbers[0], words.Count(len(row.numbers), "number"))
	}
	both := &setting{line: row.line, base: row.base}
	for i, number := range row.numbers {
		both.numbers = append(both.numbers, number, col.numbers[i])
	}
	return both
}

func (r *Reader) squaresOf(s *setting, size int) []board.Square {
	if s == nil || len(s.numbers) < 2 {
		return nil
	}
	base := r.options.Base
	if base == Unset {
		base = s.base
	}
	squares := make([]board.Square, len(s.numbers)/2)
	for i := range squares {
		pair := s.numbers[2*i : 2*i+2]
		if !within(pair, base, size-1+base) {
			r.refuse(s.line, board.ErrOffBoard, "--base", "[%d, %d] is off the board of size %d, whose numbers count from %d (--base sets that)", pair[0], pair[1], size, base)
			return nil
		}
		squares[i] = board.Square{Row: int(pair[0]) - base, Column: int(pair[1]) - base}
	}
	return squares
}

func (r *Reader) diagonalsOf(diags, stated *setting, size int) (excluded []board.Diagonal) {
	all, wanted := len(diags.numbers)/2, r.options.Diagonals
	switch {
	case stated != nil && int(stated.numbers[0]) != all:
		r.refuse(stated.line, ErrSyntax, "", "numdiags is %d, but the list has %s", stated.numbers[0], words.Count(all, "diagonal"))
		return nil
	case wanted > all:
		r.refuse(diags.line, ErrSyntax, "--diagonals", "the list has %s, so --diagonals must be from 0 to %d", words.Count(all, "diagonal"), all)
		return nil
	case wanted == Unset:
		wanted = all
		r.notes.add(aboutDiagonals, "excluded all %s of the list (--diagonals M takes the first M, as published instances do)", words.Count(all, "diagonal"))
	}
	for i := range wanted {
		index, direction := int(diags.numbers[2*i]), diags.numbers[2*i+1]
		if index > 2*size-2 || direction > 1 {
			r.refuse(diags.line, board.ErrOffBoard, "", "[%d, %d] is no diagonal of a board of size %d: the first number is from 0 to %d, and the second 0 or 1", index, direction, size, 2*size-2)
			return nil
		}
		excluded = append(excluded, board.Diagonal{Index: index, Rising: direction == 1})
	}
	return excluded
}
