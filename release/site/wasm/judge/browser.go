//go:build js && wasm

package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"path"
	"strings"
	"syscall/js"
	"time"

	"example.com/queens/internal/judge/contain"
)

// A browser is a machine whose files are a map, and whose processes are workers.
// There is one thread and nothing is pre-empted, so nothing here needs a lock.
type browser struct {
	files  map[string]string
	giveUp func() // ends the judging

	hasVerdict bool   // what follows is the search for a repair
	hasEnded   bool   // some process has
	lacked     string // the first thing that the program wanted and a browser does not have
	overrun    string // how a whole program first passed a limit
	isEndless  bool   // the judging was ended for that
}

const (
	folder    = "/scratch"
	startTime = time.Minute // for an interpreter to come up
)

func (*browser) FindTool(name string) (string, error) {
	if name != "python3" && name != "node" { // ui/src/site/runners.ts has a worker for each
		return "", fs.ErrNotExist
	}
	return name, nil
}

// Confines holds, since a worker has no files but those that it is given, and no processes.
func (*browser) Confines() bool { return true }

func (*browser) Path(name string) string { return path.Join(folder, name) }
func (*browser) Close() error            { return nil }

func (b *browser) Write(name, text string) error {
	b.files[name] = text
	return nil
}

func (b *browser) Open(name string) (io.ReadCloser, error) {
	text, exists := b.files[name]
	if !exists {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

func (b *browser) Start(ctx context.Context, spec contain.Spec) (contain.Process, error) {
	files, env := map[string]any{}, map[string]any{}
	for name, text := range b.files {
		files[name] = text
	}
	for _, setting := range spec.Env {
		name, value, _ := strings.Cut(setting, "=")
		env[name] = value
	}
	var argv []any // from the harness on, without the interpreter's own flags
	for _, argument := range spec.Argv[1:] {
		if argv != nil || b.files[argument] != "" {
			argv = append(argv, argument)
		}
	}
	p := &process{machine: b, spec: spec, news: make(chan struct{}, 1)}
	p.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.hear(args[0])
		return nil
	})
	program := map[string]any{"folder": folder, "files": files, "argv": argv, "env": env, "input": spec.Input}
	p.kill = js.Global().Call("startProcess", program, p.listener)
	p.clock = time.AfterFunc(startTime, func() { p.finish(contain.End{Status: 1}) })
	context.AfterFunc(ctx, func() { p.Stop(contain.Unwanted) })
	// The judge charges a program for the time from here on, and an interpreter may take long to come up.
	for !p.hasStarted && p.end == nil {
		<-p.news
	}
	return p, nil
}

type process struct {
	machine  *browser
	spec     contain.Spec
	stdout   strings.Builder // if the spec names a file for it
	listener js.Func
	kill     js.Value
	clock    *time.Timer
	output   bytes.Buffer
	news     chan struct{} // there is more output, or an end
	end      *contain.End

	hasStarted bool
}

func (p *process) hear(event js.Value) {
	text := event.Get("text").String()
	switch kind := event.Get("kind").String(); {
	case kind == "start":
		p.clock.Stop()
		p.clock = time.AfterFunc(p.spec.Time, func() { p.Stop(contain.Time) })
		p.hasStarted = true
		p.wake()
	case kind == "exit":
		p.finish(contain.End{Status: event.Get("status").Int()})
	case kind == "lack":
		if !p.machine.hasVerdict {
			p.machine.lacked = cmp.Or(p.machine.lacked, text)
		}
	case kind == "file":
		p.machine.files[path.Base(event.Get("path").String())] = text
	case p.spec.Stdout != "" && event.Get("descriptor").Int() == 1:
		if p.stdout.WriteString(text); int64(p.stdout.Len()) > p.spec.Output {
			p.Stop(contain.Output)
		}
	default:
		p.output.WriteString(text)
		p.wake()
	}
}

func (p *process) wake() {
	select {
	case p.news <- struct{}{}:
	default:
	}
}

func (p *process) finish(end contain.End) {
	if p.end == nil {
		p.end = &end
		p.kill.Invoke()
		p.listener.Release()
		p.wake()
		p.machine.noteEnd(p.spec, end)
	}
}

func (p *process) Read(buffer []byte) (int, error) {
	for p.output.Len() == 0 && p.end == nil {
		<-p.news
	}
	return p.output.Read(buffer)
}

func (p *process) Allow(d time.Duration)      { p.clock.Reset(d) }
func (p *process) Stop(reason contain.Reason) { p.finish(contain.End{Stopped: reason, Status: -1}) }

func (p *process) Pause() bool {
	p.clock.Stop()
	return p.end == nil || p.end.Stopped != contain.Time
}

func (p *process) Wait() contain.End {
	for p.end == nil {
		<-p.news
	}
	if p.clock.Stop(); p.spec.Stdout != "" {
		p.machine.files[p.spec.Stdout] = p.stdout.String()
	}
	return *p.end
}
