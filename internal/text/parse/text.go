package parse

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"example.com/queens/internal/text/lazy"
)

// asUTF8 obeys a byte-order mark.
func asUTF8(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, sampleBytes), unicode.BOMOverride(transform.Nop))
}

var (
	colourCode = lazy.Compile(`\x1b\[[0-9;]*[A-Za-z]`)
	spellings  = strings.NewReplacer(
		"\r\r\n", "\n", "\r\n", "\n", "\r", "\n",
		"\x1a", "", "\u200b", "", "\ufeff", "", "\ufe0e", "", "\ufe0f", "",
		"“", `"`, "”", `"`, "‘", "'", "’", "'", "−", "-", "–", "-", "—", "-", "×", "x",
		"♛", "Q", "♕", "Q", "·", ".", "│", "|", "┃", "|", "║", "|",
	)
)

// normalize undoes what editors, terminals and web pages do to text.
func normalize(raw []byte) string {
	text := colourCode().ReplaceAllString(string(raw), "")
	return spellings.Replace(norm.NFKC.String(strings.ToValidUTF8(text, string(utf8.RuneError))))
}

// isPlain reports whether normalize would change nothing. It is many times as fast.
func isPlain(raw []byte) bool {
	var seen uint64
	rest := raw
	for ; len(rest) >= 8; rest = rest[8:] {
		seen |= binary.LittleEndian.Uint64(rest)
	}
	for _, c := range rest {
		seen |= uint64(c)
	}
	for _, control := range []byte("\r\x1a\x1b") {
		if bytes.IndexByte(raw, control) >= 0 {
			return false
		}
	}
	return seen&0x8080808080808080 == 0
}

// wholeCharacters is how much of raw can be normalized without splitting a letter, a colour or a line end.
func wholeCharacters(raw []byte) int {
	end := bytes.LastIndexAny(raw, "\n ,/") + 1
	if len(raw)-end < sampleBytes {
		return end
	}
	_, last := utf8.DecodeLastRune(raw)
	for end = len(raw) - last; end > 0 && !utf8.RuneStart(raw[end]); {
		end--
	}
	return len(bytes.TrimRight(raw[:end], "\r"))
}
