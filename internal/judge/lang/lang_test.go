package lang

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/queens/internal/judge/verdict"
)

// A dribble gives its text in pieces of the given lengths, in turn.
type dribble struct {
	text    string
	lengths []int
}

func (d *dribble) Read(buffer []byte) (int, error) {
	if d.text == "" {
		return 0, io.EOF
	}
	count := copy(buffer[:min(d.lengths[0], len(buffer))], d.text)
	d.text, d.lengths = d.text[count:], append(d.lengths[1:], d.lengths[0])
	return count, nil
}

func TestListeningDoesNotDependOnHowReadsFall(t *testing.T) {
	t.Parallel()
	const mark = "\x1eMARK "
	pieces := []string{"print", "\n", "\x1e", "\x1eMA", mark + "start\n", mark + "done 5\r\n", strings.Repeat("x", 5000)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := ""
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		var got strings.Builder
		l := listener{mark: mark, printed: func(printed []byte) { got.Write(printed) }, received: func(word, rest string) error {
			got.WriteString("<" + strings.TrimSpace(word+" "+rest) + ">")
			return nil
		}}
		err := l.listen(&dribble{text, []int{1 + random.IntN(9), 1 + random.IntN(1<<random.IntN(14))}})
		if want := strings.NewReplacer(pieces[4], "<start>", pieces[5], "<done 5>").Replace(text); err != nil || got.String() != want {
			t.Fatalf("got %q, %v; want %q", got.String(), err, want)
		}
	}
}

// Whatever a program is or prints, reading it must not panic.
func FuzzReading(f *testing.F) {
	f.Add("def solveNQueens(n):\n    return []\n", "solution.py:99:7: error: no\n  ^\n")
	f.Add("func totalNQueens(n int) int {\n\treturn len(strings.Repeat(\".\", n))\n}\n", "panic: x\n\nsolution.go:0:900\n[[0,1]]")
	f.Add("", "1 3 0 2")
	f.Fuzz(func(t *testing.T, code, output string) {
		for _, l := range All {
			s, err := ReadSource("", l.Name, code)
			if err != nil {
				return
			}
			if _, err := s.FindFunction(""); err == nil {
				s.cppOwner()
				s.Body()
			}
			for _, d := range append(s.CompileErrors(output), s.crash(output)) {
				if d.Line > len(s.lines) {
					t.Errorf("line %d of %d", d.Line, len(s.lines))
				}
			}
		}
		mendImports(code)
	})
}

func TestListIsJudgedUnlessItIsAHelper(t *testing.T) {
	t.Parallel()
	for parameters, want := range map[string]verdict.Problem{"self, n": verdict.List, "self, A": verdict.List, "self, row": verdict.Count, "self, n, row": verdict.Count} {
		s, err := ReadSource("", "", "def totalNQueens(self, n): pass\ndef solveNQueens("+parameters+"): pass")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := s.FindFunction(""); got != want || err != nil {
			t.Errorf("%s: got %s, %v", parameters, got, err)
		}
	}
}
