package parse

// A size that the text states holds for the boards below it, until another is stated.
// One that no board follows must be that of the board above it.

import (
	"strings"

	"example.com/queens/internal/text/lazy"
)

const sizeKeys = `(?:letting\s+)?(?:n|(?:board[ _]?)?size|queens)`

var (
	sizeKey       = lazy.Compile(`(?i)^` + sizeKeys + `\s*[=:]`)
	sizeStatement = lazy.Compile(`(?i)^(?:` + sizeKeys + `\s*(?:[=:,;\s]|be)\s*(?:\d+\s*x\s*)?\d+|[1-9]\d*\s*x\s*\d+(?: (?:chess)?board)?)[\s;.,:]*$`)
	sizeInText    = lazy.Compile(`(?i)\bn\s*(?:[=:,;]|be)\s*(\d+)|\bsize\W{1,3}(?:of |is )?(\d+)(?:\s*x\s*(\d+))?|\b([1-9]\d*)\s*(?:x|by)\s*(\d+)\b|` +
		`\b(\d+)-queens|\b(\d+) queens(?: problem| puzzle|\W*$)`)
	digitRun = lazy.Compile(`\d+`)
)

// isSizeStatement reports whether a line says a size and nothing else: n = 8, Size: 8, 8x8.
func isSizeStatement(text string) bool {
	return len(text) < headBytes && sizeStatement().MatchString(text)
}

func withoutSizes(text string) string {
	if !strings.ContainsAny(text, digits) {
		return text
	}
	return sizeInText().ReplaceAllString(text, " ")
}

// A statedSize is a size that stands outside the board.
type statedSize struct {
	place       // its line is 0 if there is none
	size        int
	isLone      bool // it is a bare number, which below the last answer is a total
	standsAlone bool // if no board follows, it is the empty board
	used        bool
}

func (b *builder) stateSizesIn(at place, standsAlone bool) error {
	text := at.text
	if !standsAlone {
		text = strings.Join(sizeInText().FindAllString(text, -1), " ")
	}
	for _, number := range digitRun().FindAllString(text, -1) {
		size, _ := parseNumber(number)
		if err := b.stateSize(statedSize{place: at, size: int(size), standsAlone: standsAlone}); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) stateSize(next statedSize) error {
	old := b.size
	isTotal := next.isLone && !b.Problem
	switch {
	case next.size > MaxSize && !isTotal:
		return next.tooLarge()
	case old.line == 0, old.used:
	case old.size == next.size:
		next.standsAlone = next.standsAlone || old.standsAlone
		next.isLone = next.isLone && old.isLone
	case !b.needsNoBoard(old):
		return next.refuse(ErrAmbiguous, "this says size %d, but line %d says %d, and no board stands between: take one of them out", next.size, old.line, old.size)
	}
	b.size = next
	return nil
}

// needsNoBoard reports whether a size is accounted for, though no board follows it.
func (b *builder) needsNoBoard(s statedSize) bool {
	if b.boards > 0 && s.size == b.lastSize {
		return true
	}
	if b.Problem {
		return b.boards > 0 && s.isLone && s.size == 0 // contests end their input with 0
	}
	hasNoSolution := s.size == 2 || s.size == 3
	return hasNoSolution && !s.isLone || s.isLone && b.boards > 0
}

// finishSizes settles a size that no board has followed.
func (b *builder) finishSizes(lastProse int) error {
	s := b.size
	switch {
	case s.line == 0, s.used:
	case b.boards > 0 && !b.needsNoBoard(s):
		return s.refuse(ErrAmbiguous, "this says size %d, but the board above has size %d, and none follows: take this line out", s.size, b.lastSize)
	case b.boards > 0, b.hadEmptySet, !s.standsAlone:
	case b.Problem, lastProse < s.line && b.Size == Unset: // no text such as "No solution" follows it
		return b.add(draft{place: s.place, size: Unset, base: Unset})
	}
	return nil
}
