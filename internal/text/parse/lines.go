package parse

import (
	"bytes"
	"iter"

	"example.com/queens/internal/text/lazy"
)

// bracketWindow is enough to tell data from prose, without waiting for the end of an endless line.
const bracketWindow = 256

var (
	sheetError  = lazy.Compile(`^#[A-Z][A-Z/0]+[!?]?[,;\t]`)
	brokenRule  = lazy.Compile(`^\s*[-_]{2,}(\s+[-_]{2,})+\s*$`)
	ruleBytes   = setOf("-+|=:~_ \t")
	punctuation = setOf(" \t,;.`\"'")
)

// stepInLines reads the rest of a line, or up to the brackets that open in it.
func stepInLines(r *Reader) {
	s := &r.src
	isTail := r.brackets.closedOn == s.line
	for isTail && punctuation[s.peek(0)] {
		s.skip(1)
	}
	if !isTail && (r.pending != &r.pairs && r.pending != &r.names || r.label.meaning == queens) {
		r.label = r.label.below()
	}
	text, whole := s.peekLine(bracketWindow)
	s.hasText = s.hasText || len(text) > 0
	if r.pending == &r.grid && whole && !isTail && r.table.delimiter == 0 && r.options.From != FEN && r.grid.readPlain(text) { // the fast path within a grid
		s.skip(len(text))
		s.endLine()
		return
	}
	if len(text) > 0 && openers[text[0]] && opensData(text, whole) && !isBoxedRow(text) {
		openBrackets(r, nil, text, whole)
		return
	}
	if !whole {
		text, whole = s.peekLine(maxLine)
	}
	switch {
	case isTail && (len(text) == 0 || isComment(text)):
		if r.pairs.endLine(); s.skipComment() {
			r.brackets.closedOn = s.line
		}
	case !isTail && whole && !opensBlockComment(text) && readLine(r, text):
		s.skipLine()
	case isComment(text):
		s.skip(spaces.span(text))
		r.notes.skip(s.line, spaces.trim(text))
		if r.table.delimiter == 0 {
			r.gap()
		}
		if !opensBlockComment(text) && r.label.meaning != blocked {
			r.label = r.label.over(r.newLabel(text).asRemark(r.options.Labels))
		}
		s.skipComment()
	case isPrompt(text):
		r.hadQuery = r.hadQuery || bytes.Contains(text, []byte("?-"))
		r.notes.skip(s.line, spaces.trim(text))
		r.divide()
		s.skipLine()
	case readSetting(r, text):
		r.brackets.closedOn = s.line
	case findBrackets(r, text, whole):
	case !whole:
		readLongLine(r, text)
	default:
		if !isTail || !readLabelled(r, []byte("board"), text) {
			readOtherLine(r, text)
		}
		s.skipLine()
	}
}

// readLine reads a line that is all board, all rule or all space.
func readLine(r *Reader, text []byte) bool {
	if r.options.From == FEN && readFEN(r, text) {
		return true
	}
	if r.pending == &r.lone && len(text) > 0 && digits.all(text) { // the fast path for a list that runs down the page
		r.lone.add(text)
		return true
	}
	if len(text) > 0 || r.table.delimiter != 0 {
		for _, read := range r.notations {
			if read(text) {
				return true
			}
		}
	}
	if isRule(text) || punctuation.all(text) {
		r.gap()
		return true
	}
	return false
}

// readString reads a board that is held in a string: a line of any notation but brackets, or the lines of a grid.
func readString(r *Reader, text []byte) bool {
	if !isDataLine(text) && !isOwnFEN(text) || len(bytes.Trim(text, "[]()")) < 3 && r.label.meaning != blocked {
		return false
	}
	r.divide()
	if bytes.Count(text, []byte(",")) > 1 && bytes.Count(text, []byte("("))+bytes.Count(text, []byte("[")) > 1 {
		return false
	}
	delimiter := r.table.delimiter
	r.table.delimiter = 0
	defer func() { r.table.delimiter = delimiter }()
	for line := range bytes.Lines(bytes.Trim(text, "[]()")) {
		if line = bytes.TrimSpace(line); len(line) > 0 && !r.numbers.read(line) && !r.names.read(line) && !readFEN(r, line) && !r.grid.read(line) {
			return false
		}
	}
	r.divide()
	return true
}

func isRule(text []byte) bool {
	return ruleBytes.all(text) && (bytes.ContainsAny(text, "+=:~") || brokenRule().Match(text) ||
		bytes.IndexByte(text, '|') >= 0 && (bytes.Contains(text, []byte("--")) || bytes.Contains(text, []byte("__"))))
}

// opensBlockComment keeps a line of many comments from being read to its end for each.
func opensBlockComment(text []byte) bool {
	text = text[spaces.span(text):]
	return len(text) > 1 && text[1] == '*' && (text[0] == '/' || text[0] == '%')
}

// isComment knows the comments of C, Python, MiniZinc, ASP and Essence. It is not asked about rows.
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
		return digits.span(rest) == 0 && !bytes.HasPrefix(rest, []byte("const")) && !sheetError().Match(text) && !isMistypedRow(text)
	}
	return text[0] == '%' || text[0] == '$'
}

// readLongLine streams a line of numbers, names or ranks. No other line is that long.
func readLongLine(r *Reader, text []byte) {
	start := labelLength(text[:bracketWindow])
	r.turnTo(nil)
	r.label = r.label.over(r.newLabel(text[:start]))
	r.src.skip(start)
	p := part{label: r.label, form: Columns, line: r.src.line}
	var ranks fen
	take := appendNumbers
	switch head := text[start:][:bracketWindow]; {
	case bytes.IndexByte(head, '/') >= 0:
		take = func(_ []int32, text []byte) ([]int32, bool) { return nil, ranks.take(text) }
	case letters.any(head):
		take, p.form = appendNames, Algebraic
	case squareList().Match(head[:max(0, bytes.LastIndexAny(head, " \t;"))]):
		p.form = Pairs
	}
	for whole := false; !whole; {
		var ok bool
		if text, whole = r.src.peekLine(bufferSize); !whole {
			text = text[:bytes.LastIndexAny(text, " \t,;/")+1]
		}
		if p.numbers, ok = take(p.numbers, text); len(text) == 0 && !whole || !ok {
			r.refuse(p.line, ErrLimit, "", "the line is longer than %d bytes, which only a board as numbers, chess names or FEN may be", maxLine)
			return
		}
		if !r.allows(max(p.count(), ranks.rows, len(ranks.board.Queens), len(ranks.board.Blocked)), p.line) {
			return
		}
		r.src.skip(len(text))
	}
	if r.src.endLine(); ranks.rows > 0 {
		ranks.end(r, r.label, p.line)
	} else if len(p.numbers) > 0 {
		r.draft.add(p)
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
