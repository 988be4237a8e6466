package cnf

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

// A problem is a DIMACS file as a solver sees it, with the squares that its comments name.
type problem struct {
	variables int
	clauses   [][]int
	squares   map[int]board.Square
}

func written(t *testing.T, b board.Board) problem {
	t.Helper()
	formula, err := Encode(b)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := formula.Write(&text); err != nil {
		t.Fatal(err)
	}
	p, declared := problem{squares: map[int]board.Square{}}, -1
	for line := range strings.Lines(text.String()) {
		var variable int
		var s board.Square
		switch {
		case strings.HasPrefix(line, "c square "):
			_, err = fmt.Sscanf(line, "c square %d %d,%d\n", &variable, &s.Row, &s.Column)
			p.squares[variable] = s
		case strings.HasPrefix(line, "c "):
		case declared < 0:
			_, err = fmt.Sscanf(line, "p cnf %d %d\n", &p.variables, &declared)
		default:
			var clause []int
			for field := range strings.FieldsSeq(line) {
				literal, err := strconv.Atoi(field)
				if err != nil || max(literal, -literal) > p.variables {
					t.Fatalf("bad literal in %q", line)
				}
				clause = append(clause, literal)
			}
			if slices.Index(clause, 0) != len(clause)-1 {
				t.Fatalf("bad end of %q", line)
			}
			p.clauses = append(p.clauses, clause[:len(clause)-1])
		}
		if err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
	if len(p.clauses) != declared {
		t.Fatalf("%d clauses, but the header says %d", len(p.clauses), declared)
	}
	return p
}

// models finds every model by splitting and unit propagation. A value is 1, -1, or 0 while open.
func (p problem) models(values []int, visit func(values []int)) {
	for changed := true; changed; {
		changed = false
	clauses:
		for _, clause := range p.clauses {
			open, last := 0, 0
			for _, literal := range clause {
				if value := values[max(literal, -literal)]; value*literal > 0 {
					continue clauses
				} else if value == 0 {
					open, last = open+1, literal
				}
			}
			if open == 0 {
				return
			}
			if variable := max(last, -last); open == 1 {
				values[variable], changed = last/variable, true
			}
		}
	}
	next := 1 + slices.Index(values[1:], 0)
	if next == 0 {
		visit(values)
		return
	}
	for _, values[next] = range []int{1, -1} {
		p.models(slices.Clone(values), visit)
	}
}

// countModels also requires each model to be a solution of b.
func countModels(t *testing.T, b board.Board) (count int) {
	t.Helper()
	p := written(t, b)
	p.models(make([]int, p.variables+1), func(values []int) {
		solved := b
		solved.Queens = nil
		for variable, s := range p.squares {
			if values[variable] > 0 {
				solved.Queens = append(solved.Queens, s)
			}
		}
		if fault := check.Board(solved); fault != nil || slices.ContainsFunc(b.Queens, func(s board.Square) bool { return !slices.Contains(solved.Queens, s) }) {
			t.Fatalf("%+v has the model %v: %v", b, solved.Queens, fault)
		}
		count++
	})
	return count
}

func TestModelsOfEmptyBoards(t *testing.T) {
	for n, want := range []int{1, 1, 0, 0, 2, 10, 4, 40, 92} {
		if got := countModels(t, board.Board{Size: n}); got != want {
			t.Errorf("n=%d: %d models, want %d", n, got, want)
		}
	}
}

func countCompletions(b board.Board, s board.Solution) (count int) {
	if len(s) == b.Size && check.Completion(b, s) == nil {
		return 1
	}
	for column := range b.Size {
		if !slices.Contains(s, column) {
			count += countCompletions(b, append(s, column))
		}
	}
	return count
}

func TestModelsOfConstrainedBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	solvable := 0
	for range 400 {
		n := []int{1, 4, 5, 5, 6, 7}[random.IntN(6)]
		squares := func(most int) (some []board.Square) {
			for range random.IntN(most + 1) {
				some = append(some, board.Square{Row: random.IntN(n), Column: random.IntN(n)})
			}
			return some
		}
		b := board.Board{Size: n, Queens: squares(2), Blocked: squares(n)}
		for range random.IntN(3) {
			b.Excluded = append(b.Excluded, board.Diagonal{Index: random.IntN(2*n - 1), Rising: random.IntN(2) == 0})
		}
		want := countCompletions(b, nil)
		if got := countModels(t, b); got != want {
			t.Fatalf("%+v: %d models, want %d", b, got, want)
		}
		solvable += min(want, 1)
	}
	if solvable < 50 {
		t.Errorf("only %d boards had a solution", solvable)
	}
}

func TestAtMostOneOfAnyLength(t *testing.T) {
	for length := range 2 * maxPairwise {
		var p problem
		e := encoder{variables: length, emit: func(clause []int) { p.clauses = append(p.clauses, slices.Clone(clause)) }}
		variables := make([]int, length)
		for i := range variables {
			variables[i] = i + 1
		}
		e.atMostOne(variables)
		models := 0
		p.models(make([]int, e.variables+1), func(values []int) {
			if first := slices.Index(values[:length+1], 1); first > 0 && slices.Contains(values[first+1:length+1], 1) {
				t.Fatalf("length %d: two are true in %v", length, values)
			}
			models++
		})
		if models != length+1 {
			t.Errorf("length %d: %d models", length, models)
		}
	}
}

func TestOnlyLiveSquaresHaveVariables(t *testing.T) {
	const n = 5003
	b := board.Board{Size: n}
	for row := 4; row < n; row++ {
		b.Queens = append(b.Queens, board.Square{Row: row, Column: 2 * row % n})
	}
	if p := written(t, b); p.variables < n || p.variables > len(b.Queens)+16 {
		t.Errorf("%d variables for four open rows", p.variables)
	}
	if p := written(t, board.Board{Size: 100}); len(p.clauses) > 20*100*100 {
		t.Errorf("%d clauses for an open board", len(p.clauses))
	}
	b.Queens = slices.Repeat(b.Queens[:1], n)
	if _, err := Encode(b); err == nil {
		t.Error("one queen given many times passed for a full board")
	}
}
