package lang

import (
	"cmp"
	"context"
	_ "embed" // for lodash
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/text/lazy"
)

func init() {
	All = append(All, &Language{
		Name: "javascript", Title: "JavaScript", aliases: []string{"node"}, Extensions: []string{".js", ".mjs", ".cjs"},
		tools:     [][]string{{"node", "nodejs"}},
		Install:   "install Node.js 16 or later from https://nodejs.org/",
		looksLike: lazy.Compile(`\bfunction\b[\s*\w]*\(|=>|\blet \w|\bconsole\.log`),
		inert:     inertInC,
		prints:    lazy.Compile(`\bconsole\.|\bstdout\b`),
		unary:     lazy.Compile(`\bfunction[\s*]+(\w+)\s*\(\s*\w+\s*(?:[,=][^,()]*=[^()]*|=\s*\d+)?\)|(\w+)\s*=\s*(?:function\s*\(\s*\w+\s*\)|\(?\s*\w+\s*\)?\s*=>)`),
		input:     lazy.Compile(`\bstdin\b|\breadFileSync\b|\breadline\b|\bprompt\(`),
		arguments: lazy.Compile(`\bargv\b`),
		locate:    locateNode,
		settings:  nodeSettings,
		build:     buildJavaScript,
		batch:     batchJavaScript,
		crash:     lazy.Compile(`\n?<--- Last few GCs|FATAL ERROR: |#\s+# Fatal `),
		explain: func(firstLine, trace string) string {
			if fatal := nodeFatal().FindString(trace); fatal != "" {
				return fatal
			}
			return firstLine
		},
		Lasting: "one declared outside the function, or assigned without let, const or var",
	})
}

var (
	nodeFatal = lazy.Compile(`JavaScript heap out of memory|Fatal JavaScript [a-z ]+`)
	jsExport  = lazy.Compile(`(?m)^[ \t]*export\s+(?:\{[^}]*\}|default\b)?`)
	jsImport  = lazy.Compile(`(?m)^[ \t]*import\s+(?:(\w+)\s*,?\s*)??(?:\*\s*as\s+(\w+)|(\{[^}]*\}))?\s*(?:from\s*)?(["'][^"'\n]+["'])`)
	jsOwner   = lazy.Compile(`(?m)^(?:class|const|let|var|function)\s+(\w+)`)
)

// lodash is version 4.18.1, as published, with its licence beside it. LeetCode supplies it as _.
//
//go:embed harness/lodash.min.js
var lodash string

// plainScript turns a module into a script, whose top-level names the harness can reach.
func (s *Source) plainScript() string {
	code := jsExport().ReplaceAllStringFunc(s.text, func(export string) string {
		if strings.HasSuffix(export, "default") {
			return blank(export[:len(export)-1]) + ";"
		}
		return blank(export)
	})
	code = jsImport().ReplaceAllStringFunc(code, func(statement string) string {
		parts := jsImport().FindStringSubmatch(statement)
		script := ""
		for _, names := range parts[1:4] {
			if names != "" {
				script += "const " + strings.ReplaceAll(names, " as ", ": ") + " = require(" + parts[4] + ");"
			}
		}
		return script + strings.Repeat("\n", strings.Count(statement, "\n")-strings.Count(script, "\n"))
	})
	return strings.ReplaceAll(code, "import.meta", "import_meta")
}

// nodeSettings would load other code first, or change how ours is read.
var nodeSettings = lazy.Compile(`^NODE_(?:OPTIONS|EXTRA_CA_CERTS)=`)

func locateNode(ctx context.Context, w *workspace) (toolchain, error) {
	paths, err := w.ask(ctx, contain.Spec{Argv: []string{w.tools[0], "-p", "'path=' + process.execPath"}, Unset: nodeSettings()}, "path=", 1)
	if err != nil {
		return toolchain{}, err
	}
	return toolchain{tools: paths[:1], readable: installed(paths[0], "lib", "lib64", "ssl/openssl.cnf")}, nil
}

func buildJavaScript(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	if s.Has(`\b_[.(]`) || strings.Contains(s.text, "lodash") {
		if err := w.Write("node_modules/lodash.js", lodash); err != nil {
			return nil, err
		}
	}
	// A tracer, a batch and a browser can run only a script.
	if s.Whole && !s.Traced && w.complaints == nil && w.isInstalled() {
		return buildForNode(ctx, w, s)
	}
	code, owners := s.plainScript(), []string{}
	for _, match := range jsOwner().FindAllStringSubmatch(s.Language.mask(code), -1) {
		owners = append(owners, match[1])
	}
	names, err := json.Marshal(owners)
	if err != nil {
		return nil, err
	}
	with := map[string]string{"Owners": string(names), "Neighbours": neighbourFolder}
	return []string{w.tools[0], "queens_harness.cjs"}, w.place(s, code, "queens_harness.cjs", with)
}

// nodeSyntaxError matches what node --check prints: the place, the line, a caret, and the error.
var nodeSyntaxError = lazy.Compile(`solution\.\w+:(\d+)\n.*\n(.*?)\^*\n+(SyntaxError: .*)`)

// buildForNode leaves a whole program as it is, beside its neighbours. A .js file is a module if it can only be one.
func buildForNode(ctx context.Context, w *workspace, s *Source) ([]string, error) {
	extension := strings.ToLower(path.Ext(s.File))
	kinds := []string{"commonjs", "module"}
	switch {
	case extension == ".mjs" || extension == ".cjs":
		kinds = kinds[:1]
	case jsImport().MatchString(s.text) || jsExport().MatchString(s.Code):
		extension, kinds = ".js", []string{"module", "commonjs"}
	default:
		extension = ".js"
	}
	file := neighbourFolder + "/" + ownPrefix + "solution" + extension
	if err := errors.Join(w.Write(file, s.text), w.writeHarness("javascript_main", s, "queens_harness.cjs", nil)); err != nil {
		return nil, err
	}
	var first error
	for _, kind := range kinds {
		err := cmp.Or(w.Write(neighbourFolder+"/package.json", `{"type": "`+kind+`"}`), w.compile(ctx, w.tools[0], "--check", file))
		if !isCompileFailure(err) {
			return []string{w.tools[0], "--require", "./queens_harness.cjs", file}, err
		}
		first = cmp.Or(first, err)
	}
	if match := nodeSyntaxError().FindStringSubmatch(first.Error()); match != nil {
		return nil, CompileFailure{Output: fmt.Sprintf("solution.js:%s:%d: error: %s\n", match[1], len(match[2])+1, match[3])}
	}
	return nil, first
}
