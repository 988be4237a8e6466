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
// loopback and a sync before each answer. The workers count nothing, and share its cores.
//
// Each has 64 units in hand, and takes and reports them one by one, as it would if they were long.
// With units of 3 minutes and the default lease it would also renew each 18 times.
func BenchmarkCoordinator(b *testing.B) {
	const threads = 64
	workers := *benchWorkers
	for _, renewals := range []int{0, 18} {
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
			ready.Wait()
			b.ResetTimer()
			began := time.Now()
			close(start)
			running.Wait()
			seconds := time.Since(began).Seconds()
			b.StopTimer()
			b.ReportMetric(float64(s.record().Done())/seconds, "units/s")
		})
	}
}

func (p *puppet) simulate(units, renewals int, ready func(), start <-chan struct{}) {
	_, err := p.ask(p.tb.Context(), reportSubject, p.identity)
	inHand, receipts := p.takeMany(p.identity.Threads)
	ready()
	<-start
	for i := 0; i < units && err == nil; i++ {
		oldest, next := inHand[0], p.take()
		inHand, receipts = append(inHand[1:], next), append(receipts[1:], next.receipt)
		_, err = p.report(oldest, oldest.unit+1, receipts[:renewals]...)
	}
	if err != nil {
		p.tb.Error(err)
	}
}
