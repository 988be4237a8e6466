package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/draw"
)

// A judgement is a report as text. The cases come first and the verdict last, where the eye lands.
type judgement struct {
	strings.Builder
	*judge.Report
	cmd             *cobra.Command
	look            draw.Options
	show, fix, main bool
	printed         int // so many bytes have gone out, while the faulty line was being searched for
}

const (
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	faint  = "2"

	proseWidth = 100
)

func (c *judgeCommand) newJudgement(cmd *cobra.Command) *judgement {
	return &judgement{cmd: cmd, look: drawOptions(cmd.OutOrStdout()), show: c.show, fix: c.fix, main: c.main}
}

// printVerdict prints what is known before the search for the faulty line.
func (j *judgement) printVerdict(report *judge.Report) {
	j.Report = report
	j.cases()
	j.verdict()
	j.printed, _ = io.WriteString(j.cmd.OutOrStdout(), j.String()) // printing the rest will meet any failure again
	if isTerminal(j.cmd.ErrOrStderr()) {
		fmt.Fprint(j.cmd.ErrOrStderr(), "\n"+j.paint(faint, "Searching for the faulty line…")+"\n")
	}
}

// print prints the report, or the rest of it.
func (j *judgement) print(report *judge.Report) error {
	switch j.Report = report; {
	case j.Len() > 0:
	case !j.main:
		j.cases()
		j.verdict()
	default:
		if j.WriteString(harmless(report.Output)); report.Output != "" && !strings.HasSuffix(report.Output, "\n") {
			j.WriteString("\n")
		}
		if report.Verdict != judge.Accepted {
			j.verdict()
		}
	}
	j.repair()
	for _, text := range j.Notes {
		if j.main && report.Verdict == judge.Accepted {
			defer note(j.cmd, "%s", harmless(text)) // the program's output is then the whole result
		} else {
			j.paragraph(faint, "Note:", text)
		}
	}
	if j.NoRepair != "" {
		j.paragraph(faint, "Note:", j.NoRepair)
	}
	j.trace()
	_, err := io.WriteString(j.cmd.OutOrStdout(), j.String()[j.printed:])
	return err
}

// harmless keeps a program's text from giving orders to the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (j *judgement) paint(colour, text string) string {
	if !j.look.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// gap starts a new block.
func (j *judgement) gap() {
	if j.Len() > 0 {
		j.WriteString("\n")
	}
}

// paragraph writes a block of prose. It is folded only for a terminal, so a script can search it.
func (j *judgement) paragraph(colour, label, text string) {
	j.gap()
	j.WriteString(j.paint(colour, label))
	used := len(label)
	for word := range strings.SplitSeq(harmless(text), " ") {
		if j.look.Width > 0 && used+1+len(word) > min(j.look.Width, proseWidth) {
			j.WriteString("\n")
			used = 0
		} else if used > 0 {
			word = " " + word
		}
		j.WriteString(word)
		used += len(word)
	}
	j.WriteString("\n")
}

func (j *judgement) indented(prefix, text string) {
	for line := range strings.Lines(text) {
		j.WriteString(strings.TrimRight(prefix+line, " \n") + "\n")
	}
}

func (j *judgement) verdict() {
	colour := red
	if j.Verdict == judge.Accepted {
		colour = green
	}
	j.paragraph(colour, j.Verdict.Headline(j.FailingN)+".", j.Summary)
	if j.Fault != nil && len(j.Fault.Board) > 0 {
		position, fault := j.Fault.Position()
		look := j.look
		look.Fault = fault
		j.gap()
		drawn := draw.Board(position, look)
		if drawn == "" || j.Problem == judge.Blocked { // that is as the program reads it, ready to paste
			drawn = strings.Join(j.Fault.Board, "\n")
		}
		j.indented("  ", drawn)
	}
	for _, d := range j.Errors {
		j.diagnostic(d)
	}
	if j.Hint != "" {
		j.paragraph(yellow, "Likely cause:", j.Hint)
	}
}

func (j *judgement) repair() {
	r := j.Repair
	if r == nil {
		return
	}
	advice := " One small edit there gets the program accepted: try to find it, or add --fix to see it."
	if j.fix {
		advice = " With this edit the program is accepted. Your file is not changed."
	}
	j.paragraph(yellow, fmt.Sprintf("Look at line %d.", r.Line), r.Slip+advice)
	j.gap()
	if !j.fix {
		for i, line := range strings.Split(harmless(r.Before), "\n") {
			j.indented(fmt.Sprintf("%5d | ", r.Line+i), line+"\n")
		}
		return
	}
	j.indented("  - ", harmless(r.Before))
	j.indented("  + ", harmless(r.After))
}

func (j *judgement) diagnostic(d verdict.Diagnostic) {
	j.gap()
	where := j.File
	if d.Line > 0 {
		where += ":" + strconv.Itoa(d.Line)
	}
	fmt.Fprintf(j, "%s: %s\n", harmless(where), harmless(strings.ReplaceAll(d.Message, "\n", "\n  ")))
	if d.Line == 0 {
		return
	}
	expand := func(text string) string { return harmless(strings.ReplaceAll(text, "\t", "    ")) }
	fmt.Fprintf(j, "%5d | %s\n", d.Line, expand(d.Source))
	if d.Column > 0 && d.Column <= len(d.Source)+1 {
		fmt.Fprintf(j, "      | %s%s\n", strings.Repeat(" ", len(expand(d.Source[:d.Column-1]))), j.paint(red, "^"))
	}
	for _, caller := range d.Callers {
		fmt.Fprintf(j, "  called from line %d: %s\n", caller.Line, strings.TrimSpace(expand(caller.Source)))
	}
}
