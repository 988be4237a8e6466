package lang

// A confined program can read only the system's files and those of its toolchain, which may be
// anywhere: under pyenv, nvm or conda, say. So each tool is asked where its files are. That runs
// with the user's rights and environment, as a version manager needs, and sees no submission.

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

// A toolchain is an installation of a language's tools.
type toolchain struct {
	tools    []string // in the language's order, and past any version manager's script
	readable []string
	env      []string // for the compiler and the program
	goCache  string
}

// toolchains remembers the answers, by the tools and the environment that gave them.
var toolchains sync.Map

func newWorkspace(ctx context.Context, m contain.Machine, limits verdict.Limits, l *Language) (w *workspace, err error) {
	w = &workspace{Machine: m, limits: limits, language: l}
	if w.tools, err = l.FindTools(m.FindTool); err != nil || !w.isInstalled() {
		return w, err
	}
	key := strings.Join(slices.Concat(w.tools, os.Environ()), "\x00")
	found, isKnown := toolchains.Load(key)
	if !isKnown {
		if found, err = l.locate(ctx, w); err != nil {
			return nil, err
		}
		toolchains.Store(key, found)
	}
	w.toolchain = found.(toolchain)
	// Workspaces share these, and append to them.
	w.readable, w.env = slices.Clip(w.readable), slices.Clip(w.env)
	return w, nil
}

// ask runs a tool on no code of the user's. It returns the rest of each line that starts with a
// prefix, since a version manager may add lines of its own, and requires so many at least.
func (w *workspace) ask(ctx context.Context, spec contain.Spec, prefix string, least int) (answers []string, err error) {
	spec.Role, spec.Time = contain.Toolchain, compileTime
	output, err := w.runTool(ctx, spec)
	if err != nil && !isCompileFailure(err) {
		return nil, err
	}
	for line := range strings.Lines(output) {
		if answer, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			answers = append(answers, answer)
		}
	}
	if err != nil || len(answers) < least {
		return nil, verdict.Refuse(verdict.ErrNoToolchain, "%s does not work: %s\n%s", spec.Argv[0], w.language.Install, verdict.Abridge(output, 1000))
	}
	return answers, nil
}

// installed is a program and, if it is PREFIX/bin/NAME, these folders of PREFIX. Never the
// whole prefix, which may be a home folder or a project.
func installed(program string, folders ...string) []string {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return nil
	}
	bin := filepath.Dir(program)
	if filepath.Base(bin) != "bin" {
		return []string{program}
	}
	return append(under(filepath.Dir(bin), folders...), program)
}

func under(folder string, names ...string) (paths []string) {
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}
