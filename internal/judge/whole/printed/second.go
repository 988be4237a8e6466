package printed

// Many programs print each board twice, say as a list and as a grid, and either may be the wrong one.
// The second form is sought in the lines that the first leaves, and then beside the first. Prose and
// traces can be read as boards too, so it must be mostly solutions, or else keep step with the first.

import (
	"slices"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/notation"
)

// A Second is another form in which a program prints its boards.
type Second struct {
	first, style *Style
	beside       bool // it shares its lines with the first
	Each         bool // it is meant to show every board that the first does
	Doubtful     bool // it is numbers that are seldom a solution, and so may mean something else
}

// FindSecond returns nil if there is no such form, or if the user has named the one to read.
func (s *Style) FindSecond(samples []Sample) *Second {
	if s.layout == nil || s.Solutions == 0 || s.options != (notation.Options{}) {
		return nil
	}
	for _, beside := range []bool{false, true} {
		second, texts := &Second{first: s, beside: beside}, starts(samples)
		var counts []int
		for i, sample := range texts {
			counts = append(counts, len(s.scan(sample.Text, sample.N, sampleBytes, ignore).boards))
			texts[i].Text = second.textOf(sample.Text, sample.N)
		}
		styles := slices.DeleteFunc(candidates(texts, s.options), func(other *Style) bool {
			return other.formal || beside && other.isDrawn() == s.isDrawn()
		})
		for _, style := range styles {
			style.second = true
		}
		if second.style = fittest(styles, texts); second.style != nil && second.weigh(texts, counts) {
			return second
		}
	}
	return nil
}

// weigh reports whether the form is to be believed, given how many boards the first has in each sample.
func (s *Second) weigh(samples []Sample, counts []int) bool {
	all, solutions, inStep, telling := 0, 0, true, false
	p, _ := s.style.layout.(pairs)
	s.Each = true
	for i, sample := range samples {
		boards := s.style.scan(sample.Text, sample.N, sampleBytes, ignore).boards
		if len(boards) == 0 || len(boards) > counts[i]+1 {
			return false
		}
		inStep = inStep && len(boards) == counts[i]
		s.Each = s.Each && len(boards) >= max(counts[i]-1, min(counts[i], 3))
		for _, b := range boards {
			if all++; check.Board(b) == nil {
				solutions++
			}
			// One empty board may be the start of the search, and a diagonal may be labels.
			telling = telling || (len(b.Queens) > 0 || counts[i] > 1) && (s.style.isDrawn() || p.between == "," || !isDiagonal(b))
		}
	}
	if 2*solutions > all {
		return true
	}
	// Labels pass for a picture, and a grid of digits for numbers beside it.
	_, isPicture := s.style.layout.(picture)
	s.Doubtful = !s.style.isDrawn()
	return inStep && telling && !isPicture && (!s.beside || !s.style.drawsDigits() && !s.first.drawsDigits())
}

func (s *Style) drawsDigits() bool {
	g, isGrid := s.layout.(grid)
	return isGrid && isDigit(g.queen[0])
}

func isDiagonal(b board.Board) bool {
	return !slices.ContainsFunc(b.Queens, func(q board.Square) bool { return q.Row != q.Column && q.Row+q.Column != b.Size-1 })
}

// textOf is the part of an output in which to look. Its lines keep their numbers.
func (s *Second) textOf(text string, n int) string {
	if s.beside {
		return text
	}
	var rest strings.Builder
	number := 1
	s.first.scan(text, n, len(text), func(line Line, isBoard bool) {
		if !isBoard {
			rest.WriteString(strings.Repeat("\n", line.Number-number))
			rest.WriteString(line.Text)
			number = line.Number + strings.Count(line.Text, "\n")
		}
	})
	return rest.String()
}

// Read returns about so many boards at most, and the line on which the first begins.
func (s *Second) Read(text string, n, maxBoards int) (boards []board.Board, first Line) {
	boards = s.style.scan(s.textOf(text, n), n, maxBoards, func(line Line, isBoard bool) {
		if isBoard && first.Number == 0 {
			first = line
		}
	}).boards
	return boards, first
}
