package cnf

// "At most one of these" has many encodings. On the published hard instances, whose lines are
// short, CaDiCaL is fastest with a clause for each pair: sequential, ladder, commander and
// product encodings all take it longer. But pairs grow as the cube of an open board's size.
// There the commander encoding is linear, and the fastest of the five.

import "slices"

// maxPairwise is the longest line that gets a clause for each pair.
const maxPairwise = 32

// groupSize is how many variables one commander stands for.
const groupSize = 3

type encoder struct {
	emit      func(literals []int)
	variables int
	literals  []int // reused for each clause
}

func (e *encoder) atMostOne(variables []int) {
	if len(variables) <= maxPairwise {
		e.pairwise(variables)
	} else {
		e.byCommanders(variables)
	}
}

func (e *encoder) pairwise(variables []int) {
	for i, a := range variables {
		for _, b := range variables[i+1:] {
			e.either(-a, -b)
		}
	}
}

// byCommanders allows at most one in each small group, and then at most one group.
func (e *encoder) byCommanders(variables []int) {
	for len(variables) > groupSize+1 {
		var commanders []int
		for group := range slices.Chunk(variables, groupSize) {
			e.pairwise(group)
			commanders = append(commanders, e.anyOf(group))
		}
		variables = commanders
	}
	e.pairwise(variables)
}

// anyOf returns a variable that is true exactly when one of the group is.
// Being fixed both ways, it adds no models, so a model counter counts solutions.
func (e *encoder) anyOf(group []int) int {
	if len(group) == 1 {
		return group[0]
	}
	e.variables++
	for _, member := range group {
		e.either(-member, e.variables)
	}
	e.literals = append(append(e.literals[:0], -e.variables), group...)
	e.emit(e.literals)
	return e.variables
}

func (e *encoder) either(a, b int) {
	e.literals = append(e.literals[:0], a, b)
	e.emit(e.literals)
}
