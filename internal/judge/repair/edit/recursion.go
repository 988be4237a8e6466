package edit

import (
	"strings"
)

// descends reports whether a statement calls the function that it is in, other than in its body.
func (p *Program) descends(s *statement) bool {
	for i := s.first; i <= s.heading().last; i++ {
		if p.callsItself(p.function(s), i) {
			return true
		}
	}
	return false
}

// callsItself reports whether a token is a call of the function that it is in.
func (p *Program) callsItself(f *statement, i int) bool {
	word := p.word(i)
	return f != p.root && p.at(i).kind == name && p.word(i+1) == "(" && p.find(f.heading(), word[strings.LastIndexAny(word, ".>")+1:]) >= 0
}
