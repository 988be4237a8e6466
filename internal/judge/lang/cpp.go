package lang

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

func init() {
	All = append(All, &Language{
		Name: "cpp", Title: "C++", Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".hpp"},
		tools:       [][]string{{"g++", "clang++", "c++"}},
		Install:     "install GCC 10 or Clang 11 or later (Debian: apt install g++; macOS: xcode-select --install; Windows: MSYS2)",
		looksLike:   cppLooks,
		inert:       inertInC,
		main:        nativeMain,
		unary:       nativeUnary,
		input:       nativeInput,
		arguments:   nativeArguments,
		locate:      locateCompiler,
		build:       buildCPP,
		batch:       batchCPP,
		crash:       nativeCrash,
		explain:     explainNative,
		stackSignal: abortSignal,
		Lasting:     "a global or a static",
		Starters: map[verdict.Problem]string{
			verdict.List:    "class Solution {\npublic:\n    vector<vector<string>> solveNQueens(int n) {\n        return {};\n    }\n};\n",
			verdict.Count:   "class Solution {\npublic:\n    int totalNQueens(int n) {\n        return 0;\n    }\n};\n",
			verdict.First:   "#include <iostream>\nusing namespace std;\n\nint main() {\n    int n;\n    cin >> n;\n    // " + firstTask + "\n    cout << -1 << endl;\n}\n",
			verdict.Blocked: "#include <iostream>\nusing namespace std;\n\nint main() {\n    string board[8];\n    for (string& row : board) cin >> row;\n    // " + blockedTask + "\n    cout << 0 << endl;\n}\n",
		},
		Examples: map[verdict.Problem]string{verdict.List: cppList, verdict.Count: cppCount, verdict.First: cppFirst, verdict.Blocked: cppBlocked},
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
	cppLooks = lazy.Compile(`#include\s*<(?:\w+|bits/stdc\+\+\.h)>|\busing namespace\b|\bvector\s*<|\bpublic\s*:|\bstd::`)
	cppSelf  = lazy.Compile(`(\w+)\s*=\s*\[[^\]]*\]\s*\(\s*(this)\s+(?:const\s+)?auto\b[\s&]*(?:const\b[\s&]*)?(\w+)`)
	voidMain = lazy.Compile(`\bvoid(\s+main\s*\()`)
	cppScope = lazy.Compile(`\b(class|struct|namespace)\s+(\w+(?:::\w+)*)[^;{}()]*\{`)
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
	if s.Function == "" {
		return ""
	}
	at := regexp.MustCompile(`\b` + s.Function + `\b`).FindStringIndex(s.Code)
	path, object := "", false
	for _, scope := range cppScope().FindAllStringSubmatchIndex(s.Code[:at[0]], -1) {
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

// cppChecks turns on the index checks of GCC's library and of Clang's, which changed its switch in version 18.
const cppChecks = `#define _GLIBCXX_ASSERTIONS 1
#if __has_include(<__assertion_handler>)
#undef _LIBCPP_HARDENING_MODE
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_DEBUG
#else
#define _LIBCPP_ENABLE_ASSERTIONS 1
#endif
`

func buildCPP(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	b, err := newNativeBuild(w, s)
	if s.Whole {
		err = errors.Join(err, w.writeHarness("c", s, "queens_harness.cpp", nil))
	} else {
		err = errors.Join(err, w.writeHarness("cpp", s, "queens_harness.cpp", s.cppOwner()))
	}
	// Only GCC's library has bits/stdc++.h, so for the others it is ours.
	err = errors.Join(err, w.Write("solution.cpp", s.text+"\n"), w.Write("queens_checks.h", cppChecks),
		w.Write("bits/stdc++.h", "#include <iostream>\n"+s.cppHeaders(true)), w.Write("queens_harness.h", s.cppHeaders(false)))
	if err != nil {
		return nil, err
	}
	standard := "-std=gnu++2b"
	link := func(options ...string) error {
		if options = append(options, "-include", "queens_checks.h", "queens_harness.cpp"); s.Whole {
			options = append(options, "solution.cpp")
		}
		return b.link(ctx, append([]string{standard}, options...)...)
	}
	if err = link(); isCompileFailure(err) && strings.Contains(err.Error(), "gnu++2b") {
		standard = "-std=gnu++2a"
		err = link()
	}
	code := s.text
	if isCompileFailure(err) && cppSelf().MatchString(s.Code) && strings.Contains(err.Error(), "'this'") {
		code = s.cppPassingSelf()
		err = cmp.Or(w.Write("solution.cpp", code+"\n"), link())
	}
	if !isCompileFailure(err) {
		return b.argv(), err
	}
	if s.Whole {
		// It may be written for an older standard, or for a compiler whose headers include more.
		if err := w.Write("solution.cpp", voidMain().ReplaceAllString(code, "int $1")+"\n"); err != nil {
			return nil, err
		}
		if link("-std=gnu++14", "-fpermissive") == nil || link("-include", "bits/stdc++.h") == nil {
			err = nil
		}
		return b.argv(), err
	}
	// The user's file on its own gives errors that have nothing of the harness in them.
	if err := b.run(ctx, standard, "-fsyntax-only", "-include", "bits/stdc++.h", "-include", "queens_harness.h", "solution.cpp"); err != nil {
		return nil, err
	}
	return b.argv(), cannotCall(cmp.Or(w.Write("queens_harness.h", s.cppHeaders(true)), link()), s, "it must be public, and take one int")
}

// cppPassingSelf rewrites C++23's f = [&](this auto&& f, ...) for an older compiler: each call passes f.
func (s *Source) cppPassingSelf() string {
	code, names := []byte(s.text), []string{}
	for _, at := range cppSelf().FindAllStringSubmatchIndex(s.Code, -1) {
		copy(code[at[4]:], blank("this"))
		names = append(names, s.Code[at[2]:at[3]], s.Code[at[6]:at[7]])
	}
	call := regexp.MustCompile(`\b(` + strings.Join(names, "|") + `)\s*\((\s*\))?`)
	for _, at := range slices.Backward(call.FindAllStringSubmatchIndex(s.Code, -1)) {
		if name := s.Code[at[2]:at[3]]; at[4] >= 0 {
			code = slices.Insert(code, at[4], []byte(name)...)
		} else {
			code = slices.Insert(code, at[1], []byte(name+", ")...)
		}
	}
	return string(code)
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

const cppFirst = "#include <cstdlib>\n#include <iostream>\nusing namespace std;\n\n" + cPlaceFirst + `int main() {
    int n;
    cin >> n;
    if (!place(0, n)) cout << -1;
    else for (int row = 0; row < n; row++) cout << queens[row] << " ";
    cout << endl;
}
`

const cppBlocked = "#include <cstdlib>\n#include <iostream>\nusing namespace std;\n\n" + cCountBlocked + `int main() {
    for (auto& row : board) cin >> row;
    cout << countFrom(0) << endl;
}
`
