package ledger

import (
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
		open, err := r.Job.openSquares()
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
	e, err := (&toy{units: 1}).job().ParseEntry("0 0 " + Source("avx512"))
	if err != nil || e.Kernel() != "avx512" {
		t.Errorf("got %v, %v", e, err)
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
