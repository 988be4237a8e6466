package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"example.com/queens/internal/judge"
	"example.com/queens/internal/judge/verdict"
)

// saveSettles is how long a file must be left alone: an editor saves in several steps.
const saveSettles = 80 * time.Millisecond

// keepJudging judges a file on each save, until it is interrupted. A save cancels a run that is under way.
func (c *judgeCommand) keepJudging(cmd *cobra.Command, request judge.Request) (err error) {
	path, err := filepath.EvalSymlinks(request.File)
	if err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("--watch: %w", err)
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	// Many editors replace the file, so it is the folder that is watched.
	if err := watcher.Add(filepath.Dir(path)); err != nil {
		return fmt.Errorf("--watch: %w", err)
	}

	stop, failed := func() {}, make(chan error, 1)
	defer func() { stop() }()
	saved := time.NewTimer(0)
	for {
		select {
		case <-cmd.Context().Done():
			return cmd.Context().Err()
		case err := <-failed:
			return err
		case err := <-watcher.Errors:
			return fmt.Errorf("--watch: %w", err)
		case event := <-watcher.Events:
			if filepath.Base(event.Name) == filepath.Base(path) && event.Has(fsnotify.Write|fsnotify.Create) {
				saved.Reset(saveSettles)
			}
		case <-saved.C:
			stop()
			ctx, cancel := context.WithCancel(cmd.Context())
			done := make(chan struct{})
			stop = func() { cancel(); <-done }
			go func() {
				defer close(done)
				if err := c.judgeSaved(ctx, cmd, request); err != nil && len(failed) == 0 {
					failed <- err
				}
			}()
		}
	}
}

// judgeSaved returns only an error that no edit of the file can mend.
func (c *judgeCommand) judgeSaved(ctx context.Context, cmd *cobra.Command, request judge.Request) (err error) {
	if !c.json && isTerminal(cmd.OutOrStdout()) {
		fmt.Fprintf(cmd.OutOrStdout(), "\n──── %s, %s ────\n\n", request.File, time.Now().Format(time.TimeOnly))
	}
	if request.Source, err = readProgram(cmd, request.File); err == nil {
		err = c.judge(ctx, cmd, request)
	}
	switch {
	case ctx.Err() != nil:
		return nil
	case errors.Is(err, verdict.ErrNoToolchain), errors.Is(err, verdict.ErrUnknownLanguage), isClosedOutput(err):
		return err
	case err != nil && !errors.As(err, new(exit)):
		note(cmd, "%v", err)
	}
	note(cmd, "watching %s: save it to judge it again, or press Ctrl-C to stop", request.File)
	return nil
}
