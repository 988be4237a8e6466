package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Proof shows by counting that a board has no solution.
//
// A square is free if it is not blocked, excluded, or on a line with a given queen. On each
// free square, the lines of Need that cross it weigh no more than those of Hold. So the queens
// that Need calls for would use up at least its weight in Hold, and Hold weighs less than that.
type Proof struct {
	// Need are rows and columns that have no given queen, and so must get one.
	Need []WeightedLine
	// Hold are other lines, each of which can hold one queen at most.
	Hold []WeightedLine
}

// A WeightedLine is a line that counts several times over in a [Proof].
type WeightedLine struct {
	Line Line
	// Index is the number of the row or the column, or else as in a [Diagonal].
	Index int
	// Weight is at least 1. Where all are 1, the proof merely counts lines.
	Weight int
}

// String is the proof as a sentence, with no capital and no full stop. It only counts the
// diagonals, and rows or columns that are too many to name.
func (p *Proof) String() string {
	const mostLines = 12 // of a proof that has weights, if it is to be followed by eye
	lines := slices.Concat(p.Need, p.Hold)
	crowded := nameLines(p.Need) + " need a queen each, but their free squares lie on " + nameLines(p.Hold)
	switch {
	case len(p.Need) == 1 && len(p.Hold) == 0:
		return nameLines(p.Need) + " has no free square"
	case !slices.ContainsFunc(lines, func(line WeightedLine) bool { return line.Weight != 1 }):
		return fmt.Sprintf("%s, which can serve only %d of the %d", crowded, len(p.Hold), len(p.Need))
	case len(lines) <= mostLines:
		return crowded + ", which cannot serve them all"
	}
	return fmt.Sprintf("%d rows and columns need a queen each, and a weighted count shows that the %d lines on which their free squares lie cannot serve them all",
		len(p.Need), len(p.Hold))
}

// nameLines gives a phrase such as "rows 2 and 5, column 0 and 3 rising diagonals".
func nameLines(lines []WeightedLine) string {
	var phrases []string
	for _, along := range []Line{AlongRow, AlongColumn, AlongRising, AlongFalling} {
		var indices []int
		for _, line := range lines {
			if line.Line == along {
				indices = append(indices, line.Index)
			}
		}
		noun := strings.ReplaceAll(string(along), "-", " ")
		if len(indices) > 1 {
			noun += "s"
		}
		switch numbers := nameNumbers(indices); {
		case len(indices) == 0:
		case numbers != "" && (along == AlongRow || along == AlongColumn):
			phrases = append(phrases, noun+" "+numbers)
		case len(indices) == 1:
			phrases = append(phrases, "a "+noun)
		default:
			phrases = append(phrases, fmt.Sprint(len(indices), " ", noun))
		}
	}
	return list(phrases)
}

// nameNumbers lists some numbers, or gives their pattern. It is empty if there is no short way.
func nameNumbers(numbers []int) string {
	const mostListed = 6
	slices.Sort(numbers)
	var names []string
	even := true
	for i, number := range numbers {
		names = append(names, strconv.Itoa(number))
		even = even && (i < 2 || number-numbers[i-1] == numbers[1]-numbers[0])
	}
	switch last := len(names) - 1; {
	case last > 2 && even && numbers[1] == numbers[0]+1:
		return names[0] + " to " + names[last]
	case len(names) <= mostListed:
		return list(names)
	case even:
		return strings.Join(names[:3], ", ") + " ... " + names[last]
	}
	return ""
}

func list(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
