// Package printed reads what a whole program prints, in whatever way its author chose.
//
// At n=1 a prompt, a label, a total and a board all look alike, but at n=6 only the right reading
// gives solutions: n numbers taken at random are one less than once in 300 times at n=5, and once
// in 10,000 at n=6. So [Learn] tries every layout on samples of such telling sizes and keeps the one
// that finds most solutions, with the words that stand beside its boards and the place of the
// total. [Style.Read] then reads any size in that light. What fits no layout is never guessed at.
//
// Learning costs some tens of passes over the start of each sample, and reading one pass.
package printed

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/notation"
)

// A Sample is what a program printed for a size from 4 up.
type Sample struct {
	N         int
	Text      string
	Solutions int // how many there really are
}

// A Style is how one program prints.
type Style struct {
	options notation.Options
	layout  layout          // nil if it prints no boards that a layout fits
	formal  bool            // its boards are in a notation that only package notation reads
	steps   bool            // it also shows boards on the way to a solution
	second  bool            // it is tried as a second form, for which keeping step with the first vouches
	words   map[string]bool // that share a line with a board
	total   *slot           // nil if it prints none

	Solutions int    // how many different ones the samples showed
	Unchecked string // a line with a number that may be a total, but was not taken for it
}

// HasBoards reports whether the program prints boards that can be read.
func (s *Style) HasBoards() bool { return s.layout != nil || s.formal }

// HasTotal reports whether it prints how many solutions there are.
func (s *Style) HasTotal() bool { return s.total != nil }

func (s *Style) isDrawn() bool {
	switch s.layout.(type) {
	case grid, picture:
		return true
	}
	return false
}

// sampleBytes is how much of a sample is used to choose a layout.
const sampleBytes = 256 << 10

// Learn settles how a program prints. The options, if any are set, narrow the choice.
func Learn(samples []Sample, options notation.Options) *Style {
	texts := starts(samples)
	best := cmp.Or(fittest(candidates(texts, options), texts), &Style{options: options})
	best.words = map[string]bool{}
	best.learnTotal(samples)
	return best
}

func starts(samples []Sample) []Sample {
	samples = slices.Clone(samples)
	for i, sample := range samples {
		samples[i].Text = sample.Text[:min(len(sample.Text), sampleBytes)]
	}
	return samples
}

// fittest is nil if no style fits.
func fittest(styles []*Style, samples []Sample) (best *Style) {
	all, bestFit := 0, fit{}
	for _, sample := range samples {
		all += sample.Solutions
	}
	for _, style := range styles {
		if f := style.fit(samples); f.betterThan(bestFit) {
			if best, bestFit, style.Solutions = style, f, f.solutions; f.solutions == all && f.misfits == 0 {
				break
			}
		}
	}
	return best
}

// A fit is how well a layout explains the samples.
type fit struct {
	solutions int // different ones
	misfits   int // boards that are wrong or unfinished
	lines     int // that it read, if it is to be believed without any solution
}

func (f fit) betterThan(other fit) bool {
	if f.solutions == 0 && other.solutions == 0 {
		return f.lines > other.lines
	}
	return cmp.Or(f.solutions-other.solutions, other.misfits-f.misfits) > 0
}

func (s *Style) fit(samples []Sample) (f fit) {
	l, isList := s.layout.(list) // any large number would do for digits or a tall list
	left, believable, headings := 0, !s.steps && !s.formal && !l.digits && !l.tall, true
	for _, sample := range samples {
		read := s.scan(sample.Text, sample.N, sampleBytes, func(line Line, isBoard bool) {
			if isBoard {
				f.lines++
			} else if f.solutions == 0 && looksLikeBoard(line, sample.N) {
				left++
			}
		})
		seen := map[string]bool{}
		for _, b := range read.boards {
			if check.Board(b) == nil {
				seen[fmt.Sprint(b.Queens)] = true
			} else {
				f.misfits++
				believable = believable && s.couldBeMeant(b)
				headings = headings && isList && couldBeGridLine(b)
			}
		}
		f.solutions += len(seen)
		f.misfits += len(read.broken) + len(read.offBoard)
		believable = believable && len(read.broken)+len(read.offBoard) == 0
	}
	// With no solution to vouch for it, a layout must account for most of what looks like boards.
	isAlone := f.misfits <= len(samples) && left == 0 // so it heads nothing
	leavesMost := f.lines <= left && s.options.From == "" && !s.second
	if !believable || headings && !isAlone || leavesMost {
		f.lines = 0
	}
	return f
}

// couldBeGridLine reports whether a list is the heading 0 1 2 3, or a row such as 0 0 3 0.
func couldBeGridLine(b board.Board) bool {
	times := map[int]int{}
	for _, queen := range b.Queens {
		times[queen.Column]++
	}
	return times[0] == b.Size-1 || !slices.ContainsFunc(b.Queens, func(q board.Square) bool { return q.Row != q.Column })
}

// queenMarks are what people draw a queen with.
var queenMarks = []string{"Q", "q", "♛", "♕", "👑", "1", "X", "x", "*", "True", "true"}

// couldBeMeant reports whether a wrong board is likely the program's own, and not one of our making.
func (s *Style) couldBeMeant(b board.Board) bool {
	rows, columns := map[int]bool{}, map[int]bool{}
	for _, queen := range b.Queens {
		rows[queen.Row], columns[queen.Column] = true, true
	}
	if g, ok := s.layout.(grid); ok {
		return slices.Contains(queenMarks, g.queen) && (len(b.Queens) <= b.Size || g.queen == "Q" || g.queen == "1")
	}
	return len(rows) == b.Size || len(columns) == b.Size
}

// candidates lists the styles to try, the plainer first.
func candidates(samples []Sample, o notation.Options) (styles []*Style) {
	add := func(format notation.Format, layouts ...layout) {
		if o.From == "" || o.From == format || o.From == notation.JSON || o.From == notation.JSONLines {
			for _, l := range layouts {
				styles = append(styles, &Style{options: o, layout: l})
			}
		}
	}
	bases := []int{0, 1}
	if o.Base != nil {
		bases = []int{*o.Base}
	}
	alphabets, betweens := survey(samples)
	for _, g := range alphabets {
		if g.queen == "*" && o.Star != "" && o.Star != notation.StarQueen {
			continue
		}
		for variant := range 6 {
			g.blankRows, g.numbered, g.across = variant%2 == 1, variant/2 == 1, variant/2 == 2
			if add(notation.Grid, g); g.blankRows && !g.across && o.From == "" {
				styles = append(styles, &Style{options: o, layout: g, steps: true})
			}
		}
	}
	add(notation.Grid, grid{queen: "1", empty: [2]string{"0", "0"}, counted: true})
	for _, between := range betweens {
		for _, base := range bases {
			add(notation.Pairs, pairs{between, base, base}, pairs{between, 1 - base, base})
		}
	}
	for _, base := range bases {
		add(notation.Columns, list{base: base}, list{base: base, numbered: true}, list{base: base, digits: true}, list{base: base, tall: true})
		if hasHeadings(samples, base) {
			add(notation.Columns, list{base: base, headed: true})
		}
	}
	add(notation.Algebraic, chessNames{})
	for _, queen := range queenMarks {
		if queen != "1" && len(samples) > 0 && strings.Contains(samples[0].Text, queen) {
			add(notation.Grid, picture{queen})
		}
	}
	return append(styles, &Style{options: o, formal: true})
}

// hasHeadings reports whether every other list is 0 1 2 3. A single one is a wrong board.
func hasHeadings(samples []Sample, base int) bool {
	for _, sample := range samples {
		count := func(l list) int {
			return len((&Style{layout: l}).scan(sample.Text, sample.N, sampleBytes, ignore).boards)
		}
		if boards := count(list{base: base, headed: true}); boards < 2 || count(list{base: base}) != 2*boards {
			return false
		}
	}
	return true
}

// survey proposes the marks of a grid, from each n squares in a row of which one is unlike
// the others, and the text between the numbers of a pair.
func survey(samples []Sample) (alphabets []grid, betweens []string) {
	const surveyed = 4 << 10
	grids, texts := map[grid]int{}, map[string]int{}
	for _, sample := range samples {
		for line := range lines(sample.Text[:min(len(sample.Text), surveyed)]) {
			neighbours(line.Text, func(_ int, between string, _ int) bool { texts[between]++; return false })
			for squares := marksOf(line.Text, sample.N); len(squares) >= sample.N; squares = squares[1:] {
				times := map[string]int{}
				for _, square := range squares[:sample.N] {
					times[square]++
				}
				marks := commonest(times, 4, strings.Compare)
				if last := len(marks) - 1; last == 1 || last == 2 && times[marks[1]] > times[marks[2]] {
					empty := [2]string{min(marks[0], marks[last-1]), max(marks[0], marks[last-1])}
					grids[grid{queen: marks[last], empty: empty}]++
				}
			}
		}
	}
	alphabets = commonest(grids, 4, func(a, b grid) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	// A wrong program's boards may have no queen at all.
	alphabets = append(alphabets, grid{queen: "Q", empty: [2]string{".", "."}}, grid{queen: "1", empty: [2]string{"0", "0"}})
	return alphabets, commonest(texts, 3, strings.Compare)
}

// marksOf lists the tokens that could be squares, with a whole row such as 0100 taken apart.
func marksOf(text string, n int) (marks []string) {
	for _, token := range tokens(text) {
		switch r, letters := firstRune(token), strings.Split(token, ""); {
		case strings.ContainsRune(`[](){},;'"|`, r) || '─' <= r && r <= '╿':
		case len(letters)%n == 0 && len(slices.Compact(slices.Sorted(slices.Values(letters)))) <= 2, len(letters) > 1 && strings.Trim(token, "Q"+letters[0]) == "":
			marks = append(marks, letters...)
		default:
			marks = append(marks, token)
		}
	}
	return marks
}

func commonest[K comparable](times map[K]int, most int, order func(a, b K) int) []K {
	keys := slices.SortedFunc(maps.Keys(times), func(a, b K) int { return cmp.Or(times[b]-times[a], order(a, b)) })
	return keys[:min(len(keys), most)]
}
