package lang

// A batch is hundreds of edited copies of one program, compiled together, since a compiler's start
// costs far more than a copy does. Its harness is given, beside what listen.go lists:
//
//	QUEENS_COPIES  the numbers of those to run, separated by spaces
//	QUEENS_TICKS   how many turns of its loops each may take
//
// It says "copy" as it goes on to each after the first, and "answer" before the JSON of each value.
// A copy that fails just gives too few. Where a process starts quickly, the harness is the ordinary
// one, and runs only the first. Whenever a process ends early, another takes up the rest.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// errNoBatch says that even the unedited copy does not compile beside others.
var errNoBatch = errors.New("the program cannot be built as one of many copies")

// A Batch is ready to run, any number of times, but one at a time.
type Batch struct {
	program Program
	Copies  []int // those that compile, by their places among the texts
}

// copies are sources by their numbers. Number 0 is unedited.
type copies map[int]*Source

func (c copies) numbers() []int { return slices.Sorted(maps.Keys(c)) }

// blamedCopy matches a compiler's line that lays an error to a copy.
var blamedCopy = lazy.Compile(`(?m)^(?:\./)?copy(\d+)\.\w+:[\d:]+ +(?:note: .*requested here|[^n ]|n[^o]|no[^t]|not[^e])`)

// BuildBatch compiles copies of a source that have these texts, of which the first is unedited.
func BuildBatch(ctx context.Context, m contain.Machine, limits verdict.Limits, s *Source, texts []string) (*Batch, error) {
	w, err := newWorkspace(ctx, m, limits, s.Language)
	if err != nil {
		return nil, err
	}
	all := copies{}
	for number, text := range texts {
		all[number] = s.WithText(text)
	}
	// No compiler makes anything while there is an error, but each names all the copies that it can.
	for {
		w.complaints = new(strings.Builder)
		argv, err := s.Language.batch(ctx, w, s, all)
		before := len(all)
		for _, match := range blamedCopy().FindAllStringSubmatch(w.hide(w.complaints.String()), -1) {
			number, _ := strconv.Atoi(match[1]) // we named the file
			delete(all, number)
		}
		if all[0] == nil || isCompileFailure(err) && len(all) == before {
			return nil, errors.Join(errNoBatch, err)
		} else if !isCompileFailure(err) {
			return &Batch{Program{workspace: w, source: s, argv: argv}, all.numbers()[1:]}, err
		}
	}
}

// Batch builds such copies in the program's own folder, so the program must be rebuilt before it runs again.
func (p *Program) Batch(ctx context.Context, texts []string) (*Batch, error) {
	p.argv = nil
	return BuildBatch(ctx, p.workspace.Machine, p.workspace.limits, p.source, texts)
}

// A Trial is what each copy is put to.
type Trial struct {
	Cases     []int // for a function
	Arguments []string
	Input     string
	Ticks     int
	Patience  time.Duration // of the processor, for a copy that is endless in some other way
}

// A Reply is what a copy gave.
type Reply struct {
	Printed string
	Answers []string // in JSON
	IsCut   bool     // it printed more than was kept
	Took    time.Duration
}

// Output is what stands for that of a whole program, as in [Program.Execute].
func (r Reply) Output() string {
	if len(r.Answers) > 0 {
		return valueOrPrints(r.Answers[0], r.Printed)
	}
	return r.Printed
}

// Try puts some of the copies to a trial, and returns their replies.
func (b *Batch) Try(ctx context.Context, copies []int, trial Trial) (replies []Reply, err error) {
	for len(replies) < len(copies) && err == nil {
		var more []Reply
		more, err = b.tryFrom(ctx, copies[len(replies):], trial)
		replies = append(replies, more...)
	}
	return replies, err
}

// batchOutput is many times what a right program prints for a small size.
const batchOutput = 1 << 18

// tryFrom starts one process, which replies for one copy at least.
func (b *Batch) tryFrom(ctx context.Context, copies []int, trial Trial) ([]Reply, error) {
	p, w := &b.program, b.program.workspace
	var process contain.Process
	replies, isAnswer, began := []Reply{{}}, false, time.Now()
	var kept []byte // since the last message
	l := &listener{}
	l.printed = func(more []byte) { kept = append(kept, more[:min(len(more), batchOutput-len(kept))]...) }
	file := func() {
		reply := &replies[len(replies)-1]
		if isAnswer {
			reply.Answers = append(reply.Answers, string(kept))
		} else {
			reply.Printed += string(kept)
		}
		reply.IsCut, reply.Took = reply.IsCut || len(kept) == batchOutput, time.Since(began)
		kept = kept[:0]
	}
	l.received = func(word, _ string) error {
		file()
		reply := &replies[len(replies)-1]
		isAnswer = word == "answer"
		switch {
		case word == "hello":
			began = time.Now()
			process.Allow(trial.Patience)
		case word == "copy" && len(replies) < len(copies):
			replies, began = append(replies, Reply{}), time.Now()
			process.Allow(trial.Patience)
		case word == "done" && len(reply.Answers) < len(trial.Cases):
			answer, _ := w.read("answer"+strconv.Itoa(trial.Cases[len(reply.Answers)]), batchOutput) // a copy that has spoilt it is wrong
			reply.Answers = append(reply.Answers, answer)
		}
		return nil
	}
	process, err := p.start(ctx, contain.Spec{
		Argv: slices.Concat(p.argv, trial.Arguments), Input: trial.Input, Time: startTime, ByProcessor: true,
		Env: []string{"QUEENS_COPIES=" + spaced(copies), "QUEENS_TICKS=" + strconv.Itoa(trial.Ticks)},
	}, l, spaced(trial.Cases))
	if err != nil {
		return nil, err
	}
	end, err := l.follow(ctx, process)
	file()
	if err == nil && !l.greeted {
		err = errors.Join(errNoBatch, p.checkRan(l, end, "", replies[0].Printed))
	}
	return replies, err
}
