package class

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

// The most that is read of a submission.
const (
	maxFiles       = 200
	maxSourceBytes = 16 << 20
)

// A Submission is one student's files.
type Submission struct {
	Name  string
	files []file
}

func isSource(f file) bool {
	_, err := lang.Named(strings.TrimPrefix(f.extension(), "."))
	return err == nil || f.extension() == ".h" || f.extension() == lang.Notebook
}

// testFile matches those that a course's own tests are in. They need a framework, and are no part of the program.
var testFile = lazy.Compile(`(?:^|/)tests?/|(?:^|/)test_[^/]*$|(?:Tests?|[_.]test)\.\w+$`)

// Fill puts the submission's program into a request: its main file, and the sources beside that.
func (s Submission) Fill(request *judge.Request) error {
	files, err := unzipped(s.files, 0, new(maxZipBytes))
	if err != nil {
		return err
	}
	// A file by itself may have any name.
	if len(files) != 1 {
		files = slices.DeleteFunc(files, func(f file) bool { return !isSource(f) })
	}
	texts, room := map[string]string{}, maxSourceBytes
	for _, f := range files {
		text, err := f.read(lang.MaxBytes(f.path))
		if err != nil {
			return err
		}
		room -= len(text)
		if len(files) > maxFiles || room < 0 {
			return fmt.Errorf("it has more than %d source files or %s of them", maxFiles, words.Bytes(maxSourceBytes))
		}
		if earlier, isTaken := texts[f.path]; isTaken && earlier != string(text) {
			return fmt.Errorf("it has two versions of %s: take one out", f.path)
		}
		texts[f.path] = string(text)
	}
	if len(files) == 1 {
		request.File = files[0].path
	} else if request.File, err = mainFile(texts); err != nil {
		return err
	}
	request.Source, request.Neighbours = texts[request.File], map[string]string{}
	for name, text := range texts {
		folder, _ := path.Split(request.File)
		relative, isBeside := strings.CutPrefix(name, folder)
		// Java finds a class by its package, wherever the file is.
		isOfPackage := path.Ext(name) == ".java" && strings.Contains(text, "package ")
		if name != request.File && (isBeside || isOfPackage) && !testFile().MatchString(relative) {
			request.Neighbours[relative] = text
		}
	}
	return nil
}

// mainFile chooses among the files of one submission. It never guesses between equals.
func mainFile(files map[string]string) (string, error) {
	var best []string
	bestRank := -1
	for _, file := range slices.Sorted(maps.Keys(files)) {
		s, err := lang.ReadSource(file, "", files[file])
		if err != nil {
			continue
		}
		stem, rank := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))), 0
		imported := regexp.MustCompile(`(?im)^.*\b(?:import|from|require|include)\b.*[\s"'/]` + regexp.QuoteMeta(stem) + `(?:$|[\s"']|` + regexp.QuoteMeta(path.Ext(file)) + `)`)
		isImported := slices.ContainsFunc(slices.Collect(maps.Keys(files)), func(other string) bool {
			return other != file && !strings.Contains(strings.ToLower(path.Base(other)), "test") && imported.MatchString(files[other])
		})
		// Each sign outweighs all those after it.
		for _, sign := range []bool{!strings.Contains(stem, "test"), !isImported, s.IsProgram() || s.HasKnownFunction(), s.IsProgram(), path.Ext(file) != lang.Notebook, stem == "main", strings.Contains(stem, "queen")} {
			rank *= 2
			if sign {
				rank++
			}
		}
		if rank > bestRank {
			best, bestRank = nil, rank
		}
		if rank == bestRank {
			best = append(best, file)
		}
	}
	switch len(best) {
	case 0:
		return "", verdict.Refuse(verdict.ErrUnknownLanguage, "it has no file in a language that is built in")
	case 1:
		return best[0], nil
	}
	return "", fmt.Errorf("cannot tell whether to judge %s: call the one main", words.Or(best...))
}
