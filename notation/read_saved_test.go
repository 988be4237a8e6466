package notation_test

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"example.com/queens/notation"
)

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func within(before, after string) func(string) string {
	return func(text string) string { return before + text + after }
}

// encodedAs leaves a text alone if the encoding lacks one of its letters.
func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string {
		if encoded, err := e.NewEncoder().String(text); err == nil {
			return encoded
		}
		return text
	}
}

var waysOfSaving = map[string]func(string) string{
	"CRLF":              replacing("\n", "\r\n"),
	"CRLF twice over":   replacing("\n", "\r\r\n"),
	"CR":                replacing("\n", "\r"),
	"no last line end":  func(text string) string { return strings.TrimSuffix(text, "\n") },
	"trailing spaces":   replacing("\n", "  \n"),
	"indented":          func(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") },
	"no-break spaces":   replacing(" ", "\u00a0"),
	"zero-width spaces": replacing("\n", "\u200b\n"),
	"full width":        width.Widen.String,
	"coloured":          replacing("Q", "\x1b[1;31mQ\x1b[0m"),
	"empty lines":       within("\n \n", "\n\n\t\n"),
	"title":             within("Les huit dames, résumé (v2)\n===\n", ""),
	"fences":            within("```text\n", "```\n"),
	"end-of-file mark":  within("", "\x1a"),
	"UTF-8 with a mark": encodedAs(unicode.UTF8BOM),
	"UTF-16":            encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16 big-endian": encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
}

func TestEverySampleReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, s := range loadSamples(t) {
		if strings.Contains(strings.Join(s.want, ""), ":") {
			continue // errors name lines, and some of the ways move them
		}
		for way, save := range waysOfSaving {
			text := save(s.text)
			for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got, _ := readAll(t, in, s.options); !slices.Equal(got, s.want) {
					t.Errorf("%s, %s: %q\n got %q\nwant %q", s.name, way, text, got, s.want)
					break
				}
			}
		}
	}
}

func TestLettersOfSeveralBytesCrossBuffers(t *testing.T) {
	text := strings.Repeat("Lösung für 皇后:\r\n·♛··\r\n···♛\r\n♛···\r\n··♛·\r\n", 3000)
	for _, way := range []string{"UTF-8 with a mark", "UTF-16"} {
		got, _ := readAll(t, strings.NewReader(waysOfSaving[way](strings.Repeat("皇", 50_000)+"\n"+text)), notation.Options{})
		if !slices.Equal(got, slices.Repeat([]string{"1 3 0 2"}, 3000)) {
			t.Errorf("%s: %d boards", way, len(got))
		}
	}
}
