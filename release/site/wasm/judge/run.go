//go:build js && wasm

package main

import (
	"context"
	"fmt"
	"strings"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
)

// causeBrowser has the page link to its help.
const causeBrowser verdict.Cause = "browser-lacks"

// judgeInBrowser is judge.Run, but that it blames no program for what a browser lacks,
// and gives an endless one a single time limit.
func judgeInBrowser(ctx context.Context, request judge.Request) (*judge.Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	b := &browser{files: map[string]string{}, giveUp: cancel}
	announce := request.OnVerdict
	request.Machine = b
	request.OnVerdict = func(early *judge.Report) {
		if b.lacked != "" {
			cancel()
			return
		}
		b.hasVerdict = true
		announce(early)
	}
	report, err := judge.Run(ctx, request)
	switch {
	case b.lacked != "" && err == nil && report.Verdict == judge.Accepted:
		report.Notes = append(report.Notes, fmt.Sprintf("The program asked for %s, which this browser lacks, so elsewhere it may print something else.", b.lacked))
	case b.lacked != "":
		report, err = bareReport(verdict.Unjudged, fmt.Sprintf("The program needs %s, which this browser lacks. "+
			"That may be no fault of yours, so there is no verdict. Do without it, or run the program elsewhere.", b.lacked)), nil
		report.Cause = causeBrowser
	case b.isEndless:
		report, err = bareReport(verdict.TimeLimit, b.overrun), nil
	}
	return report, err
}

// noteEnd gives up on a whole program that passes a limit at the first try, or for a second time.
// The judge would try it again in several ways, and here each stop costs a new interpreter.
func (b *browser) noteEnd(spec contain.Spec, end contain.End) {
	deed := map[contain.Reason]string{
		contain.Time:   fmt.Sprint("was still running after ", spec.Time),
		contain.Output: "printed more than " + words.Bytes(spec.Output),
	}[end.Stopped]
	isWhole, isFirst := spec.Stdout != "", !b.hasEnded
	b.hasEnded = true
	if deed == "" || !isWhole || b.hasVerdict {
		return
	}
	b.isEndless = isFirst || b.overrun != ""
	if b.overrun == "" {
		b.overrun = fmt.Sprintf("The program %s, and was stopped.", deed)
		if input, _, _ := strings.Cut(spec.Input, "\n"); input != "" {
			b.overrun += fmt.Sprintf(" Its input began with %q.", input)
		}
	}
	if b.isEndless {
		b.giveUp()
	}
}

func bareReport(v verdict.Verdict, summary string) *judge.Report {
	return &judge.Report{Verdict: v, Summary: summary, Errors: []verdict.Diagnostic{}, Notes: []string{}, Cases: []judge.Case{}}
}
