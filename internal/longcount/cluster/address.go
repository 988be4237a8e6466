package cluster

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
)

// DefaultListen is a free port that no other machine can reach.
const DefaultListen = "127.0.0.1:0"

// An Address is a host and a port. Port 0 leaves the choice to the coordinator.
type Address struct {
	Host string
	Port int
}

// ParseAddress reads HOST:PORT, or a HOST alone.
func ParseAddress(text string) (Address, error) {
	host, portText, err := net.SplitHostPort(text)
	if bare := strings.Trim(text, "[]"); err != nil && text != "" && (net.ParseIP(bare) != nil || !strings.Contains(text, ":")) {
		host, portText, err = bare, "0", nil
	}
	port, portErr := strconv.ParseUint(portText, 10, 16)
	loneNumber := host != "" && strings.Trim(host, "0123456789") == ""
	if err != nil || portErr != nil || loneNumber || strings.ContainsAny(host, " /,@") {
		return Address{}, fmt.Errorf("%q is not HOST:PORT, with a port from 0 to 65535", text)
	}
	return Address{host, int(port)}, nil
}

func (a Address) String() string { return net.JoinHostPort(a.Host, strconv.Itoa(a.Port)) }

// advertised fills in what the user left open of the address that workers dial.
func advertised(wanted, listening Address) (Address, error) {
	if wanted.Port == 0 {
		wanted.Port = listening.Port
	}
	if wanted.Host == "" {
		wanted.Host = listening.Host
	}
	if wanted.Host == "" || net.ParseIP(wanted.Host).IsUnspecified() {
		var err error
		if wanted.Host, err = os.Hostname(); err != nil {
			return Address{}, fmt.Errorf("this machine has no name for workers to dial, so give --advertise: %w", err)
		}
	}
	return wanted, nil
}
