package contain

import "errors"

var errBrowser = errors.New("a browser has no processes: the judge needs a Machine")

// Local fails in a browser.
func Local(Options) (Machine, error) { return nil, errBrowser }

// FindTool finds nothing in a browser.
func FindTool(string) (string, error) { return "", errBrowser }

// TryRoom finds no disk in a browser.
func TryRoom(int) error { return errBrowser }
