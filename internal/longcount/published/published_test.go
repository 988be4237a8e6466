package published_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/longcount/published"
	"example.com/queens/internal/testenv"
)

func number(text string) *big.Int {
	value, _ := new(big.Int).SetString(text, 10)
	return value
}

// A slip in copying the table would break one of these identities.
func TestTableIsConsistent(t *testing.T) {
	for n, c := range published.Counts {
		if n < 2 || c.All == "" {
			continue
		}
		if !published.AgreesWithHalfTurns(number(c.All), big.NewInt(c.HalfTurn)) {
			t.Errorf("n=%d fails Q ≡ H", n)
		}
		orbits := big.NewInt(c.HalfTurn + 2*c.QuarterTurn) // Burnside's lemma
		if orbits.Add(orbits, number(c.All)).Rsh(orbits, 3); c.Unique != "" && orbits.String() != c.Unique {
			t.Errorf("n=%d has %v classes", n, orbits)
		}
	}
}

func TestVerdicts(t *testing.T) {
	blocked := func(row, column int) board.Board {
		return board.Board{Size: 9, Blocked: []board.Square{{Row: row, Column: column}}}
	}
	for _, c := range []struct {
		board       board.Board
		total, says string
		wrong       bool
	}{
		{board.Board{Size: 0}, "1", "agrees", false},
		{board.Board{Size: 8}, "92", "agrees", false},
		{board.Board{Size: 8}, "100", "Q(8) is 92", true},
		{board.Board{Size: 28}, "2564269152506723840", "Q(28) is", true},
		{board.Board{Size: 30}, "16", "", false},
		{board.Board{Size: 30}, "12", "multiple of 8", true},
		{blocked(0, 1), "353", "even the empty board", true},
		{blocked(0, 1), "301", "", false},
		{blocked(0, 4), "301", "pairs", true},
		{blocked(4, 0), "301", "pairs", true},
		{blocked(1, 1), "301", "pairs", true},
		{blocked(1, 7), "301", "pairs", true},
	} {
		verdict, err := published.Check(geometry.OpenSquares(c.board), number(c.total))
		if err != nil {
			verdict = err.Error()
		}
		if errors.Is(err, published.ErrWrong) != c.wrong || !strings.Contains(verdict, c.says) {
			t.Errorf("%+v with %s: %s", c.board, c.total, verdict)
		}
	}
}

func TestUnconfirmedValueFailsNoOther(t *testing.T) {
	open := geometry.OpenSquares(board.Board{Size: 29})
	for extra, says := range map[int64]string{0: "agrees", 8: "differs", 1: "", 4: ""} {
		total := number(published.Counts[29].All)
		verdict, err := published.Check(open, total.Add(total, big.NewInt(extra)))
		if (err != nil) != (says == "") || !strings.Contains(verdict, says) {
			t.Errorf("%d more: %q, %v", extra, verdict, err)
		}
	}
}

func TestNoRightTotalIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		b := testenv.RandomBoard(random, random.IntN(8))
		if _, err := published.Check(geometry.OpenSquares(b), big.NewInt(int64(len(testenv.Solutions(b))))); err != nil {
			t.Fatalf("%+v: %v", b, err)
		}
	}
}
