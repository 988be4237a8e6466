package judge

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"example.com/queens/internal/text/words"
)

// A Language is one that snippets can be written in.
type Language struct {
	Name      string             `json:"name"`  // for Request.Language
	Title     string             `json:"title"` // for people
	Installed bool               `json:"installed"`
	Install   string             `json:"install"` // what to do if it is not
	Starters  map[Problem]string `json:"starters"`
	Examples  map[Problem]string `json:"examples"`
}

// A language is defined by one file, lang_NAME.go, and its harness, harness/NAME.tmpl.
type language struct {
	name, title string
	aliases     []string
	extensions  []string   // the usual one first
	tools       [][]string // for each tool that it needs, the names that it may have
	install     string

	looksLike *regexp.Regexp // what code in no other language has
	inert     *regexp.Regexp // a comment or a string
	main      *regexp.Regexp // nil if any file can be run

	// build places and compiles the code, and returns the command that runs it.
	build func(context.Context, *workspace, *source) ([]string, error)

	crash       *regexp.Regexp                       // the start of the runtime's own report of a crash
	explain     func(firstLine, trace string) string // its gist, if the first line is not that
	stackSignal syscall.Signal                       // makes the runtime print its stack
	lasting     string                               // the kinds of variable that outlive a call

	starters, examples map[Problem]string
}

// languages is filled by each language's file.
var languages []*language

// inertInC matches the comments and strings of the languages that descend from C.
var inertInC = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`")

// Languages lists them all by name. It looks at PATH, and starts nothing.
func Languages() []Language {
	var all []Language
	for _, l := range languages {
		all = append(all, l.describe())
	}
	slices.SortFunc(all, func(a, b Language) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// LanguageNamed finds a language by its name, or a common one such as py or c++.
func LanguageNamed(name string) (Language, error) {
	l, err := languageNamed(name)
	if err != nil {
		return Language{}, err
	}
	return l.describe(), nil
}

func (l *language) describe() Language {
	_, err := l.findTools()
	return Language{Name: l.name, Title: l.title, Installed: err == nil, Install: l.install, Starters: l.starters, Examples: l.examples}
}

func languageNames() string {
	var names []string
	for _, l := range languages {
		names = append(names, l.name)
	}
	return words.Or(names...)
}

func languageNamed(name string) (*language, error) {
	lower := strings.ToLower(name)
	for _, l := range languages {
		if lower == l.name || slices.Contains(l.aliases, lower) || slices.Contains(l.extensions, "."+lower) {
			return l, nil
		}
	}
	return nil, refuse(ErrUnknownLanguage, "unknown language %q: choose %s", name, languageNames())
}

// languageOf goes by a file's extension, or by the code if the name says nothing.
func languageOf(file, code string) (*language, error) {
	extension := strings.ToLower(filepath.Ext(file))
	nameless := extension == "" || extension == ".txt"
	var found []*language
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) || nameless && l.looksLike.MatchString(l.mask(code)) {
			found = append(found, l)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return nil, refuse(ErrUnknownLanguage, "cannot tell the language of %s: name it with --language (%s), "+
		"or judge a program in any other language as a command: queens judge -- COMMAND {n}", cmp.Or(file, "this code"), languageNames())
}

func (l *language) findTools() ([]string, error) {
	var paths []string
	for _, names := range l.tools {
		before := len(paths)
		for _, name := range names {
			if path, err := exec.LookPath(name); err == nil {
				paths = append(paths, path)
				break
			}
		}
		if len(paths) == before {
			return nil, refuse(ErrNoToolchain, "judging %s needs %s on PATH: %s", l.title, strings.Join(names, " or "), l.install)
		}
	}
	return paths, nil
}

// scratchName is what the user's code is called in the scratch folder.
func (l *language) scratchName() string { return "solution" + l.extensions[0] }

// mask blanks the comments and strings of some code, and keeps every offset.
func (l *language) mask(code string) string { return l.inert.ReplaceAllStringFunc(code, blank) }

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
