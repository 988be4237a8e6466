package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/ledger"
)

func TestWrongWorkersAreRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3)
	coordinator := s.coordinate()
	stranger, err := newKey(s.job)
	must(t, err)
	for message, spoil := range map[string]func(*Worker){
		"does not accept the join file's token": func(w *Worker) {
			w.JoinFile = s.copyJoinFile(func(j *joinFile) { j.Token = stranger.Token })
		},
		"does not have the join file's certificate": func(w *Worker) {
			w.JoinFile = s.copyJoinFile(func(j *joinFile) { j.Certificate = stranger.Certificate })
		},
		"the coordinator has another unit scheme": func(w *Worker) {
			w.Plan = func(ledger.Job) (units.Job, error) { return nil, ledger.ErrOtherScheme }
		},
	} {
		w := s.worker(1, func(context.Context, int) { t.Error("a refused worker got a unit") })
		spoil(&w)
		if err := s.work(w).wait(); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
	s.expectFinish(coordinator, s.work(s.worker(1, nil)))
}

func TestWrongReportsAreRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3)
	s.coordinate()
	for message, spoil := range map[string]func(*report){
		"speaks protocol 2":  func(r *report) { r.Protocol = 2 },
		"malformed":          func(r *report) { r.Threads = 0 },
		"reports on job":     func(r *report) { r.Job = "another" },
		"names no unit":      func(r *report) { r.Results[1].Entry = "3 4 puppet" },
		"subtotal and a sou": func(r *report) { r.Results[1].Entry = "1 2 two\nlines" },
	} {
		p := s.puppet(1)
		next := p.identity
		next.Results = []result{{Entry: "0 1 puppet"}, {Entry: "1 2 puppet"}}
		spoil(&next)
		if _, err := p.ask(t.Context(), next); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
	if done := s.record().Done(); done != 0 {
		t.Errorf("%d units of refused reports were recorded", done)
	}
}

func TestWorkersMayDoNothingElse(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3)
	s.coordinate()
	p := s.puppet(1)
	expectDenied := func(subject string, err error) {
		must(t, errors.Join(err, p.Flush()))
		if err := p.LastError(); !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), fmt.Sprintf("%q", subject)) {
			t.Errorf("%s: got %v", subject, err)
		}
	}
	for _, subject := range []string{"units0", "$JS.ACK.units0.lease.1.1.1.0.0", "$JS.API.STREAM.PURGE.units0", p.inbox.Subject} {
		expectDenied(subject, p.Publish(subject, nil))
	}
	for _, subject := range []string{reportSubject, "units0", "_INBOX.>", ">"} {
		_, err := p.SubscribeSync(subject)
		expectDenied(subject, err)
	}
	if conn, err := nats.Connect("tls://"+s.joinFile().Address, nats.Secure(s.joinFile().tlsConfig()), nats.Timeout(patience)); !errors.Is(err, nats.ErrAuthorization) {
		conn.Close()
		t.Errorf("a client without the token got %v", err)
	}
}

func TestWorkerStaysWithItsJob(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3)
	hook, came, _ := gate()
	coordinator, worker := s.coordinate(), s.work(s.worker(1, hook))
	eventually(t, "a unit is out", func() bool { return came.Load() == 1 })
	before := s.joinFile()
	coordinator.stop()
	must(t, os.Remove(s.ledger))
	s.job.Size++
	s.coordinate()
	if err := worker.wait(); !errors.Is(err, ErrRefused) || s.joinFile().Token == before.Token {
		t.Errorf("the worker ended with %v, or the token serves two jobs", err)
	}
}

func TestOtherFilesAreNotReplaced(t *testing.T) {
	t.Parallel()
	for _, pick := range []func(*site) string{func(s *site) string { return s.join }, func(s *site) string { return s.ledger + ".key" }} {
		s := newSite(t, 1)
		must(t, os.WriteFile(pick(s), []byte(`{"dear":"diary"}`), 0o600))
		err := s.launch(loopback).wait()
		if kept, _ := os.ReadFile(pick(s)); err == nil || !strings.Contains(err.Error(), pick(s)+" is not a") || string(kept) != `{"dear":"diary"}` {
			t.Errorf("got %v, and the file is %q", err, kept)
		}
	}
}

func TestAddresses(t *testing.T) {
	host, err := os.Hostname()
	must(t, err)
	for _, c := range [][3]string{
		{"127.0.0.1:7440", ":0", "127.0.0.1:7440"},
		{"[::1]:7440", ":0", "[::1]:7440"},
		{"0.0.0.0:7440", ":0", host + ":7440"},
		{":7440", ":0", host + ":7440"},
		{"[::]:7440", "head.example", "head.example:7440"},
		{":7440", "::1", "[::1]:7440"},
		{":7440", "gate.example:443", "gate.example:443"},
	} {
		listen, listenErr := ParseAddress(c[0])
		wanted, wantedErr := ParseAddress(c[1])
		got, err := advertised(wanted, listen)
		if err = errors.Join(listenErr, wantedErr, err); err != nil || got.String() != c[2] {
			t.Errorf("%q and %q give %v (%v), want %s", c[0], c[1], got, err, c[2])
		}
	}
	for _, text := range []string{"", "7440", "host:", "host:65536", "host:-1", "host:http", "nats://host:1", "a,b:1"} {
		if got, err := ParseAddress(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
