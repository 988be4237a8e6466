package printed

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/queens/internal/text/lazy"
)

// A Line is a line of output, or several that one pair of square brackets holds together.
type Line struct {
	Number int // from 1; 0 for no line
	Text   string
}

var terminalCode = lazy.Compile(`\x1b\[[\d;?]*[A-Za-z]`)

// lines leaves out colours and blank lines. It joins what Node, numpy and pprint wrap.
func lines(text string) iter.Seq[Line] {
	if strings.Contains(text, "\x1b") {
		text = terminalCode().ReplaceAllString(text, "")
	}
	return func(yield func(Line) bool) {
		balanced := true
		for rest, number := text, 1; rest != ""; {
			end, closed := lineEnd(rest, balanced)
			if !closed {
				balanced = false
				continue
			}
			if line := strings.TrimRight(rest[:end], " \t\r\n"); line != "" && !yield(Line{number, line}) {
				return
			}
			rest, number = rest[end:], number+strings.Count(rest[:end], "\n")
		}
	}
}

func lineEnd(text string, join bool) (end int, closed bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '[' && join:
			depth++
		case c == ']' && depth > 0:
			depth--
		case c == '\n' && depth == 0:
			return i + 1, true
		}
	}
	return len(text), depth == 0
}

// tokens yields each word or number, and each other character but spaces, with its offset.
func tokens(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			r, width := utf8.DecodeRuneInString(text[at:])
			end := at + width
			for isAlphanumeric(r) && end < len(text) {
				next, width := utf8.DecodeRuneInString(text[end:])
				point := next == '.' && isDigit(text[end-1]) && end+1 < len(text) && isDigit(text[end+1])
				if !isAlphanumeric(next) && !point {
					break
				}
				end += width
			}
			if !unicode.IsSpace(r) && (r < utf8.RuneSelf || !unicode.Is(unicode.Mn, r)) && !yield(at, text[at:end]) {
				return
			}
			at = end
		}
	}
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstRune(token string) rune {
	r, _ := utf8.DecodeRuneInString(token)
	return r
}

// endsLabel reports whether a token that is no part of a board parts what is before it from what is after.
func endsLabel(token string) bool {
	return isAlphanumeric(firstRune(token)) || strings.Contains(":=>?", token)
}

// wordsOf yields the words of a line, in lower case and in the singular.
func wordsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if word = strings.TrimSuffix(strings.ToLower(word), "s"); word != "" && !yield(word) {
				return
			}
		}
	}
}

// prompt matches a question at the start of the output. No newline follows it, since no one pressed Enter.
var prompt = lazy.Compile(`^.*?\pL.*?[:?>]+ ?`)

// looksLikeBoard reports whether a line is more marks and numbers than prose, and is no mere rule or lone number.
func looksLikeBoard(line Line, n int) bool {
	marks, letters, kinds := 0, 0, map[rune]bool{}
	for _, token := range tokens(line.Text[:min(len(line.Text), 1000)]) {
		distinct := map[rune]bool{}
		for _, r := range token {
			distinct[r], kinds[r] = true, true
		}
		if len(distinct) > 2 && !strings.ContainsAny(token, "0123456789") {
			letters += len(token)
		} else {
			marks += utf8.RuneCountInString(token)
		}
	}
	return marks >= n && marks > letters && len(kinds) > 1
}
