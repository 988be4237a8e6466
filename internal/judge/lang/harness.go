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
//	failed            the rest is an error: a line of text, then places, innermost first
//	invalid           the rest is a compiler's complaint
//	missing           there is no such function
//	note TEXT         something that the user should know
//
// A value that JSON cannot hold is written as {"other": "the name of its type"}.
//
// The program can send any of these itself, so only an answer buys it time: a case's clock runs
// from the answer before it, and the first one's from hello.

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
)

const (
	// startTime is for the runtime to come up, where no verdict hangs on the time.
	startTime = time.Minute
	// freeStart is how much of that a first case is not charged for. Compiled code can run before hello.
	freeStart = time.Second

	// maxAnswerBytes is three times the largest right answer, the boards of n=14.
	maxAnswerBytes = 256 << 20
	maxNotes       = 20

	casePrints = 4 << 10
	mainPrints = 128 << 10
)

// A session follows one process of a snippet.
type session struct {
	*Program
	series  *verdict.Series
	process contain.Process
	cases   []int // those not yet answered

	greeted bool
	inCase  bool
	over    bool      // nothing more that the program says counts
	ending  string    // the message that announced its last words
	started time.Time // the process
	began   time.Time // the case, or the loading

	outside, prints, lastWords capture
}

// Call puts the cases to the function in order, in one process, and passes each outcome to the
// series, until that has had enough or the program can go no further. With no cases it runs main.
func (p *Program) Call(ctx context.Context, cases []int, h *verdict.Series) error {
	w, mark := p.workspace, newMark()
	spec := contain.Spec{
		Argv: p.argv, Time: freeStart + w.limits.Time, Memory: w.limits.Memory, StackSignal: p.source.Language.stackSignal,
		Env: w.harnessEnv(mark, spaced(cases)),
	}
	if len(cases) == 0 {
		spec.Stdin = p.Stdin
	}
	process, err := w.Start(ctx, w.submission(spec))
	if err != nil {
		return err
	}
	run := &session{Program: p, series: h, process: process, cases: cases, started: time.Now(), began: time.Now()}
	err = split(process, []byte(mark), run.printed, func(message string) error { return run.received(ctx, message) })
	if err != nil {
		process.Stop(contain.Unwanted)
	}
	end := process.Wait()
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	return run.ended(end)
}

// spaced is a list of numbers as a harness is given it.
func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func newMark() string { return "\x1e" + rand.Text() + " " }

func (w *workspace) harnessEnv(mark, cases string) []string {
	return []string{"QUEENS_MARK=" + mark, "QUEENS_CASES=" + cases, "QUEENS_ANSWERS=" + w.Path("answer")}
}

func (p *Program) didNotStart(end contain.End, printed string) error {
	return verdict.Refuse(verdict.ErrNoToolchain, "%s did not start (%s): %s\n%s", p.argv[0], describeEnd(end), p.source.Language.Install, verdict.Abridge(printed, 1000))
}

// split separates the harness's messages from the prints around them.
func split(r io.Reader, mark []byte, printed func([]byte), received func(string) error) error {
	const longestMessage = 4 << 10
	buffer, held := make([]byte, 64<<10), 0
	for {
		count, readErr := r.Read(buffer[held:])
		text := buffer[:held+count]
		for {
			before, after, found := bytes.Cut(text, mark)
			message, rest, whole := bytes.Cut(after, []byte("\n"))
			if !found || !whole {
				break
			}
			printed(before)
			if err := received(strings.TrimSpace(string(message))); err != nil {
				return err
			}
			text = rest
		}
		// Hold back what may be the start of a message.
		held = 0
		if start := bytes.LastIndexByte(text, mark[0]); start >= 0 && len(text)-start < longestMessage && readErr == nil {
			held = len(text) - start
		}
		printed(text[:len(text)-held])
		copy(buffer, text[len(text)-held:])
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

// stream is where the program's prints belong just now.
func (s *session) stream() *capture {
	if s.inCase {
		return &s.prints
	}
	return &s.outside
}

func (s *session) printed(text []byte) {
	stream := s.stream()
	if s.ending != "" {
		stream = &s.lastWords
	}
	if !s.over {
		_, _ = stream.Write(text) // a capture never fails
	}
	if stream.total > s.workspace.limits.Output {
		s.process.Stop(contain.Output)
	}
}

func (s *session) received(ctx context.Context, message string) error {
	if s.over || s.ending != "" {
		return nil
	}
	switch word, rest, _ := strings.Cut(message, " "); word {
	case "hello":
		// A child that the program forks or starts afresh may say it again.
		if !s.greeted {
			s.greeted, s.began = true, time.Now()
			s.process.Allow(s.series.Allowance - max(time.Since(s.started)-freeStart, 0))
		}
	case "start":
		if len(s.cases) > 0 && !s.inCase {
			s.inCase, s.prints, s.began = true, capture{}, time.Now()
		}
	case "done":
		if s.inCase && s.process.Pause() {
			nanoseconds, _ := strconv.ParseInt(rest, 10, 64) // 0 unless our own harness wrote it
			return s.answered(ctx, min(max(time.Duration(nanoseconds), 0), time.Since(s.started)))
		}
	case "note":
		if len(s.series.Notes) < maxNotes {
			s.series.Notes = append(s.series.Notes, verdict.Abridge(rest, 500))
		}
	default:
		s.ending = word
	}
	return nil
}

func (s *session) answered(ctx context.Context, took time.Duration) error {
	o := &verdict.Outcome{N: s.cases[0], Took: took, Prints: s.prints.excerpt(casePrints)}
	s.cases, s.inCase = s.cases[1:], false
	err := s.check(ctx, o)
	if err == nil {
		s.series.Add(o)
	}
	s.over = err != nil || o.Answer == nil || !s.series.Wants(s.cases)
	if s.over && len(s.cases) > 0 {
		s.process.Stop(contain.Unwanted)
	}
	s.process.Allow(s.series.Allowance)
	return err
}

func (s *session) check(ctx context.Context, o *verdict.Outcome) error {
	file, err := s.workspace.Open("answer" + strconv.Itoa(o.N))
	if err != nil {
		o.Fault = spoiltAnswer()
		return nil
	}
	defer file.Close() //nolint:errcheck // it is only read
	err = o.Check(ctx, s.series.Problem, io.LimitReader(file, maxAnswerBytes), s.source.Language.spelling)
	if errors.Is(err, verdict.ErrNotJSON) {
		o.Answer, o.Fault = nil, spoiltAnswer()
		return nil
	}
	return err
}

// ended accounts for whatever the process left unanswered.
func (s *session) ended(end contain.End) error {
	h, language := s.series, s.source.Language
	h.NoteChildren(end.Children && end.OK()) // after a crash, the sanitizer's helper may be left
	isMain, trace := s.source.Function == "", s.lastWords.String()
	switch {
	case s.ending == "invalid":
		return CompileFailure{Output: trace}
	case s.ending == "missing":
		return s.source.NoFunction(h.Problem)
	case !s.greeted && end.Stopped == contain.NotStopped:
		return s.didNotStart(end, s.outside.excerpt(1000))
	case !s.over && (!isMain || !end.OK()):
		if at := language.crash().FindStringIndex(s.stream().String()); trace == "" && at != nil && !end.OK() {
			trace = s.stream().cut(at[0])
		}
		o := &verdict.Outcome{Took: time.Since(s.began), Prints: s.prints.excerpt(casePrints), Trace: s.workspace.hide(trace)}
		limits := s.workspace.limits
		if s.inCase {
			limits.Time = h.Allowance
		}
		if !isMain {
			o.N = s.cases[0]
		}
		explainEnd(o, end, limits, s.source, s.stream().total)
		if !isMain && !s.inCase {
			o.Prints = ""
			if o.Loading = len(h.Outcomes) == 0; o.Loading {
				o.Fault.Message += " That was while the file was loading, before " + s.source.Function + " was called."
			}
		}
		h.Add(o)
	}
	if h.Output = s.outside.excerpt(casePrints); isMain {
		h.Output = s.outside.excerpt(mainPrints)
	}
	return nil
}
