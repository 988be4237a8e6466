package lang

import (
	"context"
	"errors"
	"slices"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

func init() {
	All = append(All, &Language{
		Name: "c", Title: "C", Extensions: []string{".c"},
		tools:       [][]string{{"gcc", "clang", "cc"}},
		Install:     "install GCC or Clang (Debian: apt install gcc; macOS: xcode-select --install; Windows: MSYS2)",
		looksLike:   lazy.Compile(`#include\s*<\w+\.h>|\bchar\s*\*\*\*`),
		unlike:      cppLooks,
		inert:       inertInC,
		main:        nativeMain,
		unary:       nativeUnary,
		input:       nativeInput,
		arguments:   nativeArguments,
		locate:      locateCompiler,
		build:       buildC,
		batch:       batchC,
		crash:       nativeCrash,
		explain:     explainNative,
		stackSignal: abortSignal,
		Lasting:     "a global or a static",
		Starters: map[verdict.Problem]string{
			verdict.List:    "#include <stdlib.h>\n\nchar*** solveNQueens(int n, int* returnSize, int** returnColumnSizes) {\n    *returnSize = 0;\n    return NULL;\n}\n",
			verdict.Count:   "#include <stdlib.h>\n\nint totalNQueens(int n) {\n    return 0;\n}\n",
			verdict.First:   "#include <stdio.h>\n\nint main(void) {\n    int n;\n    scanf(\"%d\", &n);\n    // " + firstTask + "\n    puts(\"-1\");\n}\n",
			verdict.Blocked: "#include <stdio.h>\n\nint main(void) {\n    char board[8][9];\n    for (int row = 0; row < 8; row++) scanf(\"%8s\", board[row]);\n    // " + blockedTask + "\n    puts(\"0\");\n}\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: cList, verdict.Count: cCount, verdict.First: cFirst, verdict.Blocked: cBlocked},
	})
}

// cLenient allows what older compilers do, and so textbooks: those since 2023 refuse it by default.
var cLenient = []string{
	"-std=gnu17", "-fcommon", "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
	"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type", "-Wno-declaration-missing-parameter-type",
}

// cSupplied includes the headers that the harness has before a snippet.
func cSupplied() (options []string) {
	for _, name := range []string{"ctype", "limits", "math", "stdbool", "stdint", "stdio", "stdlib", "string", "time"} {
		options = append(options, "-include", name+".h")
	}
	return options
}

// cReturns tells the harness what kind of function it calls.
func (s *Source) cReturns() string {
	if s.Has(`\*\s*\*\s*\*\s*` + s.Function + `\s*\(`) {
		return "boards"
	} else if s.Has(`\bvoid\s+` + s.Function + `\s*\(`) {
		return "nothing"
	}
	return "number"
}

func buildC(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	b, err := newNativeBuild(w, s)
	if err := errors.Join(err, w.place(s, s.text+"\n", "queens_harness.c", s.cReturns())); err != nil {
		return nil, err
	}
	arguments := append(slices.Clone(cLenient), "queens_harness.c")
	if s.Function == "" {
		arguments = append(arguments, "solution.c")
	}
	if err = b.link(ctx, arguments...); isCompileFailure(err) && s.Has(`\b(?:bool|nullptr)\b`) {
		// C23 has these with no header.
		if b.link(ctx, append(arguments, "-include", "stdbool.h", "-Dnullptr=0")...) == nil {
			err = nil
		}
	}
	if isCompileFailure(err) && s.Function != "" {
		// The user's file on its own gives errors that have nothing of the harness in them.
		if err := b.run(ctx, slices.Concat(cLenient, cSupplied(), []string{"-fsyntax-only", "-Dnullptr=0", "solution.c"})...); err != nil {
			return nil, err
		}
	}
	return b.argv(), cannotCall(err, s, "it must take what the starter's function takes")
}

const cIsSafe = `int queens[10000]; // queens[row] is the column of the queen in that row

int isSafe(int row, int column) {
    for (int earlier = 0; earlier < row; earlier++) {
        // On a diagonal, two squares are as many columns apart as rows.
        int across = abs(column - queens[earlier]);
        if (across == 0 || across == row - earlier) return 0;
    }
    return 1;
}

`

const cList = "#include <stdlib.h>\n#include <string.h>\n\n" + cIsSafe + `char*** boards;
int found;

void place(int row, int n) {
    if (row == n) {
        // Draw a new board: queens will go on changing.
        char** board = malloc(n * sizeof *board);
        for (int r = 0; r < n; r++) {
            board[r] = memset(calloc(n + 1, 1), '.', n);
            board[r][queens[r]] = 'Q';
        }
        // The list doubles whenever its length is a power of two.
        if ((found & (found - 1)) == 0) boards = realloc(boards, (2 * found + 1) * sizeof *boards);
        boards[found++] = board;
        return;
    }
    for (int column = 0; column < n; column++) {
        if (isSafe(row, column)) {
            queens[row] = column; // choose; the next choice overwrites it
            place(row + 1, n);    // explore
        }
    }
}

char*** solveNQueens(int n, int* returnSize, int** returnColumnSizes) {
    boards = NULL; // globals outlive the call
    found = 0;
    place(0, n);
    *returnSize = found;
    *returnColumnSizes = malloc(found * sizeof(int));
    for (int i = 0; i < found; i++) (*returnColumnSizes)[i] = n;
    return boards;
}
`

const cCount = "#include <stdlib.h>\n\n" + cIsSafe + `int countFrom(int row, int n) {
    if (row == n) return 1;
    int total = 0;
    for (int column = 0; column < n; column++) {
        if (!isSafe(row, column)) continue;
        queens[row] = column;
        total += countFrom(row + 1, n);
    }
    return total;
}

int totalNQueens(int n) {
    return countFrom(0, n);
}
`

// The whole programs serve for C++ too, with other ways to read and print.
const (
	cPlaceFirst = cIsSafe + `// Returns 1 as soon as every row has its queen.
int place(int row, int n) {
    if (row == n) return 1;
    for (int column = 0; column < n; column++) {
        queens[row] = column;
        if (isSafe(row, column) && place(row + 1, n)) return 1;
    }
    return 0;
}

`
	cCountBlocked = cIsSafe + `char board[8][9];

int countFrom(int row) {
    if (row == 8) return 1;
    int total = 0;
    for (int column = 0; column < 8; column++) {
        // A blocked square takes no queen, but attacks pass through it.
        if (board[row][column] == '*' || !isSafe(row, column)) continue;
        queens[row] = column;
        total += countFrom(row + 1);
    }
    return total;
}

`
)

const cFirst = "#include <stdio.h>\n#include <stdlib.h>\n\n" + cPlaceFirst + `int main(void) {
    int n;
    scanf("%d", &n);
    if (!place(0, n)) printf("-1");
    else for (int row = 0; row < n; row++) printf("%d ", queens[row]);
    printf("\n");
}
`

const cBlocked = "#include <stdio.h>\n#include <stdlib.h>\n\n" + cCountBlocked + `int main(void) {
    for (int row = 0; row < 8; row++) scanf("%8s", board[row]);
    printf("%d\n", countFrom(0));
}
`
