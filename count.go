package queens

import (
	"context"
	"fmt"
	"math/big"

	"example.com/queens/internal/engine"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/longcount/ledger"
)

// A Method is a way of counting. All give the same number.
type Method string

// The methods, from the plainest to the fastest.
const (
	Scan    Method = engine.Scan    // keeps a board of characters and looks along each line of attack
	Columns Method = engine.Columns // keeps the column of each row and compares with every row above
	Bitmask Method = engine.Bitmask // keeps the attacked squares as three bit sets
	Colour  Method = engine.Colour  // counts light and dark squares apart, and joins the counts
)

// ErrUnknownMethod marks a [Method] that is none of the constants.
var ErrUnknownMethod = engine.ErrUnknownMethod

// CountOptions adjust [Count] and [CountUnique]. The zero value is the fastest.
type CountOptions struct {
	// Method forces a method. Without one, the fastest for the board is chosen.
	Method Method
	// Threads is how many to use; 0 or less means every core.
	Threads int
	// Device is "cpu", "gpu", or the numbers that the command "queens devices" gives, such as "0,2".
	// GPUs need the import of [example.com/queens/gpu]. By default a long count uses them all, and
	// goes on without any that fails. If they are asked for, a failure is an error.
	Device string
	// Progress, if set, hears about ten times a second what fraction of the work is
	// done, from 0 to 1. It is called on the caller's goroutine.
	Progress func(done float64)

	// Ledger names a file that records each finished unit of the work. If the count stops,
	// however abruptly, the same call resumes it. It needs the method [Colour].
	Ledger string
	// AutoLedger, where no Ledger is named, begins one in the user's state folder once
	// the count proves to last over a minute, and deletes it at the end.
	AutoLedger bool
	// Note, if set, hears sentences for a person: that a count resumes, that a line is damaged,
	// or that the total agrees with the published one.
	Note func(text string)
	// Watch, if set, hears each stage of the work begin. The function that it returns, if any,
	// hears the progress of that stage in place of Progress, which knows only of the counting.
	Watch func(Stage) (progress func(done float64))
}

// A Stage is one stretch of the work of a count.
type Stage struct {
	// Name is "counting", "sampling", "half turns" or "quarter turns". More may come.
	Name string
	// Method is that of the count. It may be "search", which is chosen and never asked for.
	Method Method
	// Kernel names the vector routines in use, such as "avx2", or is "opencl" for GPUs.
	Kernel string
	// Units is how many independent parts are left to do.
	Units int
}

func (o CountOptions) internal() longcount.Options {
	return longcount.Options{
		Method: string(o.Method), Threads: o.Threads, Device: o.Device, Ledger: o.Ledger, AutoLedger: o.AutoLedger, Note: noteTo(o.Note),
		Watch: func(s longcount.Stage) func(float64) {
			if o.Watch != nil {
				if progress := o.Watch(Stage{s.Name, Method(s.Method), s.Kernel, s.Units}); progress != nil {
					return progress
				}
			}
			if s.Name == longcount.Counting {
				return o.Progress
			}
			return nil
		},
	}
}

func noteTo(note func(text string)) ledger.Note {
	return func(format string, args ...any) {
		if note != nil {
			note(fmt.Sprintf(format, args...))
		}
	}
}

// Count returns the number of solutions of b. If the context ends first, it returns
// the context's error and no number. It also fails if the number cannot be right, as after a
// fault of the machine or in a ledger: if it differs from the published one, or breaks a symmetry.
//
// An empty board is at most 32 wide, and so is any board whose method is forced.
// One with constraints may be wider, up to [ErrTooOpen]; its solutions are then visited one by one.
func Count(ctx context.Context, b Board, options CountOptions) (*big.Int, error) {
	count, err := longcount.Plan(ctx, b, options.internal())
	if err != nil {
		return nil, err
	}
	return count.Total(ctx)
}

// Classes counts solutions up to rotation and reflection.
type Classes struct {
	All    *big.Int // the number of solutions
	Unique *big.Int // the number of classes

	// How many classes have 2, 4 and 8 members. The lone solution of size 0 or 1 is in none of these.
	OfTwo, OfFour, OfEight *big.Int
}

// CountUnique counts the solutions of b and their classes. It takes little longer than
// [Count], and keeps its work in the same ledger. It needs an empty board, and is otherwise [ErrNotEmpty].
func CountUnique(ctx context.Context, b Board, options CountOptions) (Classes, error) {
	if !geometry.IsEmpty(b) {
		return Classes{}, ErrNotEmpty
	}
	count, err := longcount.Plan(ctx, b, options.internal())
	if err != nil {
		return Classes{}, err
	}
	all, c, err := count.Classes(ctx)
	if err != nil {
		return Classes{}, err
	}
	return Classes{All: all, Unique: c.Unique, OfTwo: c.OfTwo, OfFour: c.OfFour, OfEight: c.OfEight}, nil
}
