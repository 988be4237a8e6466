package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/internal/geometry"
)

// countInput is the board of a count: BOARD and its flags, narrowed by --light-rows.
type countInput struct {
	boardInput
	lightRows string
}

func (in *countInput) addTo(cmd *cobra.Command) {
	in.boardInput.addTo(cmd, geometry.MaxNarrow)
	cmd.Flags().StringVar(&in.lightRows, "light-rows", "", "count only the solutions whose queens on light squares stand in exactly these `ROWS`, such as 0,2,5")
}

func (in *countInput) read(cmd *cobra.Command, args []string) (board.Board, error) {
	b, err := in.boardInput.read(cmd, args)
	if err != nil {
		return b, err
	}
	return in.narrow(cmd, b)
}

func (in *countInput) narrow(cmd *cobra.Command, b board.Board) (board.Board, error) {
	if cmd.Flags().Changed("light-rows") {
		return withLightRows(b, in.lightRows)
	}
	return b, nil
}

// withLightRows reads the value of --light-rows.
func withLightRows(b board.Board, list string) (board.Board, error) {
	if err := geometry.Validate(b, geometry.MaxNarrow); err != nil {
		return b, err
	}
	var light geometry.ColumnSet
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		row, err := strconv.Atoi(field)
		if err != nil || row < 0 || row >= b.Size {
			return b, fmt.Errorf("--light-rows: %q is not a row: rows are whole numbers from 0 to %d", field, b.Size-1)
		}
		if light.Has(row) {
			return b, fmt.Errorf("--light-rows: row %d is named twice", row)
		}
		light |= 1 << row
	}
	return geometry.WithLightRows(b, light), nil
}
