package cli

import (
	"bytes"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/queens/internal/longcount/ledger"
)

// runInProcess runs a command line, and returns its exit status and all that it printed.
func runInProcess(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, notes bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&notes)
	status = report(t.Context(), &notes, root.ExecuteContext(t.Context()))
	return status, out.String(), notes.String()
}

// forgeLedger copies a ledger, with so much added to the subtotal of unit 0.
func forgeLedger(t *testing.T, from string, extra int64) string {
	record, err := ledger.Read(t.Context(), t.Logf, from)
	if err != nil {
		t.Fatal(err)
	}
	w, err := ledger.Open(t.Context(), t.Logf, filepath.Join(t.TempDir(), "forged"), record.Job)
	if err != nil {
		t.Fatal(err)
	}
	for entry := range record.Entries {
		if entry.Unit == 0 {
			entry.Subtotal.Add(entry.Subtotal, big.NewInt(extra))
		}
		_ = w.Append(entry) // Close reports it
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return w.Path()
}

func TestWrongSubtotalsAreCaught(t *testing.T) {
	right := filepath.Join(t.TempDir(), "right")
	if status, _, stderr := runInProcess(t, "count", "12", "--ledger", right); status != 0 {
		t.Fatal(stderr)
	}
	const scale = 3
	offByAThird, offByOne, offByEight := forgeLedger(t, right, 1), forgeLedger(t, right, scale), forgeLedger(t, right, 8*scale)
	out := filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"ledger", "verify", offByOne, "--units", "1"}, exitNo, "WRONG: Q ≡ H fails"},
		{[]string{"ledger", "verify", offByOne, "--units", "1", "--json"}, exitNo, `"complete":true,"damaged_lines":0,"passed":false`},
		{[]string{"ledger", "verify", offByAThird, "--units", "1"}, exitNo, "not a multiple of 3"},
		{[]string{"ledger", "merge", offByAThird, "-o", out}, exitError, "not a multiple of 3"},
		{[]string{"count", "12", "--ledger", offByAThird}, exitError, "not a multiple of 3"},
		{[]string{"count", "12", "--unique", "--ledger", offByOne}, exitError, "14201, which cannot be right"},
		{[]string{"count", "12", "--ledger", offByEight}, exitError, "the published value of Q(12) is 14200"},
		{[]string{"ledger", "status", offByOne}, exitError, "cannot be right"},
		{[]string{"ledger", "merge", offByEight, "-o", out}, exitError, "cannot be right"},
		{[]string{"cluster", "coordinate", "12", "--ledger", offByOne, "--join-file", out + ".join"}, exitError, "cannot be right"},
		{[]string{"ledger", "verify", offByEight, "--units", "1"}, exitNo, "WRONG: the subtotals give 14208"},
		{[]string{"ledger", "merge", right, offByEight, "-o", out}, exitError, "unit 0 has two subtotals"},
		{[]string{"ledger", "verify", offByEight, "--all"}, exitNo, "WRONG: unit 0 is"},
		{[]string{"ledger", "verify", offByEight, "--all", "--json"}, exitNo, `"complete":true,"damaged_lines":0,"wrong_machines":{`},
		{[]string{"ledger", "merge", offByEight, "-o", offByEight}, exitDone, "14200\n"},
		{[]string{"ledger", "verify", offByEight}, exitDone, "was outvoted in 1 unit\ntotal      14200\n"},
	} {
		if status, stdout, stderr := runInProcess(t, c.args...); status != c.status || !strings.Contains(stdout+stderr, c.says) {
			t.Errorf("%v: exit status %d, want %d and %q:\n%s%s", c.args, status, c.status, c.says, stdout, stderr)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("ledgers that disagree were merged")
	}
}
