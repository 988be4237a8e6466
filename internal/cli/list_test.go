package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"
)

func TestASlowStartIsExplainedOnWideBoards(t *testing.T) {
	for size, want := range map[int]bool{8: false, 40: true} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			cmd := &cobra.Command{}
			cmd.SetErr(&stderr)
			explainSlowStart(cmd, size)
			time.Sleep(time.Minute)
			synctest.Wait()
			if strings.Contains(stderr.String(), "queens solve") != want {
				t.Errorf("size %d: %q", size, stderr.String())
			}
		})
	}
}
