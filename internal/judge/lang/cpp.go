package lang

import (
	"context"
	"errors"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/verdict"
)

func init() {
	All = append(All, &Language{
		Name: "cpp", Title: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".hpp"},
		tools:       [][]string{{"g++", "clang++", "c++"}},
		Install:     "install GCC 10 or Clang 11 or later (Debian: apt install g++; macOS: xcode-select --install; Windows: MSYS2)",
		looksLike:   regexp.MustCompile(`#include|\bvector\s*<|\bpublic\s*:|\bstd::`),
		inert:       inertInC,
		main:        regexp.MustCompile(`\bmain\s*\(`),
		build:       buildCPP,
		crash:       cppCrash,
		explain:     explainCPP,
		stackSignal: syscall.Signal(6), // SIGABRT, which js/wasm does not name
		Lasting:     "a global or a static",
		Starters: map[verdict.Problem]string{
			verdict.List:  "class Solution {\npublic:\n    vector<vector<string>> solveNQueens(int n) {\n        return {};\n    }\n};\n",
			verdict.Count: "class Solution {\npublic:\n    int totalNQueens(int n) {\n        return 0;\n    }\n};\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: cppList, verdict.Count: cppCount},
	})
}

// The whole library takes seconds to compile, so the first try has only the headers that the code names.
var (
	cppContainers = strings.Fields("array bitset deque list map queue set stack tuple unordered_map unordered_set vector")
	cppLibrary    = slices.Concat(cppContainers, strings.Fields(`algorithm atomic cassert cctype climits cmath cstdint cstring ctime
		fstream functional future iomanip iterator limits memory mutex numeric optional random sstream stdexcept
		string_view thread utility variant bit ranges span`))
	cppCommon = map[string]string{
		"algorithm":  `\b(?:sort|reverse|next_permutation|fill|find|count|min|max|all_of|any_of|none_of)\s*\(`,
		"cstring":    `\bmem(?:set|cpy)\s*\(`,
		"functional": `\bfunction\s*<`,
		"numeric":    `\b(?:iota|accumulate)\s*\(`,
	}
	cppCallFails = regexp.MustCompile(`queens_harness.cpp:\d+:\d+: error`)
	cppScope     = regexp.MustCompile(`\b(class|struct|namespace)\s+(\w+(?:::\w+)*)[^;{}()]*\{`)
)

func (s *Source) cppHeaders(whole bool) string {
	headers := cppLibrary
	if !whole {
		headers = slices.DeleteFunc(slices.Clone(cppLibrary), func(name string) bool {
			if pattern, ok := cppCommon[name]; ok {
				return !s.Has(pattern)
			}
			return !slices.Contains(cppContainers, name) || !s.Has(`\b`+name+`\s*<`)
		})
	}
	text := ""
	for _, name := range headers {
		text += "#if __has_include(<" + name + ">)\n#include <" + name + ">\n#endif\n"
	}
	// Code that spells out std:: may have names of its own that would clash.
	if whole || !s.Has(`\bstd::`) || s.Has(`[^:\w]vector\s*<`) {
		text += "using namespace std;\n"
	}
	return text
}

// cppOwner is how the harness reaches the function: through its namespaces, and a new object if it is a method.
func (s *Source) cppOwner() string {
	at := regexp.MustCompile(`\b` + s.Function + `\b`).FindStringIndex(s.Code)
	path, object := "", false
	for _, scope := range cppScope.FindAllStringSubmatchIndex(s.Code[:at[0]], -1) {
		if s.blockEnd(scope[1]-1) > at[0] {
			path += s.Code[scope[4]:scope[5]] + "::"
			object = s.Code[scope[2]:scope[3]] != "namespace"
		}
	}
	if object {
		return strings.TrimSuffix(path, "::") + "()."
	}
	return path
}

func buildCPP(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	owner := ""
	if s.Function != "" {
		owner = s.cppOwner()
	}
	// Only GCC's library has bits/stdc++.h, so for the others it is ours.
	err := errors.Join(w.place(s, s.text+"\n", "queens_harness.cpp", owner),
		w.Write("bits/stdc++.h", "#include <iostream>\n"+s.cppHeaders(true)), w.Write("queens_harness.h", s.cppHeaders(false)))
	if err != nil {
		return nil, err
	}
	w.env = append(w.env, "LC_ALL=C", "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:quarantine_size_mb=32:print_legend=0:malloc_context_size=0:color=never",
		"UBSAN_OPTIONS=print_stacktrace=1:color=never")
	compiler := []string{w.tools[0], "-std=gnu++20", "-w", "-ftabstop=1", "-idirafter", "."}
	program := w.Path("program.exe")
	link := func(options ...string) error {
		return w.compile(ctx, slices.Concat(compiler, options, []string{"-g1", "-pthread", "-D_GLIBCXX_ASSERTIONS", "-o", program, "queens_harness.cpp"})...)
	}
	sanitized := []string{"-O1", "-fno-omit-frame-pointer", "-fsanitize=address,return"}
	if runtime.GOOS == "linux" {
		// An older sanitizer collides now and then with a newer kernel's random addresses.
		sanitized = append(sanitized, "-no-pie")
	}
	if err = link(sanitized...); isCompileFailure(err) {
		// The user's file on its own gives errors that have nothing of the harness in them.
		if err := w.compile(ctx, append(compiler, "-fsyntax-only", "-include", "bits/stdc++.h", "-include", "queens_harness.h", "solution.cpp")...); err != nil {
			return nil, err
		}
		if err := w.Write("queens_harness.h", s.cppHeaders(true)); err != nil {
			return nil, err
		}
		err = link(sanitized...)
	}
	if err == nil {
		err = w.compile(ctx, program)
	}
	if isCompileFailure(err) {
		if err = link("-O1"); err == nil {
			s.Notes = append(s.Notes, "AddressSanitizer does not work with this compiler, so a wrong index may go unnoticed.")
		}
	}
	if rejected := (CompileFailure{}); errors.As(err, &rejected) && s.Function != "" && cppCallFails.MatchString(rejected.Output) {
		rejected.Summary = "The judge cannot call " + s.Function + ": it must be public, and take one int."
		return nil, rejected
	}
	return []string{program}, err
}

var (
	cppCrash = regexp.MustCompile(`(?m)terminate called|libc\+\+abi: |^\S+: .*Assertion .* failed|\S+: runtime error: |AddressSanitizer:DEADLYSIGNAL|={20,}\n==\d+==|==\d+==ERROR`)
	cppCause = regexp.MustCompile(`instance of '(.*)'(?:\s+what\(\):\s+(.*))?|(Assertion .* failed)|runtime error: (.*)|AddressSanitizer: ([\w-]+)`)
	cppPlain = map[string]string{
		"heap-buffer-overflow": "an index is outside its vector or array", "stack-buffer-overflow": "an index is outside its array",
		"stack-buffer-underflow": "an index is below 0", "global-buffer-overflow": "an index is outside its array",
		"dynamic-stack-buffer-overflow": "an index is outside its array", "heap-use-after-free": "memory is used after it was freed",
		"SEGV": "a pointer or an index leads nowhere", "FPE": "a division by zero", "ABRT": "the program called abort",
	}
)

func explainCPP(firstLine, trace string) string {
	switch match := cppCause.FindStringSubmatch(trace); {
	case match == nil:
		return firstLine
	case match[1] != "":
		return strings.TrimSuffix("uncaught exception "+match[1]+": "+match[2], ": ")
	case strings.Contains(match[3], "size()"):
		return "index out of range: it is below 0, or past the end of the vector or string"
	case strings.Contains(match[3], "empty()"):
		return "an element is taken from a container that is empty"
	case match[5] != "":
		return strings.TrimSuffix("AddressSanitizer: "+match[5]+": "+cppPlain[match[5]], ": ")
	default:
		return match[3] + match[4]
	}
}

const cppList = `class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        vector<vector<string>> boards;
        vector<int> queens; // queens[row] is the column of the queen in that row
        place(n, queens, boards);
        return boards;
    }

private:
    void place(int n, vector<int>& queens, vector<vector<string>>& boards) {
        int row = queens.size();
        if (row == n) {
            // Draw a new board: queens will go on changing.
            vector<string> board(n, string(n, '.'));
            for (int r = 0; r < n; r++) board[r][queens[r]] = 'Q';
            boards.push_back(board);
            return;
        }
        for (int column = 0; column < n; column++) {
            if (isSafe(queens, row, column)) {
                queens.push_back(column); // choose
                place(n, queens, boards); // explore
                queens.pop_back();        // take the choice back
            }
        }
    }

    bool isSafe(const vector<int>& queens, int row, int column) {
        for (int earlier = 0; earlier < row; earlier++) {
            // On a diagonal, two squares are as many columns apart as rows.
            int across = abs(column - queens[earlier]);
            if (across == 0 || across == row - earlier) return false;
        }
        return true;
    }
};
`

const cppCount = `class Solution {
public:
    int totalNQueens(int n) {
        columns.assign(n, false);
        rising.assign(2 * n, false);
        falling.assign(2 * n, false);
        return countFrom(0, n);
    }

private:
    // The lines that hold a queen. Along a rising diagonal row + column stays
    // the same, and along a falling one row - column does (n keeps it positive).
    vector<bool> columns, rising, falling;

    int countFrom(int row, int n) {
        if (row == n) return 1;
        int total = 0;
        for (int column = 0; column < n; column++) {
            int r = row + column, f = row - column + n;
            if (columns[column] || rising[r] || falling[f]) continue;
            columns[column] = rising[r] = falling[f] = true;
            total += countFrom(row + 1, n);
            // Take the queen back before trying the next square.
            columns[column] = rising[r] = falling[f] = false;
        }
        return total;
    }
};
`
