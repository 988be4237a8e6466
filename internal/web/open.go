package web

import (
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// launchTime is how long a browser has to start and read the forwarding file.
const launchTime = time.Minute

// OpenBrowser shows the page in the user's browser, without waiting for it, and passes
// any failure to failed. Call tidy before exiting.
//
// Other users can read a command line, so the browser is not given the address. It is
// given a file that only this user can read, which forwards to the address.
func (s *Server) OpenBrowser(failed func(error)) (tidy func()) {
	name, err := writeForwardingFile(s.Address())
	if err != nil {
		failed(err)
		return func() {}
	}
	tidy = func() { _ = os.Remove(name) }
	time.AfterFunc(launchTime, tidy)
	go func() {
		if err := opener(name).Run(); err != nil {
			failed(err)
		}
	}()
	return tidy
}

func writeForwardingFile(address string) (name string, err error) {
	folder := ""
	if _, err := os.Stat("/snap/bin"); err == nil {
		// A browser that came as a snap has a /tmp of its own, but can read the home folder.
		folder, _ = os.UserHomeDir()
	}
	file, err := os.CreateTemp(folder, "queens-open-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0;url=%s"><a href="%[1]s">Open Queens</a>`, html.EscapeString(address))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

func opener(file string) *exec.Cmd {
	switch browser := os.Getenv("BROWSER"); {
	case browser != "":
		return exec.Command(browser, file)
	case runtime.GOOS == "darwin":
		return exec.Command("open", file)
	case runtime.GOOS == "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", file)
	}
	return exec.Command("xdg-open", file)
}
