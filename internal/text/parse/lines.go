package parse

import (
	"bytes"
	"iter"
	"regexp"
)

// bracketWindow is enough to tell data from prose, without waiting for the end of an endless line.
const bracketWindow = 256

var (
	ownSymbols  = setOf("Q.#")
	sheetError  = regexp.MustCompile(`^#[A-Z][A-Z/0]+[!?]?[,;\t]`)
	ruleBytes   = setOf("-+|=:~_ \t")
	punctuation = setOf(" \t,;.`\"'")
)

// stepInLines reads the rest of a line, or up to the brackets that open in it.
func (r *Reader) stepInLines() {
	s := &r.src
	isTail := r.nest.closedOn == s.line
	for isTail && punctuation[s.peek(0)] {
		s.skip(1)
	}
	text, whole := s.peekLine(bracketWindow)
	s.hasText = s.hasText || len(text) > 0
	if len(text) > 0 && openers[text[0]] && opensData(text, whole) && !isBoxedRow(text) {
		r.openList()
		return
	}
	if !whole {
		text, whole = s.peekLine(maxLine)
	}
	switch {
	case isTail && (len(text) == 0 || isComment(text)):
		r.endLineOfPairs()
		s.skipComment()
	case !isTail && whole && !opensBlockComment(text) && r.readLine(text):
		s.skipLine()
	case isComment(text):
		s.skip(spaces.span(text))
		r.notes.skip(s.line, text[spaces.span(text):])
		r.gap()
		s.skipComment()
	case r.readSetting(text), r.findBrackets(text, whole):
	case !whole:
		r.readLongLine(text)
	default:
		if !isTail || !r.readLabelled([]byte("board"), text) {
			r.readOtherLine(text)
		}
		s.skipLine()
	}
}

// readLine reads a line that is all board, all rule or all space.
func (r *Reader) readLine(text []byte) bool {
	if r.table.delimiter != 0 && r.readTableLine(text) || r.options.From == FEN && r.readFEN(text) {
		return true
	}
	if len(text) > 0 && ownSymbols.all(text) {
		r.addRow(row{line: r.src.line}, text)
		return true
	}
	if r.readNumbers(text) || r.readNames(text) || r.readFEN(text) {
		return true
	}
	if !isRule(text) && !r.isCaption(text) && r.readRows(text) {
		return true
	}
	if isRule(text) || punctuation.all(text) {
		r.gap()
		return true
	}
	return false
}

func isRule(text []byte) bool {
	return ruleBytes.all(text) && (bytes.ContainsAny(text, "+=:~") ||
		bytes.IndexByte(text, '|') >= 0 && (bytes.Contains(text, []byte("--")) || bytes.Contains(text, []byte("__"))))
}

func isBoxedRow(text []byte) bool {
	if len(text) > bracketWindow {
		return false
	}
	at := bytes.IndexByte(text, ']')
	return at >= 0 && bytes.HasPrefix(bytes.TrimPrefix(text[at+1:], []byte(" ")), []byte("[")) && boxedCells.Match(text)
}

// opensBlockComment keeps a line of many comments from being read to its end for each.
func opensBlockComment(text []byte) bool {
	return bytes.HasPrefix(text[spaces.span(text):], []byte("/*"))
}

// isComment knows the comments of C, Python, MiniZinc and Essence. It is not asked about rows.
func isComment(text []byte) bool {
	text = text[spaces.span(text):]
	if len(text) == 0 {
		return false
	}
	rest := text[1:]
	switch text[0] {
	case '/':
		return len(rest) > 0 && (rest[0] == '/' || rest[0] == '*')
	case '#':
		if row := text[:rowBytes.span(text)]; bytes.Count(row, []byte{Free}) > 1 && rest[0] != ' ' {
			return false // a row that starts with a blocked square, and has a remark after it
		}
		return digits.span(rest) == 0 && !bytes.HasPrefix(rest, []byte("const")) && !sheetError.Match(text) && !isMistypedRow(text)
	}
	return text[0] == '%' || text[0] == '$'
}

// readLongLine streams a line of numbers, names or ranks. No other line is that long.
func (r *Reader) readLongLine(text []byte) {
	line := r.src.line
	start := labelLength(text[:bracketWindow])
	r.src.skip(start)
	text = text[start:]
	r.turnTo(noRun)
	r.numbers = r.numbers[:0]
	var ranks fen
	take, end := r.takeNumbers, func() { r.emitList(r.numbers, line) }
	switch head := text[:bracketWindow]; {
	case bytes.IndexByte(head, '/') >= 0:
		take, end = ranks.take, func() { r.emitFEN(&ranks, line) }
	case letters.any(head):
		r.names.line = line
		take, end = r.names.take, r.endNames
	}
	for whole := false; !whole; {
		if text, whole = r.src.peekLine(bufferSize); !whole {
			text = text[:bytes.LastIndexAny(text, " \t,;/")+1]
		}
		if len(text) == 0 && !whole || !take(text) {
			r.refuse(line, ErrLimit, "", "the line is longer than %d bytes, which only a board as numbers, chess names or FEN may be", maxLine)
			return
		}
		if max(len(r.numbers), len(r.names.squares), ranks.rows, len(ranks.board.Queens), len(ranks.board.Blocked)) > maxSquares {
			r.refuseSize(line)
			return
		}
		r.src.skip(len(text))
	}
	r.src.endLine()
	if len(r.numbers)+len(r.names.squares)+ranks.rows > 0 {
		end()
	}
}

// wordsOf yields what stands between separators.
func wordsOf(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := text; ; {
			rest = rest[separators.span(rest):]
			end := separators.index(rest)
			if end == 0 || !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
