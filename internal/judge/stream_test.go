package judge

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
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

func TestSplitDoesNotDependOnHowReadsFall(t *testing.T) {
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
		err := split(&dribble{text, []int{1 + random.IntN(9), 1 + random.IntN(1<<random.IntN(14))}}, []byte(mark),
			func(printed []byte) { got.Write(printed) },
			func(message string) error { got.WriteString("<" + message + ">"); return nil })
		if want := strings.NewReplacer(pieces[4], "<start>", pieces[5], "<done 5>").Replace(text); err != nil || got.String() != want {
			t.Fatalf("got %q, %v; want %q", got.String(), err, want)
		}
	}
}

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

func TestCommandOutput(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		problem Problem
		output  string
		want    FaultKind
	}{
		{Count, "2\r\n", ""},
		{Count, "N = 4: 02 solutions", ""},
		{Count, "4-queens has 2 solutions on a 4x4 board.", ""},
		{Count, "4-queens has 2 solutions (0.02 s)", ""},
		{Count, "N = 4\nSolutions: 2\nTime: 12ms, or 1.2e-05 seconds", ""},
		{Count, "-2", FaultCount},
		{Count, "2,000", FaultCount},
		{Count, "2.5", FaultShape},
		{Count, "4 2", FaultShape},
		{Count, "", FaultShape},
		{List, "Solution 1:\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\nSolution 2:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n", ""},
		{List, "[2, 4, 1, 3]\n[3, 1, 4, 2]\n", ""},
		{List, "1 3 0 2\n0 1 2 3\n", FaultAttack},
		{List, "No solution", FaultMissing},
		{List, ".Q..\n...Q\nQ..\n..Q.\n", FaultShape},
		{List, `[[".Q..","...Q"`, FaultShape},
	} {
		o := &outcome{n: 4}
		if err := o.examine(t.Context(), c.problem, new(command).decodeOutput, strings.NewReader(c.output)); err != nil {
			t.Fatal(err)
		}
		if o.fault == nil && c.want != "" || o.fault != nil && o.fault.Kind != c.want {
			t.Errorf("%q: got %+v, want %q", c.output, o.fault, c.want)
		}
	}
}

// Whatever a program is or prints, reading it must not panic.
func FuzzReading(f *testing.F) {
	f.Add(pythonList, "solution.py:99:7: error: no\n  ^\n")
	f.Add(goCount, "panic: x\n\nsolution.go:0:900\n[[0,1]]")
	f.Add("", "1 3 0 2")
	f.Fuzz(func(t *testing.T, code, output string) {
		for _, l := range languages {
			s, err := readSource(Request{Language: l.name, Source: code})
			if err != nil {
				return
			}
			if _, err := s.findFunction(""); err == nil {
				s.cppOwner()
				s.body()
			}
			for _, d := range append(s.compileErrors(output), s.crash(output)) {
				if d.Line > len(s.lines) {
					t.Errorf("line %d of %d", d.Line, len(s.lines))
				}
			}
		}
		mendImports(code)
		if err := (&outcome{n: 4}).examine(t.Context(), List, new(command).decodeOutput, strings.NewReader(output)); err != nil {
			t.Error(err)
		}
	})
}
