package check

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/queens/board"
	"example.com/queens/internal/testenv"
)

// quarter is the board of size 8 without its top left quarter, and the proof that it has no solution.
func quarter() (board.Board, *board.Proof) {
	proof := new(board.Proof)
	for i := range 4 {
		proof.Need = append(proof.Need, board.WeightedLine{Line: board.AlongRow, Index: i, Weight: 1}, board.WeightedLine{Line: board.AlongColumn, Index: i, Weight: 1})
	}
	for i := range 7 {
		proof.Hold = append(proof.Hold, board.WeightedLine{Line: board.AlongRising, Index: 4 + i, Weight: 1})
	}
	return testenv.BoardWhere(8, func(row, column int) bool { return row >= 4 || column >= 4 }), proof
}

func TestATamperedProofIsRejected(t *testing.T) {
	if flaw := Proof(quarter()); flaw != nil {
		t.Fatal(flaw)
	}
	need := func(line board.Line, index int) func(*board.Board, *board.Proof) {
		return func(_ *board.Board, p *board.Proof) {
			p.Need = append(p.Need, board.WeightedLine{Line: line, Index: index, Weight: 1})
		}
	}
	for name, tamper := range map[string]func(*board.Board, *board.Proof){
		"nothing":          func(_ *board.Board, p *board.Proof) { *p = board.Proof{} },
		"a need less":      func(_ *board.Board, p *board.Proof) { p.Need = p.Need[1:] },
		"a holder less":    func(_ *board.Board, p *board.Proof) { p.Hold = p.Hold[1:] },
		"a heavier row":    func(_ *board.Board, p *board.Proof) { p.Need[0].Weight++ },
		"a heavier column": func(_ *board.Board, p *board.Proof) { p.Need[1].Weight++ },
		"a heavier holder": func(_ *board.Board, p *board.Proof) { p.Hold[0].Weight++ },
		"the wrong slant":  func(_ *board.Board, p *board.Proof) { p.Hold[0].Line = board.AlongFalling },
		"a negative holder": func(_ *board.Board, p *board.Proof) {
			p.Hold = append(p.Hold, board.WeightedLine{Line: board.AlongRising, Weight: -1})
		},
		"a need twice":         need(board.AlongRow, 0),
		"a needy diagonal":     need(board.AlongRising, 0),
		"a row below the last": need(board.AlongRow, 8),
		"a row above the top":  need(board.AlongRow, -1),
		"an unknown line":      need("knight", 0),
		"a square unblocked":   func(b *board.Board, _ *board.Proof) { b.Blocked = b.Blocked[1:] },
		"a need that is met":   func(b *board.Board, _ *board.Proof) { b.Queens = []board.Square{{Row: 0, Column: 5}} },
	} {
		b, proof := quarter()
		if tamper(&b, proof); Proof(b, proof) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestNoProofPassesOnABoardWithASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	accepted := 0
	for range 300 {
		b := testenv.RandomBoard(random, 4+random.IntN(2))
		solvable := len(testenv.Solutions(b)) > 0
		for range 100 {
			line := func(kinds int) board.WeightedLine {
				return board.WeightedLine{Line: allLines[random.IntN(kinds)], Index: random.IntN(b.Size + 1), Weight: 1 + random.IntN(2)}
			}
			proof := &board.Proof{Need: []board.WeightedLine{line(3), line(2)}, Hold: []board.WeightedLine{line(4), line(4)}}
			if proof.Hold = slices.Delete(proof.Hold, 0, random.IntN(3)); Proof(b, proof) == nil {
				if accepted++; solvable {
					t.Fatalf("%+v passes on %+v", proof, b)
				}
			}
		}
	}
	if accepted == 0 {
		t.Error("no proof passed at all")
	}
}
