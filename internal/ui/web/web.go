// Package web serves the page and its JSON routes. A request takes the same road
// as a command: the notation, an engine of its own, and the reports.
package web

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"
)

//go:embed page
var files embed.FS

// A Config holds the limits of a server.
type Config struct {
	Name    string        // a host name that requests may use, besides localhost
	Memory  int64         // for all requests together
	Timeout time.Duration // for one request; 0 is none
	Threads int           // for one request
}

// Serve answers requests until ctx ends, and returns when all have stopped.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	server := &http.Server{
		Handler:        newHandler(config),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    clientPatience,
		MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The requests have ended with ctx.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// clientPatience is how long a client may take to send a request or to read a reply.
const clientPatience = 30 * time.Second

func newHandler(config Config) http.Handler {
	mux, desk, origins := http.NewServeMux(), newDesk(config), http.NewCrossOriginProtection()
	mux.HandleFunc("GET /{$}", serveFile)
	mux.HandleFunc("GET /{file}", serveFile)
	mux.HandleFunc("GET /api/games", serveGames)
	for name, to := range routes() {
		mux.Handle("POST /api/"+name, desk.handler(to))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "+
			"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r.Host = strings.ToLower(r.Host)
		switch {
		case !isOwnHost(r, config.Name):
			(&reply{writer: w}).fail(refusal{http.StatusForbidden, "the request is for another host; use the address that grundy serve printed"})
		case origins.Check(r) != nil:
			(&reply{writer: w}).fail(refusal{http.StatusForbidden, "the request comes from another site"})
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// isOwnHost keeps out a page whose own name has been pointed at this machine.
// The port is not compared, so that the server can be reached through a tunnel.
func isOwnHost(r *http.Request, name string) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, name)
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return address.IsLoopback() || ok && local.AddrPort().Addr().Unmap() == address.Unmap()
}

// serveFile serves the embedded page. It names the types itself, because package
// mime takes them from the machine, and a browser runs no module of a wrong type.
func serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(files, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
