package cluster

import (
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"
)

var benchWorkers = flag.Int("workers", 128, "how many workers BenchmarkCoordinator simulates")

// BenchmarkCoordinator measures how many units a second one coordinator records, with TLS,
// loopback and syncs. The workers count nothing, and share its cores.
//
// Each holds 64 units, and takes and reports them one by one, as it would if they were long.
// With units of 3 minutes and the default lease it would also renew each 24 times.
func BenchmarkCoordinator(b *testing.B) {
	const threads = 64
	workers := *benchWorkers
	for _, renewals := range []int{0, 24} {
		b.Run(fmt.Sprintf("renewals=%d", renewals), func(b *testing.B) {
			each := b.N/workers + 1
			s := newSite(b, workers*(each+threads))
			s.lease = DefaultLease
			s.coordinate()
			var ready, running sync.WaitGroup
			start := make(chan struct{})
			for range workers {
				p := s.puppet(threads)
				ready.Add(1)
				running.Go(func() { p.simulate(each, renewals, ready.Done, start) })
			}
			last := s.puppet(1)
			ready.Wait()
			b.ResetTimer()
			began := time.Now()
			close(start)
			running.Wait()
			eventually(b, "all are synced", func() bool {
				a, err := last.tell(nil, nil)
				return err == nil && a.Synced == a.Received
			})
			seconds := time.Since(began).Seconds()
			b.StopTimer()
			b.ReportMetric(float64(s.record().Done())/seconds, "units/s")
		})
	}
}

func (p *puppet) simulate(units, renewals int, ready func(), start <-chan struct{}) {
	held := p.take(p.identity.Threads)
	ready()
	<-start
	for i := range units {
		a, err := p.tell(held[:1], nil)
		must(p.tb, err)
		held = append(held[1:], p.takeReady(a, leaseConsumer, 1)...)
		if i*renewals%p.identity.Threads < renewals { // one report renews all that it holds
			_, err = p.tell(nil, held)
			must(p.tb, err)
		}
	}
}
