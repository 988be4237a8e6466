package ledger

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxLine is the longest line of a ledger, with its line end.
	maxLine       = 1024
	maxDigits     = 64
	maxSource     = 64
	checksumWidth = len(" 01234567")
	shardRemark   = "shard "
)

// An Entry is a finished unit.
type Entry struct {
	Unit     int
	Subtotal *big.Int
	By       string // what computed it: see Source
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
	return strconv.Itoa(e.Unit) + " " + e.Subtotal.String() + " " + e.By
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
	return Entry{number, value, by}, nil
}

// isNumber takes the one spelling that a number has: no sign, and no leading zero.
func isNumber(text string) bool {
	return text == "0" || text != "" && text[0] != '0' && len(text) <= maxDigits && strings.Trim(text, "0123456789") == ""
}

func isNotVisible(r rune) bool { return r <= ' ' || r > '~' }
