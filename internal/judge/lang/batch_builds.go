package lang

// How each language keeps the copies of a batch apart.

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// joined has the texts in order, with a byte between them that no source holds.
func (c copies) joined(text func(*Source) string) string {
	var texts []string
	for _, number := range c.numbers() {
		texts = append(texts, text(c[number]))
	}
	return strings.Join(texts, "\x00")
}

// A Python copy is run as a new module.
func batchPython(ctx context.Context, w *workspace, s *Source, all copies) ([]string, error) {
	argv, err := buildPython(ctx, w, s)
	argv[len(argv)-1] = "queens_batch.py"
	return argv, errors.Join(err, w.writeHarness("python_batch", s, "queens_batch.py", nil), w.Write("queens_copies", all.joined((*Source).Text)))
}

// A JavaScript copy is the body of a function.
func batchJavaScript(ctx context.Context, w *workspace, s *Source, all copies) ([]string, error) {
	argv, err := buildJavaScript(ctx, w, s)
	argv[len(argv)-1] = "queens_batch.cjs"
	isAsync := s.Function == "" && s.Has(`\b(?:await|createInterface|setTimeout)\b|\bstdin\s*\.(?:on|once|resume|setEncoding)\b`)
	return argv, errors.Join(err, w.writeHarness("javascript_batch", s, "queens_batch.cjs", isAsync), w.Write("queens_copies", all.joined((*Source).plainScript)))
}

// A Java copy has a package.
func batchJava(ctx context.Context, w *workspace, s *Source, all copies) ([]string, error) {
	supplied, files := "", []string{"queens_harness.java", "Batch.java"}
	for name, class := range javaSupplied {
		if s.lacksClass(name, s.Code) {
			supplied += "\n" + class
		}
	}
	err := errors.Join(w.writeHarness("java", s, "queens_harness.java", nil), w.writeHarness("java_batch", s, "Batch.java", nil))
	for _, number := range all.numbers() {
		name := fmt.Sprint("copy", number)
		files = append(files, name+".java")
		err = errors.Join(err, w.Write(name+".java", "package "+name+"; import static queens_harness.Batch.queens_tick; "+all[number].plainJava(nil)+supplied))
	}
	if err := errors.Join(err, w.writeHarness("java_compiler", s, "Compiler.java", nil)); err != nil {
		return nil, err
	}
	err = w.compile(ctx, append(w.java("-XX:TieredStopAtLevel=1", "-Xms200m", "Compiler.java"), files...)...)
	return w.java("-XX:TieredStopAtLevel=1", "-Xss300k", "queens_harness.Batch"), err
}

// A Go copy has its number added to every name that it declares at its top level.
func batchGo(ctx context.Context, w *workspace, s *Source, all copies) (_ []string, err error) {
	files, entries := []string{"queens_harness.go", "queens_batch.go"}, ""
	for _, number := range all.numbers() {
		name, suffix := fmt.Sprint("copy", number, ".go"), fmt.Sprint("_", number)
		code, callee := all[number].plainGo()
		if s.Function == "" {
			callee = "main"
		}
		if owner, method, ok := strings.Cut(callee, ")"); ok {
			callee = owner + suffix + ")" + method
		} else {
			callee += suffix
		}
		entries += fmt.Sprintf("//line %s:1\n\t\"%d\": %s,\n", name, number, callee)
		files = append(files, name)
		err = errors.Join(err, w.Write(name, withSuffix(strings.Replace(code, "//line solution.go", "//line "+name, 1), suffix)))
	}
	if err := errors.Join(err, w.writeHarness("go", s, "queens_harness.go", "queensCopy()"), w.writeHarness("go_batch", s, "queens_batch.go", entries)); err != nil {
		return nil, err
	}
	w.env = []string{"GOTRACEBACK=none"}
	return w.goBuild(ctx, []string{"-N", "-l", "-e"}, files)
}

func withSuffix(code, suffix string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", code, 0)
	if err != nil {
		return code // the compiler will refuse it
	}
	renamed, copied := "", 0
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && name.Obj != nil && file.Scope.Lookup(name.Name) == name.Obj {
			end := int(name.End() - file.FileStart)
			renamed, copied = renamed+code[copied:end]+suffix, end
		}
		return true
	})
	return renamed + code[copied:]
}

// nativeBatch writes the copies as one file, each between what wrap gives for it, with a table of their entries.
func nativeBatch(w *workspace, s *Source, all copies, wrap func(name string) (before, after, entry string)) error {
	nativeInclude, cppFunction := regexp.MustCompile(`(?m)^[ \t]*#\s*include.*`), regexp.MustCompile(`(?:\bstd::|\b)function\s*<`)
	nativeDefine := regexp.MustCompile(`(?m)^[ \t]*#\s*define\s+(\w+)`)
	var text strings.Builder
	table := ""
	for _, number := range all.numbers() {
		c, name := all[number], fmt.Sprint("copy", number)
		code := c.text
		if at := nativeMain().FindStringIndex(c.Code); at != nil && s.Function == "" {
			// Only the true main may end without a return.
			end := c.blockEnd(at[1] + strings.IndexByte(c.Code[at[1]:], '{'))
			code = voidMain().ReplaceAllString(code[:end]+"return 0;"+code[end:], "int $1")
		} else if s.Language.Name == "cpp" && cppSelf().MatchString(c.Code) {
			code = c.cppPassingSelf()
		}
		before, after, entry := wrap(name)
		for _, defined := range nativeDefine.FindAllStringSubmatch(c.Code, -1) {
			after = "#undef " + defined[1] + "\n" + after
		}
		code = cppFunction.ReplaceAllString(code, "queens_function<")
		place := fmt.Sprintf("#line 1 \"%s.c\"\n", name)
		// An error in a macro is laid to the place that defines it.
		text.WriteString(place + before + place + nativeInclude.ReplaceAllString(code, "") + "\n" + after)
		table += fmt.Sprintf("%sif (queens_copy == %d) return %s;\n", place, number, entry)
	}
	includes := slices.DeleteFunc(nativeInclude.FindAllString(s.text, -1), func(line string) bool { return strings.Contains(line, "stdc++") })
	w.env = []string{"LC_ALL=C"}
	return errors.Join(w.writeStandIns(), w.writeHarness("native_batch", s, s.Language.scratchName(), map[string]any{
		"Includes": includes, "Copies": text.String(), "Table": table, "Language": s.Language.Name, "Returns": s.cReturns(),
	}))
}

// A C++ copy has a namespace.
func batchCPP(ctx context.Context, w *workspace, s *Source, all copies) ([]string, error) {
	err := nativeBatch(w, s, all, func(name string) (before, after, entry string) {
		entry = name + "::" + s.cppOwner() + s.Function + "(queens_n)"
		if s.Function == "" {
			entry = "((int (*)(int, char**))" + name + "::main)(queens_count, queens_words)"
		}
		return "namespace " + name + " {\n", "}\n", entry
	})
	b := &nativeBuild{workspace: w}
	link := func(isWhole bool) error {
		if err := w.Write("queens_harness.h", s.cppHeaders(isWhole)); err != nil {
			return err
		}
		return b.run(ctx, "-std=gnu++2a", "-include", "queens_checks.h", "-pipe", "-s", "queens_harness.cpp", "-o", b.argv()[0])
	}
	if err := errors.Join(err, w.writeHarness("cpp", s, "queens_harness.cpp", ""), w.Write("queens_checks.h", cppChecks)); err != nil {
		return nil, err
	}
	if err = link(false); isCompileFailure(err) && strings.Contains(w.complaints.String(), "copy0.c:") {
		w.complaints.Reset()
		err = link(true)
	}
	return b.argv(), err
}

// A C copy has a macro for every name that it declares at its top level.
func batchC(ctx context.Context, w *workspace, s *Source, all copies) ([]string, error) {
	outer, depth := []byte(regexp.MustCompile(`(?m)^\s*#.*`).ReplaceAllString(s.Code, "")), 0
	for i, c := range outer {
		if depth > 0 {
			outer[i] = ' '
		}
		depth += strings.Count("([{", string(c)) - strings.Count(")]}", string(c))
	}
	declared := regexp.MustCompile(`(\w+)\s*[(\[{=,;]`) // now that all within brackets is blank
	globals := declared.FindAllStringSubmatch(regexp.MustCompile(`=[^,;]*|\b(?:struct|enum)\s*\{`).ReplaceAllString(string(outer), "="), -1)
	err := nativeBatch(w, s, all, func(name string) (before, after, entry string) {
		for _, global := range globals {
			before += fmt.Sprintf("#undef %[1]s\n#define %[1]s %[2]s_%[1]s\n", global[1], name)
			after += "#undef " + global[1] + "\n"
		}
		if entry = name + "_" + s.Function + "(queens_arguments)"; s.Function == "" {
			entry = "((int (*)(int, char**))" + name + "_main)(queens_count, queens_words)"
		}
		return before, after, entry
	})
	if err := errors.Join(err, w.writeHarness("c", s, "queens_harness.c", s.cReturns())); err != nil {
		return nil, err
	}
	b, arguments := &nativeBuild{workspace: w}, slices.Concat(cLenient, []string{"-pipe", "-s", "queens_harness.c"})
	if s.Function == "" {
		arguments = append(arguments, "solution.c")
	}
	return b.argv(), b.run(ctx, append(arguments, "-lm", "-o", b.argv()[0])...)
}
