package lang

// A harness and the judge speak through the stream that the program prints to, so that
// each print falls beside its case. The harness finds in its environment:
//
//	QUEENS_MARK     what each of its messages starts with; a message ends with a newline
//	QUEENS_CASES    the sizes, separated by spaces; none means that the user's main is run
//	QUEENS_ANSWERS  a path, to which it adds n to name the file for that answer
//
// It flushes the program's output before each message. The messages are:
//
//	hello             the runtime is up, and the user's code is about to be loaded
//	start             the next case begins
//	done NANOSECONDS  the call returned, and its value is in the file as JSON
//	note TEXT         something that the user should know
//	failed            the rest is an error: a line of text, then places, innermost first
//	invalid           the rest is a compiler's complaint
//	missing           there is no such function
//
// A value that JSON cannot hold is written as {"other": "the name of its type"}.
// batch.go and trace.go add messages of their own.

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

// A listener reads one process's stream. It keeps the messages that any run may have, and passes on the rest.
type listener struct {
	mark     string
	printed  func(text []byte)
	received func(word, rest string) error // hello comes once: a child that the program forks may say it again

	greeted   bool
	ending    string // the message that announced its last words
	lastWords capture
}

// longestMessage has room for a step of a trace. Anything longer is taken for a print.
const longestMessage = 512 << 10

func newMark() string { return "\x1e" + rand.Text() + " " }

// spaced is a list of numbers as a harness is given it.
func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// start runs a submission whose harness speaks to a listener.
func (p *Program) start(ctx context.Context, spec contain.Spec, l *listener, cases string) (contain.Process, error) {
	w := p.workspace
	l.mark, spec.Memory = newMark(), w.limits.Memory
	spec.Env = append(spec.Env, "QUEENS_MARK="+l.mark, "QUEENS_CASES="+cases, "QUEENS_ANSWERS="+w.Path("answer"))
	return w.Start(ctx, w.submission(spec))
}

// follow listens to a process until it has ended.
func (l *listener) follow(ctx context.Context, process contain.Process) (contain.End, error) {
	err := l.listen(process)
	if err != nil {
		process.Stop(contain.Unwanted)
	}
	return process.Wait(), errors.Join(err, ctx.Err())
}

func (l *listener) listen(stream io.Reader) error {
	in := bufio.NewReaderSize(stream, longestMessage)
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		// What has come is in the buffer, so neither of these can fail.
		text, _ := in.Peek(in.Buffered())
		if length := len(bytes.SplitN(text, []byte(l.mark[:1]), 2)[0]); length > 0 {
			l.print(text[:length])
			_, _ = in.Discard(length)
			continue
		}
		if start, _ := in.Peek(len(l.mark)); string(start) != l.mark {
			l.print([]byte(l.mark[:1]))
			_, _ = in.Discard(1)
			continue
		}
		line, err := in.ReadSlice('\n')
		if err != nil {
			l.print(line[len(l.mark):])
		} else if err := l.receive(strings.TrimSpace(string(line[len(l.mark):]))); err != nil {
			return err
		}
	}
}

func (l *listener) print(text []byte) {
	if l.ending != "" {
		_, _ = l.lastWords.Write(text) // a capture never fails
	} else {
		l.printed(text)
	}
}

func (l *listener) receive(message string) error {
	word, rest, _ := strings.Cut(message, " ")
	switch {
	case l.ending != "", word == "hello" && l.greeted:
		return nil
	case slices.Contains([]string{"failed", "invalid", "missing"}, word):
		l.ending = word
		return nil
	}
	l.greeted = l.greeted || word == "hello"
	return l.received(word, rest)
}

// checkRan fails if the user's code never began to run.
func (p *Program) checkRan(l *listener, end contain.End, problem verdict.Problem, printed string) error {
	switch {
	case l.ending == "invalid":
		return CompileFailure{Output: l.lastWords.String()}
	case l.ending == "missing":
		return p.source.NoFunction(problem)
	case !l.greeted && end.Stopped == contain.NotStopped:
		return verdict.Refuse(verdict.ErrNoToolchain, "%s did not start (%s): %s\n%s", p.argv[0], describeEnd(end), p.source.Language.Install, verdict.Abridge(printed, 1000))
	}
	return nil
}
