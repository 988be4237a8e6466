package lang

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/text/lazy"
)

func init() {
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		// There python3 is often a stub that only opens the Store.
		names = []string{"py", "python", "python3"}
	}
	All = append(All, &Language{
		Name: "python", Title: "Python", aliases: []string{"python3"}, Extensions: []string{".py"},
		tools:       [][]string{names},
		Install:     "install Python 3.8 or later from https://www.python.org/downloads/",
		looksLike:   lazy.Compile(`(?m)^\s*def \w+\(|^\s*for \w+ in .*:$`),
		inert:       lazy.Compile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`),
		prints:      lazy.Compile(`print\b|\bstdout\b`),
		unary:       lazy.Compile(`\bdef (\w+)\(\s*(?:self\s*,\s*)?(?:[^\Ws]\w*|s[^\We]\w*|s)(?:\s*:\s*int)?(?:\s*=\s*\d+)?\s*(?:,\s*\w+\s*=[^\n]*)?\)`),
		input:       lazy.Compile(`\binput\s*\(|\bstdin\b|\bopen\(0\)`),
		arguments:   lazy.Compile(`\bargv\b|\bargparse\b`),
		spelling:    strings.NewReplacer("null", "None", "true", "True", "false", "False"),
		locate:      locatePython,
		build:       buildPython,
		batch:       batchPython,
		crash:       lazy.Compile(`Fatal Python error`),
		stackSignal: syscall.SIGQUIT,
		Lasting:     "a global, a variable in the class body, or a default argument such as found=[]",
	})
}

var pythonImport = lazy.Compile(`\bfrom\s+([\w.]+)\s+import\b|\bimport\s+([^\n;]+)|(__import__|import_module)`)

// pythonPool matches the two standard packages whose locks are files in /dev/shm.
var pythonPool = lazy.Compile(`\b(?:multiprocessing|concurrent)\b`)

// buildPython starts it with -S, since finding the installed packages can take most of the time that a
// small case does. The harness finds them after all if the code imports anything but the standard library.
func buildPython(_ context.Context, w *workspace, s *Source) ([]string, error) {
	var imports []string
	for _, match := range pythonImport().FindAllStringSubmatch(s.Code, -1) {
		for name := range strings.SplitSeq(strings.Join(match[1:], ""), ",") {
			imports = append(imports, identifier().FindString(name))
		}
	}
	w.sharedMemory = pythonPool().MatchString(s.allCode())
	with := map[string]any{"Imports": strings.Join(imports, " "), "Neighbours": neighbourFolder, "Forks": w.sharedMemory && w.isInstalled() && w.Confines()}
	return []string{w.tools[0], "-B", "-S", "-X", "utf8", "queens_harness.py"}, w.place(s, s.text, "queens_harness.py", with)
}

// pythonWhere leaves out the rest of sys.path, where an editable install may put any folder of the user's.
const pythonWhere = `import site, sys
packages = [path for path in sys.path if path.endswith("-packages")] + [site.getusersitepackages()]
for path in [sys.executable, sys.prefix, sys.base_prefix, site.getuserbase()] + packages: print("path=%s" % path)`

func locatePython(ctx context.Context, w *workspace) (toolchain, error) {
	paths, err := w.ask(ctx, contain.Spec{Argv: []string{w.tools[0], "-E", "-X", "utf8", "-c", pythonWhere}}, "path=", 4)
	if err != nil {
		return toolchain{}, err
	}
	python, prefix, base, userBase, packages := paths[0], paths[1], paths[2], paths[3], paths[4:]
	return toolchain{
		tools:    []string{python},
		readable: slices.Concat(installed(python), under(prefix, "pyvenv.cfg", "lib", "lib64"), under(base, "lib", "lib64"), packages),
		env:      []string{"PYTHONUSERBASE=" + userBase},
	}, nil
}
