package ledger

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/big"
	"strconv"
	"strings"
	"time"
)

const (
	// maxLine is the longest line of a ledger, with its line end.
	maxLine       = 1024
	maxDigits     = 64
	maxSource     = 64
	checksumWidth = len(" 01234567")
	shardRemark   = "shard "
	secondsRemark = "seconds "
)

// A Kind is what stands before an entry in its line. All but the first make the line a remark.
type Kind string

// The kinds of entry.
const (
	Counted   Kind = ""
	Overruled Kind = "overruled " // a run of a unit that others have shown to be wrong
	HalfTurn  Kind = "half-turn " // a part of the count of the solutions that survive a half turn
)

// An Entry is one run of a unit.
type Entry struct {
	Kind     Kind
	Unit     int
	Subtotal *big.Int
	By       Source
	Took     time.Duration // on one thread; 0 if that is not known
}

func (e Entry) agrees(other Entry) bool { return e.Subtotal.Cmp(other.Subtotal) == 0 }

// lines is all that a ledger says of the entry.
func (e Entry) lines(seed uint32) []byte {
	lines := seal(seed, string(e.Kind)+e.String())
	if e.Took <= 0 {
		return lines
	}
	took := max(e.Took, time.Microsecond) // less would be written as 0, which means not timed
	return append(lines, seal(seed, fmt.Sprintf("%s%d %.6f", secondsRemark, e.Unit, took.Seconds()))...)
}

// seed is the checksum of the header, from which that of every other line goes on.
// A line that strays in from the ledger of another job therefore counts as damage.
func (j Job) seed() uint32 { return crc32.ChecksumIEEE([]byte(j.headerText())) }

// seal makes a whole line of some text.
func seal(seed uint32, text string) []byte {
	return fmt.Appendf(nil, "%s %08x\n", text, crc32.Update(seed, crc32.IEEETable, []byte(text)))
}

// unseal returns the text of a line that has lost its line end, if its checksum is right.
func unseal(seed uint32, line []byte) (text string, ok bool) {
	if len(line) <= checksumWidth {
		return "", false
	}
	text = string(line[:len(line)-checksumWidth])
	return text, bytes.Equal(line, trimLineEnd(seal(seed, text)))
}

func trimLineEnd(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
}

// String is the entry as a ledger spells it, without the checksum.
func (e Entry) String() string {
	return strconv.Itoa(e.Unit) + " " + e.Subtotal.String() + " " + string(e.By)
}

// ParseEntry is the inverse of Entry.String, for a unit of this job.
func (j Job) ParseEntry(text string) (Entry, error) {
	unit, rest, _ := strings.Cut(text, " ")
	subtotal, by, _ := strings.Cut(rest, " ")
	number, err := strconv.Atoi(unit)
	if err != nil || !isNumber(unit) || number >= j.Units {
		return Entry{}, fmt.Errorf("%.80q names no unit from 0 to %d", text, j.Units-1)
	}
	if !isNumber(subtotal) || by == "" || len(by) > maxSource || strings.ContainsFunc(by, isNotVisible) {
		return Entry{}, fmt.Errorf("%.80q is not a unit, a subtotal and a source", text)
	}
	value, _ := new(big.Int).SetString(subtotal, 10)
	return Entry{Unit: number, Subtotal: value, By: Source(by)}, nil
}

// isNumber takes the one spelling that a number has: no sign, and no leading zero.
func isNumber(text string) bool {
	return text == "0" || text != "" && text[0] != '0' && len(text) <= maxDigits && strings.Trim(text, "0123456789") == ""
}

func isNotVisible(r rune) bool { return r <= ' ' || r > '~' }
