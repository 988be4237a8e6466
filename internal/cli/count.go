package cli

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
	"example.com/queens/internal/counting"
	"example.com/queens/internal/units"
)

func init() { commands = append(commands, newCountCommand) }

type countCommand struct {
	input     boardInput
	threads   int
	method    string
	lightRows string
	unique    bool
	json      bool
}

// countReport is what --json prints. Counts are strings, since they pass 2^53.
type countReport struct {
	N       int               `json:"n"`
	Count   string            `json:"count"`
	Unique  string            `json:"unique,omitempty"`
	Classes map[string]string `json:"classes,omitempty"`
	Method  string            `json:"method"`
	Kernel  string            `json:"kernel"`
	Threads int               `json:"threads"`
	Seconds float64           `json:"seconds"`
}

func newCountCommand() *cobra.Command {
	var c countCommand
	cmd := &cobra.Command{
		Use:   "count BOARD",
		Short: "Count the solutions",
		Example: `  queens count 8
  queens count 16 --unique --json
  queens count 12 --method scan`,
		RunE: c.run,
	}
	c.input.addTo(cmd, board.MaxNarrow)
	addThreadsFlag(cmd, &c.threads)
	flags := cmd.Flags()
	flags.StringVar(&c.method, "method", "", "count by this `METHOD`: scan, columns, bitmask or colour (default: the fastest)")
	flags.StringVar(&c.lightRows, "light-rows", "", "count only the solutions whose queens on light squares stand in exactly these `ROWS`, such as 0,2,5")
	flags.BoolVar(&c.unique, "unique", false, "count solutions up to rotation and reflection")
	flags.BoolVar(&c.json, "json", false, "print one JSON object")
	return cmd
}

func (c *countCommand) run(cmd *cobra.Command, args []string) error {
	b, err := c.input.read(cmd, args)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("light-rows") {
		if b, err = withLightRows(b, c.lightRows); err != nil {
			return err
		}
		if c.method == "" {
			c.method = counting.Colour
		}
	}
	if c.unique && !board.IsEmpty(b) {
		return fmt.Errorf("--unique: %w", counting.ErrNotEmpty)
	}
	start := time.Now()
	choice, err := counting.Choose(b, c.method)
	if err != nil {
		return err
	}
	total, err := units.Total(cmd.Context(), choice.Job, units.Options{Threads: c.threads})
	if err != nil {
		return err
	}
	return c.print(cmd, b, choice, total, start)
}

func (c *countCommand) print(cmd *cobra.Command, b board.Board, choice counting.Choice, total *big.Int, start time.Time) error {
	report := countReport{N: b.Size, Count: total.String(), Method: choice.Method, Kernel: choice.Kernel, Threads: units.Threads(c.threads)}
	answer := report.Count
	if c.unique {
		classes, err := counting.Classify(cmd.Context(), b.Size, total, c.threads)
		if err != nil {
			return err
		}
		report.Unique = classes.Unique.String()
		report.Classes = map[string]string{"2": classes.OfTwo.String(), "4": classes.OfFour.String(), "8": classes.OfEight.String()}
		answer = report.Unique
	}
	if c.json {
		report.Seconds = time.Since(start).Seconds()
		return printJSON(cmd, report)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), answer)
	return err
}

// withLightRows blocks the dark squares of the listed rows and the light squares of all others.
func withLightRows(b board.Board, list string) (board.Board, error) {
	if err := board.Validate(b, board.MaxNarrow); err != nil {
		return b, err
	}
	var light board.ColumnSet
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
	for row := range b.Size {
		for column := range b.Size {
			if isLight := (row+column)%2 == 0; isLight != light.Has(row) {
				b.Blocked = append(b.Blocked, board.Square{Row: row, Column: column})
			}
		}
	}
	return b, nil
}
