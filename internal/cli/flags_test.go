package cli

import (
	"testing"
	"time"
)

func TestTimeValue(t *testing.T) {
	const refused = 0
	for text, want := range map[string]time.Duration{
		"30s": 30 * time.Second, "1h30m": 90 * time.Minute, "2": 2 * time.Second, "0.5": 500 * time.Millisecond,
		"": refused, "0": refused, "-1s": refused, "1h30": refused, "soon": refused, "inf": refused, "99999999999": refused,
	} {
		var got time.Duration
		if err := (timeValue{&got}).Set(text); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
