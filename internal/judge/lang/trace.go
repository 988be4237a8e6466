package lang

// A tracer, harness/NAME_tracer.tmpl, runs the ordinary harness under the language's debugging
// interface. It knows nothing of queens, and adds two messages to those in listen.go:
//
//	step JSON  a line of the user's is about to run: its "line", "function" and "depth" of calls,
//	           whether instead the call "returns", and the "names" and "values" of what it can see
//	unable     the runtime has no such interface
//
// A value is as in JSON, or {"set": […]}, or {"keys": […], "values": […]} for a map or an object,
// or {"type": "NAME"} for what is not shown. A tracer goes four levels into a value, and gives 64
// items of the first, 12 of the others, and 1,000 in all.

import (
	"context"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

// CanTrace reports whether the language has a tracer.
func (l *Language) CanTrace() bool {
	_, err := fs.Stat(harnesses, "harness/"+l.Name+"_tracer.tmpl")
	return err == nil
}

// tracer is the command that runs the program under its tracer. Java's was compiled with it.
func (p *Program) tracer() ([]string, error) {
	w, name := p.workspace, p.source.Language.Name
	if name == "java" {
		return append(w.java("-XX:TieredStopAtLevel=1", "queens_harness.Tracer"), w.java("queens_harness.Traced")...), nil
	}
	last := len(p.argv) - 1
	file := strings.Replace(p.argv[last], "harness", "tracer", 1)
	return append(slices.Clone(p.argv[:last]), file), w.writeHarness(name+"_tracer", p.source, file, nil)
}

// A TraceEnd is how a traced run ended.
type TraceEnd struct {
	Unable  bool
	Stopped contain.Reason
	Error   verdict.Diagnostic // if it stopped with one
}

// Trace runs a program whose source is Traced, once: its Function on n, or else its main with the arguments and the input.
// It passes each step to take, until that returns false.
func (p *Program) Trace(ctx context.Context, n int, arguments []string, input string, take func(step string) bool) (end TraceEnd, err error) {
	w, cases := p.workspace, ""
	argv, err := p.tracer()
	if err != nil {
		return end, err
	}
	if p.source.Function != "" {
		arguments, cases = nil, strconv.Itoa(n)
	}
	var process contain.Process
	var prints capture
	l, wanted := &listener{}, true
	l.printed = func(text []byte) {
		_, _ = prints.Write(text) // a capture never fails
		if prints.total > w.limits.Output {
			process.Stop(contain.Output)
		}
	}
	l.received = func(word, step string) error {
		switch {
		case word == "hello":
			process.Allow(w.limits.Time)
		case word == "unable":
			end.Unable = true
		case word == "step" && wanted && !take(step):
			wanted = false
			process.Stop(contain.Unwanted)
		}
		return nil
	}
	// JDI has no other way to its program than the loopback.
	spec := contain.Spec{Argv: append(argv, arguments...), Input: input, Time: startTime, Loopback: p.source.Language.Name == "java"}
	if process, err = p.start(ctx, spec, l, cases); err != nil {
		return end, err
	}
	ended, err := l.follow(ctx, process)
	end.Stopped = ended.Stopped
	if l.ending == "failed" {
		end.Error = p.source.crash(w.hide(l.lastWords.String()))
	}
	if err != nil || end.Unable {
		return end, err
	}
	return end, p.checkRan(l, ended, "", prints.excerpt(1000))
}

// PlaceOfLine is a line of the source, with its text.
func (s *Source) PlaceOfLine(line int) verdict.Place { return s.place(line, 0) }

// Spell writes null, true or false as the language does.
func (l *Language) Spell(word string) string {
	if l.spelling == nil {
		return word
	}
	return l.spelling.Replace(word)
}
