package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// bundledLicences covers Go itself, each module that any target links, and the page's packages.
func bundledLicences() ([]byte, error) {
	paths := map[string]string{} // by title
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			if err := findLicences(paths, "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor); err != nil {
				return nil, err
			}
		}
	}
	paths["the web page"] = "internal/web/dist/licences.txt"
	paths["lodash"] = "internal/judge/lang/harness/lodash.LICENSE"
	var all bytes.Buffer
	all.WriteString("Queens includes the following software, under these licences.\n")
	for _, title := range slices.Sorted(maps.Keys(paths)) {
		text, err := os.ReadFile(paths[title])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&all, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 79), title, bytes.TrimRight(text, "\r\n"))
	}
	return all.Bytes(), nil
}

// packageFormat gives a package's owner, the owner's folder and its own.
const packageFormat = "{{if .Standard}}Go\t{{.Root}}\t{{.Dir}}" +
	"{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)([-_]\w+)?(\.txt|\.md)?$`)

// findLicences looks from each linked package up to the top of its module, since a package
// that was taken from elsewhere has a licence of its own.
func findLicences(paths map[string]string, target ...string) error {
	list := exec.Command("go", "list", "-deps", "-f", packageFormat, "./cmd/queens")
	list.Env, list.Stderr = append(os.Environ(), target...), os.Stderr
	packages, err := list.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		owner, top, found := fields[0], fields[1], false
		for folder := fields[2]; len(folder) >= len(top); folder = filepath.Dir(folder) {
			entries, err := os.ReadDir(folder)
			if err != nil {
				return err
			}
			for _, entry := range entries {
				if path := filepath.Join(folder, entry.Name()); !entry.IsDir() && licenceName.MatchString(entry.Name()) {
					paths[owner+": "+filepath.ToSlash(path[len(top)+1:])], found = path, true
				}
			}
		}
		if !found {
			return fmt.Errorf("%s has no licence file in %s", owner, top)
		}
	}
	return nil
}
