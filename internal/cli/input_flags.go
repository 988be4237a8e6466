package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/internal/text/parse"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// readingFlags settle how a file is read. After parsing, options holds them.
type readingFlags struct{ options notation.Options }

func (f *readingFlags) addTo(cmd *cobra.Command) {
	o, flags := &f.options, cmd.Flags()
	flags.Var(optionalValue{&o.Size, parse.MaxSize}, "size", "the input's boards have size `N`, which a partial list or a few squares do not tell")
	flags.Var(optionalValue{&o.Base, 1}, "base", "the input's numbers count from this `BASE`, 0 or 1 (default: 0 if a 0 appears, 1 if n does)")
	flags.Var(optionalValue{&o.Diagonals, parse.MaxSize}, "diagonals", "exclude only the first `M` diagonals that the input lists (default: all)")
	flags.Var(choiceOf(&o.By, notation.ByRow, notation.ByColumn),
		"by", "a list in the input goes in this `ORDER`: row (the column of each row, the default) or column")
	flags.Var(choiceOf(&o.Star, notation.StarQueen, notation.StarBlocked, notation.StarFree),
		"star", "the `MEANING` of * in the input: queen, blocked or free (default: blocked in a problem)")
	flags.Func("label", "`NAME=MEANING` says what a key, column or mark in the input stands for: queens, blocked or ignored (repeatable)", func(text string) error {
		o.Labels += text + ","
		_, err := parse.ReadLabels(text)
		return err
	})
	flags.Var(choiceOf(&o.From, notation.Grid, notation.JSON, notation.JSONLines, notation.Columns, notation.Pairs, notation.Algebraic, notation.FEN),
		"from", "the input is in this `FORMAT`, where a tiny one fits several")
}

func (*readingFlags) firstGiven(cmd *cobra.Command) string {
	names := []string{"size", "base", "diagonals", "by", "star", "from", "label"}
	return "--" + names[slices.IndexFunc(names, cmd.Flags().Changed)]
}

// An optionalValue is a flag that takes a whole number from 0, and leaves nil if it is not given.
type optionalValue struct {
	value **int
	most  int
}

func (o optionalValue) Type() string { return "int" }

func (o optionalValue) String() string {
	if *o.value == nil {
		return ""
	}
	return strconv.Itoa(**o.value)
}

func (o optionalValue) Set(text string) error {
	*o.value = new(int)
	return rangeValue{*o.value, 0, o.most}.Set(text)
}

// A choiceValue is a flag that takes one of a few words, in either case.
type choiceValue[T ~string] struct {
	value   *T
	choices []T
}

func choiceOf[T ~string](value *T, choices ...T) choiceValue[T] {
	return choiceValue[T]{value, choices}
}

func (c choiceValue[T]) Type() string   { return "string" }
func (c choiceValue[T]) String() string { return string(*c.value) }

func (c choiceValue[T]) Set(text string) error {
	if *c.value = T(strings.ToLower(text)); slices.Contains(c.choices, *c.value) {
		return nil
	}
	return fmt.Errorf("choose %s", words.Or(c.choices...))
}
