package ledger

import (
	"errors"
	"math/big"
	"path/filepath"
	"strings"
	"testing"
)

func TestShardsMergeToTheTotal(t *testing.T) {
	const of = 5
	j, paths := &toy{units: 103}, make([]string, of)
	for index := range of {
		paths[index] = fileWith(t, "")
		countInto(t, paths[index], j, Shard{index, of}, quiet)
		countInto(t, paths[index], j, Shard{index, of}, quiet)
	}
	if j.counted.Load() != 103 {
		t.Errorf("the shards counted %d units", j.counted.Load())
	}
	part, err := Read(t.Context(), quiet, paths[0], paths[3], paths[0], fileWith(t, ""))
	must(t, err)
	out := filepath.Join(t.TempDir(), "out")
	must(t, part.Save(t.Context(), out))
	part, err = Read(t.Context(), quiet, out)
	must(t, err)
	if list, shards := part.MissingShards(); list != "1-2,4" || shards != of || part.Complete() {
		t.Errorf("missing shards %q of %d", list, shards)
	}

	otherSplit := fileWith(t, "")
	countInto(t, otherSplit, j, Shard{1, 2}, quiet)
	all, err := Read(t.Context(), quiet, out, paths[1], otherSplit, paths[2], paths[4])
	must(t, err)
	must(t, all.Save(t.Context(), out))
	all, err = Read(t.Context(), quiet, out)
	must(t, err)
	expectTotal(t, all, j.total())
	if _, shards := all.MissingShards(); shards != 0 {
		t.Errorf("two splits were taken for one of %d", shards)
	}
}

func TestReadRefusesWhatDoesNotBelong(t *testing.T) {
	job := (&toy{units: 4}).job()
	ours := fileWith(t, ledgerText(job, toyEntry(0)))
	both, err := Read(t.Context(), quiet, ours, fileWith(t, ledgerText(job, Entry{Unit: 0, Subtotal: big.NewInt(6), By: "faulty"})))
	must(t, err)
	_, err = both.Total()
	if _, ok := errors.AsType[*ConflictError](err); !ok {
		t.Errorf("two subtotals: got %v", err)
	}
	if _, err := Read(t.Context(), quiet, ours, fileWith(t, ledgerText((&toy{units: 5}).job()))); !errors.Is(err, ErrOtherJob) {
		t.Errorf("two jobs: got %v", err)
	}
	if _, err := Read(t.Context(), quiet, fileWith(t, "")); !errors.Is(err, ErrEmpty) {
		t.Errorf("an empty file: got %v", err)
	}
}

func TestSaveLosesNothing(t *testing.T) {
	job := (&toy{units: 4}).job()
	record, err := Read(t.Context(), quiet, fileWith(t, ledgerText(job, toyEntries(3, 0, 3)...)+"junk\n"))
	must(t, err)
	for reason, text := range map[string]string{
		"not a ledger":  "dear diary\n",
		"another job":   ledgerText((&toy{units: 5}).job()),
		"would be lost": ledgerText(job, toyEntries(0, 1)...),
		"two subtotals": ledgerText(job, Entry{Unit: 0, Subtotal: big.NewInt(6), By: "faulty"}),
	} {
		path := fileWith(t, text)
		if err := record.Save(t.Context(), path); err == nil || !strings.Contains(err.Error(), reason) || contents(t, path) != text {
			t.Errorf("%s: got %v, and the file is %q", reason, err, contents(t, path))
		}
	}

	confirmation := toyEntry(3)
	confirmation.By = "another"
	path := fileWith(t, ledgerText(job, confirmation))
	w, err := Open(t.Context(), quiet, path, job)
	must(t, err)
	if err := record.Save(t.Context(), path); !errors.Is(err, ErrLocked) {
		t.Errorf("a ledger in use: got %v", err)
	}
	must(t, w.Close())
	must(t, record.Save(t.Context(), path))
	if got, want := contents(t, path), ledgerText(job, toyEntry(0), toyEntry(3), confirmation); got != want {
		t.Errorf("saved %q, want %q", got, want)
	}
}

func TestMissingUnits(t *testing.T) {
	record, err := Read(t.Context(), quiet, fileWith(t, ledgerText((&toy{units: 10}).job(), toyEntries(1, 2, 6, 8)...)))
	must(t, err)
	for most, want := range map[int]string{4: "0,3-5,7,9", 2: "0,3-5,..."} {
		if got := record.MissingUnits(most); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
