package longcount

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/longcount/ledger"
	"example.com/queens/internal/longcount/published"
	"example.com/queens/internal/text/words"
)

// DefaultSample is how many units a verification rechecks unless it is told otherwise.
const DefaultSample = 32

// A Verification rechecks the units of some ledgers, and then their total.
type Verification struct {
	// At most one of these three. With none it is DefaultSample, or all the units of a shard.
	Sample int
	All    bool
	Units  []int

	Seed         *uint64      // of the sample; nil takes it from the subtotals
	Shard        ledger.Shard // the zero value is no shard
	Method       string       // see Methods. The default is another kernel than the unit's own
	Ledger       string       // where to record the runs; the default is the one that is checked
	SkipHalfTurn bool
	Threads      int
	Note         ledger.Note
	Watch        func(stage string) func(done float64)
}

// A Verdict is what a verification found.
type Verdict struct {
	Summary
	Passed     bool           `json:"passed"` // every check that was made
	Rechecked  int            `json:"rechecked"`
	Fraction   float64        `json:"fraction"` // of the job's units
	Seed       string         `json:"seed,omitempty"`
	Kernels    map[string]int `json:"kernels"`
	SameKernel int            `json:"same_kernel"`
	Mismatches []Mismatch     `json:"mismatches"`
	HalfTurn   string         `json:"half_turn,omitempty"`
	Mod8       string         `json:"mod_8"` // passed, failed or skipped
	// MostWrong is the share of the finished units that may still be wrong after a sample, with 99% confidence.
	MostWrong *float64 `json:"most_wrong,omitempty"`
	Shard     string   `json:"shard,omitempty"`

	Wrong    error `json:"-"` // why the total cannot be right
	Recorded bool  `json:"-"` // the runs are in a ledger
}

// A Mismatch is two subtotals for one unit. If it is settled, the recorded one is wrong.
type Mismatch struct {
	Unit         int           `json:"unit"`
	Recorded     string        `json:"recorded"`
	By           ledger.Source `json:"by"`
	Recomputed   string        `json:"recomputed"`
	RecomputedBy ledger.Source `json:"recomputed_by"`
	Settled      bool          `json:"settled"`
}

// Run verifies ledgers of one job. A check that fails is in the verdict, and is no error.
func (v Verification) Run(ctx context.Context, paths ...string) (verdict Verdict, err error) {
	sharded := v.Shard != ledger.Shard{}
	if v.All && v.Sample > 0 || len(v.Units) > 0 && (v.All || v.Sample > 0) {
		return verdict, errors.New("give only one of --sample, --all and --units")
	}
	v.All = v.All || sharded && v.Sample == 0 && len(v.Units) == 0
	v.Shard = cmp.Or(v.Shard, ledger.Whole)
	r := &recheck{Verification: v}
	if r.Method == "" && device.IsForced() {
		r.Method = device.Kernel
	}
	if r.methods, err = Methods(ctx, r.Method, v.Note); err != nil {
		return verdict, err
	}
	if r.record, err = Read(ctx, v.Note, paths...); err != nil {
		return verdict, err
	}
	if err := r.open(ctx, paths, sharded); err != nil {
		return verdict, err
	}
	if r.writer != nil {
		defer func() { err = cmp.Or(closeLedger(ctx, v.Note, r.writer), err) }()
	}
	picked, seed, err := v.pick(r.record)
	if err != nil {
		return verdict, err
	}
	if err := r.run(ctx, picked); err != nil {
		if ctx.Err() != nil && r.writer != nil {
			v.Note("the rechecks so far are in %s: the same command resumes", r.writer.Path())
		}
		return verdict, err
	}
	verdict = r.verdict(seed)
	if sharded {
		verdict.Shard = v.Shard.String()
	} else if verdict.Passed {
		err = r.judgeTotal(ctx, &verdict)
	}
	if verdict.Passed && !sharded && seed != "" {
		share := float64(r.record.MostWrong(len(picked))) / float64(verdict.Done)
		verdict.MostWrong = &share
	}
	return verdict, err
}

// open takes the ledger that is to record the runs. A file that was only named to be checked may
// be read-only or in use, and is checked all the same.
func (r *recheck) open(ctx context.Context, paths []string, sharded bool) (err error) {
	switch {
	case r.Ledger != "":
		if r.writer, err = ledger.Open(ctx, r.Note, r.Ledger, r.record.Job); err != nil {
			return err
		}
	case len(paths) > 1:
		err = errors.New("several ledgers were named")
	default:
		r.writer, err = ledger.Open(ctx, func(string, ...any) {}, paths[0], r.record.Job) // reading it has told of any damage
	}
	switch {
	case err == nil:
		for e := range r.writer.All {
			r.record.Add(e)
		}
	case sharded:
		return fmt.Errorf("give this shard a --ledger FILE of its own to record its work in: %w", err)
	case ctx.Err() == nil:
		r.Note("warning: this recheck is not recorded, as it would be with --ledger FILE: %v", err)
	}
	return ctx.Err()
}

func (v Verification) pick(record *ledger.Record) (picked []int, seed string, err error) {
	for _, unit := range v.Units {
		if unit < 0 || unit >= record.Job.Units {
			return nil, "", fmt.Errorf("--units: there is no unit %d: they run from 0 to %d", unit, record.Job.Units-1)
		}
		if !record.Has(unit) {
			return nil, "", fmt.Errorf("--units: unit %d is not in the ledger yet", unit)
		}
	}
	size := cmp.Or(v.Sample, DefaultSample)
	switch {
	case len(v.Units) > 0:
		return slices.Clone(v.Units), "", nil
	case v.All || size >= record.Done():
		return record.Sample(record.Done(), 0), "", nil
	case v.Seed == nil:
		v.Seed = new(record.Seed())
	}
	return record.Sample(size, *v.Seed), fmt.Sprint(*v.Seed), nil
}

// verdict tells what the units have shown.
func (r *recheck) verdict(seed string) Verdict {
	v := Verdict{Summary: outline(r.record), Seed: seed, Kernels: map[string]int{}, Mismatches: []Mismatch{}, Mod8: "skipped", Recorded: r.writer != nil}
	for unit := range r.picked {
		if witness, ok := r.witness(unit); ok {
			v.Rechecked++
			v.Kernels[witness.By.Kernel()]++
			if t := r.record.Trust(unit); t.Confirmed && !t.TwoKernels {
				v.SameKernel++
			}
		}
	}
	for _, m := range r.record.Mismatches() {
		if !m.Settled {
			m.Run, m.Against = m.Against, m.Run
		}
		if r.Shard.Has(m.Run.Unit) {
			v.Mismatches = append(v.Mismatches, Mismatch{m.Run.Unit, m.Run.Subtotal.String(), m.Run.By, m.Against.Subtotal.String(), m.Against.By, m.Settled})
		}
	}
	v.Passed, v.Fraction = len(v.Mismatches) == 0, float64(v.Rechecked)/float64(max(v.Units, 1))
	if !v.Complete {
		v.Lack = ledger.ErrIncomplete
	}
	return v
}

// judgeTotal adds the total, if there is one, and tests it against Q ≡ H (mod 8).
func (r *recheck) judgeTotal(ctx context.Context, v *Verdict) error {
	const slowHalfTurn = 26
	v.Summary, v.Wrong = Summarise(r.record, r.Note)
	v.Passed = v.Wrong == nil
	total, noSum := r.record.Total()
	if noSum != nil || !v.EmptyBoard || r.SkipHalfTurn {
		return nil
	}
	if v.N >= slowHalfTurn && !r.record.Part(ledger.HalfTurn).Complete() {
		r.Note("the %s agree; now counting H for the check of the total, which is slow at this size (--skip-half-turn skips it)", words.Count(v.Rechecked, "rechecked unit"))
	}
	begin := func(stage string, _ int) func(float64) { return r.Watch(stage) }
	half, err := countHalfTurns(v.N, r.Threads, begin, func(run ledger.Run) (*big.Int, error) {
		if err := run.Finish(ctx, r.record, ledger.Whole, r.keep, r.tick); err != nil {
			return nil, err
		}
		return sumOf(r.record, run.Kind, r.Note)
	})
	if err != nil {
		return err
	}
	v.HalfTurn, v.Mod8 = half.String(), "passed"
	if !published.AgreesWithHalfTurns(total, half) {
		v.Mod8, v.Passed, v.Total, v.Count = "failed", false, nil, ""
	}
	return nil
}
