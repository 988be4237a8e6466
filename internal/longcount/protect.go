package longcount

import (
	"fmt"
	"io"
	"os"
	"regexp"
)

// precious are the files that a long count cannot do without, each known by its start.
var precious = []struct{ name, start string }{
	// A header of any format, or else a unit's line, since a damaged header can be mended.
	{"a ledger", `(?m)\A\W*queens-ledger |^\d+ \d+ \S+ [0-9a-f]{8}\r?$`},
	{"a coordinator's key file", `\A\s*\{[^{]*"queens_key"\s*:`},
	{"a join file", `\A\s*\{[^{]*"queens_join"\s*:`},
}

// Protect refuses a path for other output if the file there is part of a long count, whatever its name.
func Protect(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose, and the write reports a bad path
	}
	start, err := readStart(path)
	if err != nil {
		return fmt.Errorf("cannot tell whether %s is a ledger, so it is not replaced: %w", path, err)
	}
	for _, kind := range precious {
		if regexp.MustCompile(kind.start).Match(start) {
			return fmt.Errorf("%s is %s, so it is not replaced: write to another file, or delete it first", path, kind.name)
		}
	}
	return nil
}

func readStart(path string) ([]byte, error) {
	const length = 16 << 10 // more than one damaged block of a disk
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return io.ReadAll(io.LimitReader(file, length))
}
