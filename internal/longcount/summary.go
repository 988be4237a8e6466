package longcount

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/longcount/published"
	"example.com/queens/internal/text/words"
)

// A Summary is how a job stands. The tags here and in the reports that embed it are frozen: --json prints them.
type Summary struct {
	N             int    `json:"n"`
	Job           string `json:"job"`
	EmptyBoard    bool   `json:"empty_board"`
	Scheme        string `json:"scheme"`
	Units         int    `json:"units"`
	Done          int    `json:"done"`
	Complete      bool   `json:"complete"`
	Count         string `json:"count,omitempty"`
	DamagedLines  int    `json:"damaged_lines"`
	MissingUnits  string `json:"missing_units,omitempty"`
	Shards        int    `json:"shards,omitempty"`
	MissingShards string `json:"missing_shards,omitempty"`
	// WrongMachines says in how many units each machine has been outvoted.
	WrongMachines map[string]int `json:"wrong_machines,omitempty"`

	Name  string   `json:"-"` // of the job, for a person
	Total *big.Int `json:"-"` // nil unless it has passed every check
	Lack  error    `json:"-"` // ledger.ErrIncomplete, if work is missing for a total
}

// Summarise fails if the record holds a disagreement, or a total that cannot be right. The rest of the summary is valid even then.
func Summarise(record *ledger.Record, note ledger.Note) (Summary, error) {
	s := outline(record)
	total, err := sumOf(record, ledger.Counted, note)
	if errors.Is(err, ledger.ErrIncomplete) {
		s.Lack = err
		return s, nil
	}
	if err == nil {
		open, _ := record.Job.OpenSquares() // its header was checked
		err = checkTotal(open, total, note)
	}
	if err == nil {
		s.Total, s.Count = total, total.String()
	}
	return s, err
}

// outline is the summary without a word on the total.
func outline(record *ledger.Record) Summary {
	const listedRanges = 10
	job := record.Job
	s := Summary{
		N: job.Size, Job: job.ID(), EmptyBoard: job.EmptyBoard(), Scheme: job.Scheme, Units: job.Units, Done: record.Done(), Complete: record.Complete(),
		DamagedLines: record.Damaged, MissingUnits: record.MissingUnits(listedRanges), WrongMachines: record.Faults(), Name: job.String(),
	}
	s.MissingShards, s.Shards = record.MissingShards()
	return s
}

// Missing says what an incomplete ledger lacks.
func (s Summary) Missing() string {
	units := words.Count(s.Units-s.Done, "unit")
	switch {
	case s.Shards == 0:
		return fmt.Sprintf("%s: %s", units, s.MissingUnits)
	case strings.ContainsAny(s.MissingShards, ",-"):
		return fmt.Sprintf("%s, in shards %s of %d", units, s.MissingShards, s.Shards)
	}
	return fmt.Sprintf("%s, in shard %s of %d", units, s.MissingShards, s.Shards)
}

// sumOf adds up one kind of entry, and names the machines that the sum had to overrule.
func sumOf(record *ledger.Record, kind ledger.Kind, note ledger.Note) (*big.Int, error) {
	record = record.Part(kind)
	total, err := record.Total()
	if _, conflict := errors.AsType[*ledger.ConflictError](err); conflict && kind == ledger.Counted {
		return nil, fmt.Errorf("%w: 'queens ledger verify' settles that by a third run", err)
	}
	if faults := record.Faults(); err == nil {
		for _, machine := range record.Suspects() {
			note("warning: machine %s was wrong in %s: other runs have overruled those, and confirmed the rest of its work", machine, words.Count(faults[machine], "unit"))
		}
	}
	return total, err
}

// checkTotal applies the checks that cost nothing. Every total passes through here.
func checkTotal(open []geometry.ColumnSet, total *big.Int, note ledger.Note) error {
	verdict, err := published.Check(open, total)
	if verdict != "" {
		note("%s", verdict)
	}
	return err
}
