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
	look draw.Options
	show bool
}

const (
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	faint  = "2"

	proseWidth = 100
)

func (c *judgeCommand) printReport(cmd *cobra.Command, report *judge.Report) error {
	j := &judgement{Report: report, look: drawOptions(cmd.OutOrStdout()), show: c.show}
	if c.main {
		if j.WriteString(harmless(report.Output)); report.Output != "" && !strings.HasSuffix(report.Output, "\n") {
			j.WriteString("\n")
		}
	} else {
		j.cases()
	}
	if c.main && report.Verdict == judge.Accepted {
		// The program's output is then the whole result.
		for _, text := range report.Notes {
			defer note(cmd, "%s", harmless(text))
		}
	} else {
		j.verdict()
		j.trace()
	}
	_, err := io.WriteString(cmd.OutOrStdout(), j.String())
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
	colour, headline := red, strings.ReplaceAll(string(j.Verdict), "-", " ")
	if j.Verdict == judge.Accepted {
		colour = green
	}
	if j.FailingN != nil {
		headline += " at n=" + strconv.Itoa(*j.FailingN)
	}
	j.paragraph(colour, strings.ToUpper(headline[:1])+headline[1:]+".", j.Summary)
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
	for _, text := range j.Notes {
		j.paragraph(faint, "Note:", text)
	}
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
