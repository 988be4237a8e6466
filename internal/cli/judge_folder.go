package cli

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *judgeCommand) gradeFolder(cmd *cobra.Command, path string, request judge.Request) error {
	if c.main || c.watch || c.show {
		return errors.New("--main, --watch and --show are for one program, not for a folder")
	}
	if c.trace > 0 {
		return errors.New("--trace is for one program, not for a folder")
	}
	if c.fix {
		return errors.New("--fix is for one program; for a folder, --repair --json has the edits")
	}
	request.Repair = c.repair
	names, skipped, err := judge.Submissions(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	} else if len(names) == 0 {
		return fmt.Errorf("%s holds no submission: each is a file or a sub-folder", path)
	}
	if len(skipped) > 0 {
		note(cmd, "not taken for submissions: %s", harmless(strings.Join(skipped, ", ")))
	}
	bar, done := newProgressBar(cmd, "grading"), 0
	grades, err := judge.GradeAll(cmd.Context(), path, names, request, func() {
		done++
		bar.show(float64(done)/float64(len(names)), fmt.Sprintf("%d of %d", done, len(names)))
	})
	// An interrupted run still prints the grades that it has.
	if bar.clear(); grades == nil {
		return err
	}
	switch {
	case c.csv:
		err = csv.NewWriter(cmd.OutOrStdout()).WriteAll(gradebook(grades, c.repair, spreadsheetText))
	case c.json:
		for i := 0; i < len(grades) && err == nil; i++ {
			err = printJSON(cmd, grades[i])
		}
	default:
		err = printGrades(cmd.OutOrStdout(), grades, c.repair)
	}
	if (err == nil || isClosedOutput(err)) && slices.ContainsFunc(grades, func(g judge.Grade) bool { return g.Verdict != judge.Accepted }) {
		return exit{status: exitNo}
	}
	return err
}

// gradebook is a header and a row for each grade, with each submission's name made safe to show.
func gradebook(grades []judge.Grade, withLines bool, safe func(string) string) [][]string {
	rows := [][]string{{"submission", "language", "verdict", "failing_n", "cause", "seconds"}}
	if withLines {
		rows[0] = append(rows[0], "faulty_line")
	}
	for _, g := range grades {
		failingN := ""
		if g.FailingN != nil {
			failingN = strconv.Itoa(*g.FailingN)
		}
		line := ""
		if g.Repair != nil {
			line = strconv.Itoa(g.Repair.Line)
		}
		rows = append(rows, []string{safe(g.Submission), g.Language, string(g.Verdict), failingN, g.Cause, fmt.Sprintf("%.2f", g.Seconds), line}[:len(rows[0])])
	}
	return rows
}

// spreadsheetText keeps a spreadsheet from taking a name for a formula.
func spreadsheetText(name string) string {
	if strings.IndexAny(strings.TrimSpace(name), "=+-@") == 0 {
		return "'" + name
	}
	return name
}

func oneLine(text string) string { return harmless(strings.Join(strings.Fields(text), " ")) }

func printGrades(w io.Writer, grades []judge.Grade, withLines bool) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range gradebook(grades, withLines, oneLine) {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	accepted, byCause := 0, map[string][]judge.Grade{}
	for _, g := range grades {
		if g.Verdict == judge.Accepted {
			accepted++
		} else {
			byCause[g.Cause] = append(byCause[g.Cause], g)
		}
	}
	fmt.Fprintf(table, "\nAccepted: %d of %d.\n", accepted, len(grades))
	causes := slices.SortedFunc(maps.Keys(byCause), func(a, b string) int { return cmp.Or(len(byCause[b])-len(byCause[a]), cmp.Compare(a, b)) })
	if len(causes) > 0 {
		fmt.Fprintln(table, "\nThe commonest causes:")
	}
	for _, cause := range causes[:min(len(causes), 8)] {
		g := byCause[cause][0]
		sentence, _, _ := strings.Cut(oneLine(cmp.Or(g.Hint, g.Summary)), ". ")
		fmt.Fprintf(table, "%5d\t%s\tas in %s: %s\n", len(byCause[cause]), cause, oneLine(g.Submission), verdict.Abridge(sentence, 160))
	}
	return table.Flush()
}
