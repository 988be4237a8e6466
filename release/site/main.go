// Site writes the web page into a folder, as plain files that work from any static host.
package main

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// policy stands in for the headers of queens serve. The editor inserts a style sheet, and a file that is
// the same for everyone can have no nonce for it. Workers inherit the policy, but only from a blob, so
// no other kind is allowed; those that run programs need blobs and eval for that.
const policy = "default-src 'none'; connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
	"style-src 'self' 'unsafe-inline'; worker-src blob:; script-src 'self' blob: 'unsafe-eval'"

// fileNotice is inline, since from a file no module runs.
const fileNotice = `if (location.protocol === "file:") document.documentElement.dataset.host = "file";`

// programLink is the file in which the site's owner puts the address of the program, for the help page.
const programLink = "program-link.txt"

const pyodide = "ui/node_modules/pyodide/"

var engines = []string{"boards", "judge"}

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
	for _, name := range engines {
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(folder, name+".wasm"), "./release/site/wasm/"+name)
		build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
		if err := build.Run(); err != nil {
			return fmt.Errorf("compiling to WebAssembly: %w", err)
		}
	}
	if exists(filepath.Join(folder, programLink)) {
		delete(files, programLink)
	}
	if files["index.html"], err = forStaticHost(files, folder); err != nil {
		return err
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
	return files, err
}

// forStaticHost gives the page its policy, and the sizes by which it shows the progress of a download.
func forStaticHost(files map[string][]byte, folder string) ([]byte, error) {
	sizes := url.Values{}
	for name, content := range files {
		sizes.Set(name, strconv.Itoa(len(content)))
	}
	for _, name := range engines {
		info, err := os.Stat(filepath.Join(folder, name+".wasm"))
		if err != nil {
			return nil, err
		}
		sizes.Set(info.Name(), strconv.FormatInt(info.Size(), 10))
	}
	hash := sha256.Sum256([]byte(fileNotice))
	head := fmt.Sprintf(`<meta http-equiv="Content-Security-Policy" content="%s 'sha256-%s'">
  <meta name="file-sizes" content="%s">
  <script>%s</script>`, policy, base64.StdEncoding.EncodeToString(hash[:]), html.EscapeString(sizes.Encode()), fileNotice)
	replacer := strings.NewReplacer(`data-host="server"`, `data-host="site"`, `<meta name="style-nonce" content="{{nonce}}">`, head)
	return []byte(replacer.Replace(string(files["index.html"]))), nil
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
