// Site writes the web page into a folder, as plain files that work from any static host.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// policy stands in for the headers of queens serve. The editor inserts a style sheet,
// and a file that is the same for everyone can have no nonce for it.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; style-src 'self' 'unsafe-inline'"

const pyodide = "ui/node_modules/pyodide/"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		log.Fatal("usage, from the top of the repository: go run ./release/site FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	// Only an earlier site of ours is written over.
	if exists(filepath.Join(folder, "index.html")) && !exists(filepath.Join(folder, "boards.wasm")) {
		return fmt.Errorf("%s holds another site: name a new folder", folder)
	}
	files, err := gather()
	if err != nil {
		return err
	}
	for _, name := range []string{"boards", "judge"} {
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(folder, name+".wasm"), "./release/site/wasm/"+name)
		build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
		if err := build.Run(); err != nil {
			return fmt.Errorf("compiling to WebAssembly: %w", err)
		}
	}
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// gather returns every file but our WebAssembly, by its name in the site.
func gather() (map[string][]byte, error) {
	built, _ := filepath.Glob("internal/web/dist/*")
	if len(built) == 0 {
		return nil, errors.New("run this from the top of the repository")
	}
	if !exists(pyodide) {
		install := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir, install.Stdout, install.Stderr = "ui", os.Stderr, os.Stderr
		if err := install.Run(); err != nil {
			return nil, fmt.Errorf("fetching Pyodide, the site's Python, with npm ci in ui: %w", err)
		}
	}
	output, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	goroot := strings.TrimSpace(string(output))
	sources := map[string]string{
		"wasm_exec.js": goroot + "/lib/wasm/wasm_exec.js",
		// Many hosts know no type for .mjs.
		"pyodide/pyodide.js":        pyodide + "pyodide.mjs",
		"pyodide/pyodide.asm.js":    pyodide + "pyodide.asm.mjs",
		"pyodide/pyodide.asm.wasm":  pyodide + "pyodide.asm.wasm",
		"pyodide/pyodide-lock.json": pyodide + "pyodide-lock.json",
		"pyodide/python_stdlib.zip": pyodide + "python_stdlib.zip",
	}
	for _, path := range built {
		sources[filepath.Base(path)] = path
	}
	files := map[string][]byte{}
	for name, path := range sources {
		if files[name], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	licences, err := otherLicences(goroot)
	files["licences.txt"] = append(files["licences.txt"], licences...)
	files["index.html"] = []byte(strings.NewReplacer(
		`data-host="server"`, `data-host="site"`,
		`<meta name="style-nonce" content="{{nonce}}">`, `<meta http-equiv="Content-Security-Policy" content="`+policy+`">`,
	).Replace(string(files["index.html"])))
	return files, err
}

const pyodideNotice = `Pyodide, in the folder pyodide, is unchanged but for the endings of two names. It is under
the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at
https://github.com/pyodide/pyodide. It holds CPython, copyright the Python Software Foundation,
under the PSF License (https://docs.python.org/3/license.html).
`

// otherLicences covers what only the site has: Queens, Go and the modules in the WebAssembly, and Pyodide.
func otherLicences(goroot string) ([]byte, error) {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}\t{{.Dir}}\n{{end}}", "./release/site/wasm/...")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	modules, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	rule := "\n" + strings.Repeat("-", 79) + "\n\n"
	var all []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines("Go\t" + goroot + "\n" + string(modules)))) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		text, err := os.ReadFile(filepath.Join(folder, "LICENSE"))
		if err != nil {
			return nil, err
		}
		all = fmt.Appendf(all, "%s%s\n\n%s", rule, name, text)
	}
	return append(all, rule+pyodideNotice...), nil
}
