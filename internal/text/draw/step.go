package draw

import (
	"strconv"
	"strings"

	"example.com/queens/board"
)

// A trace runs to millions of steps, so both forms append to the caller's buffer.

// AppendStep appends the step as a line for people, indented by its row.
func AppendStep(text []byte, s board.Step) []byte {
	for range s.Square.Row + len(s.Columns) {
		text = append(text, "  "...)
	}
	text = append(text, s.Kind...)
	if s.Kind == board.Solved {
		for _, column := range s.Columns {
			text = appendInt(text, " ", column)
		}
		return text
	}
	text = appendPair(text, " ", s.Square)
	switch {
	case s.Given:
		text = append(text, " (given)"...)
	case s.Reason == board.OnBlocked:
		text = append(text, ": blocked"...)
	case s.Reason == board.OnExcluded:
		text = append(text, ": on an excluded diagonal"...)
	case s.Reason == board.Attack:
		text = appendPair(text, ": attacked by ", s.By)
		text = append(append(text, " along the "...), strings.Replace(string(s.Line), "-", " ", 1)...)
	}
	return text
}

// AppendStepJSON appends the step as one JSON object.
func AppendStepJSON(text []byte, s board.Step) []byte {
	text = appendWord(text, `{"step":`, string(s.Kind))
	if s.Kind == board.Solved {
		text = append(text, `,"columns":[`...)
		separator := ""
		for _, column := range s.Columns {
			text, separator = appendInt(text, separator, column), ","
		}
		return append(text, "]}"...)
	}
	text = appendFields(text, ",", s.Square)
	if s.Given {
		text = append(text, `,"given":true`...)
	}
	if s.Reason == board.Attack {
		text = appendFields(text, `,"reason":"attacked","by":{`, s.By)
		text = appendWord(text, `},"line":`, string(s.Line))
	} else if s.Reason != "" {
		text = appendWord(text, `,"reason":`, string(s.Reason))
	}
	return append(text, '}')
}

func appendInt(text []byte, before string, value int) []byte {
	return strconv.AppendInt(append(text, before...), int64(value), 10)
}

func appendPair(text []byte, before string, s board.Square) []byte {
	return appendInt(appendInt(text, before, s.Row), ",", s.Column)
}

func appendFields(text []byte, before string, s board.Square) []byte {
	return appendInt(appendInt(append(text, before...), `"row":`, s.Row), `,"column":`, s.Column)
}

// appendWord quotes a word of our own, which needs no escaping.
func appendWord(text []byte, before, word string) []byte {
	return append(append(append(append(text, before...), '"'), word...), '"')
}
