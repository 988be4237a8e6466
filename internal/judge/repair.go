package judge

// Finding the faulty line by mending it, which is known as mutation-based repair. The edits are taken
// smallest first, in batches. Quick trials at small sizes sift each batch, and whatever is left is
// judged as any program is. So the trials may be loose: they can lose a repair, but not make a false one.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/queens/internal/judge/diagnose"
	"example.com/queens/internal/judge/edit"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
)

// A pace is how a search goes in some language.
type pace struct {
	share float64 // how long it may take, in time limits
	batch int     // edits
	ticks int     // turns of a loop that a copy may take up to n=4
}

func paceOf(language string) pace {
	switch language {
	case "python":
		return pace{0.3, 200, 3000}
	case "javascript":
		return pace{0.3, 200, 8000}
	case "java":
		return pace{1.8, 400, 100_000}
	}
	return pace{1.8, 300, 100_000}
}

const (
	// maxRepairBytes is some ten times the usual program. Listing the edits takes time by the square of the length.
	maxRepairBytes = 12 << 10
	maxRepairers   = 4
)

// A repairer searches for the repair of one job's program.
type repairer struct {
	*job
	pace
	code     *edit.Program
	caseTime time.Duration // a short limit is meant for the program, and not for the search
	limit    time.Duration
}

// repair adds a repair to the report if it finds one, and otherwise says why not.
func (j *job) repair(ctx context.Context) {
	r := j.report
	if !j.request.Repair || j.source == nil || r.FailingN == nil || r.Problem == Blocked {
		return
	}
	if r.Cause == verdict.CauseTooSlow || r.Cause == verdict.CauseConfined {
		return
	}
	if len(j.source.Text()) > maxRepairBytes || len(j.source.Neighbours) > 0 {
		j.note("The faulty line was not searched for: that is done only for a single file of up to %s.", words.Bytes(maxRepairBytes))
		return
	}
	s := repairer{job: j, pace: paceOf(r.Language), code: edit.Read(r.Language, j.source.Text())}
	s.caseTime = max(j.request.Limits.Time, DefaultTime)
	s.limit = cmp.Or(j.request.RepairTime, time.Duration(s.share*float64(s.caseTime)))
	if !j.request.Machine.Confines() {
		if name := s.code.Reach(); name != "" {
			j.note("The faulty line was not searched for: that would run edited copies of the program unconfined, and with %s it may use files, processes or the network.", name)
			return
		}
	}
	if j.request.OnVerdict != nil {
		j.request.OnVerdict(r)
	}
	found, err := s.find(ctx)
	switch {
	case found != nil:
		r.Repair = &verdict.Repair{Line: found.Line, Before: found.Before, After: found.After, Slip: string(found.Slip)}
		if !diagnose.Agrees(r.Cause, found.Slip, s.code.PartAt(found.Line)) {
			r.Cause, r.Hint = "", ""
		}
	case errors.Is(err, context.DeadlineExceeded):
		r.NoRepair = fmt.Sprintf("The search for the faulty line gave up after %v, with edits still untried.", s.limit)
	case err != nil: // the verdict stands without it
		reason, _, _ := strings.Cut(err.Error(), "\n")
		r.NoRepair = fmt.Sprintf("The search for the faulty line failed: %s.", reason)
	default:
		r.NoRepair = "No small edit of one line was found to mend the program: it may have more than one fault, or lack something larger."
	}
}

// find returns the first edit that the judge accepts. In each round, every processor sifts a batch.
func (s repairer) find(ctx context.Context) (*edit.Edit, error) {
	sifting, stop := context.WithTimeout(ctx, s.limit)
	defer stop()
	workers := 1
	if s.request.isLocal {
		workers = min(runtime.GOMAXPROCS(0), maxRepairers)
	}
	for round := range slices.Chunk(s.code.Edits(), workers*s.batch) {
		var group errgroup.Group
		left := make([][]edit.Edit, workers)
		for i := range workers {
			group.Go(func() (err error) {
				left[i], err = s.sift(sifting, round[i*len(round)/workers:(i+1)*len(round)/workers])
				return err
			})
		}
		err := group.Wait()
		for tried, e := range slices.Concat(left...) {
			if tried > 0 && sifting.Err() != nil {
				return nil, sifting.Err()
			} else if accepted, err := s.isAccepted(ctx, e); err != nil {
				return nil, err
			} else if accepted {
				return &e, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// sift returns the edits that pass the trials.
func (s repairer) sift(ctx context.Context, edits []edit.Edit) (left []edit.Edit, err error) {
	machine := s.request.Machine
	if s.request.isLocal {
		if machine, err = s.request.localMachine(); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, machine.Close()) }()
	}
	texts := []string{s.code.WithTicks()}
	for _, e := range edits {
		texts = append(texts, edit.Read(s.report.Language, s.code.Apply(e)).WithTicks())
	}
	batch, err := lang.BuildBatch(ctx, machine, s.request.Limits, s.source, texts)
	if err != nil {
		return nil, err
	}
	copies := batch.Copies
	for _, sizes := range s.trialSizes() {
		if copies, err = s.try(ctx, batch, copies, sizes); err != nil {
			return nil, err
		}
	}
	for _, number := range copies {
		left = append(left, edits[number-1])
	}
	return left, nil
}

// isAccepted judges an edited program, on the usual cases too: the few that were asked for prove little.
func (s repairer) isAccepted(ctx context.Context, e edit.Edit) (bool, error) {
	request := s.request
	request.Source, request.Language, request.Problem = s.code.Apply(e), s.report.Language, s.report.Problem
	request.Cases = slices.Compact(slices.Sorted(slices.Values(append(UpTo(DefaultMaxN), request.Cases...))))
	request.NoGrowth, request.brief, request.verdictOnly = true, true, true
	j, err := judgeFile(ctx, request)
	if errors.Is(err, verdict.ErrUnreadable) || errors.Is(err, verdict.ErrNoFunction) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("judging an edited copy: %w", err)
	}
	// An edit can also get round a case, by making the program refuse it or ignore n.
	isUnjudged := func(c Case) bool { return c.Verdict == verdict.Unjudged && (c.N >= 4 || c.N == *s.report.FailingN) }
	return j.report.Verdict == Accepted && j.report.FixedSize == s.report.FixedSize && !slices.ContainsFunc(j.report.Cases, isUnjudged), nil
}
