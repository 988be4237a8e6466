package page

// These tests read each reason as a learner would, from its words, and check it against the rules
// of chess alone: nothing here calls an engine or package geometry.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/queens/board"
)

func crosses(l line, s square, size int) bool {
	return l.Index == map[board.Line]int{
		board.AlongRow: s.Row, board.AlongColumn: s.Column,
		board.AlongRising: s.Row + s.Column, board.AlongFalling: s.Row - s.Column + size - 1,
	}[l.Line]
}

func isFree(b Board, s square) bool {
	return !slices.Contains(b.Blocked, s) && !slices.ContainsFunc(b.Queens, func(q square) bool {
		down, across := q.Row-s.Row, q.Column-s.Column
		return down == 0 || across == 0 || down == across || down == -across
	})
}

func freeOn(b Board, l line) (free []square) {
	for i := range b.Size * b.Size {
		if s := (square{i / b.Size, i % b.Size}); crosses(l, s, b.Size) && isFree(b, s) {
			free = append(free, s)
		}
	}
	return free
}

func lacksQueen(b Board, l line) bool {
	return l.Index < b.Size && !slices.ContainsFunc(b.Queens, func(q square) bool { return crosses(l, q, b.Size) })
}

func with(b Board, queen square) Board {
	b.Queens = append(slices.Clip(b.Queens), queen)
	return b
}

func canComplete(b Board) bool {
	for row := range b.Size {
		if l := (line{board.AlongRow, row}); lacksQueen(b, l) {
			return slices.ContainsFunc(freeOn(b, l), func(s square) bool { return canComplete(with(b, s)) })
		}
	}
	return true
}

var (
	saysTried  = regexp.MustCompile(`^with a queen on \((\d+),(\d+)\), `)
	saysForced = regexp.MustCompile(`^(row|column) (\d+) must use \((\d+),(\d+)\), then `)
	saysFree   = regexp.MustCompile(`^(row|column) (\d+) has (?:no free square|(1) free square, and it fails|(\d+) free squares, and each fails)$`)
	saysCount  = regexp.MustCompile(`^(?:rows|columns) \d.* need a queen each, but their free squares lie on \w.*\w, which can serve only (\d+) of the (\d+)$`)
)

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // no digits are 0
	return n
}

// flawInCount checks that more parallel lines need a queen than there are lines through their free squares.
func flawInCount(b Board, why reason) error {
	said := saysCount.FindStringSubmatch(why.Message)
	if said == nil || number(said[1]) != len(why.Hold) || number(said[2]) != len(why.Need) || len(why.Hold) >= len(why.Need) {
		return fmt.Errorf("%q does not count %v against %v", why.Message, why.Need, why.Hold)
	}
	for i, need := range why.Need {
		if need.Line != why.Need[0].Line || slices.Contains(why.Need[:i], need) || !lacksQueen(b, need) {
			return fmt.Errorf("%q: %v needs no queen of its own", why.Message, need)
		}
		for _, s := range freeOn(b, need) {
			if !slices.ContainsFunc(why.Hold, func(l line) bool { return crosses(l, s, b.Size) }) {
				return fmt.Errorf("%q: %v is on none of those lines", why.Message, s)
			}
		}
	}
	return nil
}

// flawInCases checks the claim that a line has just so many free squares, and that each fails.
func flawInCases(b Board, claim string, why reason) error {
	said := saysFree.FindStringSubmatch(claim)
	if said == nil {
		return fmt.Errorf("%q is no whole reason", why.Message)
	}
	need := line{board.Line(said[1]), number(said[2])}
	free := freeOn(b, need)
	if !lacksQueen(b, need) || !slices.Equal(why.Need, []line{need}) {
		return fmt.Errorf("%q: that line has a queen, or is not the one drawn", why.Message)
	}
	if len(free) != number(said[3]+said[4]) || len(free) != len(why.Cases) {
		return fmt.Errorf("%q, with %d cases: the free squares are %v", why.Message, len(why.Cases), free)
	}
	for i, queen := range free {
		if err := flawInCase(b, queen, why.Cases[i]); err != nil {
			return err
		}
	}
	return nil
}

func flawInCase(b Board, queen square, why reason) error {
	said := saysTried.FindStringSubmatch(why.Message)
	if said == nil || (square{number(said[1]), number(said[2])}) != queen {
		return fmt.Errorf("%q does not try %v", why.Message, queen)
	}
	before, rest := len(b.Queens), why.Message[len(said[0]):]
	b = with(b, queen)
	for said = saysForced.FindStringSubmatch(rest); said != nil; said = saysForced.FindStringSubmatch(rest) {
		on, forced := line{board.Line(said[1]), number(said[2])}, square{number(said[3]), number(said[4])}
		if !slices.Equal(freeOn(b, on), []square{forced}) {
			return fmt.Errorf("%q: %v is not forced", why.Message, forced)
		}
		b, rest = with(b, forced), rest[len(said[0]):]
	}
	if !slices.Equal(why.Queens, b.Queens[before:]) {
		return fmt.Errorf("%q is drawn with %v", why.Message, why.Queens)
	}
	return flawInCases(b, rest, why)
}

func flawInReason(t *testing.T, b Board) error {
	got, err := completions(t.Context(), b, unheard())
	switch {
	case err != nil || got.Count != "0" || got.Why == nil:
		return fmt.Errorf("got %+v, and the error %w", got, err)
	case len(got.Why.Hold) > 0:
		return flawInCount(b, *got.Why)
	}
	return flawInCases(b, got.Why.Message, *got.Why)
}

func TestEveryDeadEndOfTwoAndThreeQueensHasAWholeAndTrueReason(t *testing.T) {
	deadEnds := map[int]int{}
	var extend func(b Board, from int)
	extend = func(b Board, from int) {
		if len(b.Queens) >= 2 && !canComplete(b) {
			deadEnds[len(b.Queens)]++
			if err := flawInReason(t, b); err != nil {
				t.Fatalf("queens on %v: %v", b.Queens, err)
			}
		}
		for i := from; i < 64 && len(b.Queens) < 3; i++ {
			if s := (square{i / 8, i % 8}); isFree(b, s) {
				extend(with(b, s), i+1)
			}
		}
	}
	extend(Board{Size: 8}, 0)
	wantEqual(t, deadEnds, map[int]int{2: 236, 3: 6288})
}

func TestReasonsAreTrueWithBlocks(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		b := Board{Size: rapid.IntRange(1, 7).Draw(r, "size")}
		anySquare := rapid.Map(rapid.IntRange(0, b.Size*b.Size-1), func(i int) square { return square{i / b.Size, i % b.Size} })
		for canComplete(b) {
			s := anySquare.Draw(r, "square")
			if isFree(b, s) && rapid.IntRange(0, 4).Draw(r, "piece") == 4 {
				b = with(b, s)
			} else if !slices.Contains(b.Queens, s) {
				b.Blocked = append(b.Blocked, s)
			} else {
				return
			}
		}
		if err := flawInReason(t, b); err != nil {
			r.Fatalf("%+v: %v", b, err)
		}
	})
}

func TestACaseTooLongToTellSaysSo(t *testing.T) {
	// Rows 0 to 8 share eight columns, which takes thousands of cases but is one plain count.
	b := Board{Size: 20}
	for i := range 9 * 12 {
		b.Blocked = append(b.Blocked, square{i / 12, 8 + i%12})
	}
	valid, _ := b.valid()
	first := byCases(valid).Cases[0]
	if !strings.Contains(first.Message, "longer search") || first.Need != nil {
		t.Errorf("got %+v", first)
	}
	if err := flawInReason(t, b); err != nil {
		t.Error(err)
	}
}
