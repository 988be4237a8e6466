package whole

// Finding out, by trying, how a whole program takes its question and prints its answer.

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole/printed"
)

// firstSample is the least size whose solutions are not all mirror images of one.
const firstSample = 5

// placeholder stands for n in a way, and so in a command's arguments.
const placeholder = "{n}"

// A way is how a program may take its question.
type way struct {
	arguments []string
	input     string // in which {board} stands for the rows of a Blocked case
	words     string // for the user
	isGuess   bool   // it has more than the question
}

// A question is one case.
type question struct {
	n       int
	blocked []board.Square
}

func (w way) put(q question) (arguments []string, input string) {
	rows := ""
	if strings.Contains(w.input, "{board}") {
		rows = strings.Join(verdict.Draw(board.Board{Size: q.n, Blocked: q.blocked}), "\n")
	}
	fill := strings.NewReplacer(placeholder, strconv.Itoa(q.n), "{board}", rows)
	for _, argument := range w.arguments {
		arguments = append(arguments, fill.Replace(argument))
	}
	return arguments, fill.Replace(w.input)
}

// ways lists those to try for a problem, the likeliest first.
func (p *Program) ways(problem verdict.Problem) []way {
	s, command := p.task.Source, p.task.Command
	switch {
	case p.task.Input != "":
		return []way{{arguments: command, input: p.task.Input, words: "the input that you gave"}}
	case problem == verdict.Blocked:
		return []way{
			{arguments: command, input: "{board}\n", words: "the board on standard input"},
			{arguments: command, input: "{n}\n{board}\n", words: "n and then the board on standard input"},
			{arguments: command, input: "1\n{board}\n", words: "the number of cases and then the board on standard input"},
		}
	case s == nil && p.commandNamesN():
		return []way{{arguments: command}}
	case s == nil:
		return []way{{arguments: command, input: "{n}\n"}}
	case s.Function != "":
		return []way{{arguments: []string{placeholder}, words: "n as its argument"}}
	}
	var ways []way
	if option := s.SizeOption(); option != "" && s.TakesArguments() {
		ways = append(ways, way{arguments: []string{option, placeholder}, words: "n after " + option})
	}
	if s.TakesArguments() {
		ways = append(ways, way{arguments: []string{placeholder}, words: "n as its argument"})
	}
	if s.Reads() > 0 {
		ways = append(ways,
			way{input: "{n}\n", words: "n on standard input"},
			way{input: "{n}\ny" + strings.Repeat("\n", 1000), words: "n on standard input, and then y and Enter", isGuess: true},
			way{input: "{n}\n0\n", words: "n on standard input, and then 0", isGuess: true},
			way{input: "1\n{n}\n", words: "1 and then n on standard input", isGuess: true})
	}
	// The code may take n in a manner that no pattern knows.
	return append(ways, way{arguments: []string{placeholder}, input: "{n}\n", words: "n as its argument and on standard input"})
}

func (p *Program) commandNamesN() bool {
	return slices.ContainsFunc(p.task.Command, func(argument string) bool { return strings.Contains(argument, placeholder) })
}

// An attempt is what came of asking in one way.
type attempt struct {
	way      way
	samples  []printed.Sample // of the runs that came to their end
	readings []printed.Reading
	style    *printed.Style
	failure  *lang.Execution // the first run that did not
	starved  bool            // they ended for want of more input
	aside    bool            // they printed to standard error
	stray    bool            // they end with a status other than 0
}

// attempt asks some questions, and learns a style from the answers.
func (p *Program) attempt(ctx context.Context, a *attempt, questions ...question) error {
	for _, q := range questions {
		limit := p.task.Limits.Time
		if p.ranOut {
			limit /= verdict.EvidenceShare
		}
		e, err := p.execute(ctx, a.way, q, limit)
		if err != nil {
			return err
		}
		if e.Fault != nil && (!e.Stray || e.Stdout == "") {
			a.failure, p.ranOut = cmp.Or(a.failure, e), p.ranOut || timedOut(&e.Outcome)
			break
		}
		solutions, err := verdict.SolutionCount(ctx, q.n, q.blocked...)
		if err != nil {
			return err
		}
		a.stray, a.starved, a.aside = a.stray || e.Stray, a.starved || isStarved(e), a.aside || e.Prints != ""
		a.samples = append(a.samples, printed.Sample{N: q.n, Text: e.Stdout, Solutions: solutions})
	}
	a.learn(p.task)
	return nil
}

// output is what the first run printed.
func (a *attempt) output() string {
	if len(a.samples) == 0 {
		return a.failure.Stdout
	}
	return a.samples[0].Text
}

func (a *attempt) learn(r Task) {
	a.style, a.readings = printed.Learn(a.samples, r.Reading), nil
	for _, sample := range a.samples {
		a.readings = append(a.readings, a.style.Read(sample.Text, sample.N, sample.Solutions+verdict.SurplusBoards))
	}
}

// always reports whether there are samples, and all pass a test.
func (a *attempt) always(test func(printed.Sample, printed.Reading) bool) bool {
	for i, sample := range a.samples {
		if !test(sample, a.readings[i]) {
			return false
		}
	}
	return len(a.samples) > 0
}

func hasBoards(_ printed.Sample, r printed.Reading) bool { return len(r.Boards) > 0 }

func hasOneBoardAlone(_ printed.Sample, r printed.Reading) bool {
	return len(r.Boards) == 1 && r.Odd.Number == 0 && r.Broken.Number == 0
}

func hasRightTotal(s printed.Sample, r printed.Reading) bool {
	return r.Total == strconv.Itoa(s.Solutions)
}

// isUnderstood reports whether the answers show that the program got its questions.
func (a *attempt) isUnderstood() bool {
	// A program that waits for a key after each board has not finished.
	finished := !a.starved || a.always(func(s printed.Sample, r printed.Reading) bool { return len(r.Boards) == s.Solutions })
	return a.varies() && (finished && a.always(hasBoards) || a.always(hasRightTotal))
}

// showsTries reports whether wrong boards lead up to one solution, as in hill climbing.
func (a *attempt) showsTries() bool {
	hasTries := func(r printed.Reading) bool { return len(r.Boards) > 1 }
	return slices.ContainsFunc(a.readings, hasTries) && a.always(func(_ printed.Sample, r printed.Reading) bool {
		first := slices.IndexFunc(r.Boards, func(b board.Board) bool { return check.Board(b) == nil })
		return first >= 0 && slices.Equal(r.Boards[first].Queens, r.Boards[len(r.Boards)-1].Queens) &&
			(first > 0 || len(r.Boards) == 1)
	})
}

// isMostlyRight tells solutions from the few that parts of larger boards make by chance.
func (a *attempt) isMostlyRight() bool {
	boards := 0
	for _, r := range a.readings {
		boards += len(r.Boards)
	}
	return 2*a.style.Solutions >= boards && a.always(func(_ printed.Sample, r printed.Reading) bool { return r.Broken.Number == 0 })
}

func (a *attempt) varies() bool {
	return len(a.samples) > 1 && printed.Timeless(a.samples[0].Text) != printed.Timeless(a.samples[1].Text)
}

// tryWays returns an attempt for each way, up to the first that is understood.
func (p *Program) tryWays(ctx context.Context, problem verdict.Problem, questions ...question) (attempts []*attempt, err error) {
	for _, way := range p.ways(problem) {
		a := &attempt{way: way}
		if err := p.attempt(ctx, a, questions...); err != nil {
			return nil, err
		}
		p.plain = cmp.Or(p.plain, a)
		attempts = append(attempts, a)
		if a.isUnderstood() {
			break
		}
	}
	return attempts, nil
}

// likeliest is the attempt that was understood, or else one whose output changed with the question, or else the first.
func likeliest(attempts []*attempt) *attempt {
	if last := attempts[len(attempts)-1]; last.isUnderstood() {
		return last
	}
	return attempts[max(slices.IndexFunc(attempts, func(a *attempt) bool { return a.varies() && !a.starved }), 0)]
}

// findWay settles how to ask for a size, or that the program has a size of its own.
func (p *Program) findWay(ctx context.Context) error {
	questions := []question{{n: firstSample}, {n: firstSample + 1}}
	if cases := p.task.Cases; p.task.Source == nil && len(cases) == 1 && cases[0] >= printed.Telling && cases[0] <= verdict.EvidenceMaxN {
		questions = []question{{n: cases[0]}} // the command may be good for no other
	}
	attempts, err := p.tryWays(ctx, p.task.Problem, questions...)
	if err != nil {
		return err
	}
	p.settled = likeliest(attempts)
	if p.settled.isUnderstood() && p.settled.isMostlyRight() || len(questions) == 1 {
		return nil
	}
	for _, a := range attempts {
		if fixed, err := p.findFixedSize(ctx, a); fixed || err != nil {
			return err
		}
	}
	// A program that is slow or wrong may show its style only at another size.
	a, others := p.settled, []question{{n: 4}, {n: 7}, {n: 8}}
	if a.failure != nil {
		others = others[:1]
	}
	if len(a.samples) < 2 || !a.style.HasBoards() && !a.varies() {
		return p.attempt(ctx, a, others...)
	}
	return nil
}

// checkAsked refuses a verdict if the program seems never to have got its question.
func (p *Program) checkAsked() error {
	s, a := p.task.Source, p.settled
	if s == nil || s.Function != "" || p.FixedSize > 0 || a.isUnderstood() {
		return nil
	}
	silent := !slices.ContainsFunc(a.samples, func(sample printed.Sample) bool { return sample.Text != "" })
	takesNothing := s.Reads() == 0 && !s.TakesArguments()
	switch e := a.failure; {
	case e == nil && silent && takesNothing:
		return s.NoFunction(p.task.Problem)
	case len(a.samples) > 0 && !a.varies() && takesNothing:
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: %s takes no n, and its output does not show for which size it is: name that with --n. It begins %.80q", s.File, a.samples[0].Text)
	case a.starved:
		return p.wantsMore(a.samples[0].Text)
	case a.always(func(_ printed.Sample, r printed.Reading) bool { return r.Text.Number == 0 && r.Total == "" }) && (a.aside || s.WritesFiles()):
		return verdict.Refuse(verdict.ErrUnreadable, "no verdict: %s prints no answer on standard output, which is all that the judge reads", s.File)
	case e == nil || len(a.samples) > 0:
	case e.Stray && e.Stdout+e.Prints != "", wantsInput().MatchString(e.Trace), s.Reads() > 1 && e.Fault.Kind == verdict.FaultOutput:
		return p.wantsMore(e.Stdout + e.Prints)
	}
	return nil
}

// findFixedSize reports whether the output is for one size, whatever was asked, and if so settles on that.
func (p *Program) findFixedSize(ctx context.Context, a *attempt) (bool, error) {
	if len(a.samples) == 0 || p.task.Source != nil && p.task.Source.Function != "" {
		return false, nil
	}
	likely := verdict.UpTo(12)[printed.Telling-1:]
	named, sizes, deaf := []int(nil), likely, false
	if s := p.task.Source; s != nil {
		named, sizes = s.Sizes()
		if deaf = s.Reads() == 0 && !s.TakesArguments(); deaf {
			sizes = append(sizes, likely...)
		}
	}
	if cases := p.task.Cases; len(cases) == 1 && cases[0] >= printed.Telling && deaf {
		named, sizes = cases, append(sizes, cases[0])
	}
	var best *attempt
	bestRank := 0
	for _, n := range slices.Compact(slices.Sorted(slices.Values(sizes))) {
		isNamed := slices.Contains(named, n)
		if n > verdict.MaxListN && !isNamed || n > verdict.MaxFirstN {
			continue
		}
		solutions := 0
		if n <= countedFixedSize {
			var err error
			if solutions, err = verdict.SolutionCount(ctx, n); err != nil {
				return false, err
			}
		}
		at := &attempt{way: a.way}
		for _, sample := range a.samples {
			at.samples = append(at.samples, printed.Sample{N: n, Text: sample.Text, Solutions: solutions})
		}
		at.learn(p.task)
		rank := 0
		switch {
		case deaf && slices.Equal(named, []int{n}) && at.always(hasOneBoardAlone): // a part of a wrong board may be a smaller solution
			rank = 4
		case at.style.Solutions > 0 && at.always(hasBoards) && (isNamed || at.isMostlyRight()):
			rank = 3
		case solutions > 0 && at.always(hasRightTotal) && (deaf || n > 6): // a smaller count may well be a wrong one
			rank = 2
		case !deaf || at.samples[0].Text == "":
		case isNamed && (len(named) == 1 || at.always(hasBoards)), at.always(hasOneBoardAlone):
			rank = 1
		}
		if rank > 0 && rank >= bestRank {
			best, bestRank = at, rank
		}
	}
	if best != nil {
		p.settled, p.FixedSize = best, best.samples[0].N
	}
	return best != nil, nil
}

// countedFixedSize is the largest size that is counted on the mere chance that it is the program's.
const countedFixedSize = 16
