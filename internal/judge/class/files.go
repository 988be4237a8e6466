package class

// The files of a folder or a zip, listed alike. A zip is read in memory, and nothing is unpacked to the disk.

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"example.com/queens/internal/text/words"
)

// The limits on the zips within one submission.
const (
	maxZipDepth = 3
	maxZipBytes = 64 << 20 // of them all
)

// A file has not been read yet.
type file struct {
	path string // with slashes, and safe to show
	open func() (io.ReadCloser, error)
}

func (f file) extension() string { return strings.ToLower(path.Ext(f.path)) }

func (f file) read(most int) ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", f.path, err)
	}
	text, err := io.ReadAll(io.LimitReader(content, int64(most)+1))
	if err := errors.Join(err, content.Close()); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", f.path, err)
	}
	if len(text) > most {
		return nil, fmt.Errorf("%s is larger than %s", f.path, words.Bytes(int64(most)))
	}
	return text, nil
}

// isLitter reports whether a file or a folder is one that tools leave behind.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db", "desktop.ini"}, name)
}

// folderFiles follows a link only at the top, where the teacher has put it.
// It goes by the system's paths, since an fs.FS takes only names that are UTF-8.
func folderFiles(folder string) (files []file, err error) {
	add := func(place string, problem error) {
		relative, _ := filepath.Rel(folder, place) // it is within
		files = append(files, file{words.Visible(filepath.ToSlash(relative)), func() (io.ReadCloser, error) {
			if problem != nil {
				return nil, problem
			}
			return os.Open(place)
		}})
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		place := filepath.Join(folder, entry.Name())
		switch info, err := os.Stat(place); {
		case isLitter(entry.Name()):
		case err != nil || info.Mode().IsRegular():
			add(place, err)
		case !info.IsDir():
			add(place, errors.New("it is not a plain file"))
		default:
			_ = filepath.WalkDir(place+string(filepath.Separator), func(place string, entry fs.DirEntry, err error) error { // its errors are kept with the files
				switch {
				case err != nil || entry.Type().IsRegular() && !isLitter(entry.Name()):
					add(place, err)
				case entry.IsDir() && isLitter(entry.Name()):
					return fs.SkipDir
				}
				return nil
			})
		}
	}
	return files, err
}

func zipFiles(archive io.ReaderAt, size int64) (files []file, err error) {
	reader, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a whole zip file")
	}
	for _, entry := range reader.File {
		name := entry.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's own encoding, in which every byte is a character
		}
		name = strings.ReplaceAll(norm.NFC.String(name), `\`, "/")
		isFolder := strings.HasSuffix(name, "/")
		name = path.Clean("/" + name)[1:]
		if isFolder || !entry.Mode().IsRegular() || slices.ContainsFunc(strings.Split(name, "/"), isLitter) {
			continue
		}
		f := file{words.Visible(name), entry.Open}
		if isEncrypted := entry.Flags&1 != 0; isEncrypted {
			f.open = func() (io.ReadCloser, error) { return nil, errors.New("it has a password") }
		}
		files = append(files, f)
	}
	return files, nil
}

// unzipped has the files of each zip in its place, as a folder.
func unzipped(files []file, depth int, room *int) (all []file, err error) {
	for _, f := range files {
		if f.extension() != ".zip" {
			all = append(all, f)
			continue
		}
		if depth == maxZipDepth {
			return nil, fmt.Errorf("its zips are more than %d deep", maxZipDepth)
		}
		archive, err := f.read(maxZipBytes)
		if err != nil {
			return nil, err
		}
		*room -= len(archive)
		if *room < 0 {
			return nil, fmt.Errorf("it has more than %s of zips", words.Bytes(maxZipBytes))
		}
		inner, err := zipFiles(bytes.NewReader(archive), int64(len(archive)))
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", f.path, err)
		}
		for i := range inner {
			inner[i].path = strings.TrimSuffix(f.path, path.Ext(f.path)) + "/" + inner[i].path
		}
		if inner, err = unzipped(inner, depth+1, room); err != nil {
			return nil, err
		}
		all = append(all, inner...)
	}
	return all, nil
}
