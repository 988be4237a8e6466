package lang

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
)

// A compiler has limits of its own: with cold caches on a busy machine it is slow, and blameless.
const (
	compileTime   = 3 * time.Minute
	compileMemory = 2 << 30
)

//go:embed harness/*.tmpl
var harnesses embed.FS

// A workspace is where one program is built and run.
type workspace struct {
	contain.Machine
	toolchain
	limits       verdict.Limits
	language     *Language // nil for a command
	sharedMemory bool
	ownName      string // of the user's file, if it cannot be the language's scratchName
	// complaints, if set, gets all that a tool prints, of which a failure has only the ends.
	complaints *strings.Builder
}

// place writes the user's code, which must keep its line numbers, and the language's harness.
func (w *workspace) place(s *Source, code, harness string, with any) error {
	return errors.Join(w.writeHarness(s.Language.Name, s, harness, with), w.Write(s.Language.scratchName(), code))
}

// writeHarness fills in a template, which sees .Function (empty when the user's main is run), .Whole and .With.
func (w *workspace) writeHarness(name string, s *Source, file string, with any) error {
	page, err := template.ParseFS(harnesses, "harness/"+name+".tmpl")
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := page.Execute(&text, map[string]any{"Function": s.Function, "Whole": s.Whole, "With": with}); err != nil {
		return err
	}
	return w.Write(file, text.String())
}

// A CompileFailure is a compiler's refusal of the user's code.
type CompileFailure struct {
	Output  string
	Summary string // if there is more to say than that it does not compile
}

func (r CompileFailure) Error() string { return "the program does not compile: " + r.Output }

func isCompileFailure(err error) bool { return errors.As(err, new(CompileFailure)) }

// submission fills in what every run of the user's code needs, and every compiler that reads it.
func (w *workspace) submission(spec contain.Spec) contain.Spec {
	spec.Readable, spec.SharedMemory, spec.Env = w.readable, w.sharedMemory, slices.Concat(w.env, spec.Env)
	if w.language.settings != nil {
		spec.Unset = w.language.settings()
	}
	return spec
}

// compile runs a tool in the folder. If the tool fails, the error is a CompileFailure.
func (w *workspace) compile(ctx context.Context, argv ...string) error {
	_, err := w.runTool(ctx, w.submission(contain.Spec{Argv: argv, Time: compileTime}))
	return err
}

func (w *workspace) runTool(ctx context.Context, spec contain.Spec) (string, error) {
	spec.Memory = compileMemory
	p, err := w.Start(ctx, spec)
	if err != nil {
		return "", err
	}
	var output capture
	printed := io.Reader(p)
	if w.complaints != nil {
		printed = io.TeeReader(p, w.complaints)
	}
	_, err = io.Copy(&output, printed)
	end := p.Wait()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil || end.OK():
		return output.String(), err
	case end.Stopped != contain.NotStopped:
		return "", CompileFailure{Summary: fmt.Sprintf("The compiler was stopped: it needed more than %v or %s.", spec.Time, words.Bytes(compileMemory))}
	}
	return output.String(), CompileFailure{Output: w.hide(output.String())}
}

// hide takes the folder's name out of a tool's messages.
func (w *workspace) hide(text string) string {
	separator := string(filepath.Separator)
	text = strings.NewReplacer(w.Path(neighbourFolder)+separator, "", w.Path("")+separator, "", neighbourFolder+"/", "", ownPrefix, "").Replace(text)
	if w.ownName != "" {
		text = regexp.MustCompile(`\b`+regexp.QuoteMeta(w.ownName)+`:`).ReplaceAllString(text, w.language.scratchName()+":")
	}
	return text
}

// isInstalled is false in a browser, whose tools are only names.
func (w *workspace) isInstalled() bool { return filepath.IsAbs(w.tools[0]) }
