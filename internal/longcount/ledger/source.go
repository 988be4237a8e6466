package ledger

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"
	"strings"

	"example.com/queens/internal/engine/kernel"
)

// A Source says what computed a subtotal. Ours are KERNEL/BUILD/MACHINE, and for a GPU opencl/BUILD/MACHINE:DEVICE.
type Source string

// Plain stands for the kernel where a unit was computed from its definition.
const Plain = "plain"

// The digits of a machine's digest. Some ledgers have only the last four: see docs/ledger-format.md.
const digestLength, shortDigestLength = 12, 4

// Here is the source of what a kernel computes in this process.
func Here(name string) Source {
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	host, _ := os.Hostname() // machines without a name share a digest
	return Source(name + "/" + buildName(version) + "/" + machineName(os.Getenv("QUEENS_MACHINE"), host))
}

// machineName is the name that the user chose, if a line can hold it. Otherwise it is a
// digest, which is enough to find the work of a faulty machine and does not publish its name.
func machineName(chosen, host string) string {
	const longest = 30
	if chosen != "" && len(chosen) <= longest && !strings.ContainsFunc(chosen, isNotVisible) {
		return chosen
	}
	name := []byte(cmp.Or(chosen, host))
	hash := sha256.Sum256(name)
	return fmt.Sprintf("%x%04x", hash[:4], crc32.ChecksumIEEE(name)&0xffff)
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

// Kernel is the name of the kernel.
func (s Source) Kernel() string {
	name, _, _ := strings.Cut(string(s), "/")
	return name
}

// On is the source of what a device computes in the same process. With no device it is s.
func (s Source) On(device string) Source {
	const longestBuild = 16 // which leaves room for the device's number
	if device == "" {
		return s
	}
	_, rest, _ := strings.Cut(string(s), "/")
	build, _, _ := strings.Cut(rest, "/")
	text := kernel.OpenCL + "/" + build[:min(len(build), longestBuild)] + "/" + s.Machine() + ":" + device
	return Source(text[:min(len(text), maxSource)])
}

// Hardware is what may be found at fault: the machine, or one device in it. It is the whole
// source if that is not spelt as ours are.
func (s Source) Hardware() string {
	if _, rest, ok := strings.Cut(string(s), "/"); ok {
		if _, hardware, ok := strings.Cut(rest, "/"); ok {
			return hardware
		}
	}
	return string(s)
}

// Machine is the name of the machine.
func (s Source) Machine() string {
	hardware := s.Hardware()
	if at := strings.LastIndexByte(hardware, ':'); at >= 0 && s.Kernel() == kernel.OpenCL {
		return hardware[:at]
	}
	return hardware
}

// IsOn reports whether the source may be on that machine, or is that device.
func (s Source) IsOn(machine string) bool {
	isShortFor := func(short, long string) bool {
		return len(short) == shortDigestLength && len(long) == digestLength && strings.HasSuffix(long, short)
	}
	ours := s.Machine()
	return ours == machine || s.Hardware() == machine || isShortFor(ours, machine) || isShortFor(machine, ours)
}

// Differs reports whether two sources can confirm each other. Another build alone is not enough.
func (s Source) Differs(other Source) bool {
	return s.Kernel() != other.Kernel() || !s.IsOn(other.Hardware()) || !other.IsOn(s.Hardware())
}
