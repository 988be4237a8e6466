package words

import "testing"

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0, "board"), "0 boards"},
		{Count(1, "board"), "1 board"},
		{Count(2, "empty column"), "2 empty columns"},
		{Or("row", "column"), "row or column"},
		{Or("queen", "blocked", "free"), "queen, blocked or free"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
