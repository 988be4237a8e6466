package parse

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"example.com/queens/internal/text/lazy"
)

const (
	// ellipsis stands for U+2026 in one byte. Control characters of the input never get through.
	ellipsis   = '\x01'
	escape     = '\x1b'
	bufferSize = 64 << 10
)

var (
	errBinary   = errors.New("the input is not text")
	errWorkbook = errors.New("the input is a workbook or an archive, not text: save the sheet as CSV")
)

// decode gives the text as UTF-8, with \n for every line end and ASCII for every symbol of a board.
func decode(raw io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(raw, bufferSize)
	start, err := in.Peek(4)
	var text io.Reader = in
	switch {
	case errors.Is(err, io.EOF):
		text = bytes.NewReader(start) // a terminal would wait for a second end of input
	case err != nil:
		return nil, err
	case string(start) == "PK\x03\x04", string(start) == "\xd0\xcf\x11\xe0":
		return nil, errWorkbook
	}
	if wide := wideEncoding(start); wide != nil {
		text = wide.NewDecoder().Reader(text)
	}
	return transform.NewReader(text, &plainer{}), nil
}

// wideEncoding goes by the byte-order mark, or else by where the zeros of ASCII letters lie.
func wideEncoding(start []byte) encoding.Encoding {
	if len(start) < 2 {
		return nil
	}
	switch two := string(start[:2]); {
	case len(start) == 4 && string(start[2:]) == "\x00\x00" && two != "\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case len(start) == 4 && two == "\x00\x00":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case two == "\xff\xfe", start[1] == 0:
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	case two == "\xfe\xff", start[0] == 0:
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
	}
	return nil
}

// A plainer undoes what editors, terminals and web pages do to text.
type plainer struct {
	transform.NopResetter
}

var plainBytes = setOf(letterBytes + digitBytes + " \t\n!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")

func (*plainer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		rest := src[read:min(len(src), read+len(dst)-written)]
		n := plainBytes.span(rest)
		written += copy(dst[written:], rest[:n])
		if read += n; read == len(src) {
			break
		}
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		c, length, err := plainRune(src[read:], atEOF)
		if err != nil {
			return written, read, err
		}
		if c != dropped {
			written += utf8.EncodeRune(dst[written:], c)
		}
		read += length
	}
	return written, read, nil
}

const dropped = -1

func plainRune(src []byte, atEOF bool) (c rune, length int, err error) {
	switch src[0] {
	case 0:
		return 0, 0, errBinary
	case '\r':
		// Windows makes \r\r\n of a line end that is translated twice.
		if len(src) < 3 && !atEOF && bytes.HasPrefix([]byte("\r\r"), src) {
			return 0, 0, transform.ErrShortSrc
		}
		if bytes.HasPrefix(src, []byte("\r\n")) || bytes.HasPrefix(src, []byte("\r\r\n")) {
			return dropped, 1, nil
		}
		return '\n', 1, nil
	case escape:
		code := colourCode().FindSubmatch(src)
		if len(code[0]) == len(src) && len(code[1]) == 0 && !atEOF {
			return 0, 0, transform.ErrShortSrc
		} else if len(code[1]) == 0 {
			return dropped, 1, nil
		}
		return dropped, len(code[0]), nil
	}
	if !utf8.FullRune(src) && !atEOF {
		return 0, 0, transform.ErrShortSrc
	}
	c, length = utf8.DecodeRune(src)
	if c == utf8.RuneError && length == 1 {
		c = charmap.Windows1252.DecodeByte(src[0])
	}
	return plainSpelling(c), length, nil
}

// colourCode is a terminal's control sequence, or its start: ESC, [, digits and so on, and a letter.
var colourCode = lazy.Compile(`^\x1b(?:\[[ -?]{0,61}([@-~])?)?`)

// spellings has each plain symbol, followed by those that stand for it.
var spellings = [...]string{"Q♛♕👑👸", ".·•∙⋅・□▢◻◼⬜⬛", string(ellipsis) + "…", `"“”„″«»`, "'‘’‚′", "-−–—‐‑", "x×", ",、", "|│┃║", "\n\f\v\u0085\u2028\u2029"}

func plainSpelling(c rune) rune {
	if c < utf8.RuneSelf && plainBytes[c] {
		return c
	}
	switch at := slices.IndexFunc(spellings[:], func(all string) bool { return strings.ContainsRune(all[1:], c) }); {
	case at >= 0:
		return rune(spellings[at][0])
	case c >= '─' && c <= '╿':
		return '=' // the rest of a drawn frame, which is never a square
	case c >= '！' && c <= '～':
		return c - '！' + '!'
	case unicode.Is(unicode.Zs, c):
		return ' '
	case unicode.In(c, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		return dropped
	}
	return c
}
