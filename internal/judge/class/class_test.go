package class

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/testenv"
)

const (
	search = "def count(n, q=()):\n    return len(q) == n or sum(count(n, q + (c,)) for c in range(n) if all(abs(c - d) not in (0, len(q) - r) for r, d in enumerate(q)))\n"
	right  = search + "print(count(int(input())))\n"
	driver = "from board import count\nprint(count(int(input())))\n"
)

type tree map[string]string

func (files tree) zipped() string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, text := range files {
		entry, _ := w.Create(name) // memory cannot fail
		_, _ = entry.Write([]byte(text))
	}
	_ = w.Close()
	return archive.String()
}

func (files tree) written(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		place := filepath.Join(folder, name)
		_ = os.MkdirAll(filepath.Dir(place), 0o700) // writing the file says what is wrong
		if err := os.WriteFile(place, []byte(text), 0o600); err != nil {
			testenv.Lacks(t, "this file system refuses such a name: %v", err)
		}
	}
	return folder
}

func (files tree) asZip(t *testing.T) string {
	t.Helper()
	return filepath.Join(tree{"export.zip": files.zipped()}.written(t), "export.zip")
}

func expectGrades(t *testing.T, place string, want, wantSkipped []string) []Grade {
	t.Helper()
	testenv.Program(t, "python3", "python")
	c, err := Open(place)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	request := judge.Request{Cases: judge.UpTo(5), Limits: verdict.Limits{Time: 5 * time.Minute}, NoSandbox: judge.CannotConfine() != nil}
	grades, err := c.Grade(t.Context(), request, func() {})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, g := range grades {
		got = append(got, strings.TrimSpace(fmt.Sprintln(g.Submission, g.Verdict, g.Cause)))
	}
	if !slices.Equal(got, want) || !slices.Equal(c.Skipped, wantSkipped) {
		t.Errorf("got %q, without %q: %+v", got, c.Skipped, grades)
	}
	return grades
}

func TestOneBadSubmissionStopsNoOther(t *testing.T) {
	t.Parallel()
	expectGrades(t, tree{
		"ann.py": right, "bob.py": "def totalNQueens(n): return 1", "cat.pdf": "%PDF\x00", "dan.py": "",
		"eve/src/run.py": driver, "eve/src/board.py": search, "eve/src/test_it.py": "print(1)", "eve/README.md": "",
		"fay/a.py": "print(1)", "fay/b.py": "print(2)", "gus/notes.txt": "", "hal.zip": "PK", "grades.csv": "", "README": "", ".git/config": "",
	}.written(t), []string{
		"ann.py accepted", "bob.py wrong-answer count", "dan.py no-verdict nothing-to-run", "eve accepted",
		"fay no-verdict cannot-judge", "gus no-verdict unknown-language", "hal.zip no-verdict cannot-judge",
	}, []string{"README", "cat.pdf", "grades.csv"})
}

func TestExportsAreGroupedByStudent(t *testing.T) {
	t.Parallel()
	notebook := fmt.Sprintf(`{"cells": [{"cell_type": "markdown", "source": "a ("}, {"cell_type": "code", "source": ["%%matplotlib inline\n", %q]}]}`, right)
	canvas := tree{
		"ann_101_501_main.py": driver, "ann_101_502_board-2.py": search, "ann_101_503_report.pdf": "",
		"bob_LATE_102_504_hw 3.zip": tree{"hw/main.py": driver, "hw/board.py": search, "__MACOSX/hw/._main.py": ""}.zipped(),
		"cat_103_505_Queens.ipynb":  notebook, "dan_104_506_essay.docx": "",
	}
	for _, place := range []string{canvas.written(t), canvas.asZip(t)} {
		expectGrades(t, place, []string{"ann_101 accepted", "bob_102 accepted", "cat_103 accepted"}, []string{"dan_104"})
	}
	expectGrades(t, tree{
		"Zoe\u0308 Ng_7_assignsubmission_file_/q.py": right, "Zoë Ng_7_assignsubmission_onlinetext_/onlinetext.html": "",
		"Al_8_assignsubmission_file_main.py": driver, "Al_8_assignsubmission_file_board.py": search, "Ren\x82_9_assignsubmission_file/q.py": right,
	}.asZip(t), []string{"Al_8 accepted", "René_9 accepted", "Zoë Ng_7 accepted"}, nil)
	expectGrades(t, tree{
		"hw/hw-ann/queens.py": right, "hw/hw-ann/tests/check.py": "print(1)", "hw/hw-ann/.github/grade.py": "", `hw\hw-bob\q.py`: right, "hw/hw-cat/README.md": "",
	}.asZip(t), []string{"hw-ann accepted", "hw-bob accepted"}, []string{"hw-cat"})
}

func TestZipsKeepWithinTheLimits(t *testing.T) {
	t.Parallel()
	deep := tree{"q.py": right}
	for range maxZipDepth {
		deep = tree{"in.zip": deep.zipped()}
	}
	grades := expectGrades(t, tree{
		"big.zip": tree{"q.py": strings.Repeat(" ", 50<<20)}.zipped(), "deep.zip": deep.zipped(),
		"out.zip": tree{"../../main.py": driver, "/board.py": search}.zipped(), "shallow.zip": deep["in.zip"],
	}.written(t), []string{"big.zip no-verdict cannot-judge", "deep.zip no-verdict cannot-judge", "out.zip accepted", "shallow.zip accepted"}, nil)
	if !strings.Contains(grades[0].Summary, "1 MiB") || !strings.Contains(grades[1].Summary, "3 deep") {
		t.Errorf("got %+v", grades)
	}
}

func TestOddNamesAreGradedAndEscaped(t *testing.T) {
	t.Parallel()
	expectGrades(t, tree{"a\x1b[2J.py": right, "b\xe9.py": right, "c\xe9/m\xe9.py": right, "d\n.py": right, "é.py": right}.written(t),
		[]string{`a\x1b[2J.py accepted`, `b\xe9.py accepted`, `c\xe9 accepted`, `d\n.py accepted`, "é.py accepted"}, nil)
}

func TestOutHasTheGradebookAndAPageEach(t *testing.T) {
	t.Parallel()
	grades := expectGrades(t, tree{"=é.py": right, "a.py": "raise Exception('<script>')\nprint()", "A.py": right}.asZip(t),
		[]string{"=é.py accepted", "A.py accepted", "a.py runtime-error crash"}, nil)
	out := filepath.Join(t.TempDir(), "out")
	if err := PrepareOut(out); err != nil {
		t.Fatal(err)
	}
	if err := WriteOut(out, grades, false); err != nil || PrepareOut(out) == nil {
		t.Fatalf("writing gave %v, or it could be done again", err)
	}
	book, _ := os.ReadFile(filepath.Join(out, gradebookName))
	text, hasMark := strings.CutPrefix(string(book), "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !hasMark || rows[1][0] != "'=é.py" || !slices.Equal(rows[1][6:8], []string{"count", "n=1 to 5"}) {
		t.Errorf("got %q, %v", book, err)
	}
	page, err := os.ReadFile(filepath.Join(out, feedbackName, "a.py (2).html"))
	if err != nil || !bytes.Contains(page, []byte("&lt;script&gt;")) || bytes.Contains(page, []byte("<script")) || bytes.Contains(page, []byte("é.py")) {
		t.Errorf("got %s, %v", page, err)
	}
}
