package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxErrors  = 8 // later ones mostly follow from the first
	maxCallers = 6
)

// All five toolchains name a place as FILE:LINE or FILE:LINE:COLUMN.
var (
	placeInSource = regexp.MustCompile(`\bsolution\.\w+:(\d+)(?::(\d+))?`)
	complaint     = regexp.MustCompile(`^(?:\S.*?): (?:fatal )?error: (.*)|(undefined reference to .*)|^\S*\.go:\d+(?::\d+)?: (.*)`)
	// javac points with a caret, and both it and Go put details on the lines that follow.
	caret        = regexp.MustCompile(`^\s*\^$`)
	detail       = regexp.MustCompile(`^(?:  (?:symbol|required|found|reason): |\t(?:have|want) ).*`)
	harnessFrame = regexp.MustCompile(`\S*queens_?[hH]arness\S*`)
)

// placesIn lists the places in the user's file that a text names.
func (s *source) placesIn(text string) []Place {
	var places []Place
	for _, match := range placeInSource.FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(match[1])
		column, _ := strconv.Atoi(match[2]) // 0 if there is none
		places = append(places, s.place(line, column))
	}
	return places
}

func (s *source) place(line, column int) Place {
	// An error at the end of the file belongs to the last line that has something on it.
	if line = max(line, 1); line > len(s.lines) {
		line, column = len(s.lines), 0
	}
	text := s.lines[line-1]
	// Tools disagree on how wide other characters are.
	if column > len(text)+1 || utf8.RuneCountInString(text) != len(text) {
		column = 0
	}
	return Place{Line: line, Column: column, Source: abridge(text, 500)}
}

func (s *source) placeAt(offset int) Place {
	return s.place(1+strings.Count(s.text[:offset], "\n"), 0)
}

// inUserTerms rewrites a tool's message so that it names the user's file and none of ours.
func (s *source) inUserTerms(message string) string {
	message = strings.NewReplacer("./"+s.language.scratchName(), s.file, s.language.scratchName(), s.file,
		"std::__cxx11::basic_string<char>", "std::string").Replace(message)
	return abridge(strings.TrimSpace(message), 600)
}

// compileErrors picks the errors out of a compiler's output.
func (s *source) compileErrors(output string) []Diagnostic {
	errs := []Diagnostic{}
	var lastNamed Place // where an error inside a library or the harness comes from
	inError := false
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		places := s.placesIn(line)
		if len(places) > 0 {
			lastNamed = places[0]
		}
		if match := complaint.FindStringSubmatch(line); match != nil {
			d := Diagnostic{Message: s.inUserTerms(strings.Join(match[1:], "")), Place: lastNamed}
			sameLine := func(other Diagnostic) bool { return other.Line == d.Line }
			if inError = !slices.ContainsFunc(errs, sameLine); inError {
				errs = append(errs, d)
			}
			continue
		}
		if !inError {
			continue
		}
		switch last := &errs[len(errs)-1]; {
		case last.Line == 0 && len(places) > 0:
			last.Place = places[0]
		case caret.MatchString(line) && last.Line > 0 && last.Column == 0:
			last.Place = s.place(last.Line, len(line))
		case detail.MatchString(line):
			last.Message += "\n" + s.inUserTerms(strings.Join(strings.Fields(line), " "))
		}
	}
	if len(errs) == 0 && strings.TrimSpace(output) != "" {
		errs = append(errs, Diagnostic{Message: s.inUserTerms(harnessFrame.ReplaceAllString(output, "(the judge)"))})
	}
	return errs[:min(len(errs), maxErrors)]
}

// crash turns a runtime's report into its message and the user's own part of the stack.
func (s *source) crash(trace string) Diagnostic {
	trace = strings.TrimSpace(strings.ReplaceAll(trace, "\r\n", "\n"))
	message, _, _ := strings.Cut(trace, "\n")
	if s.language.explain != nil {
		message = s.language.explain(message, trace)
	}
	d := Diagnostic{Message: s.inUserTerms(message)}
	// Later paragraphs are other threads, or where some memory was allocated.
	for paragraph := range strings.SplitSeq(trace, "\n\n") {
		places := s.placesIn(paragraph)
		if len(places) == 0 {
			continue
		}
		if outOfStack.MatchString(message) {
			// The stack may run out anywhere. The line to see is the one that it is full of.
			places = places[commonest(places):]
		}
		d.Place = places[0]
		seen := map[int]bool{d.Line: true}
		for _, place := range places {
			if !seen[place.Line] && len(d.Callers) < maxCallers {
				seen[place.Line], place.Column = true, 0
				d.Callers = append(d.Callers, place)
			}
		}
		break
	}
	// A function that cannot take n fails before any of its lines runs.
	if body := s.body(); d.Line == 0 && body != "" && strings.Contains(message, s.function) {
		d.Place = s.placeAt(strings.Index(s.code, body))
		d.Message += "\nThe judge passes it n and nothing else (a method also gets its object)."
	}
	return d
}

// commonest is the index of the first place on the line that comes most often.
func commonest(places []Place) (index int) {
	times := map[int]int{}
	for _, place := range places {
		times[place.Line]++
	}
	for i, place := range places {
		if times[place.Line] > times[places[index].Line] {
			index = i
		}
	}
	return index
}
