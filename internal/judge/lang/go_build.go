package lang

// Go is built without the go command, which would let a submission write to a cache that the
// next one trusts. The go command only compiles the standard packages that are imported. Then the
// compiler and the linker run confined, and can read just those files of the cache.

import (
	"context"
	"errors"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/text/lazy"
)

// goSettings are the user's, for their own projects and perhaps for another machine.
var goSettings = lazy.Compile(`^(?:GO|CGO_)`)

func locateGo(ctx context.Context, w *workspace) (toolchain, error) {
	// With no Unset, the answer is the user's own cache, where the standard library may be compiled already.
	lines, err := w.ask(ctx, contain.Spec{
		Argv: []string{w.tools[0], "env", "GOROOT", "GOTOOLDIR", "GOCACHE"},
		Env:  []string{"GOTOOLCHAIN=local", "GOFLAGS=-mod=mod", "GOWORK=off"},
	}, "", 3)
	if err != nil {
		return toolchain{}, err
	}
	lines = lines[len(lines)-3:]
	root, tools, cache := lines[0], lines[1], lines[2]
	if !filepath.IsAbs(cache) || os.MkdirAll(cache, 0o777) != nil {
		cache = ""
	}
	return toolchain{tools: append(under(root, "bin/go"), under(tools, "compile", "link")...), readable: []string{tools}, goCache: cache}, nil
}

var plainImport = lazy.Compile(`^[a-z][a-z0-9]*(?:/[a-z0-9]+)*$`)

// standardImports lists the public standard packages that some files import. The compiler will refuse any other.
func (w *workspace) standardImports(files []string) ([]string, error) {
	source := filepath.Join(filepath.Dir(w.tools[0]), "..", "src")
	paths := []string{"runtime"}
	for _, name := range files {
		text, err := w.read(name, maxAnswerBytes)
		if err != nil {
			return nil, err
		}
		file, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly) // the compiler will explain
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			isPrivate := slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return part == "internal" || part == "cmd" })
			if plainImport().MatchString(path) && !isPrivate && Exists(filepath.Join(source, path)) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// exportStandard compiles packages and all that they import, and says in importcfg where each is.
func (w *workspace) exportStandard(ctx context.Context, paths []string) error {
	const prefix = "packagefile "
	cache := w.goCache
	if cache == "" {
		cache = w.Path("../cache")
	}
	packages, err := w.ask(ctx, contain.Spec{
		Argv:  append([]string{w.tools[0], "list", "-e", "-export", "-deps", "-f", "{{if .Export}}" + prefix + "{{.ImportPath}}={{.Export}}{{end}}"}, paths...),
		Unset: goSettings(),
		Env:   []string{"GOENV=off", "GO111MODULE=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0", "GOCACHE=" + cache},
	}, prefix, 1)
	var config strings.Builder
	for _, line := range packages {
		_, file, _ := strings.Cut(line, "=")
		w.readable = append(w.readable, file)
		config.WriteString(prefix + line + "\n")
	}
	return errors.Join(err, w.Write("importcfg", config.String()))
}

func (w *workspace) goBuild(ctx context.Context, flags, files []string) ([]string, error) {
	defer func(before []string) { w.readable = before }(w.readable)
	imports, err := w.standardImports(files)
	if err == nil {
		err = w.exportStandard(ctx, imports)
	}
	if err == nil {
		compile := []string{w.tools[1], "-o", "program.a", "-p", "main", "-complete", "-pack", "-dwarf=false", "-importcfg", "importcfg"}
		err = w.compile(ctx, slices.Concat(compile, flags, files)...)
	}
	program := w.Path("program.exe")
	if err == nil {
		err = w.compile(ctx, w.tools[2], "-o", program, "-s", "-w", "-buildmode=exe", "-importcfg", "importcfg", "program.a")
	}
	return []string{program}, err
}
