// Package repair finds the faulty line of a program by mending it, which is known as mutation-based repair.
//
// The edits are taken smallest first, in batches. Quick trials at small sizes sift each batch, and whatever is
// left is judged as the program was. So the trials may be loose: they can lose a repair, but not make a false one.
// The search is bounded by numbers of edits and of turns of a loop, so a busy machine changes only how long it takes.
package repair

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/repair/edit"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/judge/whole"
	"example.com/queens/internal/text/words"
)

const (
	// maxBytes is some ten times the usual program. Listing the edits takes time by the square of the length.
	maxBytes = 12 << 10
	// The most edits that are put to the trials, and that are then judged.
	maxTried  = 4000
	maxJudged = 12
	// MaxWorkers is how many processors a search keeps busy.
	MaxWorkers = 4
)

// A Search is for the repair of one program.
type Search struct {
	Source *lang.Source
	Report *verdict.Report // of its failure
	Whole  *whole.Program  // nil for a snippet
	Limits verdict.Limits

	Machine contain.Machine
	// NewMachine, if set, makes more, so that several batches can be sifted at once.
	NewMachine func() (contain.Machine, error)
	// Accepts judges an edited text as the program was judged.
	Accepts func(ctx context.Context, text string) (bool, error)
}

// WhyNot says why there can be no search, or is empty.
func (s Search) WhyNot() string {
	if len(s.Source.Text()) > maxBytes || len(s.Source.Neighbours) > 0 {
		return "that is done only for a single file of up to " + words.Bytes(maxBytes)
	}
	if s.Machine.Confines() {
		return ""
	}
	if name := s.read(s.Source.Text()).Reach(); name != "" {
		return "that would run edited copies of the program unconfined, and with " + name + " it may use files, processes or the network"
	}
	return ""
}

func (s Search) read(text string) *edit.Program { return edit.Read(s.Source.Language.Name, text) }

var errGaveUp = errors.New("gave up")

// Run returns the first edit that the judge accepts, or else says how the search ended.
func (s Search) Run(ctx context.Context) (found *verdict.Repair, ending string) {
	e, err := s.find(ctx)
	switch {
	case e != nil:
		return &verdict.Repair{Line: e.Line, Before: e.Before, After: e.After, Slip: string(e.Slip)}, ""
	case errors.Is(err, errGaveUp):
		return nil, "The search for the faulty line gave up, with edits still untried."
	case err != nil: // the verdict stands without it
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Sprintf("The search for the faulty line failed: %s.", reason)
	}
	return nil, "No small edit was found to mend the program: it may have more than one fault, or lack something larger."
}

// find has every processor sift a batch in each round.
func (s Search) find(ctx context.Context) (*edit.Edit, error) {
	code, workers, judged := s.read(s.Source.Text()), 1, 0
	if s.NewMachine != nil {
		workers = min(runtime.GOMAXPROCS(0), MaxWorkers)
	}
	edits := code.Edits()
	for round := range slices.Chunk(edits[:min(len(edits), maxTried)], workers*s.pace().batch) {
		var group errgroup.Group
		left := make([][]edit.Edit, workers)
		for i := range workers {
			group.Go(func() (err error) {
				left[i], err = s.Sift(ctx, code, round[i*len(round)/workers:(i+1)*len(round)/workers])
				return err
			})
		}
		err := group.Wait() // the other batches may still have the repair
		for _, e := range slices.Concat(left...) {
			if judged == maxJudged {
				return nil, errGaveUp
			}
			judged++
			if isAccepted, err := s.Accepts(ctx, code.Apply(e)); err != nil {
				return nil, fmt.Errorf("judging an edited copy: %w", err)
			} else if isAccepted {
				return &e, nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if len(edits) > maxTried {
		return nil, errGaveUp
	}
	return nil, nil
}
