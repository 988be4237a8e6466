package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

// A boardStream is the boards of the FILE argument, for the commands that take any number.
type boardStream struct {
	*notation.Reader
	*inputFile
	cmd *cobra.Command
}

// open starts on the file that args names, or on standard input. The caller defers close,
// and passes the errors of Next through explain to give them the file's name.
func (f *readingFlags) open(cmd *cobra.Command, args []string) (*boardStream, error) {
	path := "-"
	if len(args) > 1 {
		return nil, fmt.Errorf("%s takes one file, but %q follows %q%s", cmd.Name(), args[1], args[0], pipeAdvice(cmd, args...))
	} else if len(args) == 1 {
		path = args[0]
	}
	file, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	return &boardStream{notation.NewReader(file, f.options), file, cmd}, nil
}

// end says how the input has been read, unless err says all that the notes would. It returns err.
func (s *boardStream) end(err error) error {
	if !errors.Is(err, notation.ErrNoBoard) {
		for _, text := range s.Notes() {
			note(s.cmd, "%s", parse.WithFlags(text))
		}
	}
	return err
}

// An inputFile is a file or standard input. Reading it ends on Ctrl-C, even while it waits.
type inputFile struct {
	io.Reader
	name  string
	close func()
}

func openInput(cmd *cobra.Command, path string) (*inputFile, error) {
	in, name, closeFile := cmd.InOrStdin(), "standard input", func() error { return nil }
	if path != "-" {
		file, err := os.Open(path)
		if advice := pipeAdvice(cmd, path); errors.Is(err, fs.ErrNotExist) && advice != "" {
			return nil, fmt.Errorf("there is no file %q%s", path, advice)
		} else if err != nil {
			return nil, cannotRead(path, err)
		}
		in, name, closeFile = file, path, file.Close
	} else if isTerminal(in) {
		note(cmd, "type or paste the input, then press Ctrl-D (on Windows Ctrl-Z and Enter)")
	}
	// A read from a terminal or a pipe cannot be called off, so it waits in a goroutine of its own.
	out, feed := io.Pipe()
	go func() {
		_, err := io.CopyBuffer(feed, struct{ io.Reader }{in}, make([]byte, 256<<10))
		feed.CloseWithError(err)
	}()
	stop := context.AfterFunc(cmd.Context(), func() { feed.CloseWithError(cmd.Context().Err()) })
	return &inputFile{out, name, func() {
		stop()
		_, _ = out.Close(), closeFile() // nothing was written, so nothing can be lost
	}}, nil
}

// pipeAdvice is for someone who has put a board where the name of a file belongs. Otherwise it is empty.
func pipeAdvice(cmd *cobra.Command, args ...string) string {
	if b, _, err := notation.ReadBoard(strings.NewReader(strings.Join(args, " ")), notation.Options{}); err != nil || b.Size < 3 {
		return ""
	}
	return fmt.Sprintf(": a board itself goes on standard input, as in echo 1 3 0 2 | %s -", cmd.CommandPath())
}

// explain puts the file's name before an error from reading it.
func (f *inputFile) explain(err error) error {
	if _, failed := errors.AsType[*fs.PathError](err); failed {
		return cannotRead(f.name, err)
	}
	return fmt.Errorf("%s: %w", onOneLine(f.name), parse.ErrorWithFlags(err))
}

func cannotRead(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot read %s: %w", onOneLine(name), err)
}

// onOneLine escapes what a message may hold, but a file's name must not add to it.
var onOneLine = strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace
