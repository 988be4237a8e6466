package lang

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCaptureIsBoundedAndKeepsBothEnds(t *testing.T) {
	t.Parallel()
	var c capture
	for _, text := range slices.Concat([]string{"start"}, slices.Repeat([]string{strings.Repeat("♛", 10_000)}, 100), []string{"end", "CRASH"}) {
		if _, err := c.Write([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if crash := c.cut(strings.Index(c.String(), "CRASH")); crash != "CRASH" || len(c.String()) > 4*captureEnds {
		t.Errorf("cut %q from %d bytes", crash, len(c.String()))
	}
	if text := c.excerpt(100); !strings.HasPrefix(text, "start♛") || !strings.HasSuffix(text, "♛end") || !utf8.ValidString(text) || len(text) > 150 {
		t.Errorf("got %q", text)
	}
}
