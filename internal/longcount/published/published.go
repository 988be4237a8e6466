// Package published tests a total against what is known without counting: the published
// numbers, and what symmetry demands. The table is for comparing, never for answering.
package published

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/queens/internal/geometry"
)

// Counts has, for each size of the empty board, the number of solutions, of their symmetry
// classes, and of those that survive a half and a quarter turn. An empty string is not known.
// The sources are OEIS A000170, A002562, A032522 and A033148. Q(28) is from ColorSplit and
// pnqueens, and Q(29) from pnqueens alone.
var Counts = [...]struct {
	All, Unique           string
	HalfTurn, QuarterTurn int64
}{
	0:  {"1", "1", 1, 1},
	1:  {"1", "1", 1, 1},
	2:  {"0", "0", 0, 0},
	3:  {"0", "0", 0, 0},
	4:  {"2", "1", 2, 2},
	5:  {"10", "2", 2, 2},
	6:  {"4", "1", 4, 0},
	7:  {"40", "6", 8, 0},
	8:  {"92", "12", 4, 0},
	9:  {"352", "46", 16, 0},
	10: {"724", "92", 12, 0},
	11: {"2680", "341", 48, 0},
	12: {"14200", "1787", 80, 8},
	13: {"73712", "9233", 136, 8},
	14: {"365596", "45752", 420, 0},
	15: {"2279184", "285053", 1240, 0},
	16: {"14772512", "1846955", 3000, 64},
	17: {"95815104", "11977939", 8152, 128},
	18: {"666090624", "83263591", 18104, 0},
	19: {"4968057848", "621012754", 44184, 0},
	20: {"39029188884", "4878666808", 144620, 480},
	21: {"314666222712", "39333324973", 375664, 704},
	22: {"2691008701644", "336376244042", 1250692, 0},
	23: {"24233937684440", "3029242658210", 3581240, 0},
	24: {"227514171973736", "28439272956934", 11675080, 3328},
	25: {"2207893435808352", "275986683743434", 34132592, 3264},
	26: {"22317699616364044", "2789712466510289", 115718268, 0},
	27: {"234907967154122528", "29363495934315694", 320403024, 0},
	28: {"2564269152506723832", "", 1250901440, 32896},
	29: {"28898919943828158328", "", 3600075088, 43776},
	30: {"", "", 14589438024, 0},
	31: {"", "", 43266334696, 0},
	32: {"", "", 181254386312, 406784},
}

// unconfirmed is the size whose total only one program has computed.
const unconfirmed = 29

// ErrWrong marks a number that cannot be right.
var ErrWrong = errors.New("cannot be right")

// Check fails if the board with these open squares cannot have so many solutions. If it is
// the empty board and has a published total, the verdict says how the two compare.
func Check(open []geometry.ColumnSet, total *big.Int) (verdict string, err error) {
	n := len(open)
	wrong := func(format string, args ...any) (string, error) {
		return "", fmt.Errorf("the subtotals give %v, which %w: %s", total, ErrWrong, fmt.Sprintf(format, args...))
	}
	known, isKnown := new(big.Int).SetString(Counts[n].All, 10)
	certain := isKnown && n != unconfirmed
	if slices.ContainsFunc(open, func(row geometry.ColumnSet) bool { return row.Len() < n }) {
		switch {
		case certain && total.Cmp(known) > 0:
			return wrong("even the empty board has only %v solutions", known)
		case n > 1 && total.Bit(0) == 1 && isOwnMirrorImage(open):
			return wrong("the board is its own mirror image and no solution is, so they come in pairs")
		}
		return "", nil
	}
	switch half := big.NewInt(Counts[n].HalfTurn); {
	case isKnown && total.Cmp(known) == 0 && certain:
		return fmt.Sprintf("this agrees with the published value of Q(%d)", n), nil
	case isKnown && total.Cmp(known) == 0:
		return fmt.Sprintf("this agrees with the published value of Q(%d), which was unconfirmed", n), nil
	case certain:
		return wrong("the published value of Q(%d) is %v", n, known)
	case !AgreesWithHalfTurns(total, half):
		return wrong("less the %v solutions that survive a half turn, it must be a multiple of 8", half)
	case isKnown:
		return fmt.Sprintf("warning: this differs from the published value of Q(%d), %v, which is unconfirmed", n, known), nil
	}
	return "", nil
}

// AgreesWithHalfTurns reports whether a total passes the test Q ≡ H (mod 8). On a board
// larger than 1, the solutions that do not survive a half turn come in eights.
func AgreesWithHalfTurns(all, half *big.Int) bool {
	others := new(big.Int).Sub(all, half)
	return others.Mod(others, big.NewInt(8)).Sign() == 0
}

// CheckSurvivors fails unless so many solutions of the empty board survive a half turn, or a quarter.
func CheckSurvivors(size int, quarter bool, found *big.Int) error {
	turn, known := "half", Counts[size].HalfTurn
	if quarter {
		turn, known = "quarter", Counts[size].QuarterTurn
	}
	if found.Cmp(big.NewInt(known)) != 0 {
		return fmt.Errorf("the count of solutions that survive a %s turn, %v, %w: the published value is %d", turn, found, ErrWrong, known)
	}
	return nil
}

func isOwnMirrorImage(open []geometry.ColumnSet) bool {
	last, differs := len(open)-1, [4]bool{}
	for row := range open {
		for column := range open {
			for mirror, image := range [4][2]int{{row, last - column}, {last - row, column}, {column, row}, {last - column, last - row}} {
				differs[mirror] = differs[mirror] || open[row].Has(column) != open[image[0]].Has(image[1])
			}
		}
	}
	return slices.Contains(differs[:], false)
}
