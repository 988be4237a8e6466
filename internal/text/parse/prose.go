package parse

// Here a line is no board as it stands. It may hold one, or be a mistake, or be only text.

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/chess"
	"example.com/queens/internal/text/lazy"
)

const labelEnds = ":=>"

var (
	javaArray  = lazy.Compile(`\[+(L[\w.$]+;|[CIZ])@[0-9a-f]`)
	enumerator = lazy.Compile(`^\s*(#?\d+[.)]|[-*]|\[\d+\]|\[FEN)\s+`)
	boxedCells = lazy.Compile(`^\s*(\d+\s+)?(\[ ?[^\[\]0-9] ?\] ?){2,}(\s*\d+)?\s*$`)
	boxToBars  = strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")
	prompt     = lazy.Compile(`^\s*(sep=.$|[|\d\s]*\?-|(>>>|In \[\d+\]:|\w+>)\s*[\w.]+\()`)
	nextLabel  = lazy.Compile(`[:=]\s*(?:[a-zA-Z]?\d+[\s,;|]+){2,}((?:\pL[\pL _#]*(?:[ #]\d+)?|\d+) ?[:=])`)
	remark     = lazy.Compile(`\s(//|<-|[#%] *[A-Za-z]{2}).*$`)
)

func isBoxedRow(text []byte) bool {
	at := bytes.IndexByte(text[:min(len(text), bracketWindow)], ']')
	return at >= 0 && len(text) <= bracketWindow && bytes.HasPrefix(bytes.TrimPrefix(text[at+1:], []byte(" ")), []byte("[")) && boxedCells().Match(text)
}

// isPrompt knows a query or a call, whose lists are not yet answers, and the talk of a SAT solver.
func isPrompt(text []byte) bool {
	text = text[:min(len(text), bracketWindow)]
	if at := spaces.span(text); at < len(text) && (text[at]|0x20 == 'c' || text[at] == 's') && solverTalk().Match(text) {
		files, _ := countFiles(text)
		return files == 0
	}
	return bytes.ContainsAny(text, "?>]=") && prompt().Match(text)
}

// labelBefore reads the text in front of some data. Of "Enter n: Solution 1:" the last piece counts.
func labelBefore(r *Reader, text []byte) *label {
	l := noLabel
	if bytes.HasSuffix(spaces.trim(text[:bytes.LastIndexAny(text, "-")+1]), []byte(":-")) {
		return r.newLabel(append([]byte("rule "), text...)) // in ASP and Prolog it states no fact
	}
	for piece := range bytes.SplitSeq(text, []byte(":")) {
		if len(piece) > 0 {
			l = l.over(r.newLabel(piece))
		}
	}
	return l
}

// labelAfter reads the text behind some data.
func labelAfter(r *Reader, text []byte) *label {
	if text = punctuation.trim(text); !letters.any(text) && utf8.RuneCount(text) == len(text) {
		return noLabel
	} else if isComment(text) || text[0] == '<' {
		return r.newLabel(text).asRemark(r.options.Labels)
	}
	return r.newLabel(text).asTitle()
}

func refuseJavaArray(r *Reader) {
	r.refuse(r.src.line, ErrSyntax, "", "this is the address of a Java array, which holds no board: "+
		"print it with Arrays.deepToString, or a list of arrays with Arrays.deepToString(list.toArray())")
}

// readOtherLine reads a board after a label or before a remark, or else takes the line as a heading.
func readOtherLine(r *Reader, text []byte) {
	word := punctuation.trim(text)
	if string(word) == "null" || bytes.HasPrefix(spaces.trim(text), []byte("```")) && letters.all(word) {
		r.brackets.hadNone = r.brackets.hadNone || string(word) == "null" // how Go writes a set of no boards as JSON
		r.divide()
		return
	}
	if files, backwards := countFiles(text); files > 0 {
		if backwards {
			r.notes.add("the letters on line %d run backwards, but the board is read as it is drawn: "+
				"a1 is the bottom left square, whatever its labels", r.src.line)
		}
		r.grid.addFiles(files)
		return
	}
	if r.table.readHeader(text) || readRowBeforeRemark(r, text) {
		return
	}
	outer := r.label
	for bytes.IndexAny(text, labelEnds) != bytes.LastIndexAny(text, labelEnds) { // each label may have squares of its own
		at := nextLabel().FindSubmatchIndex(text)
		if at == nil {
			break
		}
		readOtherLine(r, text[:at[2]])
		r.divide()
		r.label, text = outer, text[at[2]:]
	}
	if bytes.ContainsAny(text, "/<#%") {
		if at := remark().FindIndex(text); at != nil {
			if outer.meaning != blocked {
				r.label = outer.over(labelAfter(r, text[at[0]:]))
			}
			text = text[:at[0]]
			isRead := readLine(r, text)
			if r.label = outer; isRead {
				return
			}
		}
	}
	if sentence, ok := bytes.CutSuffix(spaces.trim(text), []byte(".")); ok && separators.any(sentence) && (r.numbers.read(sentence) || r.names.read(sentence)) {
		return
	}
	if start := labelLength(text); start > 0 {
		if r.label = outer.over(labelBefore(r, text[:start])); readLabelled(r, text[:start], text[start:]) {
			return
		}
	}
	if r.label = outer; readAmongWords(r, text) {
		return
	}
	if cause := nearMiss(spaces.trim(text)); cause != "" {
		r.gap()
		r.refuse(r.src.line, ErrSyntax, "", "%s", cause)
		return
	}
	if d := &r.draft; r.options.Problem && d.sizeFor(0) == Unset && d.boards == 0 && digits.any(text) && sizeName().Match(text) {
		number := text[digits.index(text):]
		d.setSize(atoi(number[:digits.span(number)]), r.src.line, false)
		d.isFresh = false // an n that follows knows better
		return
	}
	heading := r.newLabel(text).asTitle()
	r.divide()
	if r.skip(r.src.line, spaces.trim(text), heading.says); r.brackets.closedOn != r.src.line {
		r.label = outer.over(heading)
	}
}

var amongWords = lazy.Compile(`^([\pL\s_,;"]*?)\b(\d+[\s,;]+\d+|\d+,\d+(?:[\s;]+\d+,\d+)+|[a-zA-Z]\d+(?:[\s,;]+[a-zA-Z]\d+)*)\b([\pL\s_,;".]*)$`)

// readAmongWords reads "block b4" and "2,4,queen". Among answers, such a line is more likely a trace of the search.
func readAmongWords(r *Reader, text []byte) bool {
	if !r.options.Problem && r.draft.size == Unset || len(text) > bracketWindow {
		return false
	}
	match := amongWords().FindSubmatch(text)
	if match == nil {
		return false
	}
	outer, l := r.label, r.newLabel(slices.Concat(match[1], []byte(" "), match[3]))
	defer func() { r.label = outer }()
	if r.label = l; l.meaning == unknown || l.says&(queenWord|blockWord|otherWord|vagueWord) == 0 || l.says&(queenWord|blockWord) == 0 && l.says&boardWord != 0 {
		return false
	}
	if pair, ok := appendNumbers(nil, match[2]); ok && len(pair) == 2 {
		r.pairs.add(l, pair, r.src.line, roundPair)
		return true
	}
	return r.numbers.read(match[2]) || r.names.read(match[2])
}

// readRowBeforeRemark reads a spreadsheet's row that has words in its last cell.
func readRowBeforeRemark(r *Reader, text []byte) bool {
	delimiter := delimiterOf(text)
	at := bytes.LastIndexByte(text, delimiter)
	if delimiter == ' ' || letters.span(cellPadding.trim(text[at+1:])) < 4 || !bytes.ContainsAny(text[:at], "Qq.") || !r.grid.readRow(text[:at], r.src.line) {
		return false
	}
	r.notes.skip(r.src.line, cellPadding.trim(text[at+1:]))
	return true
}

// countFiles is how many columns a line such as "a b c d", "abcd" or "d c b a" names, or else 0.
func countFiles(text []byte) (files int, backwards bool) {
	names := slices.Collect(wordsOf(text))
	if len(names) == 1 {
		names = bytes.Split(names[0], nil)
	}
	if backwards = len(names) > 1 && bytes.EqualFold(names[len(names)-1], []byte("a")); backwards {
		slices.Reverse(names)
	}
	for i, name := range names {
		if column, ok := chess.ParseFile(string(name)); !ok || column != i {
			return 0, false
		}
	}
	return len(names), backwards
}

// labelLength measures "Solution 2:", "q =", "3." and the like.
func labelLength(text []byte) int {
	if at := bytes.LastIndexAny(text, labelEnds); at >= 0 {
		return at + 1
	}
	if at := enumerator().FindIndex(text); at != nil {
		return at[1]
	}
	return 0
}

// readLabelled is more wary than readLine, since statistics and totals have labels too.
func readLabelled(r *Reader, label, text []byte) bool {
	label, text = bytes.ToLower(spaces.trim(label)), bytes.TrimPrefix(text, []byte(" "))
	if len(bytes.Trim(label, "> ")) == 0 {
		return readLine(r, text) // quoted, as in mail
	}
	if numbers, ok := appendNumbers(nil, text); ok && len(numbers) > 0 {
		word := separators.trim(text)
		isLikeLast := r.draft.lastForm == Columns && r.draft.lastSize == len(numbers)
		isList := len(numbers) > 1 && (isLikeLast || int(slices.Max(numbers)) <= 2*max(len(numbers), r.draft.sizeFor(0)) || r.label.meaning == blocked)
		isBoard := isList || len(word) > 3 && digits.all(word) && (bits.all(word) || r.lone.fitsDigits(word) && (r.lone.inDigits || isArrangement(digitsOf(word))))
		return isBoard && r.numbers.read(text)
	}
	isRow := bytes.HasPrefix(label, []byte("row")) || digits[label[0]] || bytes.ContainsAny(text, "Qq")
	return r.names.read(text) || readFEN(r, text) || isRow && len(spaces.trim(text)) > 1 && r.grid.readRow(text, r.src.line)
}

// nearMiss says what spoils a line that was surely meant as a board, which must not be skipped.
func nearMiss(text []byte) string {
	if isMistypedRow(text) {
		odd := text[rowBytes.span(text):]
		_, length := utf8.DecodeRune(odd)
		return quote(odd[:length]) + " in " + quote(text) + " is not a square: write Q for a queen and . for an empty square"
	}
	all := slices.Collect(wordsOf(text))
	notNumbers, notNames := slices.DeleteFunc(slices.Clone(all), digits.all), slices.DeleteFunc(slices.Clone(all), isName)
	isLarge := func(word []byte) bool { return digits.all(word) && int(atoi(word)) > 2*len(all) }
	switch {
	case len(all) > 3 && len(notNumbers) == 1 && !slices.ContainsFunc(all, isLarge):
		return quote(notNumbers[0]) + " in " + quote(text) + " is not a whole number from 0 up"
	case len(all) > 3 && len(notNames) == 1:
		return quote(notNames[0]) + " in " + quote(text) + " is not the name of a square, such as b4"
	case otherFEN().Match(text):
		return quote(text) + " holds other pieces than queens"
	}
	return ""
}
