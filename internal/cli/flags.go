package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/engine/units"
)

// A rangeValue is a flag that takes a whole number within bounds.
type rangeValue struct {
	value       *int
	least, most int
}

func (r rangeValue) Type() string   { return "int" }
func (r rangeValue) String() string { return strconv.Itoa(*r.value) }

func (r rangeValue) Set(text string) error {
	value, err := strconv.Atoi(text)
	if (err != nil || value < r.least) && r.most == math.MaxInt {
		return fmt.Errorf("it must be a whole number from %d up", r.least)
	}
	if err != nil || value < r.least || value > r.most {
		return fmt.Errorf("it must be a whole number from %d to %d", r.least, r.most)
	}
	*r.value = value
	return nil
}

// A timeValue is a flag that takes a positive length of time. A bare number is seconds.
type timeValue struct{ value *time.Duration }

func (t timeValue) Type() string { return "duration" }

func (t timeValue) String() string {
	if *t.value == 0 {
		return "" // the help then shows no default
	}
	return t.value.String()
}

func (t timeValue) Set(text string) error {
	value, err := time.ParseDuration(text)
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
		value, err = time.ParseDuration(text + "s")
	}
	if err != nil || value <= 0 {
		return errors.New("it must be a length of time, such as 30s or 5m")
	}
	*t.value = value
	return nil
}

// A timeLimit is the --timeout of a search. The zero value is no limit.
type timeLimit struct{ length time.Duration }

func (t *timeLimit) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(timeValue{&t.length}, "timeout", "give up after this `TIME`, such as 30s or 5m (default: never)")
}

// run stops work at the limit, and then gives up with a message that says what is left unknown.
func (t *timeLimit) run(ctx context.Context, unknown string, work func(context.Context) error) error {
	if t.length == 0 {
		return work(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, t.length)
	defer cancel()
	err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return exit{exitGaveUp, fmt.Sprintf("gave up after %v: %s (try a longer --timeout)", t.length, unknown)}
	}
	return err
}

// seedInto reads the value of a --seed flag.
func seedInto(seed *uint64) func(string) error {
	return func(text string) (err error) {
		if *seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return fmt.Errorf("it must be a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return nil
	}
}

// addThreadsFlag adds --threads, which leaves 0 if it is not given.
func addThreadsFlag(cmd *cobra.Command, threads *int) {
	cmd.Flags().Var(rangeValue{threads, 1, units.MaxThreads}, "threads", "use `T` threads (default: every core)")
}

// printJSON writes the one object that --json asks for.
func printJSON(cmd *cobra.Command, object any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}
