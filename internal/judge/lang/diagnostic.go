package lang

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

const (
	maxErrors  = 8 // later ones mostly follow from the first
	maxCallers = 6
)

// All the toolchains name a place as FILE:LINE or FILE:LINE:COLUMN.
var (
	placeInSource = lazy.Compile(`\bsolution\.\w+:(\d+)(?::(\d+))?`)
	complaint     = lazy.Compile(`^(?:\S.*?): (?:fatal )?error: (.*)|(undefined reference to .*)|^\S*\.go:\d+(?::\d+)?: (.*)`)
	// javac points with a caret, and both it and Go put details on the lines that follow.
	caret        = lazy.Compile(`^\s*\^$`)
	detail       = lazy.Compile(`^(?:  (?:symbol|required|found|reason): |\t(?:have|want) ).*`)
	harnessFrame = lazy.Compile(`\S*queens_?[hH]arness\S*`)
)

// placesIn lists the places in the user's file that a text names.
func (s *Source) placesIn(text string) []verdict.Place {
	var places []verdict.Place
	for _, match := range placeInSource().FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(match[1])
		column, _ := strconv.Atoi(match[2]) // 0 if there is none
		places = append(places, s.place(line, column))
	}
	return places
}

func (s *Source) place(line, column int) verdict.Place {
	// An error at the end of the file belongs to the last line that has something on it.
	if line = max(line, 1); line > len(s.lines) {
		line, column = len(s.lines), 0
	}
	text := s.lines[line-1]
	// Tools disagree on how wide other characters are.
	if column > len(text)+1 || utf8.RuneCountInString(text) != len(text) {
		column = 0
	}
	return verdict.Place{Line: line, Column: column, Source: verdict.Abridge(text, 500)}
}

func (s *Source) placeAt(offset int) verdict.Place {
	return s.place(1+strings.Count(s.text[:offset], "\n"), 0)
}

// inUserTerms rewrites a tool's message so that it names the user's file and none of ours.
func (s *Source) inUserTerms(message string) string {
	message = strings.NewReplacer("./"+s.Language.scratchName(), s.File, s.Language.scratchName(), s.File,
		"std::__cxx11::basic_string<char>", "std::string").Replace(message)
	return verdict.Abridge(strings.TrimSpace(message), 600)
}

// CompileErrors picks the errors out of a compiler's output.
func (s *Source) CompileErrors(output string) []verdict.Diagnostic {
	errs := []verdict.Diagnostic{}
	var lastNamed verdict.Place // where an error inside a library or the harness comes from
	inError := false
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		places := s.placesIn(line)
		if len(places) > 0 {
			lastNamed = places[0]
		}
		if match := complaint().FindStringSubmatch(line); match != nil {
			d := verdict.Diagnostic{Message: s.inUserTerms(strings.Join(match[1:], "")), Place: lastNamed}
			sameLine := func(other verdict.Diagnostic) bool { return other.Line == d.Line }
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
		case caret().MatchString(line) && last.Line > 0 && last.Column == 0:
			last.Place = s.place(last.Line, len(line))
		case detail().MatchString(line):
			last.Message += "\n" + s.inUserTerms(strings.Join(strings.Fields(line), " "))
		}
	}
	if len(errs) == 0 && strings.TrimSpace(output) != "" {
		errs = append(errs, verdict.Diagnostic{Message: s.inUserTerms(harnessFrame().ReplaceAllString(output, "(the judge)"))})
	}
	return errs[:min(len(errs), maxErrors)]
}

// crash turns a runtime's report into its message and the user's own part of the stack.
func (s *Source) crash(trace string) verdict.Diagnostic {
	trace = strings.TrimSpace(strings.ReplaceAll(trace, "\r\n", "\n"))
	message, _, _ := strings.Cut(trace, "\n")
	if s.Language.explain != nil {
		message = s.Language.explain(message, trace)
	}
	d := verdict.Diagnostic{Message: s.inUserTerms(message)}
	// Later paragraphs are other threads, or where some memory was allocated.
	for paragraph := range strings.SplitSeq(trace, "\n\n") {
		places := s.placesIn(paragraph)
		if len(places) == 0 {
			continue
		}
		if outOfStack().MatchString(message) {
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
	if body := s.Body(); d.Line == 0 && body != "" && strings.Contains(message, s.Function) {
		d.Place = s.placeAt(strings.Index(s.Code, body))
		d.Message += "\nThe judge passes it n and nothing else (a method also gets its object)."
	}
	return d
}

// commonest is the index of the first place on the line that comes most often.
func commonest(places []verdict.Place) (index int) {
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
