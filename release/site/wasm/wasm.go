//go:build js && wasm

// Package wasm carries the static site's questions to package page. It runs in a worker,
// one question at a time; ui/src/site/workers.ts is the other end.
package wasm

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"

	"example.com/queens/internal/page"
)

// Serve answers by these routes until the worker is ended.
func Serve(routes map[string]page.Route) {
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() {
			if err := answer(routes, args[0].String(), args[1].String()); err != nil {
				send(page.Line{"error": err.Error()})
			}
		}()
		return nil
	}))
	select {}
}

func answer(routes map[string]page.Route, name, question string) error {
	route, known := routes[name]
	if !known {
		return fmt.Errorf("there is no question called %q", name)
	}
	work, err := route.Read([]byte(question))
	if err != nil {
		return err
	}
	// Nothing here can interrupt a busy goroutine, so the page keeps the time, and ends the worker.
	onFallback := func(last page.Line) { send(page.Line{"fallback": last, "limit": route.Limit.Milliseconds()}) }
	return work(context.Background(), &page.Reply{Send: send, OnFallback: onFallback})
}

func send(line page.Line) {
	text, err := json.Marshal(line)
	if err != nil {
		panic(err)
	}
	js.Global().Call("postMessage", string(text))
}
