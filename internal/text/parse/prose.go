package parse

// What may be passed over. In answers, that is any line that holds no row of squares and no run of
// three numbers or squares. In a problem, other text could be a rule, so it is only a title above
// the first data, or a heading such as "Puzzle 2". A size is never passed over.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/text/lazy"
)

const (
	maxTitleLines = 3
	howToWrite    = "write each board by itself, as rows of Q and dots, as columns such as 1 3 0 2, or as n = 8 above queens: b4 d5"
)

var (
	punctuation    = strings.NewReplacer(`"`, " ", "'", " ", "[", " ", "]", " ", "(", " ", ")", " ", "{", " ", "}", " ")
	runOfNumbers   = lazy.Compile(`(?:^|[^\w.:-])-?(?:\d+(?:\.0*)?[ \t,;|]+-?){2}\d+(?:$|[^\w:])|(?:^|[^\w-])(?:[1-9]?\d-){2}\d`)
	filesBackwards = lazy.Compile(`(?i)\bd\W*c\W*b\W*a\b`)
	runOfNames     = lazy.Compile(`(?:\bQ?[a-zA-Z]\d+\b[ \t,;|]*){3}`)
	rowOfSquares   = lazy.Compile(`(?:^|[^\pL\d])(?:[._*#-]{2,}[Qq]|[._*#-][Qq][._*#-]|[Qq][._*#-]{2})[._*#Qq-]*(?:$|[^\pL\d])|` +
		`(?:^|\s)(?:[._Q][ \t,;|]+){2}[._Q]|[\dQ]*Q\d*/[\dQ]+/`)
	numpyScalar   = lazy.Compile(`np\.\w+`)
	spelledSquare = lazy.Compile(`(?i)\brow\W{0,4}\d+\W+col|\pL\(\d+, ?\d+\)`)
	numberOrName  = lazy.Compile(`^(?:-?\d+|Q?[a-zA-Z]\d+)$`)
	oneSquare     = lazy.Compile(`\b[a-p]\d\d?\b|\b\d\d?, ?\d\d?\b`)
	heading       = lazy.Compile(`^[\pL ]+#?\d*:?$`)
)

// holdsData reports whether some text could be a board, or a part of one.
func holdsData(text string) bool {
	text = withoutSizes(text[:min(len(text), sampleBytes)])
	text = punctuation.Replace(numpyScalar().ReplaceAllString(text, ""))
	if runOfNumbers().MatchString(text) || runOfNames().MatchString(text) || rowOfSquares().MatchString(text) {
		return true
	}
	// A slip breaks the run, as in 1 3 O 2.
	fields, data := strings.FieldsFunc(text, isListSeparator), 0
	for _, field := range fields {
		if numberOrName().MatchString(field) {
			data++
		}
	}
	return data >= 3 && data >= len(fields)-1 || data == 2 && len(fields) == 2
}

// isLoneRow knows a line that is a row or a square, or has a queen or two numbers and no word.
func isLoneRow(text string) bool {
	hasQueen := strings.Contains(text, "Q") && !hasWord(text) && !numberOrName().MatchString(text)
	isBrokenPair := len(wordsOf(text)) == 0 && len(digitRun().FindAllString(text, 2)) == 2 && strings.ContainsFunc(text, isListSeparator)
	isLongRow := len(text) >= tellingSize && isRow(text)
	return hasQueen || isBrokenPair || isLongRow || oneSquare().FindString(text) == text
}

// holdsDigitList knows 2413 among boards of size 4. A wrong list may repeat one digit.
func holdsDigitList(text string, n int) bool {
	return n >= tellingSize && slices.ContainsFunc(digitRun().FindAllString(text, -1), func(run string) bool {
		numbers := slices.Sorted(slices.Values(digitsOf(run)))
		return len(run) == n && int(numbers[n-1]) <= n && len(slices.Compact(numbers)) >= n-1
	})
}

func isListSeparator(c rune) bool { return strings.ContainsRune(" \t,;|", c) }

// isRule knows the lines that are drawn around and between boards, and Markdown's fences.
func isRule(text string) bool {
	if strings.HasPrefix(text, "```") {
		return true
	}
	return strings.TrimFunc(text, func(c rune) bool {
		return strings.ContainsRune("-=+_*#~|: \t", c) || '─' <= c && c <= '╿'
	}) == ""
}

// passedText is the text that has been passed over.
type passedText struct {
	lines, last int
	first       place
	hadSize     bool
}

// check refuses a line that could change the meaning of the input.
func (p *passedText) check(at place, out *builder, hasData bool) error {
	if isSizeStatement(at.text) || isNumber(at.text) && !out.Problem {
		return nil
	}
	name, _, hasKey := strings.Cut(strings.ReplaceAll(at.text, "=", ":"), ":")
	if hasKey && out.key(name).meaning == Ignored {
		return nil
	}
	switch {
	case strings.ContainsRune(at.text, utf8.RuneError) && strings.Contains(at.text, "Q") && !hasWord(at.text):
		return at.refuse(ErrSyntax, "the input is not in UTF-8: save it as UTF-8")
	case filesBackwards().MatchString(at.text):
		return at.refuse(ErrAmbiguous, "the files run from right to left: draw the board with a on the left, or take the letters out")
	case holdsData(at.text), spelledSquare().MatchString(at.text), isLoneRow(at.text), holdsDigitList(at.text, out.lastSize):
		return at.refuse(ErrSyntax, "this looks like a board or a part of one, but cannot be read: %s, and keep to one notation", howToWrite)
	case !out.Problem, isNumber(at.text), isHeading(at.text, out):
		return nil
	case hasData, p.hadSize, p.lines >= maxTitleLines, !isTitle(at.text):
		return at.refuse(ErrSyntax, "other text in a problem could change it: make this line a comment with #, or write what it says as blocked: b4 d5 or queens: b4 d5")
	}
	return nil
}

func isHeading(text string, out *builder) bool {
	meaning := out.key(text).meaning
	return heading().MatchString(text) && (meaning == answer || meaning == Queens)
}

// isTitle reports whether text names no square and no key that we know.
func isTitle(text string) bool {
	if oneSquare().MatchString(withoutSizes(text)) {
		return false
	}
	for i, word := range wordsOf(text) {
		meaning := vocabulary[word]
		if meaning == Blocked || i == 0 && strings.HasPrefix(word, "queen") && !isDigit(text[0]) {
			return false
		}
	}
	return !sizeKey().MatchString(text)
}

// pass takes the sizes from a line that check has allowed.
func (p *passedText) pass(at place, out *builder) error {
	size, isLone := parseNumber(at.text)
	isLone = isLone && size >= 0
	standsAlone := isLone || isSizeStatement(at.text)
	p.hadSize = p.hadSize || standsAlone
	if !standsAlone {
		if p.lines == 0 {
			p.first = at
		}
		p.lines++
		p.last = at.line
	}
	if isLone {
		return out.stateSize(statedSize{place: at, size: int(size), isLone: true, standsAlone: out.Problem})
	}
	return out.stateSizesIn(at, standsAlone)
}
