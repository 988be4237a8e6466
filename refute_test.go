package queens_test

import (
	"math/rand/v2"
	"testing"

	"example.com/queens"
	"example.com/queens/internal/testenv"
)

func TestPatternedBoardsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	solved, proved := 0, 0
	for seed := range uint64(500) {
		b := testenv.PatternedBoard(random, 4+random.IntN(6))
		solvable := len(testenv.Solutions(b)) > 0
		if completes(t, b, queens.CompleteOptions{Random: seed%2 == 0, Seed: seed}) != solvable {
			t.Errorf("%+v: solvable should be %v", b, solvable)
		}
		switch proof, err := queens.Refute(t.Context(), b); {
		case err != nil || solvable && proof != nil:
			t.Errorf("%+v: got %v, %v", b, proof, err)
		case solvable:
			solved++
		case proof != nil:
			proved++
		}
	}
	if solved < 50 || proved < 50 {
		t.Errorf("only %d boards were solved, and %d refuted", solved, proved)
	}
}

func TestReasons(t *testing.T) {
	const need = " need a queen each, but their free squares lie on "
	for want, b := range map[string]queens.Board{
		"column 3 has no free square": testenv.BoardWhere(8, func(_, column int) bool { return column != 3 }),
		"rows 0, 1 and 2" + need + "columns 0 and 10, which can serve only 2 of the 3": withRowsCut(40_000, 3, 2),
		"rows 0 to 14 and columns 0 to 14" + need + "29 rising diagonals, which can serve only 29 of the 30": testenv.BoardWhere(30,
			func(row, column int) bool { return row >= 15 || column >= 15 }),
		"rows 1, 3, 5 ... 29 and columns 1, 3, 5 ... 29" + need + "29 rising diagonals, which can serve only 29 of the 30": testenv.BoardWhere(30,
			func(row, column int) bool { return row%2 == 0 || column%2 == 0 }),
		"rows 0 and 1 and columns 0 and 29" + need + "2 rising diagonals and 2 falling diagonals, which cannot serve them all": testenv.BoardWhere(30,
			func(row, column int) bool { return min(row, 29-row)+min(column, 29-column) >= 14 }),
	} {
		if proof, err := queens.Refute(t.Context(), b); proof == nil || proof.String() != want {
			t.Errorf("got %v, %v\nwant %s", proof, err, want)
		}
	}
}
