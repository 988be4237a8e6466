package verdict

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestFaultsAsData(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		`[[".Q..","...Q","Q...","..Q."],["..Q.","Q...",".Q..","...Q"]]`: "attack 2 [..Q. Q... .Q.. ...Q] &{falling-diagonal {1 0} {2 1}}",
		`[[".Q..","...Q","Q...","..Q."],[".Q..","...Q","Q...","..Q."]]`: "repeated 2 [.Q.. ...Q Q... ..Q.] <nil>",
		`[[".Q..","...Q","Q...","..Q."]]`:                               "missing 0 [..Q. Q... ...Q .Q..] <nil>",
		`[[".Q..","...Q","....","..Q."]]`:                               "queens 1 [.Q.. ...Q .... ..Q.] <nil>",
		`[[".Q..","...Q","Q...","..Q.."]]`:                              "shape 1 [] <nil>",
		`[[".Q..","..xQ","Q...","..Q."]]`:                               "shape 1 [] <nil>",
		`[[".Q..","...Q",null,"..Q."]]`:                                 "shape 1 [] <nil>",
		`[[]]`:                                                          "shape 1 [] <nil>",
		`2`:                                                             "shape 0 [] <nil>",
		`{"other":"dict"}`:                                              "shape 0 [] <nil>",
	} {
		o := &Outcome{N: 4}
		if err := o.Check(t.Context(), List, strings.NewReader(answer), nil); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%s %d %v %v", o.Fault.Kind, o.Fault.Number, o.Fault.Board, o.Fault.Attack); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", answer, got, want)
		}
	}
}

func TestHugeAnswerIsReadOnlyInPart(t *testing.T) {
	t.Parallel()
	o := &Outcome{N: 1}
	if err := o.Check(t.Context(), List, strings.NewReader("["+strings.Repeat(`["Q"],`, 2*SurplusBoards)+"never read"), nil); err != nil {
		t.Fatal(err)
	}
	if o.Fault.Kind != FaultRepeated || !strings.Contains(o.Fault.Message, "more than") || o.Answer.Count != "" {
		t.Errorf("got %+v, with count %q", o.Fault, o.Answer.Count)
	}
}

func TestPatienceEndsAfterTheVerdict(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answer string
		took   time.Duration
		next   int
		more   bool
	}{
		"small and quick": {"7", time.Second, 5, true},
		"many boards":     {"5000", time.Second, 5, false},
		"slow":            {"7", 3 * time.Second, 5, false},
		"large n":         {"7", time.Second, 10, false},
	} {
		h := NewSeries(Count, 10*time.Second, 10*time.Second)
		// Starting takes longer than all the time that there is for evidence.
		const start = 3 * time.Second
		h.Add(&Outcome{N: 3, Took: start, Answer: &Answer{}, Fault: &Fault{Kind: FaultCount}})
		h.Add(&Outcome{N: 4, Took: start + c.took, Answer: &Answer{Count: c.answer}})
		if more := h.Wants([]int{c.next}); more != c.more || more && h.Allowance != time.Second+2*start {
			t.Errorf("%s: more is %v, with %v allowed", name, more, h.Allowance)
		}
		if h.Add(&Outcome{N: c.next, Fault: &Fault{Kind: FaultTime}}); len(h.Outcomes) != 2 || h.Failure.N != 3 {
			t.Errorf("%s: a case that was cut short counts as failed", name)
		}
	}
}
