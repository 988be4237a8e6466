package trace

// A pointer is a number in the program that stands for a row or a column.
type pointer struct {
	name         string
	sign, offset int
}

func (p pointer) at(s *step) (int, bool) {
	if s != nil {
		if v := s.lookUp(p.name); v != nil && v.isNumber {
			return p.sign*v.number + p.offset, true
		}
	}
	return 0, false
}

// findPointer looks for a number that, just before most of these steps, has the value given for the step.
func (r *Run) findPointer(f following, wanted map[int]int) (best pointer, found bool) {
	most, tried := max(1, len(wanted)/2), map[string]bool{}
	for _, call := range f.calls {
		for i := 0; call != nil && i < len(call.variables); i++ {
			v := call.variables[i]
			if !v.isNumber || tried[v.name] {
				continue
			}
			tried[v.name] = true
			for _, p := range []pointer{{v.name, 1, 0}, {v.name, 1, -1}, {v.name, 1, 1}, {v.name, -1, r.n}, {v.name, -1, r.n - 1}} {
				votes := 0
				for step, want := range wanted {
					if got, ok := p.at(f.calls[step-1]); ok && got == want {
						votes++
					}
				}
				if votes > most {
					best, found, most = p, true, votes
				}
			}
		}
	}
	return best, found
}

// findColumn looks for the number that says where on its line each queen is put.
func (r *Run) findColumn(f *following) pointer {
	o, placed := f.order(r.n), map[int]int{}
	for _, c := range f.nodes {
		if c.parent != nil && c.first > 0 {
			placed[c.first] = o.along(c.added())
		}
	}
	column, _ := r.findPointer(*f, placed)
	return column
}

// withoutStale is for a program that takes no queen back, but writes over it. The number that says which
// row is written to also says which rows count: those before it, and its own once that is written.
func (r *Run) withoutStale(f following, positions []position, backwards, isRight bool) []position {
	written, overwrites := map[int]int{}, isRight
	for i := 1; i < len(positions); i++ {
		if change := positions[i] ^ positions[i-1]; change != 0 {
			if written[i] = change.row(); backwards {
				written[i] = change.lastRow()
			}
			overwrites = overwrites || change&positions[i] != 0 && change&positions[i-1] != 0
		}
	}
	if !overwrites {
		return nil
	}
	cursor, found := r.findPointer(f, written)
	if !found {
		return nil
	}
	o, live := order{backwards: backwards}, make([]position, len(positions))
	onArrival := map[int]position{}
	line, isWritten, isBack := -1, false, false
	for i := 1; i < len(positions); i++ {
		now, ok := cursor.at(f.calls[i])
		if !ok {
			continue
		} else if backwards {
			now = r.n - 1 - now
		}
		own := positions[i] & o.line(now, r.n)
		if now != line {
			if isWritten, isBack = false, now < line; !isBack {
				onArrival[now] = own
			}
		} else if own != positions[i-1]&o.line(now, r.n) {
			isWritten, isBack = !isBack || own != onArrival[now], false // putting back what was there places no queen
		}
		if line = now; isWritten {
			live[i] = own
		}
		for before := range min(line, r.n) {
			live[i] |= positions[i] & o.line(before, r.n)
		}
	}
	return live
}
