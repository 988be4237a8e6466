package notation_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/chess"
	"example.com/queens/notation"
)

// A style is one of the many ways to draw a grid by hand or by program.
type style struct {
	queen, empty, between string
	framed, ruled         bool
	labels                string // "", "chess", "chess below" or "from 0"
	separator             string
}

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomStyle(random *rand.Rand) style {
	s := style{
		queen: oneOf(random, "Q", "Q", "q", "1", "♛", "X"), empty: oneOf(random, ".", ".", "_", "-", "0", "·", " "),
		between: oneOf(random, "", " ", " ", "\t", ",", ";", "|", " | "), labels: oneOf(random, "", "", "chess", "chess below", "from 0"),
		separator: oneOf(random, "\n", "\n\n", "\nSolution 7, time = 0.01 s\n", "--------------------\n", "Next:\n", "=====\n"),
	}
	s.framed = strings.Contains(s.between, "|")
	s.ruled = s.framed && random.IntN(2) == 0
	if s.empty == " " && strings.TrimLeft(s.between, " ") == "" {
		s.empty = "."
	}
	if s.empty == "-" && s.framed {
		s.empty = "_" // an empty row would be a rule
	}
	if s.between == "" || s.labels == "chess below" && s.empty == " " && !s.framed {
		s.labels = ""
	}
	return s
}

func (s style) draw(b queens.Board) string {
	var lines []string
	line := func(label string, cell func(column int) string) string {
		var cells []string
		for column := range b.Size {
			cells = append(cells, cell(column))
		}
		text := strings.Join(cells, s.between)
		if s.framed {
			return label + s.between + text + s.between
		} else if s.labels != "" {
			return label + s.between + text
		}
		return text
	}
	files := line("", func(column int) string { return string(chess.AppendFile(nil, column)) })
	switch s.labels {
	case "chess":
		lines = append(lines, files)
	case "from 0":
		lines = append(lines, line("", strconv.Itoa))
	}
	for row := range b.Size {
		label := map[string]string{"chess": strconv.Itoa(b.Size - row), "chess below": strconv.Itoa(b.Size - row), "from 0": strconv.Itoa(row)}[s.labels]
		lines = append(lines, line(label, func(column int) string {
			if slices.Contains(b.Queens, queens.Square{Row: row, Column: column}) {
				return s.queen
			}
			return s.empty
		}))
		if s.ruled {
			lines = append(lines, strings.Repeat("+-", b.Size)+"+")
		}
	}
	if s.labels == "chess below" {
		lines = append(lines, files)
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestGridsInEveryStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 6))
	for range 6000 {
		s, n := randomStyle(random), 4+random.IntN(9)
		var drawn, want []string
		count := 1 + random.IntN(3)
		for range count {
			b, kept := queens.Board{Size: n}, random.IntN(n)
			partial := random.IntN(2) == 0 && s.queen != "X"    // only a whole answer tells what X is
			partial = partial && (s.empty != " " || count == 1) // and in a set, an empty row of a sheet is a gap
			for row, column := range random.Perm(n) {
				if !partial || row == kept || random.IntN(2) == 0 {
					b.Queens = append(b.Queens, queens.Square{Row: row, Column: column})
				}
			}
			drawn, want = append(drawn, s.draw(b)), append(want, describe(b))
		}
		text := strings.Join(drawn, s.separator)
		if got, _ := readAll(t, strings.NewReader(text), notation.Options{}); !slices.Equal(got, want) {
			t.Fatalf("%+q\n%s got %q\nwant %q", []string{s.queen, s.empty, s.between, s.labels, s.separator}, text, got, want)
		}
	}
}
