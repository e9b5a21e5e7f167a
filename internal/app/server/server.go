// Package server is the HTTP API and its page. openapi.json describes it.
//
// Memory is bounded: bodies on their way by their bytes, and requests that have arrived by a queue.
// Nothing that a client sends is logged, or names a file.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"limeric/internal/app/jsonapi"
)

// Answerer works on a request, as jsonapi.Answerer does. Long work pauses as package pace has it.
type Answerer interface {
	Answer(ctx context.Context, op jsonapi.Operation, request jsonapi.Request) (jsonapi.Answer, error)
}

// Config is a server's limits.
type Config struct {
	// Jobs requests are worked on at once, and Queue more may wait.
	Jobs, Queue int
	// MaxBody is in bytes.
	MaxBody int64
	// Timeout bounds reading, waiting and working together, and then writing.
	Timeout time.Duration
	Allowed Allowed
	Log     *slog.Logger
	// Models lists the names that a request can choose now, for the page. DefaultModel is the one that serves
	// without that, and is empty for a file.
	Models       func() []string
	DefaultModel string
}

// Server is an http.Handler.
type Server struct {
	Config
	answerer  Answerer
	routes    map[string]route
	metrics   *metrics
	scheduler *scheduler
	// loopback is set where only this machine can connect.
	loopback bool
	// patience is how long a request may make no progress on its way in.
	patience time.Duration
	// inTransit is the bytes of the bodies that are arriving, and of the answers that are leaving.
	inTransit atomic.Int64
	// followed has the jobs whose progress a page may ask for, by the tickets that it chose.
	followed sync.Map
}

type route struct {
	method, path string
	handler      http.Handler
}

// New returns a server that is not yet listening.
func New(answerer Answerer, config Config) *Server {
	s := &Server{
		Config: config, answerer: answerer, routes: map[string]route{},
		scheduler: &scheduler{cores: config.Jobs, queue: config.Queue}, patience: max(leastPatience, config.Timeout/6),
	}
	s.metrics = newMetrics(s)
	for _, r := range append(s.pageRoutes(),
		route{http.MethodPost, "/v1/resolve", s.document(jsonapi.Resolve, jsonType)},
		route{http.MethodPost, "/v1/rewrite", s.document(jsonapi.Rewrite, jsonType)},
		route{http.MethodGet, "/healthz", http.HandlerFunc(health)},
		route{http.MethodGet, "/metrics", s.metrics.handler},
		route{http.MethodGet, "/openapi.json", embedded(files, "openapi.json")},
	) {
		s.routes[r.path] = r
	}
	return s
}

func health(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusOK, jsonType, []byte(`{"status":"ok"}`+"\n"))
}

// ServeHTTP routes a request, and logs and counts it.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start, out := time.Now(), &response{ResponseWriter: w, status: http.StatusOK}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	route, known := s.routes[r.URL.Path]
	if !known {
		route.path = "unknown" // The path is the client's text.
	}
	switch {
	case !s.screen(out, r):
	case !known:
		refuse(out, refusal{http.StatusNotFound, "not_found", "no such path: /openapi.json lists them"})
	case r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet):
		w.Header().Set("Allow", route.method)
		refuse(out, refusal{http.StatusMethodNotAllowed, "wrong_method", "this path takes " + route.method})
	default:
		route.handler.ServeHTTP(out, r)
	}

	took, level := time.Since(start), slog.LevelInfo
	s.metrics.observe(route.path, out.status, took)
	if out.status == http.StatusInternalServerError {
		level = slog.LevelError
	} else if route.method == http.MethodGet && out.status == http.StatusOK {
		return // Probes and scrapes would drown the rest.
	}
	s.Log.LogAttrs(r.Context(), level, "request", slog.String("route", route.path), slog.Int("status", out.status),
		slog.Int64("bytes_in", r.ContentLength), slog.Int("bytes_out", out.written), slog.Int64("ms", took.Milliseconds()))
}

// Serve answers on l until ctx is done, and then finishes the requests that it has.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	if address, ok := l.Addr().(*net.TCPAddr); ok {
		s.loopback = address.IP.IsLoopback()
	}
	server := &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: min(s.patience, s.Timeout), ReadTimeout: s.Timeout, WriteTimeout: 2 * s.Timeout,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	running, waiting := s.scheduler.load()
	s.Log.Info("stopping", "requests", running+waiting)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.WriteTimeout+time.Second)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return errors.Join(fmt.Errorf("some requests did not finish: %w", err), server.Close())
	}
	return nil
}

// response remembers what was written.
type response struct {
	http.ResponseWriter
	status, written int
}

// Unwrap leads http.ResponseController to the connection.
func (r *response) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *response) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(data []byte) (int, error) {
	n, err := r.ResponseWriter.Write(data)
	r.written += n
	return n, err
}

const jsonType = "application/json"

func send(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client that has left cannot be told.
}
