package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
)

// Grading a class: a folder with a file or a sub-folder for each submission.

// NoVerdict stands in a Grade for a submission that could not be judged.
const NoVerdict verdict.Verdict = "no-verdict"

// The most that is read of a submission that is a folder.
const (
	maxFiles       = 200
	maxFolderBytes = 16 << 20
)

// A Grade is one line of a gradebook.
type Grade struct {
	Submission string          `json:"submission"`
	Language   string          `json:"language"`
	Verdict    verdict.Verdict `json:"verdict"`
	FailingN   *int            `json:"failing_n"`
	// Cause names the hint, or else the kind of fault, or else why there is no verdict.
	Cause    string          `json:"cause"`
	Seconds  float64         `json:"seconds"` // that judging it took
	Summary  string          `json:"summary"`
	Hint     string          `json:"hint,omitempty"`
	Repair   *verdict.Repair `json:"repair,omitempty"`
	NoRepair string          `json:"no_repair,omitempty"`
	Notes    []string        `json:"notes"`
}

// isLitter reports whether a file or a folder is one that tools leave behind.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db", "desktop.ini"}, name)
}

// Submissions lists those of a folder by name, and the files that are taken for the teacher's own.
func Submissions(folder string) (names, skipped []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isLitter(name):
		case !entry.IsDir() && slices.Contains([]string{".csv", ".tsv", ".md", ".jsonl", ".xlsx"}, strings.ToLower(path.Ext(name))):
			skipped = append(skipped, name)
		default:
			names = append(names, name)
		}
	}
	return names, skipped, err
}

// GradeAll judges submissions as the request says, one on each processor. It calls finished, from one
// goroutine at a time, as each ends. Nothing that a submission is or does is an error. If the
// context ends, the grades are returned beside its error, with no verdict for those that were not finished.
func GradeAll(ctx context.Context, folder string, names []string, request Request, finished func()) ([]Grade, error) {
	request.NoGrowth, request.brief = true, true
	request, err := request.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(request.Problem, Count).Admits(slices.Max(request.Cases)); err != nil {
		return nil, err
	}
	if err := CannotConfine(); err != nil && !request.NoSandbox {
		return nil, fmt.Errorf("%w. Each submission could read and change your files and the others' work. "+
			"Grade on a recent Linux, such as under WSL or in a container, or give --no-sandbox if you trust them all", err)
	}
	if request.classFolder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	grades := make([]Grade, len(names))
	var workers errgroup.Group
	var turn sync.Mutex
	if workers.SetLimit(runtime.GOMAXPROCS(0)); request.Repair {
		workers.SetLimit(max(runtime.GOMAXPROCS(0)/maxRepairers, 1)) // a search keeps several busy, and goes by the clock
	}
	for i, name := range names {
		workers.Go(func() error {
			grades[i] = grade(ctx, folder, name, request)
			turn.Lock()
			defer turn.Unlock()
			finished()
			return ctx.Err()
		})
	}
	return grades, workers.Wait()
}

// noVerdictCauses name the reasons for which Run refuses.
var noVerdictCauses = map[error]string{
	verdict.ErrUnreadable: "unreadable-output", verdict.ErrNoFunction: "nothing-to-run",
	verdict.ErrUnknownLanguage: "unknown-language", verdict.ErrNoToolchain: "missing-toolchain",
	context.Canceled: "interrupted",
}

func grade(ctx context.Context, folder string, name string, request Request) (g Grade) {
	g = Grade{Submission: words.Visible(name), Verdict: NoVerdict, Cause: "cannot-judge", Notes: []string{}}
	began := time.Now()
	defer func() {
		if g.Seconds = time.Since(began).Seconds(); recover() != nil {
			g.Summary = "the judge itself failed on this submission: judge it alone to see how"
		}
	}()
	var report *Report
	err := ctx.Err()
	if err == nil {
		err = readSubmission(folder, name, &request)
	}
	if err == nil {
		if s, err := lang.ReadSource(request.File, request.Language, request.Source); err == nil {
			g.Language = s.Language.Name
		}
		report, err = Run(ctx, request)
	}
	if err != nil {
		for reason, cause := range noVerdictCauses {
			if errors.Is(err, reason) {
				g.Cause = cause
			}
		}
		g.Summary = err.Error()
		return g
	}
	g.Verdict, g.FailingN, g.Cause, g.Summary, g.Hint, g.Notes = report.Verdict, report.FailingN, string(report.Cause), report.Summary, report.Hint, report.Notes
	if g.Repair, g.NoRepair = report.Repair, report.NoRepair; g.Cause == "" && report.Fault != nil {
		g.Cause = string(report.Fault.Kind)
	}
	return g
}

// readSubmission puts a file into the request, or the main file of a folder with its neighbours.
// It goes by the system's paths, since an fs.FS takes only names that are UTF-8.
func readSubmission(folder, name string, request *Request) error {
	top := filepath.Join(folder, name)
	info, err := os.Stat(top)
	if err != nil {
		return err
	} else if !info.IsDir() {
		request.File = words.Visible(name)
		request.Source, err = readFile(top, info)
		return err
	}
	files, room := map[string]string{}, maxFolderBytes
	top += string(filepath.Separator) // so that the walk enters it even if it is a link
	err = filepath.WalkDir(top, func(place string, entry fs.DirEntry, err error) error {
		file := words.Visible(path.Join(name, filepath.ToSlash(strings.TrimPrefix(place, top))))
		if err == nil && entry.IsDir() && isLitter(entry.Name()) {
			return fs.SkipDir
		} else if err != nil || !entry.Type().IsRegular() || isLitter(entry.Name()) {
			return err
		}
		if _, err := lang.Named(strings.TrimPrefix(path.Ext(file), ".")); err != nil && path.Ext(file) != ".h" {
			return nil
		}
		if info, err = entry.Info(); err == nil {
			files[file], err = readFile(place, info)
		}
		if room -= len(files[file]); len(files) > maxFiles || room < 0 {
			return fmt.Errorf("it has more than %d source files or %s of them", maxFiles, words.Bytes(maxFolderBytes))
		}
		return err
	})
	if err != nil {
		return err
	}
	if request.File, err = mainFile(files); err != nil {
		return err
	}
	request.Source, request.Neighbours = files[request.File], map[string]string{}
	for file, text := range files {
		if relative, ok := strings.CutPrefix(file, path.Dir(request.File)+"/"); ok && file != request.File {
			request.Neighbours[relative] = text
		}
	}
	return nil
}

func readFile(name string, info fs.FileInfo) (string, error) {
	if !info.Mode().IsRegular() || info.Size() > MaxSourceBytes {
		return "", fmt.Errorf("%s is not a plain file of at most %s", words.Visible(info.Name()), words.Bytes(MaxSourceBytes))
	}
	text, err := os.ReadFile(name)
	return string(text), err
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
		for _, sign := range []bool{!strings.Contains(stem, "test"), !isImported, s.IsProgram() || s.HasKnownFunction(), s.IsProgram(), stem == "main", strings.Contains(stem, "queen")} {
			if rank *= 2; sign {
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
