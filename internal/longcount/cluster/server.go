package cluster

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// A broker is the embedded server, and the coordinator's own connection to it.
type broker struct {
	server *server.Server
	conn   *nats.Conn
	log    *serverLog
}

// maxConnections is the server's own default. One of them is the coordinator's.
const maxConnections = 64 << 10

// startBroker overrides the server's defaults, which are every interface and no authentication.
func startBroker(listen Address, key keyFile, folder string) (*broker, error) {
	const coordinatorUser = "coordinator"
	certificate, err := key.certificate()
	if err != nil {
		return nil, err
	}
	// JetStream insists on a folder as it starts, though streams in memory never use it.
	unused, err := os.MkdirTemp(folder, ".queens-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(unused) //nolint:errcheck // it holds no file
	password := rand.Text()    // it never leaves this process
	options := &server.Options{
		Host:        listen.Host,
		Port:        listen.Port,
		NoSigs:      true,
		TLSConfig:   &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13},
		TLSTimeout:  connectTimeout.Seconds(),
		AuthTimeout: connectTimeout.Seconds(),
		Users: []*server.User{
			{Username: coordinatorUser, Password: password},
			{Username: workerUser, Password: key.Token, Permissions: &server.Permissions{
				Publish:   &server.SubjectPermission{Allow: []string{reportSubject, fmt.Sprintf(fetchSubject, "*", "*")}},
				Subscribe: &server.SubjectPermission{Allow: []string{workerInbox + ".>"}},
			}},
		},
		MaxConn:            maxConnections,
		JetStream:          true,
		StoreDir:           unused,
		JetStreamMaxMemory: 1 << 40, // the job bounds it
		JetStreamMaxStore:  1,       // 0 would mean most of the disk
	}
	if listen.Port == 0 {
		options.Port = server.RANDOM_PORT // to the server, 0 means 4222
	}
	b := &broker{log: new(serverLog)}
	if b.server, err = server.NewServer(options); err != nil {
		return nil, err
	}
	b.server.SetLogger(b.log, false, false)
	b.server.Start()
	if failure := b.log.fatal.Load(); failure != nil {
		err = errors.New(*failure)
	} else {
		b.conn, err = nats.Connect("", nats.InProcessServer(b.server), nats.UserInfo(coordinatorUser, password),
			nats.NoReconnect(), nats.Timeout(connectTimeout), nats.ErrorHandler(ignoreError))
	}
	if err != nil {
		b.stop()
		return nil, fmt.Errorf("cannot serve on %v: %w", listen, err)
	}
	return b, nil
}

func (b *broker) address() *net.TCPAddr { return b.server.Addr().(*net.TCPAddr) }

func (b *broker) hasWorkers() bool { return b.server.NumClients() > 1 }

func (b *broker) stop() {
	if b.conn != nil {
		b.conn.Close()
	}
	b.server.Shutdown()
	b.server.WaitForShutdown()
}

// ignoreError keeps the client from printing. A dropped message only makes its sender try again.
func ignoreError(*nats.Conn, *nats.Subscription, error) {}

// A serverLog keeps what the server tells only to its log: why it did not start, and why it turns workers away.
type serverLog struct{ fatal, crowded atomic.Pointer[string] }

func (l *serverLog) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Sprintf(format, args...)))
}

func (l *serverLog) Errorf(format string, args ...any) {
	switch message := fmt.Sprintf(format, args...); {
	case strings.Contains(message, server.ErrTooManyConnections.Error()):
		l.crowded.Store(new(fmt.Sprintf("one coordinator takes at most %d: use fewer, with more threads each", maxConnections-1)))
	case strings.Contains(strings.ToLower(message), "accept error"):
		l.crowded.Store(new(message + ": each worker takes a file descriptor, so see 'ulimit -Hn'"))
	}
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Warnf(string, ...any)   {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}
