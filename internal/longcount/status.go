package longcount

import (
	"context"
	"os"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// A Status is all that ledgers tell of their job.
type Status struct {
	Summary
	Sources   map[ledger.Source]int `json:"sources"` // the units, by the run that stands for each
	Written   time.Time             `json:"written"`
	Confirmed Confirmations         `json:"confirmed"`
	Cost      Cost                  `json:"cost"`
	Machines  map[string]Cost       `json:"cost_by_machine"`
	Kernels   map[string]Cost       `json:"cost_by_kernel"`

	// Wrong is why there can be no total, if that is not for missing work.
	Wrong error `json:"-"`
	// If just one shard was begun: which, and how far it has come.
	Shard                 ledger.Shard `json:"-"`
	ShardDone, ShardUnits int          `json:"-"`
	ThisMachine           string       `json:"-"`
}

// Confirmations counts the confirmed units, and among them those of each kind, which overlap.
type Confirmations struct {
	Units    int `json:"units"`
	Machines int `json:"by_another_machine"`
	Kernels  int `json:"by_another_kernel"`
	Plain    int `json:"by_plain"`
}

// A Cost is that of some runs, rechecks and half turns included.
type Cost struct {
	Runs      int     `json:"runs"`
	Untimed   int     `json:"untimed_runs"`
	CoreHours float64 `json:"core_hours"`
}

func (c Cost) plus(e ledger.Entry) Cost {
	c.Runs++
	c.CoreHours += e.Took.Hours()
	if e.Took <= 0 {
		c.Untimed++
	}
	return c
}

// ReadStatus takes ledgers of one job together. They may be in use.
func ReadStatus(ctx context.Context, note ledger.Note, paths ...string) (Status, error) {
	record, err := Read(ctx, note, paths...)
	if err != nil {
		return Status{}, err
	}
	s := Status{Sources: map[ledger.Source]int{}, Machines: map[string]Cost{}, Kernels: map[string]Cost{}, ThisMachine: ledger.Here("").Machine()}
	s.Summary, s.Wrong = Summarise(record, note)
	if begun := record.Shards(); len(begun) == 1 {
		s.Shard = begun[0]
		s.ShardDone, s.ShardUnits = record.Progress(s.Shard)
	}
	for e := range record.Entries {
		s.Sources[e.By]++
		t, c := record.Trust(e.Unit), &s.Confirmed
		for counter, holds := range map[*int]bool{&c.Units: t.Confirmed, &c.Machines: t.TwoMachines, &c.Kernels: t.TwoKernels, &c.Plain: t.Plain} {
			if holds {
				*counter++
			}
		}
	}
	for e := range record.All {
		machine, kernel := e.By.Hardware(), e.By.Kernel()
		s.Cost, s.Machines[machine], s.Kernels[kernel] = s.Cost.plus(e), s.Machines[machine].plus(e), s.Kernels[kernel].plus(e)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.ModTime().After(s.Written) {
			s.Written = info.ModTime().Truncate(time.Second)
		}
	}
	return s, nil
}
