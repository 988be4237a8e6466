package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/queens/internal/text/words"
)

// A Format is a way of writing boards. Its value is its name in the command's --format flag.
type Format string

// The formats, each with the 4 by 4 solution whose columns are 1, 3, 0, 2.
const (
	Grid      Format = "grid"      // lines such as .Q.., with # for a blocked square and a blank line between boards
	JSON      Format = "json"      // one array of all the boards: [[".Q..","...Q","Q...","..Q."]]
	JSONLines Format = "jsonl"     // a line for each board: [".Q..","...Q","Q...","..Q."]
	Columns   Format = "columns"   // a line for each board: 1 3 0 2
	Pairs     Format = "pairs"     // a line for each board: [[0, 1], [1, 3], [2, 0], [3, 2]]
	Algebraic Format = "algebraic" // a line for each board: a2 b4 c1 d3
	FEN       Format = "fen"       // a line for each board: 1Q2/3Q/Q3/2Q1
	SVG       Format = "svg"       // a picture of one board, or a sheet of several
	DIMACS    Format = "dimacs"    // the problem of completing one board, as CNF for a SAT solver
)

var allFormats = []Format{Grid, JSON, JSONLines, Columns, Pairs, Algebraic, FEN, SVG, DIMACS}

// ErrUnknownFormat marks a name that is none of the formats.
var ErrUnknownFormat = errors.New("unknown format")

// ParseFormat returns the format of this name, in either case, or else [ErrUnknownFormat].
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains(allFormats, f) {
		return f, nil
	}
	return "", unknownFormat(name)
}

func unknownFormat(name string) error {
	return fmt.Errorf("%w %q: choose %s", ErrUnknownFormat, name, words.Or(allFormats...))
}
