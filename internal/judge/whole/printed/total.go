package printed

// Which number is the total. One that is right in every sample is, whatever is said around it. One
// that is wrong counts only if its words or its place leave no doubt.

import (
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// ends keeps the first and the last lines that are not boards: a total is among them.
type ends struct{ first, last []Line }

func (e *ends) add(line Line, isBoard bool) {
	const kept, longest = 40, 400
	if isBoard {
		// As in: Found 2 solutions: [[1, 3, 0, 2], [2, 0, 3, 1]]
		label, _, found := strings.Cut(line.Text, "[")
		if line.Text = label; !found || label == "" {
			return
		}
	}
	line.Text = line.Text[:min(len(line.Text), longest)]
	if len(e.first) < kept {
		e.first = append(e.first, line)
	} else {
		e.last = append(e.last[max(len(e.last)-kept, 0):], line)
	}
}

func (e *ends) all() []Line { return slices.Concat(e.first, e.last) }

// A slot is the place of a number: its line, with @ for it and # for any other.
type slot struct {
	shape string
	first bool // it comes before the boards
}

// A figure is a whole number in a line of text.
type figure struct {
	shape, value string
	line         Line
	isSize       bool // by the words around it
}

var (
	number = lazy.Compile(`(?i)(?:\B-)?\d+(?:,\d{3}\b)*(\.\d+(?:e-?\d+)?)?( ?(?:[mµμun]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b)?`)
	size   = lazy.Compile(`(?i)\b(?:n|size)\s*(?:=|is|of)?\s*@|@\s*(?:[x×*]|by)\s*#|#\s*(?:[x×*]|by)\s*@|@[ -]queen`)
	plural = lazy.Compile(`s\b|\(s\)|\s+`)
	// label matches the number of one solution among several.
	label = lazy.Compile(`(?i)(?:solution|answer|way|arrangement|board)\s*(?:#|no\.?|number|-)?\s*@`)

	totalNouns = strings.Fields("solution way arrangement answer total count len")
	totalWords = append(strings.Fields(`number no of the a i are wa were there found find in all for with on n x by queen board chessboard size
		problem puzzle possible valid distinct different ha have we to place exist overall final`), totalNouns...)
)

func figuresIn(prose []Line) (figures []figure) {
	for _, line := range prose {
		for _, at := range number().FindAllStringSubmatchIndex(line.Text, 8) {
			if at[2] >= 0 || at[4] >= 0 {
				continue // a time
			}
			shape := number().ReplaceAllString(line.Text[:at[0]], "#") + "@" + number().ReplaceAllString(line.Text[at[1]:], "#")
			value := strings.ReplaceAll(line.Text[at[0]:at[1]], ",", "")
			if trimmed := strings.TrimLeft(value, "0"); trimmed != "" {
				value = trimmed
			}
			figures = append(figures, figure{shape, value, line, size().MatchString(shape)})
		}
	}
	return figures
}

func (f figure) key() string { return plural().ReplaceAllString(strings.ToLower(f.unprompted()), "") }

// unprompted is the figure's line, less a question that comes before it.
func (f figure) unprompted() string {
	if asked := prompt().FindString(f.shape); f.line.Number == 1 && !strings.Contains(asked, "@") && !saysTotal(asked) {
		return f.shape[len(asked):]
	}
	return f.shape
}

func (f figure) isBare() bool { return strings.TrimSpace(f.unprompted()) == "@" }

func (f figure) isCalledTotal() bool {
	return !f.isSize && !label().MatchString(f.shape) && saysTotal(f.unprompted())
}

// countsSolutions is a line that can mean nothing else, such as "Total solutions: @" or "Found @ solutions".
var countsSolutions = lazy.Compile(`(?i)^\W*(?:the )?(?:total )?(?:(?:number|no\.?|count) of )?solutions(?: found| count)?(?: is| are)?\s*[:=]?\s*@\W*$|` +
	`^\W*(?:found|there are|there were|total(?: of)?:?)\s*@ solutions?(?:\(s\))?(?: found| in all| in total)?\W*$`)

func (f figure) isSurelyTotal() bool { return countsSolutions().MatchString(f.unprompted()) }

func saysTotal(text string) bool {
	words := slices.Collect(wordsOf(text))
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(totalNouns, word) }) &&
		!slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(totalWords, word) })
}

// forSize narrows a table that has a line for each of several sizes to the line for n.
func forSize(prose []Line, n int) []Line {
	var rows, chosen []Line
	for _, line := range prose {
		if figures := figuresIn([]Line{line}); len(figures) >= 2 && len(figures) <= 3 {
			if rows = append(rows, line); figures[0].value == strconv.Itoa(n) {
				chosen = append(chosen, line)
			}
		}
	}
	if len(rows) > 2 && len(chosen) == 1 {
		return chosen
	}
	return prose
}

// A sighting is a figure in one sample.
type sighting struct {
	figure
	number, n, boards, solutions int
	isLast, beforeBoards         bool
}

// learnTotal also gathers the words that stand beside boards.
func (s *Style) learnTotal(samples []Sample) {
	var keys []string
	sightings, repeated, speaking := map[string][]sighting{}, map[string]bool{}, 0
	for _, sample := range samples {
		var prose ends
		lastBoard := 0
		read := s.scan(sample.Text, sample.N, 1<<30, func(line Line, isBoard bool) {
			if prose.add(line, isBoard); isBoard {
				lastBoard = line.Number
				for word := range wordsOf(line.Text) {
					s.words[word] = true
				}
			}
		})
		all, seen := prose.all(), map[string]bool{}
		if s.layout == nil {
			all = forSize(all, sample.N)
		}
		figures := figuresIn(all)
		if len(read.boards) > 0 || s.layout == nil && slices.ContainsFunc(figures, func(f figure) bool { return !f.isSize && f.value != strconv.Itoa(sample.N) }) {
			speaking++
		}
		for _, f := range figures {
			key := f.key()
			value, _ := strconv.Atoi(f.value) // the largest int, if it is too large
			keys, repeated[key], seen[key] = append(keys, key), repeated[key] || seen[key], true
			sightings[key] = append(sightings[key], sighting{f, value, sample.N, len(read.boards), sample.Solutions, f.line == all[len(all)-1] && f.line.Number > lastBoard, f.line.Number < lastBoard})
		}
	}
	always := func(key string, test func(sighting) bool) bool {
		return !slices.ContainsFunc(sightings[key], func(v sighting) bool { return !test(v) })
	}
	keys = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(keys))), func(key string) bool {
		isSize := always(key, func(v sighting) bool { return v.number == v.n && (v.isSize || speaking > 1 || s.layout != nil) })
		return repeated[key] || len(sightings[key]) < speaking || isSize && !always(key, sighting.isSurelyTotal)
	})
	for _, test := range []func(sighting) bool{
		func(v sighting) bool { return v.isSurelyTotal() && v.boards > 1 },
		func(v sighting) bool { return v.number == v.solutions && (v.boards <= v.number || v.isCalledTotal()) },
		func(v sighting) bool { return v.number == v.boards && v.boards > 1 },
		func(v sighting) bool { return v.isCalledTotal() },
		func(v sighting) bool { return v.isBare() && v.isLast },
		func(v sighting) bool {
			return speaking > 1 && v.boards > 1 && (v.number == v.boards+1 || v.number == v.boards-1 || v.number == 2*v.boards)
		},
		func(v sighting) bool {
			return len(keys) == 1 && s.layout == nil && v.isLast && !label().MatchString(v.shape)
		},
	} {
		if i := slices.IndexFunc(keys, func(key string) bool { return always(key, test) }); i >= 0 {
			s.total = &slot{keys[i], sightings[keys[i]][0].beforeBoards}
			keys = slices.Delete(keys, i, i+1)
			break
		}
	}
	for _, key := range keys {
		v := sightings[key][0]
		isRight := always(key, func(v sighting) bool { return v.number == v.solutions })
		mayBeTotal := v.isCalledTotal() || s.total == nil && !v.isSize && !label().MatchString(v.shape)
		if mayBeTotal && !isRight {
			s.Unchecked = v.line.Text
		}
	}
}

var saysOne = lazy.Compile(`(?i)\b(?:one|single|1) (?:\w+ )?(?:solution|way)`)

func (s *Style) readTotal(prose []Line, n int, hasBoards bool) (string, Line) {
	if s.layout == nil {
		prose = forSize(prose, n)
	}
	figures := figuresIn(prose)
	if s.total != nil {
		if !s.total.first {
			slices.Reverse(figures)
		}
		// At n=1 a bare 0 may be part of the board, or of its frame.
		isIt := func(f figure) bool {
			return f.key() == s.total.shape && (n > 1 || !hasBoards || !f.isBare() || f.value != "0")
		}
		if i := slices.IndexFunc(figures, isIt); i >= 0 {
			return figures[i].value, figures[i].line
		}
	}
	if hasBoards || s.HasBoards() && s.total == nil {
		return "", Line{}
	}
	// Few solutions, or none, are often announced in other words than many.
	for _, line := range prose {
		if saysOne().MatchString(line.Text) {
			return "1", line
		} else if saysNone().MatchString(line.Text) {
			return "", Line{}
		}
	}
	figures = slices.DeleteFunc(figures, func(f figure) bool { return !f.isCalledTotal() && !f.isBare() })
	if len(figures) == 1 && (figures[0].isBare() || n == 1 || figures[0].value != strconv.Itoa(n)) {
		return figures[0].value, figures[0].line
	}
	return "", Line{}
}

// Timeless is an output less the times that it reports, which differ from run to run.
func Timeless(text string) string {
	return number().ReplaceAllStringFunc(text[:min(len(text), sampleBytes)], func(figure string) string {
		if strings.Trim(figure, "-,0123456789") != "" {
			return ""
		}
		return figure
	})
}
