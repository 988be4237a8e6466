package parse

import (
	"bytes"
	"strings"
)

// Where, in a line, brackets open data and not prose.

// openBrackets enters the brackets that data starts with, under the label on their line.
func openBrackets(r *Reader, before, data []byte, whole bool) {
	outer := r.label
	if l := labelBefore(r, before); l.meaning != unlabelled {
		r.label, outer = l, l
	} else if last := bytes.LastIndexAny(data[:min(len(data), bracketWindow)], "])}"); whole && len(data) <= bracketWindow && last >= 0 && (outer.meaning == unlabelled || outer.title) && (openers[data[0]] && data[0] != '{') {
		r.label = outer.over(labelAfter(r, data[last+1:]))
	}
	r.src.skip(len(before))
	r.brackets.begin()
	r.label = outer
}

// findBrackets moves to the first bracket of the line that opens data, if there is one.
func findBrackets(r *Reader, text []byte, whole bool) bool {
	if isBoxedRow(text) && r.grid.readRow([]byte(boxToBars.Replace(string(text))), r.src.line) {
		r.src.skipLine()
		return true
	}
	inProse, previous := false, byte(0)
	for at, c := range text {
		if openers[c] && (at == 0 || !openers[text[at-1]]) {
			window := text[at:min(len(text), at+bracketWindow)]
			if bytes.IndexByte(window, '@') >= 0 && javaArray().Match(window) {
				refuseJavaArray(r)
				return true
			}
			isAnnounced := !inProse || strings.IndexByte(labelEnds+"`", previous) >= 0
			if opensData(window, whole && at+len(window) == len(text)) && (isAnnounced || !isAside(window)) {
				openBrackets(r, text[:at], text[at:], whole)
				return true
			}
		}
		if inProse = inProse || letters[c]; !spaces[c] {
			previous = c
		}
	}
	return false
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
			return bytes.IndexByte(text[:i], '{') >= 0 || c == '=' && bytes.HasSuffix(text[:i], []byte("(row"))
		case quotes[c] && (bytes.HasPrefix(text[i+1+cellBytes.span(text[i+1:]):], []byte(`\u`)) || depth > 1 && text[0] == '[' || i > 0 && text[i-1] == '{' && bytes.IndexByte(text, ':') > 0 || i == 1 && text[0] == '[' && bytes.Count(text, []byte{c, ','}) > 1 && !letters.any(text[i:i+4])):
			return true
		case wordEnds[c]:
			quoted = quoted || quotes[c]
		default:
			end := i + wordEnds.index(text[i:])
			switch word := text[i:end]; {
			case end == len(text) && !whole:
			case isDataWord(word):
				good++
			case end < len(text) && openers[text[end]] && letters[c] && !bytes.HasPrefix(word, []byte("np.")): // List( and the like
			case bytes.HasPrefix(word, []byte("np.")):
				return true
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
	return isName(word) && letters.span(word) <= 2
}
