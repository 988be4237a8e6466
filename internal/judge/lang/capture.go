package lang

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/queens/internal/text/words"
)

// captureEnds is how much of each end of a stream is kept: enough for a runtime's
// report of a stack overflow, which comes after all the prints.
const captureEnds = 128 << 10

// A capture keeps the start and the end of what is written to it.
type capture struct {
	head, tail []byte
	total      int64
}

func (c *capture) Write(text []byte) (int, error) {
	c.total += int64(len(text))
	room := min(captureEnds-len(c.head), len(text))
	c.head = append(c.head, text[:room]...)
	if len(c.tail) > 2*captureEnds {
		c.tail = c.tail[:copy(c.tail, c.tail[len(c.tail)-captureEnds:])]
	}
	c.tail = append(c.tail, text[room:]...)
	return len(text), nil
}

// String is all that was kept, with no sign of a gap.
func (c *capture) String() string { return string(c.head) + string(c.tail) }

// cut removes and returns all that String has from an offset on.
func (c *capture) cut(offset int) string {
	removed := c.String()[offset:]
	c.total -= int64(len(removed))
	if offset < len(c.head) {
		c.head, c.tail, c.total = c.head[:offset], nil, int64(offset)
	} else {
		c.tail = c.tail[:offset-len(c.head)]
	}
	return removed
}

// excerpt is for a person: at most about limit bytes of valid UTF-8, with any gap marked.
func (c *capture) excerpt(limit int) string {
	text := []byte(c.String())
	if c.total > int64(limit) {
		start, end := text[:min(limit*3/4, len(c.head))], text[len(text)-min(limit/4, len(text)):]
		if last := bytes.LastIndexByte(start, '\n'); last >= 0 {
			start = start[:last]
		}
		if first := bytes.IndexByte(end, '\n'); first < len(end)-1 {
			end = end[first+1:]
		}
		text = fmt.Appendf(nil, "%s\n[… %s left out …]\n%s", start, words.Bytes(c.total-int64(len(start)+len(end))), end)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(text), "\uFFFD"), "\r\n", "\n")
}
