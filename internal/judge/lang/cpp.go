package lang

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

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
