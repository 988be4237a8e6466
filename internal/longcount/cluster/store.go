package cluster

import "example.com/queens/internal/longcount/ledger"

// A store puts results into the ledger in the background, so that nothing waits for a slow disk.
// All that come during one sync share the next.
type store struct {
	ledger *ledger.Writer
	sync   func() error // the ledger's, unless a test is watching

	received, synced int            // how many entries
	waiting, writing []ledger.Entry // the rest of them
	written          chan error     // takes the outcome of writing, which is for finish
}

func (s *store) add(entry ledger.Entry) {
	s.received++
	s.waiting = append(s.waiting, entry)
}

// start begins a write, unless one is under way.
func (s *store) start() {
	if s.writing == nil && s.waiting != nil {
		s.writing, s.waiting = s.waiting, nil
		go func() { s.written <- s.write(s.writing) }()
	}
}

func (s *store) write(entries []ledger.Entry) error {
	for _, entry := range entries {
		_ = s.ledger.Append(entry) // a failure lasts, so the sync has it, and a rescue still finds every entry
	}
	return s.sync()
}

func (s *store) finish(err error) error {
	if err == nil {
		s.synced += len(s.writing)
	}
	s.writing = nil
	return err
}

// drain gives the ledger what is left. Closing that reports any failure.
func (s *store) drain() {
	for s.start(); s.writing != nil; s.start() {
		_ = s.finish(<-s.written)
	}
}
