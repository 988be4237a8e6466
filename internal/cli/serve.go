package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/queens/internal/web"
)

// The port is fixed because a browser keeps drafts for one port only.
const defaultListen = "127.0.0.1:8092"

type serveCommand struct {
	listen        string
	noOpen, noRun bool
	noSandbox     bool
}

func newServeCommand() *cobra.Command {
	var c serveCommand
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the web page: watch the search, play, browse solutions, run your code",
		Long: `Open the web page: watch the search, play, browse solutions, run your code.

The first line of output is the page's address. Keep it to yourself: it holds a token,
and whoever has that can run programs here. Off loopback, and with --no-run, nobody can.`,
		Example: `  queens serve
  queens serve --no-open --listen 127.0.0.1:0
  queens serve --listen :8092     # for a class on the same network; runs no code`,
		Args: cobra.NoArgs,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.listen, "listen", defaultListen, "listen on `HOST:PORT`; port 0 is any free one")
	flags.BoolVar(&c.noOpen, "no-open", false, "do not open a browser")
	flags.BoolVar(&c.noRun, "no-run", false, "turn Run Code off")
	addNoSandboxFlag(cmd, &c.noSandbox)
	return cmd
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) error {
	if _, err := strconv.Atoi(c.listen); err == nil {
		c.listen = "127.0.0.1:" + c.listen
	}
	host, _, err := net.SplitHostPort(c.listen)
	if err != nil {
		return fmt.Errorf("--listen: %q is not HOST:PORT, such as %s", c.listen, defaultListen)
	}
	listener, err := net.Listen("tcp", c.listen)
	moved := err != nil && !cmd.Flags().Changed("listen")
	if moved {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen; port 0 is any free one)", err)
	}
	defer func() { _ = listener.Close() }()

	server := web.New(listener, web.Options{Name: host, NoRun: c.noRun, NoSandbox: c.noSandbox})
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), server.Address()); err != nil {
		return err
	}
	if moved {
		note(cmd, "%s is taken, so this is another port; drafts made there will not show here", defaultListen)
	}
	if !server.OnLoopback() {
		note(cmd, "other machines can connect, with this one's name or IP address in the address above; Run Code is off")
	} else if !c.noRun {
		noteIfUnconfined(cmd, c.noSandbox)
	}
	note(cmd, "serving the page; press Ctrl-C to stop")
	if !c.noOpen {
		tidy := server.OpenBrowser(func(err error) {
			note(cmd, "cannot open a browser (%v): open the address above yourself", err)
		})
		defer tidy()
	}
	if err := server.Serve(cmd.Context()); err != nil {
		return err
	}
	return cmd.Context().Err()
}
