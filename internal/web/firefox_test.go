package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A firefoxWindow is driven over WebDriver BiDi, one command at a time.
type firefoxWindow struct {
	socket  *websocket.Conn
	replies chan bidiMessage
	id      string
	stop    func()
}

type bidiMessage struct {
	Type, Method, Message string
	Result                json.RawMessage
	Params                struct {
		Text    string
		Request struct{ URL string }
	}
}

func startFirefox(path, folder string) (window, error) {
	// With no name to look up, the browser can reach nothing but the tests' own servers.
	settings := fmt.Sprintf(`user_pref("browser.download.folderList", 2); user_pref("browser.download.dir", %q);
		user_pref("browser.download.alwaysOpenPanel", false); user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`, folder)
	if err := os.WriteFile(filepath.Join(folder, "user.js"), []byte(settings), 0o600); err != nil {
		return nil, err
	}
	firefox := exec.Command(path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0")
	output, err := firefox.StderrPipe()
	if err = errors.Join(err, firefox.Start()); err != nil {
		return nil, err
	}
	w := &firefoxWindow{replies: make(chan bidiMessage)}
	w.stop = func() { _ = firefox.Process.Kill(); _ = firefox.Wait() }
	var address string
	for lines := bufio.NewScanner(output); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	if w.socket, _, err = websocket.Dial(context.Background(), address+"/session", nil); err != nil { //nolint:bodyclose // Dial closes it
		return w, err
	}
	w.socket.SetReadLimit(-1)
	go w.listen()
	var tab struct{ Context string }
	err = errors.Join(
		w.call("session.new", object{"capabilities": object{}}, nil),
		w.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}}, nil),
		w.call("script.addPreloadScript", object{"functionDeclaration": "() => addEventListener('securitypolicyviolation', e => console.error(e.violatedDirective, e.blockedURI))"}, nil),
		w.call("browsingContext.create", object{"type": "tab"}, &tab))
	w.id = tab.Context
	return w, err
}

func (w *firefoxWindow) listen() {
	defer close(w.replies)
	for {
		var message bidiMessage
		switch err := wsjson.Read(context.Background(), w.socket, &message); {
		case err != nil:
			return
		case message.Method == "log.entryAdded":
			complaints.add(message.Params.Text)
		case message.Type == "event":
			requests.add(message.Params.Request.URL)
		default:
			w.replies <- message
		}
	}
}

func (w *firefoxWindow) call(method string, params object, result any) error {
	if err := wsjson.Write(context.Background(), w.socket, object{"id": 1, "method": method, "params": params}); err != nil {
		return err
	}
	switch reply := <-w.replies; {
	case reply.Type != "success":
		return fmt.Errorf("%s failed: %s", method, reply.Message)
	case result != nil:
		return json.Unmarshal(reply.Result, result)
	}
	return nil
}

func (w *firefoxWindow) do(command string, params object) error {
	params["context"] = w.id
	return w.call(command, params, nil)
}

func (w *firefoxWindow) another() (window, error) {
	var tab struct{ Context string }
	err := w.call("browsingContext.create", object{"type": "tab"}, &tab)
	other := &firefoxWindow{socket: w.socket, replies: w.replies, id: tab.Context}
	other.stop = func() { _ = other.do("browsingContext.close", object{}) }
	return other, err
}

func (w *firefoxWindow) close()       { w.stop() }
func (w *firefoxWindow) raise() error { return w.do("browsingContext.activate", object{}) }
func (w *firefoxWindow) reload() error {
	return w.do("browsingContext.reload", object{"wait": "complete"})
}

func (w *firefoxWindow) visit(url string) error {
	return w.do("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (w *firefoxWindow) resize(width, height int) error {
	return w.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (w *firefoxWindow) evaluate(script string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := w.call("script.evaluate", object{"expression": script, "target": object{"context": w.id}, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

// WebDriver has its own codes for keys.
var (
	webDriverKeys = strings.NewReplacer(kb.Tab, "\ue004", kb.Enter, "\ue006", kb.Escape, "\ue00c", kb.End, "\ue010", kb.Home, "\ue011",
		kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015")
	webDriverModifiers = map[chromedp.Modifier]string{chromedp.ModifierShift: "\ue008", chromedp.ModifierCtrl: "\ue009", chromedp.ModifierMeta: "\ue03d"}
)

func (w *firefoxWindow) press(keys string, modifiers ...chromedp.Modifier) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	for _, modifier := range modifiers {
		key := webDriverModifiers[modifier]
		actions = slices.Concat([]object{{"type": "keyDown", "value": key}}, actions, []object{{"type": "keyUp", "value": key}})
	}
	return w.perform("key", actions)
}

func (w *firefoxWindow) drag(x, y, down float64) error {
	moveTo := func(y float64) object { return object{"type": "pointerMove", "x": int(x), "y": int(y)} }
	actions := []object{moveTo(y), {"type": "pointerDown", "button": 0}}
	for step := range 6 {
		actions = append(actions, moveTo(y+down*float64(step+1)/6))
	}
	return w.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0}))
}

func (w *firefoxWindow) perform(device string, actions []object) error {
	return w.do("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}
