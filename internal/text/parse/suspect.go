package parse

import (
	"bytes"
	"slices"

	"example.com/queens/internal/text/lazy"
)

// A suspect is skipped text that would name squares on a board of a size from least to most.
type suspect struct {
	line, least, most int
	text              string
}

var (
	squareInText = lazy.Compile(`(?:^|[^\w.])(?:(\d+)(?:[ \t,;]+(?i:(?:col|column|row|y|c)\W*)?|\.\.\d+,)(\d+)\b|(\d+)(?:: | ?-> ?)(\d+)\W*$)|(?:^|[^\w.])Q?([a-zA-Z])([1-9]\d?)\b`)
	ruleInText   = lazy.Compile(`(?i)^\w+\(|\b(row|col|column|diagonal|rank|file)s?\b.*\d`)
	// These name squares on a board of any size: "row: 3", "2/4", "r2c4" and "walls: 3 17 40".
	placeInText = lazy.Compile(`(?i)^\W*(row|col|column)\W+\d+\W*$|^\d\d?/\d\d?$|\br\d+c\d+\b|^\D*[:=]\s*\d{1,3}((, |[ ;])+\d{1,3})+$`)
)

// suspect notes what squares some skipped text might name.
func (r *Reader) suspect(line int, text []byte, says wordKind) {
	const most = 100
	if len(r.notes.suspects) >= most || r.draft.built.line > 0 && !r.options.Problem && !r.draft.hadPartial {
		return
	}
	s := suspect{line, huge, MaxSize, quote(text)}
	text = text[:min(len(text), bracketWindow)]
	for _, m := range squareInText().FindAllSubmatch(text, -1) {
		reach := max(atoi(m[1]), atoi(m[2]), atoi(m[3]), atoi(m[4]), atoi(m[6]))
		if len(m[5]) > 0 && r.draft.size == Unset && r.draft.boards == 0 {
			continue // a title such as Problem B2
		} else if len(m[5]) > 0 {
			reach = max(reach, int32(m[5][0]|0x20-'a'+1))
		}
		s.least = min(s.least, int(reach))
	}
	cells := bytes.Runes(bytes.Join(slices.Collect(wordsOf(text)), nil))
	slices.Sort(cells)
	if width, kinds := len(cells), len(slices.Compact(cells)); kinds > 1 && kinds <= 3 && width >= kinds+2 {
		s.least, s.most = width, width // a row in symbols that we do not know
	} else if says&blockWord != 0 && ruleInText().Match(text) || placeInText().Match(text) {
		s.least = 0
	}
	if s.least <= MaxSize {
		r.notes.suspects = append(r.notes.suspects, s)
	}
}

// refuseSuspects ends an input whose board was left open to more squares than were read.
func (d *draft) refuseSuspects() {
	for _, s := range d.r.notes.suspects {
		if n := d.built.board.Size; d.built.line > 0 && n >= s.least && n <= s.most && (d.r.options.Problem || d.hadPartial && d.r.options.Size == Unset) {
			d.r.refuse(s.line, ErrAmbiguous, "", "%s seems to name squares, but is in no notation that is read: "+
				"write them as in \"blocked: b4 d5\" or \"queens: 0,1 2,3\", or put // before the line", s.text)
		}
	}
}
