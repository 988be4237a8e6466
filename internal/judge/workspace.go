package judge

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"time"

	"example.com/queens/internal/judge/contain"
)

// A compiler has limits of its own: with cold caches on a busy machine it is slow, and blameless.
const (
	compileTime   = 3 * time.Minute
	compileMemory = 2 << 30
)

//go:embed harness
var harnesses embed.FS

// A workspace is the scratch folder in which a program is built and run.
type workspace struct {
	dir    string
	limits Limits
	tools  []string // the paths of the language's tools, in its order
	env    []string // for the compiler and the program
}

func newWorkspace(limits Limits) (*workspace, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(temp, "queens-judge-")
	if err != nil {
		return nil, fmt.Errorf("making a scratch folder: %w", err)
	}
	w := &workspace{dir: dir, limits: limits}
	// Whatever a killed compiler or program leaves in its temporary folder goes with ours.
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		w.env = append(w.env, name+"="+w.path("tmp"))
	}
	if err := os.Mkdir(w.path("tmp"), 0o700); err != nil {
		_ = w.remove() // the first error is the one to report
		return nil, err
	}
	return w, nil
}

func (w *workspace) remove() (err error) {
	// The program may have made a folder read-only, and Windows is slow to release a killed one's files.
	for range 20 {
		if err = os.RemoveAll(w.dir); err == nil {
			return nil
		}
		_ = filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700) // the next attempt reports what is left
			}
			return nil
		})
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("removing the scratch folder: %w", err)
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) write(name, text string) error {
	return os.WriteFile(w.path(name), []byte(text), 0o600)
}

// place writes the user's code, which must keep its line numbers, and the harness.
// The harness template sees .Function, which is empty when the user's main is run, and .With.
func (w *workspace) place(s *source, code, harness string, with any) error {
	page, err := template.ParseFS(harnesses, "harness/"+s.language.name+".tmpl")
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := page.Execute(&text, map[string]any{"Function": s.function, "With": with}); err != nil {
		return err
	}
	if err := w.write(harness, text.String()); err != nil {
		return err
	}
	return w.write(s.language.scratchName(), code)
}

// A rejection is a compiler's refusal of the user's code.
type rejection struct {
	output  string
	summary string // if there is more to say than that it does not compile
}

func (r rejection) Error() string { return "the program does not compile: " + r.output }

func isRejection(err error) bool { return errors.As(err, new(rejection)) }

// compile runs a tool in the folder. If the tool fails, the error is a rejection.
func (w *workspace) compile(ctx context.Context, argv ...string) error {
	p, err := contain.Start(ctx, contain.Spec{Argv: argv, Dir: w.dir, Env: w.env, Time: compileTime, Memory: compileMemory})
	if err != nil {
		return err
	}
	var output capture
	_, err = io.Copy(&output, p)
	end := p.Wait()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil || end.OK():
		return err
	case end.Stopped != contain.NotStopped:
		return rejection{summary: fmt.Sprintf("The compiler was stopped: it needed more than %v or %s.", compileTime, size(compileMemory))}
	}
	return rejection{output: w.hide(output.String())}
}

// hide takes the folder's name out of a tool's messages.
func (w *workspace) hide(text string) string {
	return strings.ReplaceAll(text, w.dir+string(filepath.Separator), "")
}
