package lang

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/queens/internal/text/lazy"
)

// What the code of a whole program suggests. None of it is taken on trust: it says what to try.

// IsProgram reports whether the code may do something when it is run whole.
func (s *Source) IsProgram() bool {
	if l := s.Language; l.main == nil {
		return l.prints().MatchString(s.allCode()) || s.Reads() > 0
	}
	return s.Language.main().MatchString(s.Code)
}

func (s *Source) allCode() string {
	code := s.Code
	for _, text := range s.Neighbours {
		code += "\n" + s.Language.mask(text)
	}
	return code
}

// Reads counts the places at which the code seems to read its standard input.
func (s *Source) Reads() int { return len(s.Language.input().FindAllStringIndex(s.allCode(), -1)) }

// TakesArguments reports whether the code seems to look at its arguments.
func (s *Source) TakesArguments() bool { return s.Language.arguments().MatchString(s.allCode()) }

// WritesFiles reports whether the code seems to.
func (s *Source) WritesFiles() bool {
	return s.Has(`\bf?open\s*\(|\bofstream\b|\b(?:File|Print)Writer\b|\b[wW]riteFile|\bos\.Create\b`)
}

var (
	sizeOption = lazy.Compile(`(?i)["'](--?(?:n|s|size|board[-_]size|(?:num-|n-?)?queens))["']|\bflag\.Int(?:Var)?\((?:&\w+,\s*)?"(\w+)"`)
	integer    = lazy.Compile(`\b\d{1,5}\b`)
	namedSize  = lazy.Compile(`(?i)\b(?:n|\w*size|dim\w*|\w*queens?(?:_?count)?)\b(?:\s*:?\s*int)?[ \t]*(?::?=)?[ \t]*(\d{1,5})\b|(?:solve|queen|solution)\w*\(\s*(\d{1,5})\s*\)`)
)

// SizeOption is the option, such as --size, by which the program seems to take n, or is empty.
func (s *Source) SizeOption() string {
	match := sizeOption().FindStringSubmatch(s.text)
	if match == nil {
		return ""
	}
	return cmp.Or(match[1], "-"+match[2])
}

// Sizes lists the numbers from 4 up in the code: those that it calls a size, and all of them.
func (s *Source) Sizes() (named, all []int) {
	add := func(sizes []int, text string) []int {
		if n, _ := strconv.Atoi(text); n >= 4 && !slices.Contains(sizes, n) {
			return append(sizes, n)
		}
		return sizes
	}
	for _, match := range namedSize().FindAllStringSubmatch(s.Code, 100) {
		named = add(named, match[1]+match[2])
	}
	for _, text := range integer().FindAllString(s.Code, 1000) {
		all = add(all, text)
	}
	return named, all
}
