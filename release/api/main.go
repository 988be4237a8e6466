// Api compares the exported API of the public packages with its record, api.txt, which has a line for each
// thing that a program can rely on. A line that no longer holds is an incompatible change. A new one is
// compatible, but must be recorded, or nothing would guard it. From the top of the repository:
//
//	go run ./release/api            compare
//	go run ./release/api -update    record the API as it is
//
// Apidiff does not serve here: our public types are aliases of internal ones, and their fields count too.
package main

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const (
	module     = "example.com/queens"
	recordPath = "release/api/api.txt"
)

var publicPackages = []string{module, module + "/notation"}

func main() {
	log.SetFlags(0)
	update := flag.Bool("update", false, "record the API as it is")
	flag.Parse()
	if err := run(*update); err != nil {
		log.Fatal(err)
	}
}

func run(update bool) error {
	packages, err := load(publicPackages)
	if err != nil {
		return err
	}
	present := describe(packages)
	if update {
		return os.WriteFile(recordPath, []byte(strings.Join(present, "\n")+"\n"), 0o644)
	}
	record, err := os.ReadFile(recordPath)
	if err != nil {
		return err
	}
	return compare(strings.FieldsFunc(string(record), func(r rune) bool { return r == '\n' || r == '\r' }), present)
}

// load reads what the compiler knows of the packages.
func load(paths []string) ([]*types.Package, error) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
		list.Stderr = os.Stderr
		file, err := list.Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	packages := make([]*types.Package, len(paths))
	for i, path := range paths {
		var err error
		if packages[i], err = compiled.Import(path); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

func compare(recorded, present []string) error {
	if lost := without(recorded, present); lost != "" {
		return fmt.Errorf("incompatible change: programs may rely on\n%s", lost)
	}
	if added := without(present, recorded); added != "" {
		return fmt.Errorf("new API:\n%sif it is meant to last, record it with: go run ./release/api -update", added)
	}
	return nil
}

func without(lines, others []string) (rest string) {
	for _, line := range lines {
		if !slices.Contains(others, line) {
			rest += "\t" + line + "\n"
		}
	}
	return rest
}
