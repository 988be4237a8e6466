package parse

import (
	"strings"
)

// sniff returns the decoder for the data that begins on this line, or nil if the line is a title.
// Brackets are told apart before it is asked, since a line of them may have no end.
func sniff(in *scanner, out *builder, line string) (decoder, error) {
	text := strings.TrimSpace(line)
	head := in.head()
	switch {
	case text == "" && !strings.Contains(line, "\t"):
		return nil, nil
	case startsFEN(head, out.From):
		return &fenDecoder{in: in, out: out}, nil
	case startsModel(head):
		return &modelDecoder{in: in, out: out}, nil
	case isSizeStatement(text):
		return nil, nil
	case startsFacts(head):
		return newFactsDecoder(in, out), nil
	}
	if keys := newInstanceDecoder(in, out); keys.startsHere() {
		return keys, nil
	}
	// A line past the limit can only be one long list, which its head is enough to tell.
	sample := []string{wholeItems(head)}
	if len(line) < maxLine {
		sample = in.sample()
	}
	if table, err := sniffTable(in, out, sample); table != nil || err != nil {
		return table, err
	}
	if form := squaresForm(head, out.From); form != "" {
		return newNamesDecoder(in, out, form, sample), nil
	}
	if isSolverComment(head) {
		return &modelDecoder{in: in, out: out}, nil
	}
	return nil, nil
}
