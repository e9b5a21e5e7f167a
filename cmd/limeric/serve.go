package main

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"strings"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/app/server"
	"limeric/internal/base/limit"
	"limeric/internal/base/parallel"
)

type serveCommand struct {
	modelFlags
	Addr    string        `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}, which only this machine can reach)."`
	Allow   []string      `placeholder:"HOST|ORIGIN" help:"A name that a proxy passes on, such as example.org, or a site whose pages may call the API, such as https://example.org. Repeat it for more."`
	Jobs    int           `placeholder:"N" help:"Documents to work on at once (default: one for each core)."`
	Queue   int           `default:"64" placeholder:"N" help:"Requests that may wait, before more get 503 (default: ${default})."`
	MaxBody int64         `default:"${request}" placeholder:"BYTES" help:"The largest request (default: 4 MiB)."`
	Timeout time.Duration `default:"60s" placeholder:"TIME" help:"The longest that a request may take (default: ${default})."`
}

// Help adds examples to the command's help.
func (*serveCommand) Help() string {
	return `Examples:

	limeric serve
	curl localhost:8080/v1/rewrite -d '{"text": "Priya parked outside her office."}'
	curl localhost:8080/v1/resolve -F file=@report.docx -F 'options={"model": "accurate"}'`
}

// Run serves until it is interrupted.
func (c *serveCommand) Run(ctx context.Context, std *streams) error {
	if err := cmp.Or(checkShared("", c.Jobs), c.checkLimits()); err != nil {
		return err
	}
	allowed, err := c.allowed()
	if err != nil {
		return usagef("--allow: %w", err)
	}
	s, err := c.service(1)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(std.err, nil))
	log.Info("listening", "url", "http://"+listener.Addr().String())
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		log.Warn("other machines can reach this address, and there is no authentication")
	}
	config := server.Config{
		Jobs: parallel.Jobs(c.Jobs), Queue: c.Queue, MaxBody: c.MaxBody, Timeout: c.Timeout, Allowed: allowed, Log: log,
		Models: usableModels,
	}
	if modelFile(c.Model) == "" {
		config.DefaultModel = c.Model
	}
	answerer := &jsonapi.Answerer{Service: s, MaxExplained: config.MaxExplained(), MaxText: int(c.MaxBody)}
	return server.New(answerer, config).Serve(ctx, listener)
}

// allowed adds the name that the server listens under to those of the flag.
func (c *serveCommand) allowed() (server.Allowed, error) {
	names := c.Allow
	if host, _, _ := net.SplitHostPort(c.Addr); host != "" && !strings.Contains(host, ":") {
		names = append(names, host)
	}
	return server.Allow(names...)
}

// usableModels names the models that open, which the large one does once it is pulled.
func usableModels() (names []string) {
	for _, name := range modelNames() {
		if _, err := openResolver(name); err == nil {
			names = append(names, name)
		}
	}
	return names
}

func (c *serveCommand) checkLimits() error {
	const longestTimeout = 24 * time.Hour
	mostQueued, largestBody := limit.Queue.Max, int64(limit.Line.Max)
	switch _, _, err := net.SplitHostPort(c.Addr); {
	case err != nil:
		return usagef("--addr must be a host and a port, such as 127.0.0.1:8080")
	case c.Queue < 0 || c.Queue > mostQueued:
		return usagef("--queue must be between 0 and %d", mostQueued)
	case c.MaxBody < 1 || c.MaxBody > largestBody:
		return usagef("--max-body must be between 1 and %d", largestBody)
	case c.Timeout <= 0 || c.Timeout > longestTimeout:
		return usagef("--timeout must be above zero, and at most 24h")
	}
	return nil
}
