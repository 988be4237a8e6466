package device

import (
	"context"
	"fmt"
	"math/big"
	"sync"
	"time"

	"example.com/queens/internal/engine/colour"
)

// patience is for one launch, or for the compiler before it.
const patience = 10 * time.Minute

var errHung = fmt.Errorf("its driver has not answered for %v", patience)

// A guard calls a driver on another goroutine, since no call can be interrupted and one may never return.
type guard struct {
	card    *card
	busy    sync.Mutex // held by whichever goroutine is in the driver
	counter *Counter
}

// count is Counter.Count, but returns as soon as the context ends. After an error, only close may be called.
// It calls report on the caller's goroutine, so that a count which was abandoned reports nothing more.
func (g *guard) count(ctx context.Context, part colour.Part, report func(float64)) (*big.Int, error) {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var subtotal *big.Int
	progress, ended := make(chan float64, 1), make(chan error, 1)
	g.busy.Lock()
	go func() {
		defer g.busy.Unlock()
		if g.counter == nil {
			g.counter = NewCounter(g.card.Device, g.card.tuning, g.card.size)
		}
		var err error
		subtotal, err = g.counter.Count(ctx, part, func(done float64) {
			select {
			case progress <- done:
			case <-ctx.Done():
			}
		})
		ended <- err
	}()
	for {
		select {
		case done := <-progress:
			report(done)
		case err := <-ended:
			return subtotal, err
		case <-time.After(patience):
			return nil, errHung
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// close frees the queue as soon as the driver has let go of it.
func (g *guard) close() {
	go func() {
		g.busy.Lock()
		defer g.busy.Unlock()
		if g.counter != nil {
			g.counter.Close()
		}
	}()
}
