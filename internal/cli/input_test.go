package cli

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/spf13/cobra"
)

func TestWaitingForInputCanBeInterrupted(t *testing.T) {
	silent, feed := io.Pipe()
	t.Cleanup(func() { _ = feed.Close() })
	ctx, cancel := context.WithCancel(t.Context())
	cmd := &cobra.Command{}
	cmd.SetContext(ctx)
	cmd.SetIn(silent)
	go func() {
		_, _ = io.WriteString(feed, "1 3 0 2") // returns once it has been read
		cancel()
	}()
	if b, err := new(boardInput).read(cmd, []string{"-"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", b, err)
	}
}
