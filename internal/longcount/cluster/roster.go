package cluster

import (
	"fmt"
	"math"
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// rateMemory is about how far back the measured rate looks. It spans several of the longest units.
const rateMemory = 20 * time.Minute

// A roster knows who is at work, and how fast.
//
// It measures units per second of a thread, and multiplies that by the threads that are
// there now, so the rate follows at once when workers join or leave.
type roster struct {
	note    ledger.Note
	silence time.Duration // after which a worker is taken for gone
	members map[string]*member
	threads int

	units, threadSeconds float64 // both fade with age
	ticked               time.Time
}

type member struct {
	report // its first
	heard  time.Time
}

func (r *roster) hear(from report, now time.Time) {
	m, known := r.members[from.Worker]
	switch {
	case known && from.Leaving:
		r.drop(from.Worker, "left")
	case known:
		m.heard = now
	case !from.Leaving:
		r.members[from.Worker] = &member{from, now}
		r.threads += from.Threads
		r.note("a worker on %.64q joined (threads: %d, signs as %.64q)", from.Host, from.Threads, from.By)
	}
}

func (r *roster) drop(id, how string) {
	r.note("a worker on %.64q %s, and its units go to others", r.members[id].Host, how)
	r.threads -= r.members[id].Threads
	delete(r.members, id)
}

// hostOf adds to the name of a machine that of its host, if it has a worker here.
func (r *roster) hostOf(machine string) string {
	for _, m := range r.members {
		if m.By.IsOn(machine) {
			return fmt.Sprintf(" (the worker on %.64q)", m.Host)
		}
	}
	return ""
}

func (r *roster) tick(now time.Time) {
	if seconds := now.Sub(r.ticked).Seconds(); r.threads > 0 {
		fade := math.Exp(-seconds / rateMemory.Seconds())
		r.units *= fade
		r.threadSeconds = r.threadSeconds*fade + seconds*float64(r.threads)
	}
	r.ticked = now
	for id, m := range r.members {
		if now.Sub(m.heard) > r.silence {
			r.drop(id, "fell silent")
		}
	}
}

// renewalInterval lets a lease survive one late renewal. With few workers it is shorter, so that they soon hear of the end.
func (r *roster) renewalInterval() time.Duration {
	const renewalsPerLease, timeForEach = 4, 4 * time.Millisecond
	return min(r.silence/renewalsPerLease, time.Second+time.Duration(len(r.members))*timeForEach)
}

// rate is in units a second, or 0 if it is not known.
func (r *roster) rate() float64 {
	if r.threadSeconds == 0 {
		return 0
	}
	return r.units / r.threadSeconds * float64(r.threads)
}
