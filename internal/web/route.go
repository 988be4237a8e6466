package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"example.com/queens/internal/page"
)

// queueTime is how long a request waits for a place in its lane.
const queueTime = 5 * time.Second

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

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message})
}

// handle answers a route's questions in a lane, with a JSON object on each line.
func handle(l lane, route page.Route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Once the body is read to its end, net/http notices a reader that has gone.
		question, err := io.ReadAll(http.MaxBytesReader(w, r.Body, page.MaxQuestion))
		if errors.As(err, new(*http.MaxBytesError)) {
			refuse(w, http.StatusRequestEntityTooLarge, page.ErrTooLarge.Error())
			return
		}
		work, unread := route.Read(question)
		if err = cmp.Or(err, unread); err != nil {
			refuse(w, http.StatusBadRequest, err.Error())
			return
		}
		if !l.enter(r.Context()) {
			w.Header().Set("Retry-After", "5")
			refuse(w, http.StatusTooManyRequests, "the server is busy with other work of this kind: try again shortly")
			return
		}
		defer l.leave()
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(route.Limit + time.Minute))

		var out *body
		// A failure to write means that the reader has gone, which ends the work's context.
		send := func(line page.Line) {
			if out == nil {
				out = newBody(w, r, "application/x-ndjson")
			}
			_ = json.NewEncoder(out).Encode(line)
			out.flush()
		}
		if err := work(r.Context(), &page.Reply{Send: send}); err != nil {
			if out == nil {
				refuse(w, http.StatusBadRequest, err.Error())
				return
			}
			send(page.Line{"error": err.Error()})
		}
		out.close()
	})
}
