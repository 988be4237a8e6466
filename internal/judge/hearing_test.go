package judge

import (
	"slices"
	"strings"
	"testing"
	"time"
)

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
		h := (&trial{report: &Report{Problem: Count}, request: Request{Limits: Limits{Time: 10 * time.Second}}}).newHearing()
		h.add(&outcome{n: 3, fault: &Fault{Kind: FaultCount}})
		more, err := h.answered(t.Context(), &outcome{n: 4, took: c.took}, decodeJSON, strings.NewReader(c.answer), []int{c.next})
		if err != nil || more != c.more || more && h.allowance != time.Second {
			t.Errorf("%s: more is %v, with %v allowed: %v", name, more, h.allowance, err)
		}
		if h.add(&outcome{n: c.next, fault: &Fault{Kind: FaultTime}}); len(h.outcomes) != 2 || h.failure.n != 3 {
			t.Errorf("%s: a case that was cut short counts as failed", name)
		}
	}
}

func TestCasesAfterACrashAreNotRun(t *testing.T) {
	t.Parallel()
	request := counter(t, `if (n === 2) throw new Error("no");`)
	request.Cases = UpTo(3)
	var got []Verdict
	for _, c := range mustRun(t, request).Cases {
		got = append(got, c.Verdict)
	}
	if !slices.Equal(got, []Verdict{Accepted, RuntimeError, NotRun}) {
		t.Errorf("got %v", got)
	}
}

func TestStillWrongAloneIsNotBlamedOnState(t *testing.T) {
	t.Parallel()
	report := mustRun(t, counter(t, `return (globalThis.total = (globalThis.total ?? 0) + n);`))
	if expect(t, report, "wrong-answer n=2 count"); len(report.Notes) != 1 || !strings.Contains(report.Notes[0], "two bugs") {
		t.Errorf("got %q", report.Notes)
	}
}
