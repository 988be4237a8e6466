package cli

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes has the console obey colour and cursor sequences, which it otherwise prints.
func enableEscapes() (restore func()) {
	// Standard output and standard error share the mode of their console, so one is enough.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		console := windows.Handle(stream.Fd())
		var mode uint32
		if windows.GetConsoleMode(console, &mode) != nil {
			continue
		}
		if windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) != nil {
			_ = os.Setenv("TERM", "dumb") // an old console; the name and the value are valid
			break
		}
		return func() { _ = windows.SetConsoleMode(console, mode) } // the program is ending
	}
	return func() {}
}

func isBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}
