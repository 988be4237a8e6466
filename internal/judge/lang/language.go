// Package lang builds and runs a program in one of the judge's languages. [ReadSource] reads
// it, [Build] makes a [Program] of it, and that is called through its harness or run whole.
package lang

import (
	"cmp"
	"context"
	"embed"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

// A Language is defined by NAME.go, harness/NAME.tmpl, and its files in starters and examples.
type Language struct {
	Name, Title string
	aliases     []string
	Extensions  []string   // the usual one first
	tools       [][]string // for each tool that it needs, the names that it may have
	Install     string

	looksLike lazy.Regexp // what code in no other language has
	unlike    lazy.Regexp // what, if it is set, overrules that
	inert     lazy.Regexp // a comment or a string
	main      lazy.Regexp // nil if any file can be run
	prints    lazy.Regexp // for such a file, what shows that it is a program
	unary     lazy.Regexp // the head of a function of one integer, with its name as a group
	// Signs that the code reads its standard input, or its arguments. They say what to try first.
	input, arguments lazy.Regexp

	// locate asks the tools that are on PATH where they are installed.
	locate func(context.Context, *workspace) (toolchain, error)
	// settings, if set, matches the variables by which a user tunes the tools for other work.
	settings lazy.Regexp
	// build places and compiles the code, and returns the command that runs it.
	build func(context.Context, *workspace, *Source) ([]string, error)
	// batch does the same for many edited copies of it.
	batch func(context.Context, *workspace, *Source, copies) ([]string, error)

	crash       lazy.Regexp                          // the start of the runtime's own report of a crash
	explain     func(firstLine, trace string) string // its gist, if the first line is not that
	stackSignal syscall.Signal                       // makes the runtime print its stack
	spelling    *strings.Replacer                    // of null, true and false, if it is not JSON's
	Lasting     string                               // the kinds of variable that outlive a call
}

//go:embed examples starters
var samples embed.FS

// Starter is an empty program for a problem.
func (l *Language) Starter(problem verdict.Problem) string { return l.sample("starters", problem) }

// Example is a right one, with comments.
func (l *Language) Example(problem verdict.Problem) string { return l.sample("examples", problem) }

func (l *Language) sample(folder string, problem verdict.Problem) string {
	text, _ := samples.ReadFile(folder + "/" + l.Name + "-" + string(problem) + ".txt") // a test judges them all
	return string(text)
}

// All is filled by each language's file.
var All []*Language

// inertInC matches the comments and strings of the languages that descend from C.
var inertInC = lazy.Compile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`")

func languageNames() string {
	var names []string
	for _, l := range All {
		names = append(names, l.Name)
	}
	return words.Or(names...)
}

// Named finds a language by its name, or a common one such as py or c++.
func Named(name string) (*Language, error) {
	lower := strings.ToLower(name)
	for _, l := range All {
		if lower == l.Name || slices.Contains(l.aliases, lower) || slices.Contains(l.Extensions, "."+lower) {
			return l, nil
		}
	}
	return nil, verdict.Refuse(verdict.ErrUnknownLanguage, "unknown language %q: choose %s, or judge a program in any other as a command: queens judge -- COMMAND {n}", name, languageNames())
}

// Of goes by a file's extension, or by the code if the name says nothing.
func Of(file, code string) (*Language, error) {
	extension := strings.ToLower(filepath.Ext(file))
	nameless := extension == "" || extension == ".txt"
	for _, other := range notBuiltIn {
		if extension == other.extension || nameless && other.looksLike().MatchString(inertInC().ReplaceAllStringFunc(code, blank)) {
			return nil, verdict.Refuse(verdict.ErrUnknownLanguage, "%s is not built in: build the program yourself, and judge it as a command: queens judge -- COMMAND {n}\n\n  %s", other.title, other.recipe)
		}
	}
	var found []*Language
	for _, l := range All {
		if slices.Contains(l.Extensions, extension) || nameless && l.resembles(code) {
			found = append(found, l)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return nil, verdict.Refuse(verdict.ErrUnknownLanguage, "cannot tell the language of %s: name it with --language (%s), "+
		"or judge a program in any other language as a command: queens judge -- COMMAND {n}", cmp.Or(file, "this code"), languageNames())
}

func (l *Language) resembles(code string) bool {
	code = l.mask(code)
	return l.looksLike().MatchString(code) && (l.unlike == nil || !l.unlike().MatchString(code))
}

// notBuiltIn are languages whose code would otherwise be taken for one of ours.
var notBuiltIn = []struct {
	title, extension, recipe string
	looksLike                lazy.Regexp
}{
	{"Kotlin", ".kt", "kotlinc main.kt -include-runtime -d main.jar && queens judge -- java -jar main.jar", lazy.Compile(`(?m)^\s*(?:\w+ )*fun \w+\(`)},
	{"C#", ".cs", "dotnet build -o out && queens judge -- out/PROJECT", lazy.Compile(`\busing System\b|\bIList<|\bConsole\.Write|\bpublic (?:static )?int TotalNQueens\(|\bvoid Main\(`)},
	{"Rust", ".rs", "rustc -O main.rs && queens judge -- ./main", lazy.Compile(`(?m)^\s*(?:pub )?fn \w+[(<]`)},
}

// FindTools gives the path of each tool that the language needs.
func (l *Language) FindTools(find func(name string) (string, error)) ([]string, error) {
	var paths []string
	for _, names := range l.tools {
		before := len(paths)
		for _, name := range names {
			if path, err := find(name); err == nil {
				paths = append(paths, path)
				break
			}
		}
		if len(paths) == before {
			return nil, verdict.Refuse(verdict.ErrNoToolchain, "judging %s needs %s on PATH: %s", l.Title, strings.Join(names, " or "), l.Install)
		}
	}
	return paths, nil
}

// IsCompiled reports whether building a program takes time.
func (l *Language) IsCompiled() bool { return l.main != nil }

// scratchName is what the user's code is called in the scratch folder.
func (l *Language) scratchName() string { return "solution" + l.Extensions[0] }

// mask blanks the comments and strings of some code, and keeps every offset.
func (l *Language) mask(code string) string { return l.inert().ReplaceAllStringFunc(code, blank) }

// blank turns text into as many spaces, but keeps its lines.
func blank(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}
