// Extras writes the generated files of a release archive into a folder: the man page, the
// completion scripts, and the licences of all that the program bundles.
package main

import (
	"log"
	"os"
	"path/filepath"

	"example.com/queens/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage, from the top of the repository: go run ./release/extras FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	files, err := cli.ReleaseFiles()
	if err != nil {
		return err
	}
	if files["THIRD-PARTY-LICENCES.txt"], err = bundledLicences(); err != nil {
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
