package engine

import (
	"errors"
	"math/big"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/engine/backtrack"
	"example.com/queens/internal/engine/exact"
	"example.com/queens/internal/engine/residual"
)

func TestChoosesTheFasterEngine(t *testing.T) {
	tight := board.Board{Size: 24}
	for i := range 24 * 24 {
		if i*i%7 != 2 {
			tight.Blocked = append(tight.Blocked, board.Square{Row: i / 24, Column: i % 24})
		}
	}
	corner := []board.Square{{}}
	for _, c := range []struct {
		board       board.Board
		asked, want string
	}{
		{board.Board{Size: 20}, "", Colour},
		{board.Board{Size: 18, Blocked: corner}, "", Colour},
		{tight, "", Search},
		{tight, Colour, Colour},
		{board.Board{Size: 33, Blocked: corner}, "", Search},
	} {
		if choice, err := Choose(t.Context(), c.board, c.asked); err != nil || choice.Method != c.want {
			t.Errorf("size %d, method %q: chose %q, %v; want %s", c.board.Size, c.asked, choice.Method, err, c.want)
		}
	}
}

func TestRefusesWhatNoEngineTakes(t *testing.T) {
	corner := []board.Square{{}}
	if _, err := Choose(t.Context(), board.Board{Size: residual.MaxSize + 1, Blocked: corner}, ""); !errors.As(err, new(*board.SizeError)) {
		t.Errorf("too large: got %v", err)
	}
	if _, err := Choose(t.Context(), board.Board{Size: residual.MaxSize, Blocked: corner}, ""); !errors.Is(err, exact.ErrTooOpen) {
		t.Errorf("too many open rows: got %v", err)
	}
}

func TestClassifyRefusesAWrongTotal(t *testing.T) {
	survivors := func(turn backtrack.Turn) (*big.Int, error) {
		return map[backtrack.Turn]*big.Int{backtrack.HalfTurn: big.NewInt(4), backtrack.QuarterTurn: new(big.Int)}[turn], nil
	}
	for total := int64(89); total < 96; total++ {
		if classes, err := Classify(8, big.NewInt(total), survivors); (err == nil) != (total == 92) {
			t.Errorf("a total of %d gave %+v, %v", total, classes, err)
		}
	}
}
