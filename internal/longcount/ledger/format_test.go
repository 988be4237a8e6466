package ledger

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/queens/internal/geometry"
)

// formatOne was made by another program from docs/ledger-format.md. It must never change.
const formatOne = `queens-ledger 1 size=3 open=7,5,3 scheme=test units=4 scale=3 b4829234
shard 1/2 f44aab38
2 30 avx2/v1.0.0/0a1b 22be604d
0 55340232221128654848 go/dev/ffff 01b9adad
3 0 x 4e503172
1 3 go 236dd31e
elapsed 17 s a28e87dc
`

func TestReadsFormatOne(t *testing.T) {
	for _, text := range []string{formatOne, strings.ReplaceAll(formatOne, "\n", "\r\n")} {
		r, err := Read(t.Context(), func(format string, args ...any) { t.Errorf(format, args...) }, fileWith(t, text))
		must(t, err)
		open, err := r.Job.OpenSquares()
		must(t, err)
		total, err := r.Total()
		must(t, err)
		wide, _ := r.Entry(0)
		if total.String() != "18446744073709551627" || wide.String() != "0 55340232221128654848 go/dev/ffff" ||
			!slices.Equal(open, []geometry.ColumnSet{7, 5, 3}) || !slices.Equal(r.Shards(), []Shard{{1, 2}}) {
			t.Errorf("read the total %v, the entry %v, the squares %v and the shards %v", total, wide, open, r.Shards())
		}
	}
}

func TestWritesFormatOne(t *testing.T) {
	r, err := Read(t.Context(), quiet, fileWith(t, formatOne))
	must(t, err)
	path := fileWith(t, "")
	w, err := Open(t.Context(), quiet, path, Job{3, formatOpen([]geometry.ColumnSet{7, 5, 3}), "test", 4, 3})
	must(t, err)
	must(t, w.begin(Shard{1, 2}))
	for _, unit := range []int{2, 0, 3, 1} {
		entry, _ := r.Entry(unit)
		must(t, w.Append(entry))
	}
	must(t, w.Close())
	if got, want := contents(t, path), formatOne[:strings.Index(formatOne, "elapsed")]; got != want {
		t.Errorf("wrote\n%swant\n%s", got, want)
	}
}

func TestLinesThatDoNotCount(t *testing.T) {
	job := (&toy{units: 4}).job()
	lines := []string{"\n", strings.Repeat("1", 100_000) + "\n", string(seal((&toy{units: 5}).job().seed(), "0 3 stray")),
		strings.ToUpper(string(seal(job.seed(), "0 3 BY")))}
	for _, text := range []string{"4 3 by", "-1 3 by", "+1 3 by", "0 -3 by", "0 3.0 by", "0 1_0 by", "01 3 by", "0 03 by", "0 " + strings.Repeat("1", 65) + " by", "0 3 " + strings.Repeat("x", 65), "0 3", "0  3 by", "0 3 by more", "0 3 \x1b[2J"} {
		lines = append(lines, string(seal(job.seed(), text)))
	}
	var n notes
	r, err := Read(t.Context(), n.add, fileWith(t, ledgerText(job)+strings.Join(lines, "")+string(seal(job.seed(), "3 48 by"))))
	must(t, err)
	if r.Done() != 1 || !r.Has(3) || r.Damaged != len(lines) {
		t.Errorf("%d units count, and %d lines are damaged", r.Done(), r.Damaged)
	}
	n.expect(t, `line 3 is damaged and does not count: "(100001 bytes)"`)
	n.expect(t, "8 more lines are damaged")
}

func TestLongestLine(t *testing.T) {
	job := (&toy{units: 1}).job()
	for length, damaged := range map[int]int{1024: 0, 1025: 1} {
		remark := seal(job.seed(), strings.Repeat("x", length-checksumWidth-1))
		if r, err := Read(t.Context(), quiet, fileWith(t, ledgerText(job)+string(remark))); err != nil || r.Damaged != damaged {
			t.Errorf("a line of %d bytes: got %+v (%v)", length, r, err)
		}
	}
}

func TestSourceFitsALine(t *testing.T) {
	for version, want := range map[string]string{
		"":                                     "dev",
		"(devel)":                              "dev",
		"v1.2.3":                               "v1.2.3",
		"v1.0.0-rc.1+dirty":                    "v1.0.0-rc.1+",
		"v0.0.0-20260102030405-0123456789ab":   "0123456",
		"v1.2.4-0.20260102030405-0123456789ab": "0123456",
	} {
		if got := buildName(version); got != want {
			t.Errorf("%q is shortened to %q, want %q", version, got, want)
		}
	}
	e, err := (&toy{units: 1}).job().ParseEntry("0 0 " + string(Here("avx512")))
	if err != nil || e.By.Kernel() != "avx512" {
		t.Errorf("got %v, %v", e, err)
	}
}

func TestRemarksSurviveASave(t *testing.T) {
	job, text := (&toy{units: 2}).job(), ""
	for _, line := range []string{"0 3 a", "seconds 0 1.500000", "0 3 b", "1 12 a", "half-turn 63 5 a", "seconds 63 0.000001", "overruled 1 6 c", "seconds 1 2.000000"} {
		text += string(seal(job.seed(), line))
	}
	ignored := ""
	for _, line := range []string{"1 12 a", "seconds 0 9.0", "seconds 1 9.0", "half-turn 64 5 a", "overruled", "overruled 1", "seconds"} {
		ignored += string(seal(job.seed(), line))
	}
	path := fileWith(t, ledgerText(job)+text+ignored)
	r, err := Read(t.Context(), t.Errorf, path, path)
	must(t, err)
	must(t, r.Save(t.Context(), path))
	if got, want := contents(t, path), ledgerText(job)+text; got != want {
		t.Errorf("saved\n%swant\n%s", got, want)
	}
}

func TestMachineNames(t *testing.T) {
	names := map[string]bool{}
	for node := range 100_000 {
		names[machineName("", fmt.Sprint("node", node))] = true
	}
	if len(names) != 100_000 {
		t.Errorf("100,000 hosts have %d names", len(names))
	}
	// Ledgers with short digests call this host d16a.
	if vm := Source("go/dev/" + machineName("", "vm")); !vm.IsOn("d16a") || vm.IsOn("d16b") || vm.Differs("go/v1/d16a") {
		t.Errorf("%s is not known by its old name", vm)
	}
	for chosen, spelt := range map[string]bool{"node-17.lab": true, "two words": false, "nœud": false, strings.Repeat("x", 31): false} {
		if name := machineName(chosen, "vm"); (name == chosen) != spelt || name == machineName("", "vm") {
			t.Errorf("%q is called %q", chosen, name)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(formatOne)
	f.Fuzz(func(t *testing.T, text string) {
		r := newReader(strings.NewReader(text), "fuzz", quiet)
		record, err := r.readInto(t.Context(), nil)
		if err != nil || record == nil {
			return
		}
		if want := strings.LastIndexByte(text, '\n') + 1; r.whole != int64(want) {
			t.Errorf("would keep %d bytes, want %d", r.whole, want)
		}
	})
}
