package lang

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/text/lazy"
)

func init() {
	All = append(All, &Language{
		Name: "java", Title: "Java", Extensions: []string{".java"},
		tools:       [][]string{{"javac"}},
		Install:     "install a JDK, version 11 or later, such as one from https://adoptium.net/",
		looksLike:   lazy.Compile(`\bpublic\s+\w|\bList<|\bimport java|\bboolean\b|\bSystem\.out\b|\bIO\.print`),
		inert:       inertInC,
		main:        lazy.Compile(`\bvoid\s+main\s*\(\s*(?:\)|(?:final\s+)?String)`),
		unary:       lazy.Compile(`[\w>\]]\s+(\w+)\s*\(\s*(?:final\s+)?(?:int|Integer|long)\s+\w+\s*\)\s*(?:throws[\w\s,.]+)?\{`),
		input:       lazy.Compile(`\bSystem\.(?:in|console)\b|\breadln\(`),
		arguments:   lazy.Compile(`\barg[sv]\s*(?:\[\s*[^\]\s]|\.length)`),
		locate:      locateJava,
		settings:    javaSettings,
		build:       buildJava,
		batch:       batchJava,
		crash:       lazy.Compile(`(?:[\d-]+ [\d:]+\s+)?Full thread dump|Exception: java.lang.OutOfMemoryError`),
		stackSignal: syscall.SIGQUIT,
		Lasting:     "a static field",
	})
}

// javaImports share the user's first line, so that every line keeps its number.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; " +
	"import java.time.*; import java.text.*; import java.util.regex.*; import java.nio.charset.*; "

var (
	javaPackage  = lazy.Compile(`^\s*package\s[\w.\s]+;`)
	javaPublic   = lazy.Compile(`\b(public)\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\b`)
	javaMethod   = lazy.Compile(`(\w+|[>\]])\s+\w+\s*\([^()]*\)\s*(?:throws[\w\s,.]+)?\{`)
	javaNeedless = lazy.Compile(`\bimport\s+(?:module\s+java\.base|javafx\.util\.(?:Pair|\*))\s*;`)
	javaHead     = lazy.Compile(`^(?:\s*(?:package|import)\s[^;]*;)*`)

	// javaQuickStart also stops the JVM from leaving a file of counters in the system's temporary folder.
	javaQuickStart = []string{"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"}
)

// javaSupplied are LeetCode's Pair, and Java 25's IO for older versions.
var javaSupplied = map[string]string{
	"Pair": `class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }`,
	"IO": `class IO {
		static final java.util.Scanner IN = new java.util.Scanner(System.in);
		static void print(Object text) { System.out.print(text); }
		static void println(Object text) { System.out.println(text); }
		static void println() { System.out.println(); }
		static String readln() { return IN.hasNextLine() ? IN.nextLine() : null; }
		static String readln(String prompt) { print(prompt); return readln(); }
	}`,
}

// plainJava takes away the package and the word public, so that the file may have any name, and
// puts a class around methods that have none: a bare snippet, or a compact source file.
func (s *Source) plainJava(ownPackages []string) string {
	edited := []byte(s.text)
	needless := append(javaNeedless().FindAllStringIndex(s.Code, -1), javaPackage().FindAllStringIndex(s.Code, 1)...)
	for _, name := range ownPackages {
		needless = append(needless, regexp.MustCompile(`\bimport\s+`+regexp.QuoteMeta(name)+`\.[\w*]+\s*;`).FindAllStringIndex(s.Code, -1)...)
	}
	for _, at := range javaPublic().FindAllStringSubmatchIndex(s.Code, -1) {
		if s.depthAt(at[2]) == 0 {
			needless = append(needless, at[2:])
		}
	}
	for _, at := range needless {
		copy(edited[at[0]:], blank(s.text[at[0]:at[1]]))
	}
	code := string(edited)
	if s.isCompactJava() {
		head := len(javaHead().FindString(s.Code))
		owner := "Solution"
		if s.Has(`\bclass\s+Solution\b`) {
			owner = "Main"
		}
		code = code[:head] + "class " + owner + " { " + code[head:] + "\n}"
	}
	return javaImports + code
}

// isCompactJava reports whether some method has no class.
func (s *Source) isCompactJava() bool {
	isBare := func(at []int) bool { return s.Code[at[2]:at[3]] != "record" && s.depthAt(at[0]) == 0 }
	// A stray brace also leaves a method outside its class, and the compiler explains that best.
	isBalanced := s.depthAt(len(s.Code)) == 0
	return !s.Has(`\b(?:class|enum|record|interface)\s`) || isBalanced && slices.ContainsFunc(javaMethod().FindAllStringSubmatchIndex(s.Code, -1), isBare)
}

// lacksClass reports whether the code uses a class that none of the program's code defines.
func (s *Source) lacksClass(name, all string) bool {
	return s.Has(`\b`+name+`\b`) && !regexp.MustCompile(`\b(?:class|record|interface)\s+`+name+`\b`).MatchString(all)
}

// javaSettings add options that may clash with ours, and a line of output that says so.
var javaSettings = lazy.Compile(`^(?:JAVA_TOOL|_JAVA|JDK_JAVAC?)_OPTIONS=`)

// locateJava asks the compiler, since the java on PATH may be older than the classes that it makes.
func locateJava(ctx context.Context, w *workspace) (toolchain, error) {
	argv := []string{w.tools[0], "-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-J-Dsun.stderr.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8", "-version"}
	homes, err := w.ask(ctx, contain.Spec{Argv: argv, Unset: javaSettings()}, "java.home = ", 1)
	if err != nil {
		return toolchain{}, err
	}
	found := toolchain{tools: under(homes[0], "bin/javac", "bin/java"), readable: homes[:1:1]}
	// Conda's is PREFIX/lib/jvm, and loads the libraries beside it.
	if parent := filepath.Dir(homes[0]); filepath.Base(parent) == "lib" {
		found.readable = append(found.readable, parent)
	}
	return found, nil
}

var (
	javaPublicName = lazy.Compile(`\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+([\pL\d_$]+)`)
	javaIO         = lazy.Compile(`\bIO\.(?:print|read)`)
)

// javaPackageName is empty for the unnamed package.
func (s *Source) javaPackageName() string {
	words := strings.Fields(strings.TrimSuffix(javaPackage().FindString(s.Code), ";"))
	return strings.Join(words[min(len(words), 1):], "")
}

// javaPublicClass is the one that its file must be named after, or empty.
func (s *Source) javaPublicClass() string {
	for _, at := range javaPublicName().FindAllStringSubmatchIndex(s.Code, -1) {
		if s.depthAt(at[0]) == 0 {
			return s.Code[at[2]:at[3]]
		}
	}
	return ""
}

// buildJava rewrites a whole program only if the compiler refuses it, and it has something that is new in Java 25.
func buildJava(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	if !s.Whole || s.Traced {
		return buildRewrittenJava(ctx, w, s)
	}
	argv, err := buildJavaAsItIs(ctx, w, s)
	if isCompileFailure(err) && (s.isCompactJava() || javaNeedless().MatchString(s.Code) || javaIO().MatchString(s.Code)) {
		w.ownName = ""
		return buildRewrittenJava(ctx, w, s)
	}
	return argv, err
}

func buildJavaAsItIs(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	class := cmp.Or(s.javaPublicClass(), "Solution")
	w.ownName = class + ".java"
	files := map[string]string{w.ownName: s.text}
	for _, name := range s.neighbourSources() {
		if other, err := ReadSource(name, "", s.Neighbours[name]); err == nil {
			// An export may have renamed the file, so it gets a folder, and the name that it must have.
			files[neighbourFolder+"/"+strconv.Itoa(len(files))+"/"+cmp.Or(other.javaPublicClass(), "Helpers")+".java"] = other.text
		}
	}
	return w.compileJava(ctx, s, files, map[string]string{"Package": s.javaPackageName(), "Class": class})
}

func buildRewrittenJava(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	sources, all, packages := map[string]*Source{"solution.java": s}, s.Code, []string{}
	for _, name := range s.neighbourSources() {
		if other, err := ReadSource(name, "", s.Neighbours[name]); err == nil {
			sources[neighbourFolder+"/"+name], all = other, all+other.Code
			if name := other.javaPackageName(); name != "" {
				packages = append(packages, name)
			}
		}
	}
	files := map[string]string{}
	for name, source := range sources {
		files[name] = source.plainJava(packages)
	}
	for name, class := range javaSupplied {
		if s.lacksClass(name, all) {
			files["queens_"+name+".java"] = class
		}
	}
	return w.compileJava(ctx, s, files, nil)
}

// compileJava writes the files and the harness, which is told where to look for main.
func (w *workspace) compileJava(ctx context.Context, s *Source, files, main map[string]string) ([]string, error) {
	for name, code := range files {
		if err := w.Write(name, code); err != nil {
			return nil, err
		}
	}
	if err := w.writeHarness("java", s, "queens_harness.java", main); err != nil {
		return nil, err
	}
	// With -g, the message of a NullPointerException names the variable.
	arguments := append([]string{"-g", "queens_harness.java"}, slices.Sorted(maps.Keys(files))...)
	if s.Traced {
		if err := w.writeHarness("java_tracer", s, "queens_tracer.java", nil); err != nil {
			return nil, err
		}
		arguments = append(arguments, "queens_tracer.java", "-XDstringConcat=inline") // the usual + is slow to start
	}
	return w.java("queens_harness.Harness"), w.javac(ctx, arguments...)
}

func (w *workspace) javac(ctx context.Context, arguments ...string) error {
	javac := []string{w.tools[0], "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en"}
	for _, option := range javaQuickStart {
		javac = append(javac, "-J"+option)
	}
	return w.compile(ctx, slices.Concat(javac, []string{"-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", ".", "-d", "."}, arguments)...)
}

// java is the command that starts a JVM with these last arguments.
func (w *workspace) java(arguments ...string) []string {
	// The heap fills before our own limit is reached, so the error has a line.
	heap := fmt.Sprintf("-Xmx%dm", max(w.limits.Memory*3/4>>20, 16))
	return slices.Concat(w.tools[1:], javaQuickStart, []string{
		heap, "-Djava.io.tmpdir=" + w.Path("tmp"), "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-cp", ".",
	}, arguments)
}
