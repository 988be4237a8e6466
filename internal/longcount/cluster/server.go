package cluster

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// A broker is the embedded server, and the coordinator's own connection to it.
type broker struct {
	server *server.Server
	conn   *nats.Conn
	folder string
}

// startBroker overrides the server's defaults: every interface, no authentication and a shared
// temporary folder. Its lazy syncs do not matter, since it stores nothing in the folder.
func startBroker(listen Address, key keyFile, folder string) (*broker, error) {
	const coordinatorUser = "coordinator"
	certificate, err := key.certificate()
	if err != nil {
		return nil, err
	}
	password := rand.Text() // it never leaves this process
	options := &server.Options{
		Host:        listen.Host,
		Port:        listen.Port,
		NoSigs:      true,
		TLSConfig:   &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13},
		TLSTimeout:  connectTimeout.Seconds(),
		AuthTimeout: connectTimeout.Seconds(),
		MaxPayload:  8 << 20, // a report from the most threads that a worker can have
		Users: []*server.User{
			{Username: coordinatorUser, Password: password},
			{Username: workerUser, Password: key.Token, Permissions: &server.Permissions{
				Publish:   &server.SubjectPermission{Allow: []string{pullSubject, helloSubject, reportSubject}},
				Subscribe: &server.SubjectPermission{Allow: []string{workerInbox + ".>", finishedSubject}},
			}},
		},
		JetStream:          true,
		StoreDir:           folder,
		JetStreamMaxMemory: 1 << 30,
		JetStreamMaxStore:  1, // 0 would mean most of the disk
	}
	if listen.Port == 0 {
		options.Port = server.RANDOM_PORT // to the server, 0 means 4222
	}
	b := &broker{folder: folder}
	if b.server, err = server.NewServer(options); err != nil {
		return nil, err
	}
	var log fatalLog
	b.server.SetLogger(&log, false, false)
	b.server.Start()
	if failure := log.first.Load(); failure != nil {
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
	// What cannot be removed is empty, and the next run uses it again.
	_ = os.RemoveAll(filepath.Join(b.folder, server.JetStreamStoreDir))
	_ = os.Remove(b.folder)
}

// ignoreError keeps the client from printing. A dropped message only makes its sender try again.
func ignoreError(*nats.Conn, *nats.Subscription, error) {}

// A fatalLog keeps the reason why the server did not start, which it tells only to its log.
type fatalLog struct{ first atomic.Pointer[string] }

func (l *fatalLog) Fatalf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	l.first.CompareAndSwap(nil, &message)
}

func (*fatalLog) Noticef(string, ...any) {}
func (*fatalLog) Warnf(string, ...any)   {}
func (*fatalLog) Errorf(string, ...any)  {}
func (*fatalLog) Debugf(string, ...any)  {}
func (*fatalLog) Tracef(string, ...any)  {}
