package cli

import (
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// watchSearch shows on a terminal what a long search last said that it is doing, until stop
// is called. Any goroutine may call watch, which is nil if there is nothing to show it on.
func watchSearch(cmd *cobra.Command) (watch func(doing string, done float64), stop func()) {
	bar := newProgressBar(cmd, "")
	if !bar.visible() {
		return nil, func() {}
	}
	var (
		mu      sync.Mutex
		show    = func() {}
		stopped bool
	)
	// A stage may say nothing more for long after the bar's delay is over.
	late := time.AfterFunc(barDelay, func() {
		mu.Lock()
		defer mu.Unlock()
		if !stopped {
			show()
		}
	})
	watch = func(doing string, done float64) {
		mu.Lock()
		defer mu.Unlock()
		show = func() { bar.show(done, doing) }
		show()
	}
	return watch, func() {
		late.Stop()
		mu.Lock()
		defer mu.Unlock()
		stopped = true
		bar.clear()
	}
}
