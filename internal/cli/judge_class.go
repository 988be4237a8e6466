package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/class"
	"example.com/queens/internal/judge/verdict"
)

func (c *judgeCommand) gradeClass(cmd *cobra.Command, path string, request judge.Request) (err error) {
	for _, flag := range []string{"main", "watch", "show", "trace"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s is for one program, not for a class; --one judges a folder as one program", flag)
		}
	}
	if c.fix {
		return errors.New("--fix is for one program; for a class, --repair --json has the edits")
	}
	request.Repair = c.repair
	students, err := class.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = students.Close() }() // it was only read
	if len(students.Skipped) > 0 {
		note(cmd, "these hold no program, and get no row: %s", strings.Join(students.Skipped, ", "))
	}
	total := len(students.Submissions)
	if total == 0 {
		return fmt.Errorf("%s holds no submission: each is a file, a zip or a sub-folder", path)
	}
	if c.out != "" {
		if err := class.PrepareOut(c.out); err != nil {
			return err
		}
	}
	bar, done := newProgressBar(cmd, "grading"), 0
	grades, err := students.Grade(cmd.Context(), request, func() {
		done++
		bar.show(float64(done)/float64(total), fmt.Sprintf("%d of %d", done, total))
	})
	bar.clear()
	// An interrupted run still gives the grades that it has.
	if grades == nil {
		return err
	}
	if c.out != "" {
		if err := class.WriteOut(c.out, grades, c.repair); err != nil {
			return errors.Join(err, c.printGrades(cmd, grades))
		}
		note(cmd, "the gradebook and each student's feedback are in %s", c.out)
	}
	err = c.printGrades(cmd, grades)
	if (err == nil || isClosedOutput(err)) && slices.ContainsFunc(grades, func(g class.Grade) bool { return g.Verdict != judge.Accepted }) {
		return exit{status: exitNo}
	}
	return err
}

func (c *judgeCommand) printGrades(cmd *cobra.Command, grades []class.Grade) (err error) {
	switch {
	case c.csv:
		return class.WriteCSV(cmd.OutOrStdout(), class.Gradebook(grades, c.repair))
	case !c.json:
		return printGradeTable(cmd.OutOrStdout(), grades, c.repair)
	}
	for i := 0; i < len(grades) && err == nil; i++ {
		err = printJSON(cmd, grades[i])
	}
	return err
}

// fillFromFolder takes a folder or a zip for one program.
func fillFromFolder(path string, request *judge.Request) error {
	folder, err := class.Open(path)
	if err != nil {
		return err
	}
	if err := errors.Join(folder.AsOne().Fill(request), folder.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func oneLine(text string) string { return harmless(strings.Join(strings.Fields(text), " ")) }

func printGradeTable(w io.Writer, grades []class.Grade, withLines bool) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range class.Gradebook(grades, withLines) {
		fmt.Fprintln(table, strings.Join(row[:len(row)-1], "\t")) // a summary is too long for a terminal
	}
	accepted, byCause := 0, map[string][]class.Grade{}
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
