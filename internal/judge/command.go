package judge

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/notation"
)

// placeholder stands for n in a command's arguments.
const placeholder = "{n}"

// A command is any program, started anew for each case. It runs in the user's
// own folder, since its arguments may name files there.
type command struct {
	program *lang.Program
	limits  verdict.Limits
	argv    []string
	reading notation.Options
}

func (j *job) judgeCommand(ctx context.Context, m contain.Machine) error {
	j.report.Problem = cmp.Or(j.request.Problem, List)
	if err := j.report.Problem.Admits(slices.Max(j.request.Cases)); err != nil {
		return err
	}
	j.program = &command{lang.Command(m), j.request.Limits, j.request.Command, j.request.Reading}
	return j.judgeCases(ctx)
}

func (c *command) Call(ctx context.Context, cases []int, h *verdict.Series) error {
	for i, n := range cases {
		if more, err := c.runCase(ctx, n, cases[i+1:], h); err != nil || !more {
			return err
		}
	}
	return nil
}

func (c *command) runCase(ctx context.Context, n int, next []int, h *verdict.Series) (more bool, err error) {
	text, input := strconv.Itoa(n), ""
	var argv []string
	for _, argument := range c.argv {
		argv = append(argv, strings.ReplaceAll(argument, placeholder, text))
	}
	if slices.Equal(argv, c.argv) {
		input = text + "\n"
	}
	limits := c.limits
	limits.Time = h.Allowance
	e, err := c.program.Execute(ctx, argv, input, limits)
	if err != nil {
		return false, err
	}
	e.N = n
	if h.NoteChildren(e.End.Children); e.Fault != nil {
		e.Prints = verdict.Abridge(e.Stdout, 4<<10) + e.Prints
		h.Add(&e.Outcome)
		return false, nil
	}
	return h.Answered(ctx, &e.Outcome, c.decodeOutput, strings.NewReader(e.Stdout), next)
}
