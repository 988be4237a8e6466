package cli

import (
	"context"
	"errors"
	"io"
	"strings"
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

func TestOnlyABareSizeIsHeldToTheCommandsLimit(t *testing.T) {
	for _, c := range []struct {
		args []string
		ok   bool
	}{{[]string{"32"}, true}, {[]string{"33"}, false}, {[]string{"33", "--block", "a1"}, true}, {[]string{"-"}, true}} {
		var in boardInput
		cmd := &cobra.Command{RunE: func(cmd *cobra.Command, args []string) error {
			_, err := in.read(cmd, args)
			return err
		}, SilenceErrors: true, SilenceUsage: true}
		in.addTo(cmd, 32)
		cmd.SetArgs(c.args)
		cmd.SetIn(strings.NewReader("letting n = 5000"))
		if err := cmd.ExecuteContext(t.Context()); (err == nil) != c.ok {
			t.Errorf("%q: %v", c.args, err)
		}
	}
}
