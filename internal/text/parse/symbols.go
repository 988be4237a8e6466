package parse

// Grids in symbols of their own. Of two symbols, the one that stands once in each row is the queen.

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"
)

type symbolReader struct {
	r            *Reader
	queen, empty rune // 0 until a grid has shown them, and where they are the usual ones
}

// rowsToLearn bounds how far ahead a grid is tested.
const rowsToLearn = 16

// read recognises a row in the symbols that an earlier grid, or the one that starts here, has shown.
func (s *symbolReader) read(text []byte) bool {
	if labelledRowBytes.all(text) {
		return false
	}
	spelled, ok := s.spell(text)
	if !ok && !s.r.grid.isUnfinished() && s.learn(text, s.r.src.following) {
		spelled, ok = s.spell(text)
	}
	return ok && s.r.grid.widthOf(spelled) > 2 && s.r.grid.read(spelled)
}

var labelledRowBytes = setOf(rowSymbols + digitBytes)

// spell writes a row in the usual symbols, and reports whether it had no others.
func (s *symbolReader) spell(text []byte) ([]byte, bool) {
	if s.queen == 0 && s.empty == 0 {
		return nil, false
	}
	spelled := bytes.Map(func(c rune) rune {
		switch c {
		case s.queen:
			return Queen
		case s.empty:
			return Free
		}
		return c
	}, text)
	return spelled, labelledRowBytes.all(spelled)
}

func (s *symbolReader) learn(first []byte, others iter.Seq[[]byte]) bool {
	trial := symbolReader{r: s.r}
	for _, c := range string(first[:min(len(first), bufferSize)]) {
		if c < utf8.RuneSelf && labelledRowBytes[c] || c == trial.empty {
			continue
		}
		role := &trial.empty
		if bytes.Count(first, []byte(string(c))) == 1 {
			role = &trial.queen
		}
		if *role != 0 {
			return false
		}
		*role = c
	}
	g, rows := &s.r.grid, 0
	widthOf := func(text []byte) int {
		spelled, _ := trial.spell(text)
		return g.widthOf(spelled)
	}
	width := widthOf(first)
	kinds := slices.Compact(slices.Sorted(slices.Values(g.joined)))
	fits := func(text []byte) bool {
		return (trial.queen == 0 || bytes.ContainsRune(text, trial.queen)) && widthOf(text) == width && bytes.Count(g.joined, []byte{Queen}) == 1 &&
			!slices.ContainsFunc(g.joined, func(c byte) bool { return !slices.Contains(kinds, c) })
	}
	if width < 3 || len(kinds) != 2 || !fits(first) {
		return false
	}
	for text := range others {
		if rows++; !fits(text) {
			break
		} else if rows+1 == min(width, rowsToLearn) {
			*s = trial
			s.r.notes.add("read the symbol that stands once in each row from line %d as a queen", s.r.src.line)
			return true
		}
	}
	return false
}
