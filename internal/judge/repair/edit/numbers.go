package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// An integer is a whole number in the text, without a suffix such as L.
type integer struct{ value, start, end int }

var (
	macro         = lazy.Compile(`(?m)^[ \t]*#[ \t]*define[ \t]+\w+([^\n/"]*)`)
	digitsInMacro = lazy.Compile(`\b\d[\w.]*`)
)

func (p *Program) integers() (all []integer) {
	add := func(start, end int) {
		digits := strings.TrimRight(p.text[start:end], "uUlLn")
		if value, err := strconv.ParseInt(digits, 0, 0); err == nil {
			all = append(all, integer{int(value), start, start + len(digits)})
		}
	}
	for _, t := range p.tokens {
		if t.kind == number {
			add(t.start, t.end)
		}
	}
	// A line for the preprocessor has no tokens, but #define N 8 is how C names a size.
	if p.is("c cpp") {
		for _, body := range macro().FindAllStringSubmatchIndex(p.text, -1) {
			for _, at := range digitsInMacro().FindAllStringIndex(p.text[body[2]:body[3]], -1) {
				add(body[2]+at[0], body[2]+at[1])
			}
		}
	}
	slices.SortFunc(all, func(a, b integer) int { return cmp.Compare(a.start, b.start) })
	return slices.Compact(all)
}

// Numbers lists the whole numbers in the code, in order.
func (p *Program) Numbers() (values []int) {
	for _, i := range p.integers() {
		values = append(values, i.value)
	}
	return values
}

// Renumber returns the text with each of those numbers changed. The index is its place among them.
func (p *Program) Renumber(change func(index, value int) int) string {
	var text strings.Builder
	copied := 0
	for index, i := range p.integers() {
		if changed := change(index, i.value); changed != i.value {
			text.WriteString(p.text[copied:i.start] + strconv.Itoa(changed))
			copied = i.end
		}
	}
	return text.String() + p.text[copied:]
}

// HasListOf reports whether the code spells out a list of so many items, such as a board.
func (p *Program) HasListOf(length int) bool {
	for i, t := range p.tokens {
		if (t.text == "[" || t.text == "{") && !p.isBlock(i) && len(p.items(i)) == length {
			return true
		}
	}
	return false
}
