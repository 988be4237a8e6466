package cli

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/internal/longcount/cluster"
	"example.com/queens/internal/text/words"
)

func TestSpellingOfProgress(t *testing.T) {
	for _, c := range [][2]string{
		{words.Seconds(0), "0 ms"},
		{words.Seconds(0.000123), "0.12 ms"},
		{words.Seconds(27.04), "27 s"},
		{words.Seconds(14.25 * 60), "14.3 min"},
		{words.Seconds(7 * 3600), "7 h"},
		{words.Seconds(560.4 * 86400), "560 days"},
		{words.Seconds(1e9), "31.7 years"},
		{words.Seconds(4e57), "10^50 years"},
		{words.Seconds(math.Inf(1)), "10^300 years"},
		{percent(0.99999), "99.9%"},
		{percent(1e-9), "<0.0001%"},
		{percent(0.29), "29%"},
		{percent(0.0000042), "0.00042%"},
		{timeLeft(0.5, 0.125), "about 4 s left"},
		{timeLeft(1, 0), "time left unknown"},
		{timeLeft(1, math.NaN()), "time left unknown"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTimeLeftIgnoresEarlierRuns(t *testing.T) {
	p, start := newProgressBar(new(cobra.Command), ""), time.Now()
	p.forecast(0.5, start)
	if got := p.forecast(0.625, start.Add(10*time.Second)); got != "about 30 s left" {
		t.Errorf("got %q", got)
	}
	p.expect(0.125, 30)
	if got := p.forecast(0.625, start.Add(10*time.Second)); got != "about 60 s left" {
		t.Errorf("with an expectation, got %q", got)
	}
}

func TestClusterStatusGoesToALog(t *testing.T) {
	var log strings.Builder
	cmd := new(cobra.Command)
	cmd.SetErr(&log)
	show := showClusterStatus(newProgressBar(cmd, ""), time.Now().Add(-time.Hour))
	show(cluster.Status{Done: 100, Units: 400, Workers: 2, Threads: 16, Rate: 0.5})
	if want := "queens: 100 of 400 units (25%), 2 workers, 16 threads, 0.5 units/s, about 10 min left\n"; log.String() != want {
		t.Errorf("got %q, want %q", &log, want)
	}
}
