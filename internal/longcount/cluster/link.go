package cluster

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/queens/internal/longcount/ledger"
)

const (
	// answerTimeout allows for a slow disk under the ledger.
	answerTimeout = time.Minute
	pullExpiry    = 5 * time.Second
)

// ErrRefused marks a worker and a coordinator that will not have each other.
var ErrRefused = errors.New("refused")

// A link is one connection to one run of the coordinator.
//
// It does not use the client's reconnection, which stops after 60 tries and would hide a
// restart. A worker makes a new link, and so checks the job again and rereads the join file.
type link struct {
	conn   *nats.Conn
	inbox  *nats.Subscription
	heard  chan *nats.Msg // deliveries, the ends of pulls, and the end of the job
	broken context.Context
}

// dial connects. Any error but ErrRefused is worth another try.
func dial(ctx context.Context, join joinFile, room int) (*link, error) {
	broken, breakLink := context.WithCancel(context.Background())
	l := &link{heard: make(chan *nats.Msg, room), broken: broken}
	connected := make(chan error)
	go func() {
		var err error
		l.conn, err = nats.Connect("tls://"+join.Address, nats.Secure(join.tlsConfig()), nats.UserInfo(workerUser, join.Token),
			nats.NoReconnect(), nats.Timeout(connectTimeout), nats.CustomInboxPrefix(workerInbox),
			nats.ErrorHandler(ignoreError), nats.ClosedHandler(func(*nats.Conn) { breakLink() }))
		select {
		case connected <- err:
		case <-ctx.Done():
			l.conn.Close()
		}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-connected:
		if err != nil {
			return nil, explainDial(join, err)
		}
	}
	_, err := l.conn.ChanSubscribe(finishedSubject, l.heard)
	if err == nil {
		l.inbox, err = l.conn.ChanSubscribe(l.conn.NewInbox(), l.heard)
	}
	if err != nil {
		l.conn.Close()
		return nil, err
	}
	return l, nil
}

func explainDial(join joinFile, err error) error {
	const advice = "copy the coordinator's current join file"
	_, wrongCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%w: the coordinator at %s does not accept the join file's token: %s", ErrRefused, join.Address, advice)
	case wrongCertificate, errors.Is(err, nats.ErrSecureConnWanted):
		return fmt.Errorf("%w: the server at %s does not have the join file's certificate: %s", ErrRefused, join.Address, advice)
	case errors.Is(err, nats.ErrNoServers):
		return errors.New("nothing listens there")
	}
	return err
}

// ask sends a request and waits for the coordinator's answer.
func (l *link) ask(ctx context.Context, subject string, question request) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	var a answer
	data, _ := json.Marshal(question) // plain fields cannot fail
	reply, err := l.conn.RequestWithContext(ctx, subject, data)
	if err == nil {
		err = json.Unmarshal(reply.Data, &a)
	}
	if err == nil && a.Refusal != "" {
		err = fmt.Errorf("%w by the coordinator: %s", ErrRefused, a.Refusal)
	}
	return a, err
}

// pull asks for so many units. They come one by one, and if they are too few an empty message follows.
func (l *link) pull(count int, by ledger.Source) error {
	wish, _ := json.Marshal(pullRequest{count, by}) // plain fields cannot fail
	return l.conn.PublishRequest(pullSubject, l.inbox.Subject, wish)
}

// stopPulling ends the open pull: the coordinator delivers nothing to an inbox that nobody reads.
func (l *link) stopPulling() {
	_ = l.inbox.Unsubscribe() // on a broken link the pull has ended anyway
}

// A task is a delivered unit.
type task struct {
	unit    int
	receipt string
}

func taskOf(message *nats.Msg) (task, bool) {
	unit, err := strconv.Atoi(string(message.Data))
	return task{unit, message.Reply}, err == nil && unit >= 0 && message.Reply != ""
}
