package parse

// Here a line is no board as it stands. It may hold one, or be a mistake, or be only text.

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/text/chess"
)

const labelEnds = ":=>"

var (
	javaArray  = regexp.MustCompile(`\[+(L[\w.$]+;|[CIZ])@[0-9a-f]`)
	enumerator = regexp.MustCompile(`^\s*(#?\d+[.)]|[-*]|\[\d+\]|\[FEN)\s+`)
	boxedCells = regexp.MustCompile(`^\s*(\d+\s+)?(\[ ?[^\[\]0-9] ?\] ?){2,}(\s*\d+)?\s*$`)
	boxToBars  = strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")
	remark     = regexp.MustCompile(`\s(//|<-|[#%] *[A-Za-z]{2}).*$`)
)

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
	if string(punctuation.trim(text)) == "null" { // how Go writes a set of no boards as JSON
		r.nest.hadNone = true
		r.divide()
		return
	}
	if files, backwards := countFiles(text); files > 0 {
		if backwards {
			r.notes.add(aboutFiles, "the letters on line %d run backwards, but the board is read as it is drawn: "+
				"a1 is the bottom left square, whatever its labels", r.src.line)
		}
		r.addFiles(files)
		return
	}
	if r.readHeader(text) || r.readRowBeforeRemark(text) {
		return
	}
	if bytes.ContainsAny(text, "/<#%") {
		if at := remark.FindIndex(text); at != nil {
			if text = text[:at[0]]; r.readLine(text) {
				return
			}
		}
	}
	if sentence, ok := bytes.CutSuffix(spaces.trim(text), []byte(".")); ok && separators.any(sentence) && (r.readNumbers(sentence) || r.readNames(sentence)) {
		return
	}
	if start := labelLength(text); start > 0 && r.readLabelled(text[:start], text[start:]) {
		return
	}
	if r.readNamedHeading(text) {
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
		isLikeLast := r.lastForm == Columns && r.lastSize == len(numbers)
		isList := len(numbers) > 1 && (isLikeLast || int(slices.Max(numbers)) <= 2*max(len(numbers), r.size(0)))
		isBoard := isList || len(word) > 3 && digits.all(word) && (bits.all(word) || r.fitsDigits(word) && (r.inDigits || isArrangement(digitsOf(word))))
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
	var numbers, names, all, most int
	var notNumber, notName []byte
	for word := range wordsOf(text) {
		all++
		if digits.all(word) {
			numbers, most = numbers+1, max(most, int(atoi(word)))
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
	case numbers >= 3 && numbers == all-1 && most <= 2*all:
		return quote(notNumber) + " in " + quote(text) + " is not a whole number from 0 up"
	case names >= 3 && names == all-1:
		return quote(notName) + " in " + quote(text) + " is not the name of a square, such as b4"
	case all > 0 && isOtherFEN(text):
		return quote(text) + " holds other pieces than queens"
	}
	return ""
}

// opensData reports whether the brackets at the start of a text hold data and not prose, by
// the words up to the first closing bracket. Data may have one mistake, to be refused later.
func opensData(text []byte, whole bool) bool {
	depth, good, bad, quoted := 0, 0, 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case openers[c] && bad > 0:
			return false
		case openers[c]:
			depth++
		case closers[c] && bad > 0:
			return good >= 3
		case closers[c]:
			return good != 1 || depth > 1 || quoted || isAlone(text[i+1:])
		case c == ':' || c == '=':
			return bytes.IndexByte(text[:i], '{') >= 0
		case quotes[c] && depth > 1 && text[0] == '[':
			return true
		case wordEnds[c]:
			quoted = quoted || quotes[c]
		default:
			end := i + wordEnds.index(text[i:])
			switch word := text[i:end]; {
			case end == len(text) && !whole:
			case isDataWord(word):
				good++
			case end < len(text) && openers[text[end]] && letters[c]: // List( and the like
			case text[0] == '[' && (depth > 1 || good > 2 || isComment(text[i:]) || isMistypedRow(word)):
				return true
			case bad > 0:
				return false
			default:
				bad++
			}
			i = end - 1
		}
	}
	return bad == 0 || good >= 3
}

// isAlone reports whether one word in brackets is followed by no prose, as [1] is in a footnote.
func isAlone(after []byte) bool {
	after = after[punctuation.span(after):]
	return len(after) == 0 || openers[after[0]] || isComment(after)
}

// isAside knows brackets that are part of a sentence, as in solve(4), main() or "Queens (".
func isAside(text []byte) bool {
	inside := text[1 : 1+closers.index(text[1:])]
	if openers.any(inside) || quotes.any(inside) || text[0] == '[' && len(inside) == len(text)-1 {
		return false
	}
	return !separators.any(separators.trim(inside))
}

func isDataWord(word []byte) bool {
	if _, ok := parseEntry(word); ok || cellBytes.all(word) || fenBytes.all(word) && bytes.ContainsAny(word, "Qq") {
		return true
	}
	_, ok := parseName(word)
	return ok && letters.span(word) <= 2
}
