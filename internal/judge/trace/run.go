// Package trace finds the queens in a recorded run of someone's program, and its first wrong step.
// It knows no language, and goes by what variables hold, never by their names.
//
//	run.go       the steps, as a tracer gives them, and the report on them
//	value.go     what a variable holds
//	position.go  sets of squares, and the tree that a search makes of them
//	reading.go   the ways in which a value may stand for a position
//	pointer.go   the numbers that say which row or column is meant
//	follow.go    the choice of the variable and the reading that look most like a search
//	wrong.go     the first step that a right search would not take
package trace

import (
	"encoding/json"
	"fmt"

	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
)

// A Run is the steps of a program at one size.
type Run struct {
	// Cut names the limit at which the recording ended, if the program did not.
	Cut string

	n      int
	steps  []*step
	last   string                           // the message of the last step
	latest [verdict.MaxTraceDepth + 1]*step // at each depth
	values values
}

type step struct {
	line, depth     int
	function        string
	enters, returns bool
	caller          *step // the last step of the call that this one was made from
	variables       []variable
}

func (s *step) lookUp(name string) *value {
	for _, v := range s.variables {
		if v.name == name {
			return v.value
		}
	}
	return nil
}

// within is the last step of the innermost open call of a function, or nil.
func (s *step) within(function string) *step {
	for s != nil && s.function != function {
		s = s.caller
	}
	return s
}

// NewRun starts a recording. Spell writes null, true and false in the program's language.
func NewRun(n int, spell func(string) string) *Run {
	return &Run{n: n, values: values{spell: spell, byJSON: map[string]*value{}, byText: map[string]*value{}}}
}

// Add takes a tracer's message, and reports whether there is room for more.
func (r *Run) Add(message string) bool {
	var m struct {
		Line, Depth int
		Function    string
		Returns     bool
		Names       []string
		Values      []json.RawMessage
	}
	// A line may be reported again when nothing has changed, and a program that is stopped may leave half a message.
	if message == r.last || json.Unmarshal([]byte(message), &m) != nil || len(m.Names) != len(m.Values) || m.Depth < 0 || m.Line < 1 {
		return true
	}
	if len(r.steps) == verdict.MaxTraceSteps {
		r.Cut = fmt.Sprintf("the limit of %d steps", verdict.MaxTraceSteps)
	} else if m.Depth > verdict.MaxTraceDepth {
		r.Cut = fmt.Sprintf("the limit of %d open calls", verdict.MaxTraceDepth)
	}
	if r.Cut != "" {
		return false
	}
	s, before := &step{line: m.Line, depth: m.Depth, function: m.Function, returns: m.Returns}, r.latest[m.Depth]
	s.enters = before == nil || before.returns || before.function != s.function || r.steps[len(r.steps)-1].depth < s.depth
	if s.depth > 0 {
		s.caller = r.latest[s.depth-1]
	}
	for i, name := range m.Names {
		s.variables = spread(s.variables, name, r.values.parse(m.Values[i]), 2)
	}
	r.steps, r.last, r.latest[s.depth] = append(r.steps, s), message, s
	return true
}

// Watch reads the run, given the judge's report on the program, the true number of solutions, and
// the error that the run stopped with, if any. The wrong step that it gives has no place yet.
func (r *Run) Watch(report *verdict.Report, solutions int, crash verdict.Diagnostic) ([]verdict.Step, *verdict.Watch) {
	known := gather(report, r.n, solutions)
	known.crashed = crash.Message != ""
	w := &verdict.Watch{N: r.n, Cut: r.Cut != ""}
	f, positions, others := r.follow(known.accepted), make([]position, len(r.steps)), map[int][]position{}
	if f != nil {
		w.Variable, w.Wrong, positions = f.name, r.firstWrong(f, known), f.positions
		if known.accepted && report.Problem != verdict.First {
			others = r.otherSolutions(f)
		}
	}
	var steps []verdict.Step
	var reached []position
	for i, s := range r.steps {
		// A step is repeated for each other solution, for as long as there is room.
		room := verdict.MaxTraceSteps - len(steps) - (len(r.steps) - i)
		for _, p := range append([]position{positions[i]}, others[i][:min(room, len(others[i]))]...) {
			steps, reached = append(steps, s.show(p)), append(reached, p)
		}
	}

	length := fmt.Sprintf("%s at n=%d", words.Count(len(steps), "step"), r.n)
	if w.Summary = "No variable holds a board, so the trace has only lines and variables: " + length + "."; f != nil {
		where := "the variable " + f.name
		if f.ofCalls {
			where = fmt.Sprintf("the %s of each open call of %s,", f.name, f.function)
		}
		t := grow(reached)
		w.Summary = fmt.Sprintf("The queens were followed in %s through %s, and reach %s", where, length, words.Count(t.solutions(r.n), "solution"))
		if wrong := t.count(func(c *node) bool { return c.size() == r.n }) - t.solutions(r.n); wrong > 0 && w.Wrong != nil {
			w.Summary += " and " + words.Count(wrong, "wrong board")
		}
		w.Summary += "."
	}
	if w.Wrong == nil && crash.Line > 0 && !known.accepted && !known.rightHere {
		w.Wrong = r.failure(crash)
	}
	if w.Cut {
		w.Summary += " The trace was cut there, at " + r.Cut + "."
	}
	if failing := report.FailingN; w.Wrong == nil && known.rightHere && failing != nil {
		w.Summary += fmt.Sprintf(" The answer is right at this size: it fails at n=%d.", *failing)
	} else if w.Wrong == nil && w.Variable != "" {
		w.Summary += " No wrong step was found."
	}
	return steps, w
}

func (s *step) show(queens position) verdict.Step {
	shown := verdict.Step{Line: s.line, Queens: [][2]int{}, Function: s.function, Depth: s.depth, Returns: s.returns, Variables: []verdict.Variable{}}
	for queen := range queens.each {
		shown.Queens = append(shown.Queens, *queen.pair())
	}
	for _, v := range s.variables {
		shown.Variables = append(shown.Variables, verdict.Variable{Name: v.name, Value: verdict.Abridge(v.text, 200)})
	}
	return shown
}
