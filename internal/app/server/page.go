package server

import (
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"
	"path"

	"limeric/internal/app/jsonapi"
	"limeric/internal/format/html"
)

//go:embed page openapi.json
var files embed.FS

// mediaTypes does not rest on the machine's own table, which may be wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".svg": "image/svg+xml", ".json": jsonType,
}

// policy lets the page load and reach nothing but this server.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// embedded serves one of the files that are built in.
func embedded(from fs.FS, name string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		data, _ := fs.ReadFile(from, name) // Every name comes from the same files.
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		send(w, http.StatusOK, mediaTypes[path.Ext(name)], data)
	}
}

// pageRoutes has the page, each file that it loads, and what it asks beyond the API. Only the page relies on those.
func (s *Server) pageRoutes() []route {
	routes := []route{
		{http.MethodGet, "/", embedded(files, "page/index.html")},
		{http.MethodGet, "/page/shared.css", embedded(html.Shared, "shared.css")},
		{http.MethodGet, "/page/shared.js", embedded(html.Shared, "shared.js")},
		{http.MethodPost, "/page/read", s.document(jsonapi.Read, jsonType)},
		// It is saved and never shown, so the browser is not told that it is a page.
		{http.MethodPost, "/page/report", s.document(jsonapi.Report, "application/octet-stream")},
		{http.MethodGet, "/page/limits", fact(s.limits)},
		{http.MethodGet, "/page/models", fact(s.models)},
		{http.MethodGet, "/page/progress", fact(s.progress)},
	}
	entries, _ := files.ReadDir("page") // It is built in.
	for _, entry := range entries {
		if name := "page/" + entry.Name(); path.Ext(name) != ".html" {
			routes = append(routes, route{http.MethodGet, "/" + name, embedded(files, name)})
		}
	}
	return routes
}

type object = map[string]any

// fact serves something that may change while the server runs.
func fact(tell func(*http.Request) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, _ := json.Marshal(tell(r)) // It has only strings and numbers.
		w.Header().Set("Cache-Control", "no-store")
		send(w, http.StatusOK, jsonType, data)
	}
}

// MaxExplained is the most bytes of text that are explained, since explanations are far larger than their text.
func (c Config) MaxExplained() int { return max(1, int(c.MaxBody/16)) }

func (s *Server) limits(*http.Request) object {
	return object{"body": s.MaxBody, "explained": s.MaxExplained()}
}

func (s *Server) models(*http.Request) object {
	return object{"names": s.Models(), "default": s.DefaultModel}
}

// ticketHeader has a name that a page made up for its request, to ask by for the progress.
const ticketHeader = "Limeric-Ticket"

// follow lets progress find j, until the function that it returns is called.
func (s *Server) follow(r *http.Request, j *job) (forget func()) {
	ticket := r.Header.Get(ticketHeader)
	if ticket != "" {
		s.followed.Store(ticket, j)
	}
	return func() { s.followed.CompareAndDelete(ticket, j) }
}

// progress has no share for a request that is not being worked on.
func (s *Server) progress(r *http.Request) object {
	if j, ok := s.followed.Load(r.Header.Get(ticketHeader)); ok {
		return object{"share": j.(*job).progress()}
	}
	return object{}
}
