// Site writes the web page into a folder, as plain files that work from any static host.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// policy stands in for the headers of queens serve. The editor inserts a style sheet,
// and a file that is the same for everyone can have no nonce for it.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; style-src 'self' 'unsafe-inline'"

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
	// Only an earlier site is written over, so that no index.html of another is lost.
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		_, engineErr := os.Stat(filepath.Join(folder, "queens.wasm"))
		if _, err := os.Stat(filepath.Join(folder, "index.html")); err == nil && engineErr != nil {
			return fmt.Errorf("%s holds another site: name a new folder", folder)
		}
	}
	files, err := gather()
	if err != nil {
		return err
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(folder, "queens.wasm"), "./release/site/engine")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("compiling to WebAssembly: %w", err)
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

// gather returns every file but the WebAssembly, by its name in the site.
func gather() (map[string][]byte, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	sources := map[string]string{"wasm_exec.js": filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js")}
	built, _ := filepath.Glob("internal/web/dist/*")
	if len(built) == 0 {
		return nil, errors.New("run this from the top of the repository")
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
	files["index.html"] = []byte(strings.NewReplacer(
		`data-host="server"`, `data-host="site"`,
		`<meta name="style-nonce" content="{{nonce}}">`, `<meta http-equiv="Content-Security-Policy" content="`+policy+`">`,
	).Replace(string(files["index.html"])))
	return files, nil
}
