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
)

// answerTimeout is how long an answer may take. After that a worker connects anew.
const answerTimeout = time.Minute

// ErrRefused marks a worker and a coordinator that will not have each other.
var ErrRefused = errors.New("refused")

// A connection leads to one run of the coordinator.
//
// It does not use the client's reconnection, which stops after 60 tries and would hide a
// restart. A worker connects anew, and so rereads the join file and sends again what was not synced.
type connection struct {
	*nats.Conn
	inbox *nats.Subscription // for what is fetched
}

// dial connects. Any error but ErrRefused is worth another try.
func dial(ctx context.Context, join joinFile) (*connection, error) {
	c := new(connection)
	connected := make(chan error)
	go func() {
		var err error
		c.Conn, err = nats.Connect("tls://"+join.Address, nats.Secure(join.tlsConfig()), nats.UserInfo(workerUser, join.Token),
			nats.NoReconnect(), nats.Timeout(connectTimeout), nats.CustomInboxPrefix(workerInbox), nats.ErrorHandler(ignoreError))
		if err == nil {
			c.inbox, err = c.SubscribeSync(c.NewInbox())
		}
		select {
		case connected <- err:
		case <-ctx.Done():
			c.Close()
		}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-connected:
		return c, explainDial(join, err)
	}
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

// ask sends a report and waits for the coordinator's answer. The end of the job is errFinished.
func (c *connection) ask(ctx context.Context, r report) (answer, error) {
	var a answer
	data, _ := json.Marshal(r) // plain fields cannot fail
	reply, err := c.RequestWithContext(ctx, reportSubject, data)
	if err == nil {
		err = json.Unmarshal(reply.Data, &a)
	}
	switch {
	case a.Finished:
		err = errFinished
	case a.Refusal != "":
		err = fmt.Errorf("%w by the coordinator: %s", ErrRefused, a.Refusal)
	}
	return a, err
}

// fetch takes up to so many units from the first queue that has any ready, and returns how many came.
//
// The client's FetchNoWait sends the same request, but stops listening after a second.
// On a slow network the units would then be leased to us and never arrive.
func (c *connection) fetch(ctx context.Context, queues []string, consumer string, most int, take func(unit int)) (got int, err error) {
	request := fmt.Appendf(nil, `{"batch":%d,"no_wait":true}`, most)
	for i := 0; i < len(queues) && got == 0; i++ {
		if err := c.PublishRequest(fmt.Sprintf(fetchSubject, queues[i], consumer), c.inbox.Subject, request); err != nil {
			return 0, err
		}
		for ; got < most; got++ {
			delivery, err := c.inbox.NextMsgWithContext(ctx)
			if err != nil {
				return got, err
			}
			unit, err := strconv.Atoi(string(delivery.Data))
			if err != nil { // an empty message ends a batch that is short
				break
			}
			take(unit)
		}
	}
	return got, nil
}
