// Package web serves the local page. It works on what a request uploads, in
// memory: it opens no file, keeps nothing and downloads nothing.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"time"

	"pleat/examples"
)

//go:embed static
var static embed.FS

// Listen opens a port on loopback, or any free one for port 0.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers on the listener until ctx is done.
func Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: Handler(), ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// Handler returns the page and its two calls.
func Handler() http.Handler {
	page, _ := fs.Sub(static, "static") // the folder is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /example/", http.StripPrefix("/example", http.FileServerFS(examples.Files)))
	// Uploads are held in memory, so only a few are taken at once.
	turns := make(chan struct{}, 4)
	mux.Handle("POST /inspect", withForm(turns, inspect))
	mux.Handle("POST /analyse", withForm(turns, analyse))
	return guard(mux)
}

// guard keeps other sites out. Checking Host defeats DNS rebinding, and
// checking Origin defeats a form on another site.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		if host != "127.0.0.1" && host != "localhost" && host != "::1" {
			http.Error(w, "pleat answers only to 127.0.0.1 and localhost", http.StatusForbidden)
			return
		}
		if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
			http.Error(w, "pleat answers only to its own page", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
