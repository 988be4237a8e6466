// Package cluster spreads a count over machines, on an embedded NATS server.
//
// NATS carries the messages, and keeps strangers out. Which unit goes to which machine, and
// when a lease ends, is the coordinator's own queue, made at each start from what the ledger
// lacks. The ledger is the truth: a report is answered only once it is synced there, and the job
// ends only when the ledger wants nothing more. A unit may be counted twice by accident, and
// that is then one more confirmation.
//
// A worker pulls units, each of which comes with a receipt. It reports the receipts that it
// holds, to renew their leases, and the results that it has.
package cluster

import (
	"time"

	"example.com/queens/internal/longcount/ledger"
)

// protocolVersion covers the subjects and the messages. A worker of another version is refused.
const protocolVersion = 2

const (
	// What a worker may send.
	pullSubject   = "queens.ask.pull"
	helloSubject  = "queens.ask.hello"
	reportSubject = "queens.ask.report"
	askSubjects   = "queens.ask.*"
	// What it may hear.
	workerInbox     = "queens.inbox"
	finishedSubject = "queens.finished"

	workerUser = "worker"
	// serverName is in the certificate in place of a host's, so that it holds at any address.
	serverName = "queens-coordinator"
)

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

// A pullRequest asks for units.
type pullRequest struct {
	Units int           `json:"units"`
	By    ledger.Source `json:"by"`
}

// A request is a worker's hello or report.
type request struct {
	Protocol int           `json:"protocol"`
	Worker   string        `json:"worker"` // random, and kept across connections
	Host     string        `json:"host"`
	By       ledger.Source `json:"by"`
	Threads  int           `json:"threads"`

	Job     string   `json:"job,omitempty"` // its ID
	Results []result `json:"results,omitempty"`
	Holding []string `json:"holding,omitempty"` // the receipts of the units in hand
	Leaving bool     `json:"leaving,omitempty"` // the units in hand are given back
}

type result struct {
	Entry     string        `json:"entry"` // as the ledger spells it
	Receipt   string        `json:"receipt"`
	Overruled bool          `json:"overruled,omitempty"` // the worker has found that run's device wrong
	Took      time.Duration `json:"took,omitempty"`
}

// An answer that is no refusal says that the request's results are synced in the ledger.
type answer struct {
	Refusal  string        `json:"refusal,omitempty"`
	Finished bool          `json:"finished,omitempty"`
	Header   string        `json:"header,omitempty"` // the ledger's, in answer to a hello
	Lease    time.Duration `json:"lease,omitempty"`
	Suspects []string      `json:"suspects,omitempty"` // the ledger's, so that a worker drops such a device
}
