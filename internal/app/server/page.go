package server

import (
	"embed"
	"net/http"
	"path"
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
func embedded(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		data, _ := files.ReadFile(name) // Every name comes from the same files.
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		send(w, http.StatusOK, mediaTypes[path.Ext(name)], data)
	}
}

// pageRoutes has the page, and each file that it loads.
func pageRoutes() []route {
	routes := []route{{http.MethodGet, "/", embedded("page/index.html")}}
	entries, _ := files.ReadDir("page") // It is built in.
	for _, entry := range entries {
		if name := "page/" + entry.Name(); path.Ext(name) != ".html" {
			routes = append(routes, route{http.MethodGet, "/" + name, embedded(name)})
		}
	}
	return routes
}
