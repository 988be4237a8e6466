package ledger

import (
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"
	"strings"
)

// Source says what computes subtotals in this process, as KERNEL/BUILD/MACHINE.
// The machine is a digest of its name: enough to find the work of a faulty one,
// and short enough for a million lines.
func Source(kernel string) string {
	host, _ := os.Hostname() // machines without a name share a digest
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return fmt.Sprintf("%s/%s/%04x", kernel, buildName(version), crc32.ChecksumIEEE([]byte(host))&0xffff)
}

// buildName shortens a module version: a release keeps its name, any other commit
// is known by its hash, and a plus sign marks changes that were not committed.
func buildName(version string) string {
	const hashInVersion, shortHash, longestName = 12, 7, 24
	name, changed := strings.CutSuffix(version, "+dirty")
	if !strings.HasPrefix(name, "v") {
		return "dev"
	}
	if parts := strings.Split(name, "-"); len(parts) >= 3 && len(parts[len(parts)-1]) == hashInVersion {
		name = parts[len(parts)-1][:shortHash]
	}
	name = name[:min(len(name), longestName)]
	if changed {
		name += "+"
	}
	return name
}

// Kernel is the name of the kernel that computed the entry.
func (e Entry) Kernel() string {
	name, _, _ := strings.Cut(e.By, "/")
	return name
}
