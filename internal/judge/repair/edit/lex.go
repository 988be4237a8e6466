package edit

import (
	"strings"
	"text/scanner"
	"unicode"
)

type kind int

const (
	sign kind = iota // an operator, a bracket or other punctuation
	name
	keyword
	typeName // a built-in type, or one with arguments, such as vector<int>
	number
	literal // a string, a character, or a word such as true
)

type token struct {
	text       string
	kind       kind
	start, end int
	opensLine  bool
	partner    int        // of a bracket
	inBrackets bool       // round or square ones, opened in its own statement
	owner      *statement // the innermost
}

// A span is a run of tokens.
type span struct{ first, last int }

const (
	longSigns = "== != <= >= === !== && || ++ -- += -= *= /= %= &= |= ^= << >> <<= >>= >>> -> => :: := ** // //= &^ &^= <- .. ... ?. ??"
	literals  = "true false True False None null nil nullptr undefined"
	keywords  = "if else for while return break continue"
	cTypes    = "int long short char bool float double void unsigned signed auto string size_t"
	cKeywords = "do switch case default const static struct enum typedef sizeof inline goto"
)

var ownKeywords = map[string]string{
	"python":     "elif def class in is not and or lambda import from as pass yield global nonlocal del try except finally with raise assert",
	"javascript": "do switch case default function class let const var of in new typeof delete yield await async try catch finally throw import export static",
	"go":         "func var const type struct range switch case default defer go package import map chan select",
	"java":       "do switch case default class record interface public private protected static final new import package try catch finally throw throws var",
	"cpp":        cKeywords + " class public private protected new delete using namespace template typename constexpr try catch throw",
	"c":          cKeywords,
}

var typeNames = map[string]string{
	"go":   "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 bool byte rune string float64",
	"java": "int long short byte char boolean float double void String", "cpp": cTypes, "c": cTypes,
}

func (p *Program) lex() {
	var s scanner.Scanner
	s.Init(strings.NewReader(p.text))
	s.Error = func(*scanner.Scanner, string) {} // the compiler has passed this code
	s.IsIdentRune = func(c rune, i int) bool {
		return c == '_' || c == '$' || unicode.IsLetter(c) || i > 0 && unicode.IsDigit(c)
	}
	if s.Mode = scanner.ScanIdents | scanner.ScanFloats; !p.is("python") {
		s.Mode |= scanner.ScanComments | scanner.SkipComments
	}
	skipWhile := func(test func(rune) bool) {
		for s.Peek() != scanner.EOF && test(s.Peek()) {
			s.Next()
		}
	}
	lastLine := 0
	for c := s.Scan(); c != scanner.EOF; c = s.Scan() {
		t, before := token{start: s.Offset, opensLine: s.Line > lastLine}, p.word(len(p.tokens)-1)
		switch {
		case c == '#' && (!p.is("javascript") || s.Peek() == '!'): // a comment, or a line for the preprocessor
			skipWhile(func(c rune) bool { return c != '\n' })
			continue
		case c == '\\':
			lastLine = s.Line + 1
			continue
		case c == scanner.Ident && p.is("python") && among(s.TokenText(), "f r b rf fr") && isQuote(s.Peek()):
			t.kind = literal
			p.skipString(&s, s.Next())
		case c == scanner.Ident:
			t.kind = p.kindOf(s.TokenText())
		case c == scanner.Int || c == scanner.Float:
			t.kind = number
			skipWhile(unicode.IsLetter)
		case isQuote(c), c == '/' && p.is("javascript") && among(before, "( , ="):
			t.kind = literal
			p.skipString(&s, c)
		default:
			skipWhile(func(c rune) bool {
				longer := p.text[t.start:s.Pos().Offset] + string(c)
				return among(longer, longSigns) && (longer != "<-" || p.is("go"))
			})
		}
		t.end, lastLine = s.Pos().Offset, s.Pos().Line
		p.tokens = append(p.tokens, t)
		p.joinFrom(len(p.tokens)-1, t.kind)
		p.joinPhrase()
	}
	p.pairBrackets()
}

func isQuote(c rune) bool { return c == '"' || c == '\'' || c == '`' }

func (p *Program) kindOf(word string) kind {
	switch {
	case among(word, literals):
		return literal
	case among(word, keywords), among(word, ownKeywords[p.language]):
		return keyword
	case among(word, typeNames[p.language]):
		return typeName
	}
	return name
}

// skipString is for what the scanner lacks: it knows only Go's quotes.
func (p *Program) skipString(s *scanner.Scanner, quote rune) {
	closer := string(quote)
	if p.is("python java") && strings.HasPrefix(p.text[s.Pos().Offset:], closer+closer) {
		closer += string(s.Next()) + string(s.Next())
	}
	for s.Peek() != scanner.EOF && !strings.HasPrefix(p.text[s.Pos().Offset:], closer) {
		if s.Next() == '\\' && (quote != '`' || !p.is("go")) {
			s.Next()
		}
	}
	for range closer {
		s.Next()
	}
}

// joinFrom makes one token of the last few.
func (p *Program) joinFrom(first int, k kind) {
	t := &p.tokens[first]
	t.end = p.tokens[len(p.tokens)-1].end
	t.text, t.kind, p.tokens = p.text[t.start:t.end], k, p.tokens[:first+1]
}

// joinPhrase joins the last tokens if they act as one: self.x, not in, vector<int>.
func (p *Program) joinPhrase() {
	last := len(p.tokens) - 1
	switch word := p.word(last); {
	case among(p.word(last-2), "self this") && among(p.word(last-1), ". ->"), p.word(last-1) == "::" && p.word(last-2) == "std":
		p.joinFrom(last-2, p.tokens[last].kind)
	case among(p.word(last-1)+"_"+word, "not_in is_not") && p.is("python"):
		p.joinFrom(last-1, keyword)
	case among(word, "> >> >>>") && p.is("java cpp"):
		for at, open := last-1, len(word); at > 0 && !among(p.word(at), "; { } && || = ? - + if for while return"); at-- {
			switch open -= strings.Count(p.word(at), "<") - strings.Count(p.word(at), ">"); {
			case open == 0 && p.word(at) == "<" && p.tokens[at-1].kind == name && !strings.Contains(p.text[p.tokens[at].start:p.tokens[last].end], "\n"):
				p.joinFrom(at-1, typeName)
				return
			case open <= 0:
				return
			}
		}
	}
}

// pairBrackets leaves a bracket that has no partner, and any other token, paired with itself.
func (p *Program) pairBrackets() {
	var open []int
	for i := range p.tokens {
		p.tokens[i].partner = i
		if among(p.word(i), "( [ {") {
			open = append(open, i)
		} else if among(p.word(i), ") ] }") && len(open) > 0 {
			first := open[len(open)-1]
			p.tokens[first].partner, p.tokens[i].partner, open = i, first, open[:len(open)-1]
		}
	}
}

// at is the token at an index, or nothing beyond the ends.
func (p *Program) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{opensLine: true, partner: i, owner: p.root}
	}
	return p.tokens[i]
}

func (p *Program) word(i int) string { return p.at(i).text }

// past is the index after a token, or after the bracket that closes it.
func (p *Program) past(i int) int { return max(i, p.at(i).partner) + 1 }

func (p *Program) source(s span) string {
	if s.first > s.last {
		return ""
	}
	return p.text[p.tokens[s.first].start:p.tokens[s.last].end]
}

// find gives the first of some words that is in a span and outside its brackets, or -1.
func (p *Program) find(in span, words string) int {
	for i := in.first; i <= in.last; i = p.past(i) {
		if among(p.word(i), words) {
			return i
		}
	}
	return -1
}

// has reports whether a span holds one of some words, at any depth.
func (p *Program) has(in span, words string) bool {
	for i := in.first; i <= in.last; i++ {
		if among(p.word(i), words) {
			return true
		}
	}
	return false
}
