// Package page answers what the views of the web page ask. It knows nothing of HTTP, so
// the same answers come from queens serve and, as WebAssembly, from the static site.
package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// The bounds on one question.
const (
	MaxQuestion = 256 << 10        // bytes
	GlanceTime  = 2 * time.Second  // an answer that nobody pressed a button for
	searchTime  = 15 * time.Second // a hint, the next solution, a page of the gallery
	timingTime  = time.Minute
	countTime   = 15 * time.Minute
)

// ErrTooLarge refuses a question of more than MaxQuestion bytes.
var ErrTooLarge = fmt.Errorf("the request is larger than %d KiB", MaxQuestion>>10)

// A Load is a kind of work, for a host that bounds how much of each runs at once.
type Load int

// The loads.
const (
	Quick Load = iota
	Search
	Count
	Program
)

// Routes are the questions about boards, by name.
var Routes = map[string]Route{
	"trace":       NewRoute(Quick, searchTime, trace),
	"race":        NewRoute(Count, timingTime, race),
	"inspect":     NewRoute(Quick, GlanceTime, inspect),
	"read":        NewRoute(Quick, GlanceTime, read),
	"completions": NewRoute(Search, GlanceTime, completions),
	"hint":        NewRoute(Search, searchTime, hint),
	"puzzle":      NewRoute(Search, searchTime, puzzle),
	"gallery":     NewRoute(Search, searchTime, gallery),
	"download":    NewRoute(Search, searchTime, download),
	"forecast":    NewRoute(Count, timingTime, foretell),
	"count":       NewRoute(Count, countTime, count),
}

// A Route is one kind of question.
type Route struct {
	Load  Load
	Limit time.Duration
	// Read takes a question in JSON, and returns the work of answering it.
	Read func(question []byte) (Work, error)
}

// Work sends its reply, and ends with its context or at its route's limit.
// It returns an error, and sends no last line, only if the question was a bad one.
type Work func(context.Context, *Reply) error

// A Line is part of a reply, and has one field: any number of "progress" lines come
// first, and then an "answer" or an "error".
type Line map[string]any

// A Reply takes the lines of one.
type Reply struct {
	Send func(Line)
	// OnFallback, if set, hears what the last line would be if time ran out now.
	// It is for a host that cannot interrupt work, and has to abandon it.
	OnFallback func(Line)

	fallback Line
}

// Progress tells how the work is going.
func (r *Reply) Progress(value any) { r.Send(Line{"progress": value}) }

// atLeast gives the answer that stands if time runs out before there is a better one.
func (r *Reply) atLeast(answer any) { r.fallBackOn(Line{"answer": answer}) }

func (r *Reply) fallBackOn(last Line) {
	if r.fallback = last; r.OnFallback != nil {
		r.OnFallback(last)
	}
}

// A Setback is a fair question that has no answer, such as text that is no board.
// It is an ordinary reply for the page to show.
type Setback struct{ Cause error }

func (s Setback) Error() string { return s.Cause.Error() }
func (s Setback) Unwrap() error { return s.Cause }

func setbackf(format string, args ...any) error { return Setback{fmt.Errorf(format, args...)} }

// NewRoute makes a route of a function from a question to an answer.
func NewRoute[Q, A any](load Load, limit time.Duration, answer func(context.Context, Q, *Reply) (A, error)) Route {
	return Route{load, limit, func(text []byte) (Work, error) {
		if len(text) > MaxQuestion {
			return nil, ErrTooLarge
		}
		var question Q
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&question); err != nil {
			return nil, fmt.Errorf("cannot read the request: %w", err)
		}
		return func(ctx context.Context, out *Reply) error {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			out.fallBackOn(Line{"error": fmt.Sprintf("gave up after %.0f seconds: the queens command has no such limit", limit.Seconds())})
			switch result, err := answer(ctx, question, out); {
			case err == nil:
				out.Send(Line{"answer": result})
			case errors.Is(err, context.DeadlineExceeded):
				out.Send(out.fallback)
			case errors.As(err, new(Setback)):
				out.Send(Line{"error": err.Error()})
			default:
				return err
			}
			return nil
		}, nil
	}}
}
