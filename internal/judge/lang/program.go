package lang

import (
	"context"
	"os"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

// A Program is ready to run, any number of times, but one at a time.
type Program struct {
	// The input of a main that [Program.Call] runs: Stdin, or if that is nil, Input.
	Stdin *os.File
	Input string

	workspace *workspace
	source    *Source // nil for a command
	argv      []string
}

// Build places a source in the machine's folder and compiles it: to call its Function, or if that
// is empty to run its main. If the code is at fault, the error is a [CompileFailure]. An interpreter
// finds that out only once it is run.
func Build(ctx context.Context, m contain.Machine, limits verdict.Limits, s *Source) (*Program, error) {
	w, err := newWorkspace(ctx, m, limits, s.Language)
	if err != nil {
		return nil, err
	}
	for name, text := range s.Neighbours {
		if err := m.Write(neighbourFolder+"/"+name, text); err != nil {
			return nil, err
		}
	}
	argv, err := s.Language.build(ctx, w, s)
	return &Program{workspace: w, source: s, argv: argv}, err
}

// Rebuild builds the program anew from another text, unless that is the one that it has.
func (p *Program) Rebuild(ctx context.Context, text string) error {
	if p.argv != nil && text == p.source.text {
		return nil
	}
	p.argv = nil
	built, err := Build(ctx, p.workspace.Machine, p.workspace.limits, p.source.WithText(text))
	if err == nil {
		*p = *built
	}
	return err
}

// Command is a program that needs no building, and is named in full by the arguments of
// [Program.Execute]. It runs in the user's own folder, since they may name files there.
func Command(m contain.Machine) *Program { return &Program{workspace: &workspace{Machine: m}} }
