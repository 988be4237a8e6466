package cli

import (
	"io"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

func TestClosedPipeKeepsTheVerdict(t *testing.T) {
	for input, want := range map[string]int{"1 3 0 2": exitDone, "1 3 2 0": exitNo} {
		reader, writer := io.Pipe()
		reader.CloseWithError(closedOutputError(t))
		cmd := newCheckCommand()
		cmd.SetArgs([]string{})
		cmd.SetIn(strings.NewReader(input))
		cmd.SetOut(writer)
		cmd.SetErr(io.Discard)
		if got := report(t.Context(), io.Discard, cmd.ExecuteContext(t.Context())); got != want {
			t.Errorf("%s: exit status %d, want %d", input, got, want)
		}
	}
}

// People copy a board from the terminal and paste it into check.
func TestPicturesReadBack(t *testing.T) {
	for _, n := range []int{1, 5, 7, 11, 25, 29, 37, 97} {
		s := make(board.Solution, n)
		for row := range s {
			s[row] = 2 * row % n
		}
		for _, options := range []draw.Options{{}, {Width: 2*n + 3}, {Colour: true}, {Colour: true, Width: 2*n + 3}} {
			picture := draw.Board(draw.Position(s), options)
			b, _, err := notation.ReadBoard(strings.NewReader(picture+"\n"), notation.Options{})
			if err != nil || len(b.Queens) != n || check.Completion(b, s) != nil {
				t.Errorf("n=%d, %+v: got %v, %v", n, options, b, err)
			}
		}
	}
}
