package lang

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"syscall"

	"example.com/queens/internal/judge/verdict"
)

func init() {
	All = append(All, &Language{
		Name: "java", Title: "Java", Extensions: []string{".java"},
		tools:       [][]string{{"javac"}, {"java"}},
		Install:     "install a JDK, version 11 or later, such as one from https://adoptium.net/",
		looksLike:   regexp.MustCompile(`\bpublic\s+\w|\bList<|\bimport java|\bboolean\b`),
		inert:       inertInC,
		main:        regexp.MustCompile(`\bvoid\s+main\s*\(\s*(?:final\s+)?String`),
		build:       buildJava,
		crash:       regexp.MustCompile(`(?:[\d-]+ [\d:]+\s+)?Full thread dump|Exception: java.lang.OutOfMemoryError`),
		stackSignal: syscall.SIGQUIT,
		Lasting:     "a static field",
		Starters: map[verdict.Problem]string{
			verdict.List:  "class Solution {\n    public List<List<String>> solveNQueens(int n) {\n        return new ArrayList<>();\n    }\n}\n",
			verdict.Count: "class Solution {\n    public int totalNQueens(int n) {\n        return 0;\n    }\n}\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: javaList, verdict.Count: javaCount},
	})
}

// javaImports share the user's first line, so that every line keeps its number.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; "

var (
	javaPackage = regexp.MustCompile(`^\s*package\s[\w.\s]+;`)
	javaPublic  = regexp.MustCompile(`\b(public)\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\b`)
	javaHead    = regexp.MustCompile(`^(?:\s*(?:package|import)\s[^;]*;)*`)

	// javaQuickStart also stops the JVM from leaving a file of counters in the system's temporary folder.
	javaQuickStart = []string{"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"}
)

func buildJava(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	// With no package and no public class, the file may have any name.
	edited := []byte(s.text)
	if at := javaPackage.FindStringIndex(s.Code); at != nil {
		copy(edited[at[0]:], blank(s.text[at[0]:at[1]]))
	}
	for _, at := range javaPublic.FindAllStringSubmatchIndex(s.Code, -1) {
		if s.depthAt(at[2]) == 0 {
			copy(edited[at[2]:], blank("public"))
		}
	}
	code := string(edited)
	if !s.Has(`\b(?:class|enum|record|interface)\s`) {
		head := len(javaHead.FindString(s.Code))
		code = code[:head] + "class Solution { " + code[head:] + "\n}"
	}
	if err := w.place(s, javaImports+code, "queens_harness.java", nil); err != nil {
		return nil, err
	}
	javac := []string{w.tools[0], "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"}
	for _, option := range javaQuickStart {
		javac = append(javac, "-J"+option)
	}
	// With -g, the message of a NullPointerException names the variable.
	err := w.compile(ctx, append(javac, "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", ".", "-d", ".", "solution.java", "queens_harness.java")...)
	// The heap fills before our own limit is reached, so the error has a line.
	heap := fmt.Sprintf("-Xmx%dm", max(w.limits.Memory*3/4>>20, 16))
	return slices.Concat(w.tools[1:], javaQuickStart, []string{
		heap, "-Djava.io.tmpdir=" + w.Path("tmp"), "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
		"-cp", ".", "queens_harness.Harness",
	}), err
}

const javaList = `class Solution {
    public List<List<String>> solveNQueens(int n) {
        List<List<String>> boards = new ArrayList<>();
        place(new int[n], 0, boards);
        return boards;
    }

    // queens[row] is the column of the queen in that row.
    private void place(int[] queens, int row, List<List<String>> boards) {
        if (row == queens.length) {
            boards.add(draw(queens));
            return;
        }
        for (int column = 0; column < queens.length; column++) {
            if (isSafe(queens, row, column)) {
                queens[row] = column;           // choose; the next choice overwrites it
                place(queens, row + 1, boards); // explore
            }
        }
    }

    private boolean isSafe(int[] queens, int row, int column) {
        for (int earlier = 0; earlier < row; earlier++) {
            // On a diagonal, two squares are as many columns apart as rows.
            int across = Math.abs(column - queens[earlier]);
            if (across == 0 || across == row - earlier) {
                return false;
            }
        }
        return true;
    }

    // Makes a new board, since queens will go on changing.
    private List<String> draw(int[] queens) {
        List<String> rows = new ArrayList<>();
        for (int column : queens) {
            char[] row = new char[queens.length];
            Arrays.fill(row, '.');
            row[column] = 'Q';
            rows.add(new String(row));
        }
        return rows;
    }
}
`

const javaCount = `class Solution {
    // The lines that hold a queen. Along a rising diagonal row + column stays
    // the same, and along a falling one row - column does (n keeps it positive).
    private boolean[] columns, rising, falling;

    public int totalNQueens(int n) {
        columns = new boolean[n];
        rising = new boolean[2 * n];
        falling = new boolean[2 * n];
        return countFrom(0, n);
    }

    private int countFrom(int row, int n) {
        if (row == n) {
            return 1;
        }
        int total = 0;
        for (int column = 0; column < n; column++) {
            int r = row + column, f = row - column + n;
            if (columns[column] || rising[r] || falling[f]) {
                continue;
            }
            columns[column] = rising[r] = falling[f] = true;
            total += countFrom(row + 1, n);
            // Take the queen back before trying the next square.
            columns[column] = rising[r] = falling[f] = false;
        }
        return total;
    }
}
`
