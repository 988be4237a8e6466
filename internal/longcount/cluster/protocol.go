// Package cluster spreads a count over machines, on an embedded NATS server.
//
// JetStream only hands out work. Its queue lives in memory, and each run of the coordinator
// fills it from what the ledger lacks. The ledger is the truth: a unit is acknowledged
// only once it is synced there, and the job ends only when the ledger is complete, however
// idle the queue may be. Delivery is at least once, so a unit may be counted twice; the
// ledger then compares the two subtotals.
//
// Workers cannot acknowledge anything. They send a delivery's reply subject, its receipt,
// to the coordinator, which uses it to renew the lease or to retire the unit.
package cluster

import "time"

// protocolVersion covers the join file, the subjects and the messages.
const protocolVersion = 1

const (
	streamName   = "UNITS"
	consumerName = "workers"

	// What a worker may send.
	pullSubject   = "$JS.API.CONSUMER.MSG.NEXT." + streamName + "." + consumerName
	helloSubject  = "queens.ask.hello"
	reportSubject = "queens.ask.report"
	askSubjects   = "queens.ask.*"
	// What it may hear.
	workerInbox     = "queens.inbox"
	finishedSubject = "queens.finished"

	unitSubject = "queens.unit"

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

// A request is a worker's hello or report.
type request struct {
	Protocol int    `json:"protocol"`
	Scheme   string `json:"scheme"`
	Worker   string `json:"worker"` // random, and kept across connections
	Host     string `json:"host"`
	By       string `json:"by"`
	Threads  int    `json:"threads"`

	Job     string   `json:"job,omitempty"` // its ID
	Results []result `json:"results,omitempty"`
	Holding []string `json:"holding,omitempty"` // the receipts of the units in hand
	Leaving bool     `json:"leaving,omitempty"` // the units in hand are given back
}

type result struct {
	Entry   string `json:"entry"` // as the ledger spells it
	Receipt string `json:"receipt"`
}

// An answer that is no refusal says that the request's results are synced in the ledger.
type answer struct {
	Refusal  string        `json:"refusal,omitempty"`
	Finished bool          `json:"finished,omitempty"`
	Header   string        `json:"header,omitempty"` // the ledger's, in answer to a hello
	Lease    time.Duration `json:"lease,omitempty"`
}
