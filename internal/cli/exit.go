package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// The exit statuses are a contract with scripts.
const (
	exitDone        = 0
	exitNo          = 1 // the answer is no
	exitError       = 2 // bad usage or input, or an I/O failure: any plain error
	exitGaveUp      = 3
	exitInterrupted = 130
)

// An exit ends a command with a status other than exitError. Its message may be
// empty, if the command has said all there is to say.
type exit struct {
	status  int
	message string
}

func (e exit) Error() string { return e.message }

// report prints what ended a command, and returns the exit status.
func report(ctx context.Context, stderr io.Writer, err error) int {
	var chosen exit
	switch {
	case err == nil, isClosedOutput(err):
		return exitDone
	case ctx.Err() != nil:
		chosen = exit{exitInterrupted, "interrupted"}
	case !errors.As(err, &chosen):
		chosen = exit{exitError, err.Error()}
	}
	if chosen.message != "" {
		fmt.Fprintln(stderr, "queens:", escaped(chosen.message))
	}
	return chosen.status
}

// isClosedOutput reports whether err says that the reader of standard output has left, as head
// does. That ends a command quietly, but a command with a verdict must still exit with it.
func isClosedOutput(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && isBrokenPipe(failure.Err)
}

// note tells the user something on standard error, apart from the results.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "queens:", escaped(fmt.Sprintf(format, args...)))
}

// escaped spells out whatever in a message could drive a terminal, since it may quote a file or its name.
func escaped(message string) string {
	var safe strings.Builder
	for len(message) > 0 {
		c, length := utf8.DecodeRuneInString(message)
		if c == '\n' || c == '\t' || unicode.IsGraphic(c) && (c != utf8.RuneError || length > 1) {
			safe.WriteRune(c)
		} else {
			safe.WriteString(strings.Trim(strconv.Quote(message[:length]), `"`))
		}
		message = message[length:]
	}
	return safe.String()
}
