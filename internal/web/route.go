package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// The bounds on one request.
const (
	maxBody    = 256 << 10
	queueTime  = 5 * time.Second  // waiting for a place in a lane
	glanceTime = 2 * time.Second  // an answer that nobody pressed a button for
	searchTime = 15 * time.Second // a hint, the next solution, a page of the gallery
	raceTime   = time.Minute
	runTime    = 3 * time.Minute // beyond the judge's own limits
	countTime  = 15 * time.Minute
)

// A lane bounds how many requests work at once.
type lane struct {
	places   chan struct{}
	patience time.Duration
}

func newLane(width int) lane { return lane{make(chan struct{}, width), queueTime} }

func (l lane) enter(ctx context.Context) bool {
	select {
	case l.places <- struct{}{}:
		return true
	case <-time.After(l.patience):
	case <-ctx.Done():
	}
	return false
}

func (l lane) leave() { <-l.places }

// A reply is JSON objects, one a line, each with one field: any number of "progress",
// and then "answer" or "error".
type reply struct {
	w    http.ResponseWriter
	r    *http.Request
	body *body // set once the first line is sent
}

func (r *reply) progress(value any) { r.send("progress", value) }

// send ignores a failure to write: the reader has gone, and that ends the work's context.
func (r *reply) send(field string, value any) {
	if r.body == nil {
		r.body = newBody(r.w, r.r, "application/x-ndjson")
	}
	_ = json.NewEncoder(r.body).Encode(map[string]any{field: value})
	r.body.flush()
}

// A setback is a fair question that has no answer, such as text that is no board.
// It is an ordinary reply for the page to show, where any other error is a bad request.
type setback struct{ error }

func (s setback) Unwrap() error { return s.error }

func setbackf(format string, args ...any) error { return setback{fmt.Errorf(format, args...)} }

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message})
}

// route makes a handler of a function from a question to an answer. The function runs
// in a lane, and its context ends with the request or after the time limit.
func route[Q, A any](l lane, limit time.Duration, answer func(context.Context, Q, *reply) (A, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question Q
		if status, err := decode(w, r, &question); err != nil {
			refuse(w, status, err.Error())
			return
		}
		if !l.enter(r.Context()) {
			w.Header().Set("Retry-After", "5")
			refuse(w, http.StatusTooManyRequests, "the server is busy with other work of this kind: try again shortly")
			return
		}
		defer l.leave()
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limit + time.Minute))
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()

		out := &reply{w: w, r: r}
		result, err := answer(ctx, question, out)
		switch {
		case err == nil:
			out.send("answer", result)
		case errors.Is(err, context.DeadlineExceeded):
			out.send("error", fmt.Sprintf("gave up after %.0f seconds: the queens command has no such limit", limit.Seconds()))
		case out.body != nil || errors.As(err, new(setback)):
			out.send("error", err.Error())
		default:
			refuse(w, http.StatusBadRequest, err.Error())
			return
		}
		out.body.close()
	})
}

// decode reads the body to its end, from where net/http notices a reader that has gone.
func decode(w http.ResponseWriter, r *http.Request, question any) (status int, err error) {
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return http.StatusRequestEntityTooLarge, fmt.Errorf("the request is larger than %d KiB", maxBody>>10)
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(question)
	}
	if err != nil {
		return http.StatusBadRequest, fmt.Errorf("cannot read the request: %w", err)
	}
	return http.StatusOK, nil
}
