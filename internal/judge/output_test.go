package judge

import (
	"strings"
	"testing"

	"example.com/queens/internal/judge/verdict"
)

func TestCommandOutput(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		problem Problem
		output  string
		want    verdict.FaultKind
	}{
		{Count, "2\r\n", ""},
		{Count, "N = 4: 02 solutions", ""},
		{Count, "4-queens has 2 solutions on a 4x4 board.", ""},
		{Count, "4-queens has 2 solutions (0.02 s)", ""},
		{Count, "N = 4\nSolutions: 2\nTime: 12ms, or 1.2e-05 seconds", ""},
		{Count, "-2", verdict.FaultCount},
		{Count, "2,000", verdict.FaultCount},
		{Count, "2.5", verdict.FaultShape},
		{Count, "4 2", verdict.FaultShape},
		{Count, "", verdict.FaultShape},
		{List, "Solution 1:\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\nSolution 2:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n", ""},
		{List, "[2, 4, 1, 3]\n[3, 1, 4, 2]\n", ""},
		{List, "1 3 0 2\n0 1 2 3\n", verdict.FaultAttack},
		{List, "No solution", verdict.FaultMissing},
		{List, ".Q..\n...Q\nQ..\n..Q.\n", verdict.FaultShape},
		{List, `[[".Q..","...Q"`, verdict.FaultShape},
	} {
		o := &verdict.Outcome{N: 4}
		if err := o.Check(t.Context(), c.problem, new(command).decodeOutput, strings.NewReader(c.output)); err != nil {
			t.Fatal(err)
		}
		if o.Fault == nil && c.want != "" || o.Fault != nil && o.Fault.Kind != c.want {
			t.Errorf("%q: got %+v, want %q", c.output, o.Fault, c.want)
		}
	}
}
