package class

import (
	"bytes"
	_ "embed" // for the page of feedback
	"encoding/csv"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

// Gradebook is a header and a row for each grade. The last column is the summary.
func Gradebook(grades []Grade, withLines bool) [][]string {
	row := func(line string, cells ...string) []string {
		if withLines {
			return slices.Insert(cells, 6, line)
		}
		return cells
	}
	rows := [][]string{row("faulty_line", "submission", "language", "verdict", "failing_n", "cause", "seconds", "problem", "sizes", "summary")}
	for _, g := range grades {
		failingN, line := "", ""
		if g.FailingN != nil {
			failingN = strconv.Itoa(*g.FailingN)
		}
		if g.Repair != nil {
			line = strconv.Itoa(g.Repair.Line)
		}
		summary := words.Visible(strings.Join(strings.Fields(g.Summary), " "))
		rows = append(rows, row(line, g.Submission, g.Language, string(g.Verdict), failingN, g.Cause, fmt.Sprintf("%.2f", g.Seconds), string(g.Problem), g.SizesText(), summary))
	}
	return rows
}

// SizesText is as in "n=1 to 9", since a spreadsheet takes 1-9 for a date.
func (g Grade) SizesText() string {
	if len(g.Sizes) == 0 {
		return ""
	}
	return verdict.NameCases(g.Sizes)
}

// WriteCSV keeps a spreadsheet from taking any cell for a formula.
func WriteCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				row[i] = "'" + cell
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

const gradebookName, feedbackName = "gradebook.csv", "feedback"

// PrepareOut makes the folder for [WriteOut]. It refuses one with earlier grades, which the teacher may have added to.
func PrepareOut(folder string) error {
	for _, name := range []string{gradebookName, feedbackName} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return fmt.Errorf("%s is there already: name another folder, or delete that", filepath.Join(folder, name))
		}
	}
	return os.MkdirAll(folder, 0o777)
}

//go:embed feedback.html
var feedbackPage string

// notInFileName matches what some system forbids there.
var notInFileName = lazy.Compile(`[\\/:*?"<>|]`)

// WriteOut writes the gradebook, and a page for each student that has nothing of any other.
func WriteOut(folder string, grades []Grade, withLines bool) error {
	page, err := template.New("").Parse(feedbackPage)
	if err != nil {
		return err
	}
	book := bytes.NewBufferString("\uFEFF") // by this mark Excel knows UTF-8
	err = errors.Join(WriteCSV(book, Gradebook(grades, withLines)),
		os.WriteFile(filepath.Join(folder, gradebookName), book.Bytes(), 0o666), os.Mkdir(filepath.Join(folder, feedbackName), 0o777))
	taken := map[string]bool{}
	for _, g := range grades {
		stem := verdict.Abridge(notInFileName().ReplaceAllString(g.Submission, "_"), 200)
		name := stem
		for number := 2; taken[strings.ToLower(name)]; number++ {
			name = fmt.Sprintf("%s (%d)", stem, number)
		}
		taken[strings.ToLower(name)] = true
		var text bytes.Buffer
		err = errors.Join(err, page.Execute(&text, g), os.WriteFile(filepath.Join(folder, feedbackName, name+".html"), text.Bytes(), 0o666))
	}
	return err
}

// Headline is the verdict in words.
func (g Grade) Headline() string { return g.Verdict.Headline(g.FailingN) }
