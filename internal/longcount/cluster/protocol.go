// Package cluster spreads a count over machines, on an embedded NATS server.
//
// JetStream holds the units that are still wanted. It delivers them as workers fetch them, times
// their leases, and delivers them again when a lease ends. Its streams are in memory, and are filled
// at each start from what the ledger lacks. The ledger is the one record: a worker keeps a result
// until it hears that it is synced there, and the job ends only when the ledger wants nothing more.
// A unit may be counted twice, and that is then one more confirmation.
//
// A worker repeats two steps. It sends a report, with its new results and the units that it is
// counting. Then it fetches units from the queues that the answer names. No answer waits for the disk.
package cluster

import (
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// protocolVersion covers the subjects and the messages. A worker of another version is refused.
const protocolVersion = 3

const (
	// Every release begins on reportSubject, with its version, so that any two can refuse each other.
	reportSubject = "queens.ask.hello"
	fetchSubject  = "$JS.API.CONSUMER.MSG.NEXT.%s.%s" // JetStream's, for a stream and a consumer
	workerInbox   = "queens.inbox"
	workerUser    = "worker"
	// serverName is in the certificate in place of a host's, so that it holds at any address.
	serverName = "queens-coordinator"
)

// Each stream has two consumers. One leases its units out. The other delivers the same units again to
// workers that are idle near the end. That is just the unfinished ones, since the rest have been deleted.
const leaseConsumer, takeOverConsumer = "lease", "takeover"

// The bounds and the default of a lease: how long a silent worker keeps its units.
const (
	ShortestLease = 100 * time.Millisecond
	DefaultLease  = 30 * time.Second
	LongestLease  = 24 * time.Hour
)

const (
	// How long a waiting worker goes without trying the coordinator, at first and at most.
	shortestRetry = 50 * time.Millisecond
	longestRetry  = time.Second
	// connectTimeout is generous, since a thousand workers may knock at once.
	connectTimeout = 15 * time.Second
)

// A report is what a worker tells the coordinator. The first has no Job, and asks for it.
type report struct {
	Protocol int           `json:"protocol"`
	Worker   string        `json:"worker"` // random, and kept across connections
	Host     string        `json:"host"`
	By       ledger.Source `json:"by"`
	Threads  int           `json:"threads"`

	Job      string   `json:"job,omitempty"` // its ID
	Results  []result `json:"results,omitempty"`
	Counting []int    `json:"counting,omitempty"` // the leases of these units are to be renewed
	Leaving  bool     `json:"leaving,omitempty"`  // or else they are given back
}

type result struct {
	Entry     string        `json:"entry"`               // as the ledger spells it
	Overruled bool          `json:"overruled,omitempty"` // the worker has found that run's device wrong
	Took      time.Duration `json:"took,omitempty"`
}

type answer struct {
	Refusal  string        `json:"refusal,omitempty"`
	Finished bool          `json:"finished,omitempty"`
	Header   string        `json:"header,omitempty"`   // the ledger's, in answer to a first report
	RenewIn  time.Duration `json:"renew_in,omitempty"` // the longest that a worker should be silent
	Suspects []string      `json:"suspects,omitempty"` // the ledger's, so that a worker drops such a device

	Queues []string `json:"queues,omitempty"` // the streams to fetch from, in order
	// How many results this run of the coordinator has had, and how many of them are on the disk.
	// A report's results are safe once Synced has reached the Received of its answer.
	Received int `json:"received,omitempty"`
	Synced   int `json:"synced,omitempty"`
}
