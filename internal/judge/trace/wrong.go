package trace

// A false wrong step is worse than none. So a step is wrong only if both the run and the judge's
// answers say so, and each rule asks which positions were reached, not in what order.

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/queens/internal/judge/verdict"
)

// evidence is what the judge knows of the program.
type evidence struct {
	accepted  bool
	rightHere bool // at the size of the trace
	crashed   bool // in the traced run
	excess    bool // at some size it gives too many boards, or one with an attack
	short     bool // it gives a board with too few queens
	onlyOne   bool // it never gives more than one
	wanted    int  // solutions, at the size of the trace
	given     int  // or -1 if that is not known
	returned  map[position]bool
}

func gather(report *verdict.Report, n, solutions int) evidence {
	e := evidence{accepted: report.Verdict == verdict.Accepted, wanted: solutions, given: -1, onlyOne: true, returned: map[position]bool{}}
	if report.Problem == verdict.First {
		e.wanted = min(solutions, 1)
	}
	if fault := report.Fault; fault != nil {
		e.excess, e.short = fault.Kind == verdict.FaultAttack, fault.Kind == verdict.FaultQueens
	}
	for _, c := range report.Cases {
		given, err := strconv.Atoi(c.Count)
		if expected, unknown := strconv.Atoi(c.Expected); err == nil && unknown == nil && c.Verdict == verdict.WrongAnswer && given > expected {
			e.excess = true
		}
		if e.onlyOne = e.onlyOne && given <= 1; c.N != n {
			continue
		}
		if e.rightHere = c.Verdict == verdict.Accepted || c.Verdict == verdict.Unjudged; err == nil {
			e.given = given
		}
		for _, rows := range c.Boards {
			var p position
			for _, queen := range verdict.Position(rows).Queens {
				p |= at(queen.Row, queen.Column, n)
			}
			e.returned[p] = true
		}
	}
	return e
}

func (r *Run) firstWrong(f *following, e evidence) (first *verdict.WrongStep) {
	if e.accepted || e.rightHere && !e.excess {
		return nil
	}
	for _, rule := range []func(*following, evidence) *verdict.WrongStep{r.notTakenBack, r.staysAttacked, r.neverTried} {
		if wrong := rule(f, e); wrong != nil && (first == nil || wrong.Step < first.Step) {
			first = wrong
		}
	}
	return first
}

// staysAttacked must tell a queen that stays from one that is placed only to be tested.
func (r *Run) staysAttacked(f *following, e evidence) *verdict.WrongStep {
	n, arrangements := r.n, 1
	for i := range n {
		arrangements *= i + 1
	}
	full := f.count(func(c *node) bool { return c.size() == n })
	permutations := f.count(func(c *node) bool {
		return c.size() == n && orders[0].fills(c.position, n) && orders[1].fills(c.position, n)
	})
	// It fills the whole board before it tests any queen, and keeps only some.
	testsLast := (permutations == arrangements || r.Cut != "" && full > 0) && e.given < max(1, permutations)
	// A program that tests after placing would have tried some queen below each safe position, as far down as it ever goes.
	deepest := f.deepest()
	testsFirst := e.excess && f.count(func(c *node) bool { return c.size() < deepest && !c.isBuiltOn && c.attacked() == 0 }) > 0
	for _, c := range f.nodes {
		queen := c.attacked()
		if queen == 0 {
			continue
		}
		stays := c.parent != nil && !testsLast && (c.isBuiltOn || testsFirst || c.size() == n && e.given >= full)
		if !stays && !e.returned[c.position] {
			continue
		}
		placed := ""
		if c.parent != nil && c.first > 0 && c.attacker(c.added()) != 0 {
			queen, placed = c.added(), fmt.Sprintf(" Line %d has just put it there.", r.steps[c.first-1].line)
		}
		by := c.attacker(queen)
		return &verdict.WrongStep{Step: c.first, Kind: verdict.WrongAttacked, Square: queen.pair(), By: by.pair(),
			Message: fmt.Sprintf("The queen on %v is attacked by the one on %v, and yet it stays.%s", queen, by, placed)}
	}
	return nil
}

// notTakenBack is for a recursive search, in which each queen is placed by a deeper call than the one before.
func (r *Run) notTakenBack(f *following, e evidence) *verdict.WrongStep {
	placer := func(c *node) int { return f.depth(max(c.first-1, 0)) }
	// returnBefore is the last step before the end at which the search has come back from below a position, or 0.
	returnBefore := func(c *node, end int) int {
		for step := end - 1; step > c.first; step-- {
			if f.depth(step-1) > placer(c) && f.depth(step) <= placer(c) {
				return step
			}
		}
		return 0
	}
	for _, c := range f.nodes[1:] {
		kept, step := c.parent, 0
		if f.ofCalls || e.rightHere || kept == nil {
			continue
		}
		if kept.parent != nil && f.positions[c.first-1] == kept.position && placer(c) <= placer(kept) {
			step = returnBefore(kept, c.first)
		}
		// Or the queen is in the way of all others, and is still there at the end.
		if end := len(r.steps) - 1; step == 0 && c.last == end && f.solutions(r.n) < e.wanted && c.size() < r.n && r.Cut == "" && f.depth(end) < placer(c) {
			kept, step = c, returnBefore(c, end)
		}
		if step > 0 && f.positions[step].has(kept.position) {
			return &verdict.WrongStep{Step: step, Kind: verdict.WrongKept, Square: kept.added().pair(),
				Message: fmt.Sprintf("The search has finished with the queen on %v, but goes on without taking it back.", kept.added())}
		}
	}
	return nil
}

// neverTried is for a search that fills a line at a time, and misses a solution.
func (r *Run) neverTried(f *following, e evidence) (first *verdict.WrongStep) {
	n, o := r.n, f.order(r.n)
	strays := f.count(func(c *node) bool {
		return c.attacked() == 0 && (c.size() > 0 && c.parent == nil || !o.fills(c.position, n))
	})
	if strays > 0 && !e.short || e.rightHere || f.solutions(n) >= e.wanted || e.given == e.wanted && !e.excess {
		return nil
	}
	column, deepest := r.findColumn(f), f.deepest()
	// In a run that was broken off, only a search that never comes back has finished with what it left.
	isWhole, comesBack := r.Cut == "" && !e.crashed, false
	for i := 1; i < len(f.positions); i++ {
		if c := f.find[f.positions[i]]; c.first == i && c.parent != nil && !f.positions[i-1].has(c.parent.position) {
			comesBack = true
		}
	}
	for _, c := range f.nodes {
		isLeft := isWhole || !comesBack && c.size() < deepest && !f.positions[len(f.positions)-1].has(c.position)
		if !isLeft || c.attacked() != 0 || !o.fills(c.position, n) {
			continue
		}
		for square := range o.line(c.size(), n).each {
			if c.attacker(square) != 0 || f.find[c.position|square] != nil || (!e.onlyOne || e.given != 1) && f.isMirrored(c, square, o, n) {
				continue
			}
			step, isSeen := f.passesOver(c, column, o.along(square))
			// A counter need not write down its last queen, so long as it may have looked at the square.
			if c.size() == n-1 && deepest < n && e.given > 0 && !e.short && (isSeen || column.name == "") {
				continue
			}
			if first == nil || step < first.Step {
				first = &verdict.WrongStep{Step: step, Kind: verdict.WrongUntried, Square: square.pair(),
					Message: fmt.Sprintf("No queen here attacks %v, and yet the search never puts one there.", square)}
			}
		}
	}
	return first
}

// isMirrored reports whether a square is in the half that a search leaves out, since the position is its own mirror image.
func (t tree) isMirrored(c *node, square position, o order, n int) bool {
	side := func(square position) int { return 2*o.along(square) - (n - 1) }
	if c.size() > 1 || c.size() == 1 && side(c.position) != 0 {
		return false
	}
	for other := range o.line(c.size(), n).each {
		if side(other)*side(square) > 0 && c.attacker(other) == 0 && t.find[c.position|other] != nil {
			return false
		}
	}
	return t.find[c.position|o.at(c.size(), n-1-o.along(square), n)] != nil
}

// passesOver finds the step at which the deepest call to work on a position turns a square down:
// the last before it moves on from that column, or if it never gets there, its last with those queens.
func (f *following) passesOver(c *node, column pointer, along int) (last int, isSeen bool) {
	deepest := 0
	for i := c.first; i <= c.last; i++ {
		if f.positions[i] == c.position {
			deepest = max(deepest, f.depth(i))
		}
	}
	isOwn := func(i int) bool {
		return i >= 0 && f.calls[i] != nil && f.depth(i) == deepest && f.positions[i].has(c.position)
	}
	for i := len(f.positions) - 1; i >= c.first; i-- {
		if !isOwn(i) {
			continue
		}
		if got, ok := column.at(f.calls[i]); ok && got == along && f.positions[i] == c.position && isOwn(i-1) {
			return i - 1, true
		}
		if !f.calls[i].returns || !isOwn(i-1) { // the line that leaves the loop says more than the closing brace
			last = max(last, i)
		}
	}
	return max(last, c.first), false
}

// depth is that of the innermost open call of the function, at a step.
func (f *following) depth(step int) int {
	if f.calls[step] == nil {
		return 0
	}
	return f.calls[step].depth
}

// failure is the last step on the line of an error.
func (r *Run) failure(crash verdict.Diagnostic) *verdict.WrongStep {
	for i, s := range slices.Backward(r.steps) {
		if s.line == crash.Line {
			return &verdict.WrongStep{Step: i, Kind: verdict.WrongError, Message: "The program stops with an error at " + crash.String()}
		}
	}
	return nil
}
