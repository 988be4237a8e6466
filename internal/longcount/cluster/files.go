package cluster

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"time"

	"example.com/queens/internal/atomicfile"
	"example.com/queens/internal/longcount/ledger"
)

// fileFormat is the version of the join file and the key file.
const fileFormat = 1

// A joinFile is all that a worker needs.
type joinFile struct {
	Format      int    `json:"queens_join"`
	Address     string `json:"address"`
	Token       string `json:"token"`
	Certificate string `json:"certificate"`
	// Finished tells the workers that were not connected when the job ended.
	Finished bool `json:"finished,omitempty"`
}

func readJoinFile(path string) (joinFile, error) {
	var j joinFile
	if err := readJSON(path, "a join file", &j, &j.Format); err != nil {
		return j, err
	}
	if _, _, err := net.SplitHostPort(j.Address); err != nil {
		return j, fmt.Errorf("%s is damaged: its address %q is not HOST:PORT", path, j.Address)
	}
	if !x509.NewCertPool().AppendCertsFromPEM([]byte(j.Certificate)) {
		return j, fmt.Errorf("%s is damaged: its certificate cannot be read", path)
	}
	return j, nil
}

// tlsConfig trusts the one certificate in the file, and no authority.
func (j joinFile) tlsConfig() *tls.Config {
	pinned := x509.NewCertPool()
	pinned.AppendCertsFromPEM([]byte(j.Certificate))
	return &tls.Config{RootCAs: pinned, ServerName: serverName, MinVersion: tls.VersionTLS13}
}

// A keyFile lets a restarted coordinator be the one that its join file describes.
type keyFile struct {
	Format      int    `json:"queens_key"`
	Job         string `json:"job"`
	Port        int    `json:"port"`
	Token       string `json:"token"`
	Certificate string `json:"certificate"`
	Key         string `json:"key"`
}

// loadKey returns the key that is kept for this job, or else a new one with no port.
// So the workers of one job are never let into another.
func loadKey(path string, job ledger.Job) (keyFile, error) {
	var k keyFile
	switch err := readJSON(path, "a coordinator's key file", &k, &k.Format); {
	case err == nil && k.Job == job.ID():
		if _, err := k.certificate(); err != nil || k.Token == "" {
			return k, fmt.Errorf("%s is damaged: delete it, and give the workers the new join file", path)
		}
		return k, nil
	case err != nil && !isUnwritten(err):
		return k, err
	}
	return newKey(job)
}

func newKey(job ledger.Job) (keyFile, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return keyFile{}, err
	}
	// The certificate is pinned, so its dates protect nothing, and a wrong clock should not matter.
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: serverName},
		DNSNames:    []string{serverName},
		NotBefore:   time.Unix(0, 0),
		NotAfter:    time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return keyFile{}, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	return keyFile{
		Format:      fileFormat,
		Job:         job.ID(),
		Token:       rand.Text(),
		Certificate: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		Key:         string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}, err
}

func (k keyFile) certificate() (tls.Certificate, error) {
	return tls.X509KeyPair([]byte(k.Certificate), []byte(k.Key))
}

var errEmptyFile = errors.New("empty")

// isUnwritten reports whether readJSON found nothing that writing the file would destroy.
func isUnwritten(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEmptyFile)
}

// readJSON fills the object, of which format is a field, from a small file.
func readJSON(path, kind string, object any, format *int) error {
	const longest = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it is only read
	data, err := io.ReadAll(io.LimitReader(file, longest))
	switch {
	case err != nil:
		return err
	case len(bytes.TrimSpace(data)) == 0:
		return fmt.Errorf("%s is %w, and not %s", path, errEmptyFile, kind)
	case json.Unmarshal(data, object) != nil || *format < 1:
		return fmt.Errorf("%s is not %s", path, kind)
	case *format != fileFormat:
		return fmt.Errorf("%s is %s in format %d, but this release reads %d: use one release throughout", path, kind, *format, fileFormat)
	}
	return nil
}

func writePrivately(path string, object any) error {
	data, err := json.MarshalIndent(object, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(path, append(data, '\n'))
}
