package lang

// Calling a snippet. The program can send any of the harness's messages itself, so only an answer
// buys it time: a case's clock runs from the answer before it, and the first one's from hello.

import (
	"context"
	"errors"
	"io"
	"strconv"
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

	listener
	inCase  bool
	over    bool      // nothing more that the program says counts
	started time.Time // the process
	began   time.Time // the case, or the loading

	outside, prints capture
}

// Call puts the cases to the function in order, in one process, and passes each outcome to the
// series, until that has had enough or the program can go no further. With no cases it runs main.
func (p *Program) Call(ctx context.Context, cases []int, h *verdict.Series) error {
	spec := contain.Spec{Argv: p.argv, Time: freeStart + p.workspace.limits.Time, StackSignal: p.source.Language.stackSignal}
	if len(cases) == 0 {
		spec.Stdin, spec.Input = p.Stdin, p.Input
	}
	s := &session{Program: p, series: h, cases: cases}
	s.listener = listener{printed: s.take, received: func(word, rest string) error { return s.hear(ctx, word, rest) }}
	var err error
	if s.process, err = p.start(ctx, spec, &s.listener, spaced(cases)); err != nil {
		return err
	}
	s.started, s.began = time.Now(), time.Now()
	end, err := s.follow(ctx, s.process)
	if err != nil {
		return err
	}
	return s.ended(end)
}

// stream is where the program's prints belong just now.
func (s *session) stream() *capture {
	if s.inCase {
		return &s.prints
	}
	return &s.outside
}

func (s *session) take(text []byte) {
	stream := s.stream()
	if !s.over {
		_, _ = stream.Write(text) // a capture never fails
	}
	if stream.total > s.workspace.limits.Output {
		s.process.Stop(contain.Output)
	}
}

func (s *session) hear(ctx context.Context, word, rest string) error {
	if s.over {
		return nil
	}
	switch word {
	case "hello":
		s.began = time.Now()
		s.process.Allow(s.series.Allowance - max(time.Since(s.started)-freeStart, 0))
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
	if err := s.checkRan(&s.listener, end, h.Problem, s.outside.excerpt(1000)); err != nil && !s.over {
		return err
	}
	if !s.over && (!isMain || !end.OK()) {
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
