package reading

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/board"
)

// bracketWindow is enough to tell data from prose, without waiting for the end of an endless line.
const bracketWindow = 256

var (
	ruleBytes   = setOf("-+|=:~_ \t")
	punctuation = setOf(" \t,;.`\"'")
	labelEnds   = ":=>"

	javaArray  = regexp.MustCompile(`\[+(L[\w.$]+;|[CIZ])@[0-9a-f]`)
	enumerator = regexp.MustCompile(`^\s*(#?\d+[.)]|[-*]|\[\d+\]|\[FEN)\s+`)
	boxedCells = regexp.MustCompile(`^\s*(\d+\s+)?(\[ ?[^\[\]0-9] ?\] ?){2,}(\s*\d+)?\s*$`)
	boxToBars  = strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")
	remark     = regexp.MustCompile(`\s(//|<-|[#%] *[A-Za-z]{2}).*$`)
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
	case !isTail && whole && r.readLine(text):
		s.skipLine()
	case isComment(text):
		r.notes.skip(s.line, spaces.trim(text))
		r.gap()
		s.skip(spaces.span(text))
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
	if r.options.From == FEN && r.readFEN(text) {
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
		return digits.span(rest) == 0 && !bytes.HasPrefix(rest, []byte("const")) && !isMistypedRow(text)
	}
	return text[0] == '%' || text[0] == '$'
}

// findBrackets moves to the first bracket of the line that opens data, if there is one.
func (r *Reader) findBrackets(text []byte, whole bool) bool {
	if isBoxedRow(text) && r.readRows([]byte(boxToBars.Replace(string(text)))) {
		r.src.skipLine()
		return true
	}
	inProse, previous := false, byte(0)
	for at, c := range text {
		if openers[c] && (at == 0 || !openers[text[at-1]]) {
			window := text[at:min(len(text), at+bracketWindow)]
			if bytes.IndexByte(window, '@') >= 0 && javaArray.Match(window) {
				r.refuseJavaArray()
				return true
			}
			isAnnounced := !inProse || strings.IndexByte(labelEnds+"`", previous) >= 0
			if opensData(window, whole && at+len(window) == len(text)) && (isAnnounced || !isAside(window)) {
				r.src.skip(at)
				r.openList()
				return true
			}
		}
		if inProse = inProse || letters[c]; !spaces[c] {
			previous = c
		}
	}
	return false
}

func (r *Reader) refuseJavaArray() {
	r.refuse(r.src.line, ErrSyntax, "", "this is the address of a Java array, which holds no board: "+
		"print it with Arrays.deepToString, or a list of arrays with Arrays.deepToString(list.toArray())")
}

// readOtherLine reads a board after a label or before a remark, or else skips the line.
func (r *Reader) readOtherLine(text []byte) {
	if bytes.HasPrefix(spaces.trim(text), []byte("```")) && letters.all(punctuation.trim(text)) {
		r.divide()
		return
	}
	if files := countFiles(text); files > 0 {
		r.addFiles(files)
		return
	}
	if bytes.ContainsAny(text, "/<#%") {
		if at := remark.FindIndex(text); at != nil {
			if text = text[:at[0]]; r.readLine(text) {
				return
			}
		}
	}
	if start := labelLength(text); start > 0 && r.readLabelled(text[:start], text[start:]) {
		return
	}
	if cause := nearMiss(spaces.trim(text)); cause != "" {
		r.gap()
		r.refuse(r.src.line, ErrSyntax, "", "%s", cause)
		return
	}
	r.notes.skip(r.src.line, spaces.trim(text))
	r.divide()
}

// countFiles is how many columns a line such as "a b c d" or "abcd" names, or else 0.
func countFiles(text []byte) int {
	names := slices.Collect(words(text))
	if len(names) == 1 {
		names = bytes.Split(names[0], nil)
	}
	for i, name := range names {
		if column, ok := board.ParseFile(string(name)); !ok || column != i {
			return 0
		}
	}
	return len(names)
}

// labelLength measures "Solution 2:", "q =", "3." and the like.
func labelLength(text []byte) int {
	if at := bytes.LastIndexAny(text, labelEnds); at >= 0 {
		return at + 1
	}
	if at := enumerator.FindIndex(text); at != nil {
		return at[1]
	}
	return 0
}

// readLabelled is more wary than readLine, since statistics and totals have labels too.
func (r *Reader) readLabelled(label, text []byte) bool {
	label, text = bytes.ToLower(spaces.trim(label)), bytes.TrimPrefix(text, []byte(" "))
	if len(bytes.Trim(label, "> ")) == 0 {
		return r.readLine(text) // quoted, as in mail
	}
	if numbers, ok := appendNumbers(r.numbers[:0], text); ok && len(numbers) > 0 {
		r.numbers = numbers
		word := separators.trim(text)
		isBoard := len(numbers) > 1 && int(slices.Max(numbers)) <= 2*max(len(numbers), r.size(0)) ||
			len(word) > 3 && digits.all(word) && (bits.all(word) || isArrangement(digitsOf(word)))
		return isBoard && r.readNumbers(text)
	}
	isRow := bytes.HasPrefix(label, []byte("row")) || digits[label[0]] || bytes.ContainsAny(text, "Qq")
	return r.readNames(text) || r.readFEN(text) || isRow && len(spaces.trim(text)) > 1 && r.readRows(text)
}

// nearMiss says what spoils a line that was surely meant as a board, which must not be skipped.
func nearMiss(text []byte) string {
	if isMistypedRow(text) {
		odd := text[rowBytes.span(text):]
		_, length := utf8.DecodeRune(odd)
		return quote(odd[:length]) + " in " + quote(text) + " is not a square: write Q for a queen and . for an empty square"
	}
	var numbers, names, all int
	var notNumber, notName []byte
	for word := range words(text) {
		all++
		if digits.all(word) {
			numbers++
		} else {
			notNumber = word
		}
		if _, ok := parseName(word); ok {
			names++
		} else {
			notName = word
		}
	}
	switch {
	case numbers >= 3 && numbers == all-1 && (len(notNumber) <= 2 || !bytes.HasPrefix(text, notNumber)):
		return quote(notNumber) + " in " + quote(text) + " is not a whole number from 0 up"
	case names >= 3 && names == all-1:
		return quote(notName) + " in " + quote(text) + " is not the name of a square, such as b4"
	case all > 0 && isOtherFEN(text):
		return quote(text) + " holds other pieces than queens"
	}
	return ""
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

// words yields what stands between separators.
func words(text []byte) iter.Seq[[]byte] {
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
