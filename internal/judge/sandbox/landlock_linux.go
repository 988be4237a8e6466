//go:build amd64 || arm64

package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// landlockVersions are asked for exactly, since a best effort may come to nothing.
var landlockVersions = []landlock.Config{
	landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6,
	landlock.V7, landlock.V8, landlock.V9, landlock.V10, landlock.V11,
}

// The versions at which Landlock came to cover something: see landlock(7). Below each, seccomp covers it.
// It covers TCP and UDP at every version, because Landlock's rules for those leave out other protocols.
const (
	abiRefer       = 2 // before it, no file can move between folders
	abiTruncate    = 3
	abiSignals     = 6
	abiUnixSockets = 9
)

// systemFiles are what runtimes read as they start. The rest of /etc has secrets that root can read,
// and the rest of /proc tells of other processes. /proc/self is the program's, and not its children's.
var systemFiles = strings.Fields(`/etc/ld.so.* /etc/ld-musl-* /etc/localtime /etc/timezone /etc/os-release
	/etc/nsswitch.conf /etc/passwd /etc/group /etc/java* /etc/python* /etc/clang*
	/etc/ssl/openssl.cnf /etc/pki/tls/openssl.* /etc/crypto-policies
	/proc/self /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /dev/random /dev/urandom`)

// systemPaths are those of the folders and files that this system has. The launcher is given them, to be quick.
var systemPaths = sync.OnceValue(func() (paths []string) {
	for _, pattern := range slices.Concat(systemFolders, systemFiles) {
		matches, _ := filepath.Glob(pattern) // the patterns are valid
		paths = append(paths, matches...)
	}
	return paths
})

func (l launch) restrictFiles(writable []string) error {
	rules := []landlock.Rule{landlock.RWFiles("/dev/null", "/dev/zero")}
	for _, path := range l.policy.Readable {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// A program may open its input again as /dev/stdin. A pipe needs no rule.
	if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
		rules = append(rules, landlock.ROFiles("/proc/self/fd/0"))
	}
	own := landlock.RWDirs(writable...).IgnoreIfMissing()
	if l.abi >= abiRefer {
		own = own.WithRefer()
	}

	config := landlockVersions[l.abi-1]
	if l.policy.Loopback {
		config.HandledAccessNet = 0
	}
	ruleset, flags, err := config.NewRulesetFD(append(rules, own)...)
	if err != nil {
		return err
	}
	return os.NewSyscallError("landlock_restrict_self", ll.LandlockRestrictSelf(ruleset, flags))
}
