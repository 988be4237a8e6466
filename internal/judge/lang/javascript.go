package lang

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"example.com/queens/internal/judge/verdict"
)

func init() {
	All = append(All, &Language{
		Name: "javascript", Title: "JavaScript", aliases: []string{"node"}, Extensions: []string{".js", ".mjs", ".cjs"},
		tools:     [][]string{{"node", "nodejs"}},
		Install:   "install Node.js 16 or later from https://nodejs.org/",
		looksLike: regexp.MustCompile(`\bfunction\b[\s*\w]*\(|=>|\blet \w`),
		inert:     inertInC,
		build:     buildJavaScript,
		crash:     regexp.MustCompile(`\n?<--- Last few GCs|FATAL ERROR: |#\s+# Fatal `),
		explain: func(firstLine, trace string) string {
			if fatal := nodeFatal.FindString(trace); fatal != "" {
				return fatal
			}
			return firstLine
		},
		Lasting: "one declared outside the function, or assigned without let, const or var",
		Starters: map[verdict.Problem]string{
			verdict.List:  "/**\n * @param {number} n\n * @return {string[][]}\n */\nvar solveNQueens = function(n) {\n    return [];\n};\n",
			verdict.Count: "/**\n * @param {number} n\n * @return {number}\n */\nvar totalNQueens = function(n) {\n    return 0;\n};\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: javaScriptList, verdict.Count: javaScriptCount},
	})
}

var (
	nodeFatal = regexp.MustCompile(`JavaScript heap out of memory|Fatal JavaScript [a-z ]+`)
	jsExport  = regexp.MustCompile(`(?m)^[ \t]*export\s+(?:\{[^}]*\}|default\b)?`)
	jsImport  = regexp.MustCompile(`(?m)^[ \t]*import\s+(?:(\w+)\s*,?\s*)??(?:\*\s*as\s+(\w+)|(\{[^}]*\}))?\s*(?:from\s*)?(["'][^"'\n]+["'])`)
	jsOwner   = regexp.MustCompile(`(?m)^(?:class|const|let|var|function)\s+(\w+)`)
)

// buildJavaScript turns a module into a script, whose top-level names the harness can reach.
func buildJavaScript(_ context.Context, w *workspace, s *Source) ([]string, error) {
	code := jsExport.ReplaceAllStringFunc(s.text, func(export string) string {
		if strings.HasSuffix(export, "default") {
			return blank(export[:len(export)-1]) + ";"
		}
		return blank(export)
	})
	code = jsImport.ReplaceAllStringFunc(code, func(statement string) string {
		parts := jsImport.FindStringSubmatch(statement)
		script := ""
		for _, names := range parts[1:4] {
			if names != "" {
				script += "const " + strings.ReplaceAll(names, " as ", ": ") + " = require(" + parts[4] + ");"
			}
		}
		return script + strings.Repeat("\n", strings.Count(statement, "\n")-strings.Count(script, "\n"))
	})
	code = strings.ReplaceAll(code, "import.meta", "import_meta")
	owners := []string{}
	for _, match := range jsOwner.FindAllStringSubmatch(s.Language.mask(code), -1) {
		owners = append(owners, match[1])
	}
	names, err := json.Marshal(owners)
	if err != nil {
		return nil, err
	}
	return []string{w.tools[0], "queens_harness.cjs"}, w.place(s, code, "queens_harness.cjs", string(names))
}

const javaScriptList = `/**
 * @param {number} n
 * @return {string[][]}
 */
var solveNQueens = function(n) {
    const boards = [];
    const queens = []; // queens[row] is the column of the queen in that row

    // On a diagonal, two squares are as many columns apart as rows.
    const isSafe = (row, column) =>
        queens.every((c, r) => c !== column && Math.abs(column - c) !== row - r);

    function place(row) {
        if (row === n) {
            // Draw a new board: queens will go on changing.
            boards.push(queens.map((c) => ".".repeat(c) + "Q" + ".".repeat(n - c - 1)));
            return;
        }
        for (let column = 0; column < n; column++) {
            if (isSafe(row, column)) {
                queens.push(column); // choose
                place(row + 1);      // explore
                queens.pop();        // take the choice back
            }
        }
    }

    place(0);
    return boards;
};
`

const javaScriptCount = `/**
 * @param {number} n
 * @return {number}
 */
var totalNQueens = function(n) {
    // The lines that hold a queen. Along a rising diagonal row + column stays
    // the same, and along a falling one row - column does (n keeps it positive).
    const columns = [], rising = [], falling = [];

    function countFrom(row) {
        if (row === n) return 1;
        let total = 0;
        for (let column = 0; column < n; column++) {
            const r = row + column, f = row - column + n;
            if (columns[column] || rising[r] || falling[f]) continue;
            columns[column] = rising[r] = falling[f] = true;
            total += countFrom(row + 1);
            // Take the queen back before trying the next square.
            columns[column] = rising[r] = falling[f] = false;
        }
        return total;
    }

    return countFrom(0);
};
`
