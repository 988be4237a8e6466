// Package class grades many submissions: a folder or a zip, as Canvas, Moodle and GitHub Classroom give them.
package class

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// A Class is an open folder or zip.
type Class struct {
	Submissions []Submission // by name
	Skipped     []string     // the names that have nothing but documents

	place   string
	files   []file
	archive *os.File // nil for a folder
}

// IsClass reports whether a path is of a folder or a zip.
func IsClass(place string) bool {
	info, err := os.Stat(place)
	return err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(place), ".zip"))
}

// Open lists the submissions, and reads none of them.
func Open(place string) (*Class, error) {
	c := &Class{}
	if err := c.list(place); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read %s: %w", place, err), c.Close())
	}
	files := c.files
	if c.archive != nil {
		files = unwrapped(files)
	}
	byName := map[string][]file{}
	for _, f := range files {
		var name string
		name, f.path = ownerOf(f.path)
		byName[name] = append(byName[name], f)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if work := slices.DeleteFunc(byName[name], isDocument); len(work) > 0 {
			c.Submissions = append(c.Submissions, Submission{name, work})
		} else {
			c.Skipped = append(c.Skipped, name)
		}
	}
	return c, nil
}

func (c *Class) list(place string) (err error) {
	if c.place, err = filepath.Abs(place); err != nil {
		return err
	}
	info, err := os.Stat(place)
	if err != nil {
		return err
	}
	if info.IsDir() {
		c.files, err = folderFiles(place)
	} else if c.archive, err = os.Open(place); err == nil {
		c.files, err = zipFiles(c.archive, info.Size())
	}
	return err
}

// Close ends the reading of a zip.
func (c *Class) Close() error {
	if c.archive == nil {
		return nil
	}
	return c.archive.Close()
}

// AsOne takes all the files for one submission.
func (c *Class) AsOne() Submission {
	return Submission{filepath.Base(c.place), slices.DeleteFunc(slices.Clone(c.files), isDocument)}
}

var (
	// Canvas writes adalovelace_1003_5004_Board.java, with _LATE after the name, and -2 after that of a file sent again.
	canvasName = lazy.Compile(`^([^/]+?)(?i:_late)?_(\d{3,})_\d{3,}_([^/]+?)(?:-\d+)?(\.\w+)?$`)
	// Moodle writes Ada Lovelace_1003_assignsubmission_file_/Board.java, or the same with no folder.
	moodleName = lazy.Compile(`^([^/]+)_assignsubmission_[a-z]+_?/?(.+)`)
)

// ownerOf gives the name of the submission that a file is part of, and the file's path there.
func ownerOf(place string) (name, within string) {
	if match := moodleName().FindStringSubmatch(place); match != nil {
		return match[1], match[2]
	}
	if match := canvasName().FindStringSubmatch(place); match != nil {
		return match[1] + "_" + match[2], match[3] + match[4]
	}
	name, _, _ = strings.Cut(place, "/")
	return name, place
}

// unwrapped takes away the one folder that zipping a folder puts around everything.
func unwrapped(files []file) []file {
	var inner []file
	for _, f := range files {
		top, _, _ := strings.Cut(files[0].path, "/")
		rest, isWithin := strings.CutPrefix(f.path, top+"/")
		if !isWithin || moodleName().MatchString(f.path) {
			return files
		}
		inner = append(inner, file{rest, f.open})
	}
	return inner
}

var (
	documentTypes = strings.Fields(".pdf .doc .docx .odt .rtf .pages .md .html .htm .ppt .pptx .csv .tsv .jsonl .xls .xlsx .ods .png .jpg .jpeg .gif .heic")
	documentName  = lazy.Compile(`(?i)^(?:read_?me|licen[cs]e)(?:\.(?:txt|rst))?$`)
)

func isDocument(f file) bool {
	return slices.Contains(documentTypes, f.extension()) || documentName().MatchString(path.Base(f.path))
}
