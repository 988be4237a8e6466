package parse

import (
	"fmt"
	"slices"
	"strings"
)

// A notebook makes each kind of note once, so that notes take no memory to speak of.
type notebook struct {
	formats      []string // of the readings
	readings     []string
	skipped      int
	firstSkipped int
	firstText    string
	omitted      int
	keys         []string // the first few keys and columns that were passed over
	suspects     []suspect
	labels       map[string]label // saves cutting the same ones into words again
}

func (n *notebook) add(format string, args ...any) {
	if !slices.Contains(n.formats, format) {
		n.formats, n.readings = append(n.formats, format), append(n.readings, fmt.Sprintf(format, args...))
	}
}

// skip records text that was passed over, so that nothing is lost in silence.
func (n *notebook) skip(line int, text []byte) {
	if n.skipped == 0 || line < n.firstSkipped {
		n.firstSkipped, n.firstText = line, quote(text)
	}
	n.skipped++
}

// skip passes over text, which may yet turn out to matter.
func (r *Reader) skip(line int, text []byte, says wordKind) {
	r.notes.skip(line, text)
	r.suspect(line, text, says)
}

func (n *notebook) passKey(name string) {
	if len(n.keys) < 20 && name != "" && !slices.Contains(n.keys, quote([]byte(name))) {
		n.keys = append(n.keys, quote([]byte(name)))
	}
}

func (n *notebook) wordsOf(text string) (name string, says wordKind) {
	text = strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' {
			return '1'
		}
		return c
	}, text)
	l, ok := n.labels[text]
	if !ok {
		if l.name, l.says = wordsOfLabel(text); n.labels == nil || len(n.labels) > maxParts {
			n.labels = map[string]label{}
		}
		n.labels[text] = l
	}
	return l.name, l.says
}

// Notes says which readings have been chosen so far, and what was skipped.
func (r *Reader) Notes() []string {
	n := &r.notes
	notes := slices.Clone(n.readings)
	if len(n.keys) > 0 {
		notes = append(notes, "passed over the values of "+strings.Join(n.keys, ", "))
	}
	switch {
	case n.skipped == 1:
		notes = append(notes, fmt.Sprintf("skipped text that is no board on line %d: %s", n.firstSkipped, n.firstText))
	case n.skipped > 1:
		notes = append(notes, fmt.Sprintf("skipped text that is no board in %d places, first on line %d: %s", n.skipped, n.firstSkipped, n.firstText))
	}
	return notes
}

// Omitted is how many boards the text says were cut off when it was printed.
func (r *Reader) Omitted() int { return r.notes.omitted }
