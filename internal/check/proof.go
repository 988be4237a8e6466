package check

import (
	"fmt"
	"math"
	"slices"

	"example.com/queens/board"
)

// Proof returns nil if p proves that the valid board b has no solution, and otherwise its flaw.
// It is exact, and looks once at each square of each line that needs a queen.
func Proof(b board.Board, p *board.Proof) error {
	weights, err := lineWeights(b.Size, p)
	if err != nil {
		return err
	}
	var taken [len(allLines)]bitSet // by a given queen
	for kind, line := range allLines {
		taken[kind] = newBitSet(2*b.Size, nil)
		for _, queen := range b.Queens {
			taken[kind].add(indexOf(line, queen, b.Size))
		}
	}
	var open [2][]int // rows and columns
	for kind := range open {
		for index := range b.Size {
			if !taken[kind].has(index) {
				open[kind] = append(open[kind], index)
			}
		}
	}
	outweighed := func(s board.Square) bool {
		var sum int64
		for kind, line := range allLines {
			index := indexOf(line, s, b.Size)
			if sum += int64(weights[kind][index]); taken[kind].has(index) {
				return false
			}
		}
		return sum < 0
	}
	excluded, blockedIn := excludedLines(b), [len(open)]map[int][]int{{}, {}} // for each needy line, the lines across
	for _, s := range b.Blocked {
		if weights[0][s.Row] < 0 {
			blockedIn[0][s.Row] = append(blockedIn[0][s.Row], s.Column)
		}
		if weights[1][s.Column] < 0 {
			blockedIn[1][s.Column] = append(blockedIn[1][s.Column], s.Row)
		}
	}
	for _, need := range p.Need {
		kind := slices.Index(allLines[:], need.Line)
		if kind >= len(open) || need.Index >= b.Size || taken[kind].has(need.Index) {
			return fmt.Errorf("%s %d needs no queen", need.Line, need.Index)
		}
		blocked := newBitSet(b.Size, nil)
		for _, other := range blockedIn[kind][need.Index] {
			blocked.add(other)
		}
		for _, other := range open[1-kind] {
			s := board.Square{Row: need.Index, Column: other}
			if need.Line == board.AlongColumn {
				s = board.Square{Row: other, Column: need.Index}
			}
			if !blocked.has(other) && outweighed(s) && excluded.faultAt(s) == nil {
				return fmt.Errorf("a queen at %v would serve more than she uses up", s)
			}
		}
	}
	return nil
}

// lineWeights gives the weight of each line, negative if it is in Need. Their sum is below 0.
func lineWeights(size int, p *board.Proof) (weights [len(allLines)][]int32, err error) {
	for kind := range weights {
		weights[kind] = make([]int32, 2*size)
	}
	var sum int64
	for i, line := range slices.Concat(p.Need, p.Hold) {
		kind := slices.Index(allLines[:], line.Line)
		if kind < 0 || line.Index < 0 || line.Index >= 2*size || line.Weight < 1 || line.Weight > math.MaxInt32 || weights[kind][line.Index] != 0 {
			return weights, fmt.Errorf("%s %d of weight %d is out of range or repeated", line.Line, line.Index, line.Weight)
		}
		if i < len(p.Need) {
			line.Weight = -line.Weight
		}
		weights[kind][line.Index] = int32(line.Weight)
		sum += int64(line.Weight)
	}
	if sum >= 0 {
		return weights, fmt.Errorf("the lines can hold what is needed, with %d to spare", sum)
	}
	return weights, nil
}
