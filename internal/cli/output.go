package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/atomicfile"
	"example.com/queens/internal/longcount"
	"example.com/queens/internal/text/draw"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// solutionFormats are those that make sense for an answer; DIMACS states a problem.
var solutionFormats = []notation.Format{
	notation.Grid, notation.JSON, notation.JSONLines, notation.Columns,
	notation.Pairs, notation.Algebraic, notation.FEN, notation.SVG,
}

// boardOutput is --format and -o, for a command whose results are boards.
type boardOutput struct {
	formats []notation.Format
	format  string
	path    string
	base    int
}

// addTo gives cmd the flags. It takes the formats of a solution, and any extra ones.
func (o *boardOutput) addTo(cmd *cobra.Command, extra ...notation.Format) {
	o.offer(cmd, slices.Concat(solutionFormats, extra))
}

func (o *boardOutput) offer(cmd *cobra.Command, formats []notation.Format) {
	o.formats = formats
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "", "write boards in this `FORMAT`: "+words.Or(o.formats...)+" (default: grid, drawn on a terminal)")
	flags.StringVarP(&o.path, "output", "o", "", "write to `FILE`, which is replaced only once the output is complete")
	flags.Var(rangeValue{&o.base, 0, 1}, "write-base", "write columns and pairs from this `BASE`, 0 or 1")
	var names []string
	for _, f := range o.formats {
		names = append(names, string(f))
	}
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// chosenFormat is empty if --format is not given.
func (o *boardOutput) chosenFormat(cmd *cobra.Command) (notation.Format, error) {
	if !cmd.Flags().Changed("format") {
		return "", nil
	}
	f, err := notation.ParseFormat(o.format)
	if err != nil || !slices.Contains(o.formats, f) {
		return "", fmt.Errorf("unknown format %q for %s: choose %s", o.format, cmd.Name(), words.Or(o.formats...))
	}
	return f, nil
}

// write opens the output and has produce fill it. Do the long work inside produce, so that a bad
// flag or file is refused first. The document is ended, and the file replaced, only if produce
// returns nil. Its context also ends when the output fails.
func (o *boardOutput) write(cmd *cobra.Command, produce func(context.Context, *boardSink) error) error {
	format, err := o.chosenFormat(cmd)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("write-base") && format != notation.Columns && format != notation.Pairs {
		return errors.New("--write-base is for numbers: add --format columns or --format pairs")
	}
	if cmd.Flags().Changed("output") && o.path == "" {
		return errors.New("-o needs the name of a file")
	}
	ctx := cmd.Context()
	if o.path == "" || o.path == "-" {
		return untilInterrupted(ctx, func() error { return newBoardSink(cmd, cmd.OutOrStdout(), format, o.base).fill(ctx, produce) })
	}
	var opened atomic.Pointer[atomicfile.File]
	defer func() {
		if file := opened.Load(); file != nil {
			file.Discard()
		}
	}()
	return untilInterrupted(ctx, func() error {
		if err := longcount.Protect(o.path); err != nil {
			return err
		}
		file, err := atomicfile.Create(o.path, atomicfile.Ordinary)
		if err != nil {
			return err
		}
		opened.Store(file)
		if err := newBoardSink(cmd, file, format, o.base).fill(ctx, produce); err != nil {
			return err
		}
		// A count may have begun its ledger there in the meantime.
		if err := longcount.Protect(o.path); err != nil {
			return err
		}
		if err := file.Commit(); err != nil {
			return err
		}
		if named, err := notation.ParseFormat(strings.TrimPrefix(filepath.Ext(o.path), ".")); err == nil && format == "" && named != notation.Grid {
			note(cmd, "%s is in the default format, whatever its name: add --format %s", o.path, named)
		}
		return nil
	})
}

// untilInterrupted runs work, but does not wait long for it once the context has ended.
// Work may be stuck where no context reaches: on a full pipe, or on input that does not come.
func untilInterrupted(ctx context.Context, work func() error) error {
	const patience = 100 * time.Millisecond
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return ctx.Err()
	}
}

// drawOptions suit a picture to the stream that will show it.
func drawOptions(stream io.Writer) draw.Options {
	return draw.Options{Colour: wantsColour(stream), Width: terminalWidth(stream)}
}
