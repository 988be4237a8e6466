package draw

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/queens/board"
	"example.com/queens/internal/check"
)

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestPictures(t *testing.T) {
	faulty := func(b board.Board) string { return Board(b, Options{Fault: check.Board(b)}) }
	solved := Position(board.Solution{1, 3, 0, 2})
	problem := board.Board{
		Size: 4, Queens: []board.Square{{Row: 0, Column: 1}, {Row: 9, Column: 9}}, Blocked: []board.Square{{Row: 3, Column: 0}},
		Excluded: []board.Diagonal{{Index: 5, Rising: true}, {Index: 1}},
	}
	for want, got := range map[string]string{
		"4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n": Board(solved, Options{}),
		"4 . Q # .\n3 . . . #\n2 . . . #\n1 # . # .\n  a b c d\n": Board(problem, Options{}),
		"  0 1 2 3\n0 . Q . .\n1 . | . Q\n2 . Q . .\n3 . | Q .\n": faulty(Position(board.Solution{1, 3, 1, 2})),
		"  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 . . Q .\n3 Q / . .\n": faulty(Position(board.Solution{1, 3, 2, 0})),
		"  0 1 2\n0 Q . .\n1 . Q .\n2 Q . \\\n":                   faulty(Position(board.Solution{0, 1, 0})),
		"  0 1 2\n0 Q - Q\n1 . . .\n2 . . .\n":                    faulty(board.Board{Size: 3, Queens: []board.Square{{}, {Column: 2}}}),
		"?\n":                                                     faulty(board.Board{Size: 1}),
		"  0 1\n0 Q .\n1 ? ?\n":                                   faulty(board.Board{Size: 2, Queens: []board.Square{{}}}),
		"  0 1 2 3\n0 ? Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n": Board(solved, Options{Fault: &board.Fault{Kind: board.MissingGiven, Squares: []board.Square{{}}}}),
		"2  ♛  . \n1  .  ♛ \n   a  b\n":                           escapes.ReplaceAllString(Board(Position(board.Solution{0, 1}), Options{Colour: true}), ""),
	} {
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestPicturesFitTheTerminal(t *testing.T) {
	for n := 1; n <= MaxSize+1; n++ {
		b := Position(make(board.Solution, n))
		for _, o := range []Options{{Width: 80}, {Width: 80, Colour: true}, {Width: 81, Fault: check.Board(b)}, {Width: 210, Colour: true, Fault: check.Board(b)}} {
			picture := Board(b, o)
			if (picture != "") != Fits(n, o) || Fits(n, o) != (2*n+3 <= o.Width && n <= MaxSize) {
				t.Fatalf("n=%d, %+v: Fits is %v", n, o, Fits(n, o))
			}
			for line := range strings.Lines(picture) {
				plain := escapes.ReplaceAllString(line, "")
				if utf8.RuneCountInString(plain) > o.Width+1 || (plain != line) != o.Colour || o.Colour && !strings.HasSuffix(line, reset+"\n") {
					t.Fatalf("n=%d, %+v: %q is too wide, or wrongly coloured", n, o, line)
				}
			}
		}
	}
}

func TestLabelsNeverRunTogether(t *testing.T) {
	b := Position(make(board.Solution, 28))
	for want, o := range map[string]Options{
		"y  z  aa ab\n":     {},
		"\n 1 Q . . .":      {Width: 80},
		" 25 26 27\n":       {Fault: check.Board(b)},
		" 20        25\n 0": {Width: 80, Fault: check.Board(b)},
	} {
		if got := Board(b, o); !strings.Contains(got, want) || strings.Contains(got, "aaab") {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}
