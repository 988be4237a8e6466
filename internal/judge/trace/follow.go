package trace

// Every variable of every function is read in every way, which gives a position for each step. A true
// reading makes a tree: each new position is an earlier one with a queen more, and many are safe.
// The reading with the best such tree wins, weighted by the share of the run for which it is in view.
// The cost is steps × variables × readings.

import (
	"cmp"
	"slices"
)

// A following is the positions that one reading of one variable gives.
type following struct {
	function, name string
	ofCalls        bool    // it is one number, and each open call of the function holds one queen in it
	calls          []*step // for each step, the last of the innermost open call of the function, or nil
	reading        reading
	positions      []position
	tree
	score float64
}

// follow finds the queens, or returns nil. Of a program that is known to be right, it asks more.
func (r *Run) follow(isRight bool) *following {
	var all []*following
	tried, calls := map[[2]string]bool{}, map[string][]*step{}
	for _, s := range r.steps {
		if calls[s.function] == nil {
			for _, each := range r.steps {
				calls[s.function] = append(calls[s.function], each.within(s.function))
			}
		}
		for _, v := range s.variables {
			if key := [2]string{s.function, v.name}; !tried[key] && (v.items != nil || v.isNumber) {
				tried[key] = true
				all = append(all, r.tryReadings(following{function: s.function, name: v.name, calls: calls[s.function], ofCalls: v.items == nil}, isRight)...)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *following) int { return cmp.Compare(b.score, a.score) })
	// A variable that agrees with the calls is the program's own board, however untidy it gets.
	if i := slices.IndexFunc(all, func(f *following) bool { return f.ofCalls }); i >= 0 {
		if j := slices.IndexFunc(all, func(f *following) bool { return !f.ofCalls && f.agrees(all[i].tree) }); j >= 0 {
			return all[j]
		}
	}
	if len(all) == 0 {
		return nil
	}
	return all[0]
}

// tryReadings returns those of one variable that may be a search.
func (r *Run) tryReadings(f following, isRight bool) (likely []*following) {
	try := func(f following, positions []position, weight float64) {
		f.positions, f.tree = positions, grow(positions)
		if f.score = weight * r.score(&f, isRight) * (1 + r.closeness(f)); f.score > 0 {
			likely = append(likely, &f)
		}
	}
	if f.ofCalls {
		try(f, r.readCalls(f, 0), 0.5)
		try(f, r.readCalls(f, 1), 0.5)
		return likely
	}
	held, distinct, share := r.history(f)
	for _, f.reading = range readings(distinct, r.n) {
		positions, weight := r.read(held, f.reading), share
		if positions != nil && f.reading.isList && r.isTally(distinct) {
			if weight /= 2; r.n > 2 { // on the smallest boards, columns look the same
				continue
			}
		}
		if positions != nil {
			try(f, positions, weight)
			try(f, r.withoutStale(f, positions, false, isRight), weight)
			try(f, r.withoutStale(f, positions, true, isRight), weight)
		}
	}
	return likely
}

// agrees reports whether the first two queens of another search are also two first queens of this, in rows or in columns.
func (t tree) agrees(other tree) bool {
	isPair := func(c *node) bool { return c.size() == 2 && c.parent != nil }
	first := slices.IndexFunc(other.nodes, isPair)
	return first >= 0 && slices.ContainsFunc(t.nodes, func(c *node) bool {
		pair := other.nodes[first]
		return isPair(c) && slices.ContainsFunc(orders, func(o order) bool {
			return o.along(c.parent.position) == pair.parent.column() && o.along(c.added()) == pair.added().column()
		})
	})
}

// closeness is the share of the positions that the function itself sees. It tells a search from its caller.
func (r *Run) closeness(f following) float64 {
	seen := map[position]bool{}
	for i, p := range f.positions {
		if r.steps[i] == f.calls[i] && (i == 0 || p != f.positions[i-1] || r.steps[i-1] != f.calls[i-1]) {
			seen[p] = true
		}
	}
	return float64(len(seen)) / float64(len(f.nodes))
}

// history gives what a variable held at each step, the different values, and the share of the steps at
// which it existed. It is followed into a helper that finds the same value under the same name.
func (r *Run) history(f following) (held, distinct []*value, share float64) {
	var current *value
	seen, isFollowed := map[*value]bool{nil: true}, map[int]bool{}
	for i, s := range r.steps {
		v := s.lookUp(f.name)
		if s.enters {
			isFollowed[s.depth] = v == current
		}
		if v != nil && (s.function == f.function || isFollowed[s.depth] && f.calls[i] != nil) {
			current = v
		}
		if f.calls[i] != nil && f.calls[i].lookUp(f.name) != nil {
			share += 1 / float64(len(r.steps))
		}
		if held = append(held, current); !seen[current] {
			seen[current], distinct = true, append(distinct, current)
		}
	}
	return held, distinct, share
}

// isTally reports whether a list is a counter, or flags for the lines in use.
func (r *Run) isTally(held []*value) bool {
	held = slices.DeleteFunc(slices.Clone(held), func(v *value) bool { return v.items == nil && v.isBlank }) // not yet set
	length := len(held[0].items)
	return !slices.ContainsFunc(held, func(v *value) bool {
		return len(v.items) != length || length >= r.n && slices.ContainsFunc(v.items, func(item *value) bool { return item.number&^1 != 0 })
	})
}

// read returns nil if it finds no queen.
func (r *Run) read(held []*value, how reading) []position {
	positions, found := make([]position, len(held)), false
	for i, v := range held {
		if i > 0 && v == held[i-1] {
			positions[i] = positions[i-1]
		} else if v != nil {
			positions[i] = how.read(v, r.n)
			found = found || positions[i] != 0
		}
	}
	if !found {
		return nil
	}
	return positions
}

// readCalls takes a number in each call that waits for another for the column of a queen.
// It returns nil if one is off the board, if two calls have the same, or if no queen ever moves on.
func (r *Run) readCalls(f following, base int) []position {
	positions, entered, different := make([]position, len(r.steps)), 0, map[position]bool{}
	for i, call := range f.calls {
		var waiting []*step
		for ; call != nil; call = call.caller.within(f.function) {
			waiting = append(waiting, call)
		}
		for row := range len(waiting) - 1 {
			v := waiting[len(waiting)-1-row].lookUp(f.name)
			if v == nil || !v.isNumber || row < r.n && at(row, v.number-base, r.n) == 0 {
				return nil
			}
			positions[i] |= at(row, v.number-base, r.n)
		}
		if i > 0 && positions[i]&^positions[i-1] != 0 {
			entered, different[positions[i]] = entered+1, true
		}
	}
	// A generator enters its calls again after each solution.
	if t := grow(positions); entered > len(different)+r.n*t.solutions(r.n) || len(different) <= t.deepest() {
		return nil
	}
	return positions
}

// score is 0 for what cannot be a search.
func (r *Run) score(f *following, isRight bool) (score float64) {
	nodes, n, goesFar := f.nodes[1:], r.n, false
	// A list of queens starts with one, or is always full.
	if len(nodes) == 0 || f.reading.isList && nodes[0].size() > 1 && slices.ContainsFunc(nodes, func(c *node) bool { return c.size() < n }) {
		return 0
	}
	o := f.order(n)
	for _, c := range nodes {
		isSafe, isOrderly := c.attacked() == 0, o.fills(c.position, n)
		switch {
		case isSafe && c.size() == n:
			score, goesFar = score+12, true
		case isSafe && isOrderly && c.parent != nil:
			score, goesFar = score+4, goesFar || c.size() == n-1
		case !isSafe && !isOrderly && c.first > 0 && f.positions[c.first-1].has(c.position):
			score -= 2 // a crowd that thins out is a map of attacks, or the squares yet to try
		case isOrderly && (c.parent != nil || c.size() == n), isSafe && c.parent != nil:
			score++
		case c.parent != nil:
			score += 0.25
		}
	}
	if score < 4 || f.reading.isRare && (n < 4 || f.solutions(n) == 0) || isRight && n >= 4 && !goesFar && (r.Cut == "" || score < 20) {
		return 0
	}
	return score
}

// otherSolutions finds those that a right program never puts in its variable, each by the step at which it has them
// elsewhere: mirrored, say, or in a copy, or with the last queen only in its column variable.
func (r *Run) otherSolutions(f *following) map[int][]position {
	others, shown, done := map[int][]position{}, map[position]bool{}, map[*value]bool{}
	ways := readings(nil, r.n)[:2]
	if !f.ofCalls {
		ways = append(ways, f.reading)
	}
	show := func(step int, p position) {
		if f.find[p] == nil && !shown[p] && p.isSolution(r.n) {
			others[step], shown[p] = append(others[step], p), true
		}
	}
	var search func(step int, v *value)
	search = func(step int, v *value) {
		if done[v] {
			return
		}
		done[v] = true
		for _, how := range ways {
			if len(v.items) <= r.n+1 {
				show(step, how.read(v, r.n))
			}
		}
		for _, item := range v.items {
			search(step, item)
		}
	}
	for i, s := range r.steps {
		for _, v := range s.variables {
			search(i, v.value)
		}
	}
	o, column := f.order(r.n), r.findColumn(f)
	for i, p := range f.positions {
		if along, ok := column.at(f.calls[i]); ok && p.size() == r.n-1 {
			show(i, p|o.at(r.n-1, along, r.n))
		}
	}
	return others
}
