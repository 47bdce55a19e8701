package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ui/web"
)

func (a *app) serveCommand() *cobra.Command {
	var addr string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page",
		Long: `Serve a page on which to solve, tabulate, plot and play games, until interrupted.
--timeout bounds each request, and --memory is shared among eight at once.`,
		Example: `  grundy serve
  grundy serve --addr 127.0.0.1:0`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			for _, flag := range []string{"misere", "conjecture", "set", "checkpoint"} {
				if command.Flags().Changed(flag) {
					return game.BadInput("--%s does not apply to serve: each request is a question of its own", flag)
				}
			}
			host, port, err := net.SplitHostPort(addr)
			if err != nil {
				return game.BadInput("--addr %s: expected HOST:PORT, as in 127.0.0.1:8600", game.Quote(addr))
			}
			if host == "" {
				host = "127.0.0.1" // the network is opened only by name
			}
			listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
			if err != nil {
				return game.BadInput("%w; choose another --addr, in which port 0 is any free one", err)
			}
			defer listener.Close()
			if err := a.announce(host, listener.Addr().(*net.TCPAddr)); err != nil {
				return err
			}
			return web.Serve(command.Context(), listener, web.Config{Name: host, Memory: int64(a.memory), Timeout: a.timeout, Threads: a.env.Threads})
		},
	}
	command.Flags().StringVar(&addr, "addr", "127.0.0.1:8600", "listen on `HOST:PORT`; port 0 is any free one")
	return command
}

func (a *app) announce(host string, bound *net.TCPAddr) error {
	if !bound.IP.IsLoopback() {
		fmt.Fprintln(a.stderr, "grundy: the page has no password, and whoever can reach this address can use it")
	}
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	return a.print(served{"http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/"})
}

// served is the result of serve.
type served struct {
	URL string `json:"url"`
}

// Text implements ask.Result.
func (s served) Text() string { return s.URL + "\n" }
