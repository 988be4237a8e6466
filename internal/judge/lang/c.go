package lang

import (
	"context"
	"errors"
	"slices"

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
