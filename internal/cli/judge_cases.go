package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
)

const (
	// glimpseLines is how many lines of its prints a passing case shows without --show.
	glimpseLines = 10
	// glimpseRunes is likewise how much of a misshapen answer is shown.
	glimpseRunes = 300
	// Below steadySeconds, a time says more about the runtime's warming up than about the search.
	steadySeconds = 0.02
)

// cases writes a table with a row for each case that ran, and under each row what it printed.
func (j *judgement) cases() {
	if j.Output != "" {
		j.WriteString("Printed while the file was loading:\n")
		j.indented("    | ", harmless(j.Output))
		j.gap()
	}
	ran := slices.DeleteFunc(slices.Clone(j.Cases), func(c judge.Case) bool { return c.Verdict == verdict.NotRun })
	if len(ran) == 0 {
		return
	}
	rows := [][]string{{"n", "expected", "yours", "time"}}
	if len(j.Growth) > 0 {
		rows[0] = []string{"n", "solutions", "your time", "growth"}
		for _, method := range judge.Ladder {
			rows[0] = append(rows[0], string(method))
		}
	}
	for _, c := range ran {
		rows = append(rows, j.cells(c))
	}
	lines := alignRight(rows)
	j.WriteString(j.paint(faint, lines[0]) + "\n")
	for i, c := range ran {
		j.WriteString(strings.TrimRight(lines[i+1]+"  "+j.mark(c), " ") + "\n")
		j.particulars(c)
	}
	if len(j.Growth) > 0 {
		j.WriteString(j.paint(faint, "The last four columns are our own methods (queens count --method), counting on one thread.") + "\n")
		if last := j.Growth[len(j.Growth)-1]; last.Seconds < steadySeconds && last.N >= judge.DefaultMaxN && last.N < verdict.MaxListN {
			j.WriteString(j.paint(faint, fmt.Sprintf("Times this short are noisy: --max-n %d shows the growth better.", min(last.N+3, verdict.MaxListN))) + "\n")
		}
	}
}

func (j *judgement) cells(c judge.Case) []string {
	n, count := strconv.Itoa(c.N), cmp.Or(c.Count, "-")
	took := milliseconds(c.Seconds)
	if c.Verdict == verdict.RuntimeError {
		took = "-" // most of it went on reporting the error
	}
	if len(j.Growth) == 0 {
		return []string{n, cmp.Or(c.Expected, "-"), count, took}
	}
	cells := []string{n, count, took, ""}
	var timing verdict.Timing
	if i := slices.IndexFunc(j.Growth, func(t verdict.Timing) bool { return t.N == c.N }); i >= 0 {
		timing = j.Growth[i]
	}
	if timing.Factor > 0 {
		cells[3] = fmt.Sprintf("×%.1f", timing.Factor)
	}
	for _, method := range judge.Ladder {
		cell := "-"
		if seconds, ok := timing.Ladder[string(method)]; ok {
			cell = milliseconds(seconds)
		}
		cells = append(cells, cell)
	}
	return cells
}

// milliseconds keeps to one unit, so that a column shows growth at a glance.
func milliseconds(seconds float64) string { return fmt.Sprintf("%.2f ms", seconds*1000) }

func alignRight(rows [][]string) []string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			lines[r] += fmt.Sprintf("%*s", widths[i]+2, cell)
		}
	}
	return lines
}

func (j *judgement) isFailing(c judge.Case) bool {
	return j.FailingN != nil && c.N == *j.FailingN && c.Verdict != judge.Accepted
}

func (j *judgement) mark(c judge.Case) string {
	words := strings.ReplaceAll(string(c.Verdict), "-", " ")
	switch {
	case c.Verdict == verdict.Unjudged:
		return j.paint(faint, "not judged")
	case c.Verdict == judge.Accepted && len(j.Growth) > 0:
		return ""
	case c.Verdict == judge.Accepted:
		return j.paint(green, "right")
	case c.Verdict == verdict.RuntimeError && !j.isFailing(c):
		return j.paint(red, words) + ": " + harmless(c.Message)
	}
	return j.paint(red, words)
}

func (j *judgement) more() string { return j.paint(faint, "[… more with --show]") }

func (j *judgement) particulars(c judge.Case) {
	const margin = "      "
	unjudged, afterFailure := c.Verdict == verdict.Unjudged, j.FailingN != nil && c.N > *j.FailingN
	if prints := slices.Collect(strings.Lines(harmless(c.Prints))); len(prints) > 0 && (j.show || !afterFailure) {
		shown := len(prints)
		if !j.show && !j.isFailing(c) && shown > glimpseLines+1 {
			shown = glimpseLines
		}
		j.indented(margin+"| ", strings.Join(prints[:shown], ""))
		if shown < len(prints) {
			j.WriteString(margin + "| " + j.more() + "\n")
		}
	}
	switch {
	case j.show && len(c.Input) > 0:
		j.indented(margin, strings.Join(c.Input, "\n"))
	case unjudged && c.Message != "":
		j.indented(margin, harmless(c.Message))
	case j.show && len(c.Boards) > 0:
		j.WriteString(margin + "returned:\n")
		for _, rows := range c.Boards {
			text, _ := json.Marshal(rows) // strings always can be
			j.indented(margin+"  ", harmless(string(text)))
		}
	case c.Returned != "" && (j.show || unjudged || j.isFailing(c) && (j.Fault.Kind == verdict.FaultShape || c.Count == "0" && (j.Language == "" || j.Whole))):
		text := harmless(c.Returned)
		if runes := []rune(text); !j.show && len(runes) > glimpseRunes {
			text = string(runes[:glimpseRunes]) + j.more()
		}
		j.indented(margin, "returned: "+strings.ReplaceAll(text, "\n", "\n          "))
	}
}
