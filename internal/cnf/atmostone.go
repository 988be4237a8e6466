package cnf

type encoder struct {
	emit      func(literals []int)
	variables int
	literals  []int
}

func (e *encoder) clause(literals ...int) {
	e.literals = append(e.literals[:0], literals...)
	e.emit(e.literals)
}

// atMostOne is a ladder: a new variable says whether any variable so far is true.
func (e *encoder) atMostOne(variables []int) {
	if len(variables) == 0 {
		return
	}
	earlier := variables[0]
	for i, v := range variables[1:] {
		e.clause(-earlier, -v)
		if i+2 < len(variables) {
			e.variables++
			e.clause(-earlier, e.variables)
			e.clause(-v, e.variables)
			e.clause(-e.variables, earlier, v)
			earlier = e.variables
		}
	}
}
