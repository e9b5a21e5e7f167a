package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Allowed is the names under which a server on loopback may be reached, and the other sites whose pages may use it.
type Allowed struct{ hosts, origins []string }

// Allow takes hosts, such as "example.org", and origins, such as "https://example.org". An origin allows its host too.
func Allow(names ...string) (a Allowed, _ error) {
	for _, name := range names {
		address := name
		if !strings.Contains(name, "://") {
			address = "//" + name
		}
		u, err := url.Parse(strings.ToLower(strings.TrimSuffix(address, "/")))
		if err != nil || u.Hostname() == "" || *u != (url.URL{Scheme: u.Scheme, Host: u.Host}) ||
			strings.Contains(u.Host, "*") || u.Host == "null" {
			return a, fmt.Errorf("%q is no host or origin, such as example.org or https://example.org", name)
		}
		if a.hosts = append(a.hosts, u.Hostname()); u.Scheme != "" {
			// A browser leaves out the scheme's own port.
			port := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
			a.origins = append(a.origins, u.Scheme+"://"+strings.TrimSuffix(u.Host, port))
		}
	}
	return a, nil
}

// hasHost holds for the names that nobody else can point at this machine, and for those that are allowed.
func (a Allowed) hasHost(header string) bool {
	name := strings.TrimSuffix((&url.URL{Host: strings.ToLower(header)}).Hostname(), ".")
	if address, err := netip.ParseAddr(name); err == nil && (address.IsLoopback() || address.IsUnspecified()) {
		return true
	}
	return header == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") || slices.Contains(a.hosts, name)
}

// screen refuses what a web page may have sent against its visitor's will, and gives the pages that are allowed
// the headers of CORS. It reports whether the request goes on.
func (s *Server) screen(w http.ResponseWriter, r *http.Request) bool {
	forbid := func(message string) bool {
		refuse(w, refusal{http.StatusForbidden, "forbidden", message})
		return false
	}
	origin, header := r.Header.Get("Origin"), w.Header()
	header.Add("Vary", "Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	switch {
	case s.loopback && !s.Allowed.hasHost(r.Host):
		return forbid("this server does not answer under that host name: start it with --allow HOST")
	case origin == "" || originHost != "" && strings.EqualFold(originHost, r.Host):
		return true
	case !slices.Contains(s.Allowed.origins, origin):
		return forbid("pages from that origin may not use this server: start it with --allow ORIGIN")
	}
	header.Set("Access-Control-Allow-Origin", origin)
	header.Set("Access-Control-Expose-Headers", warningHeader+", Retry-After")
	if r.Method != http.MethodOptions || r.Header.Get("Access-Control-Request-Method") == "" {
		return true
	}
	header.Set("Access-Control-Allow-Methods", "GET, POST")
	if asked := r.Header.Get("Access-Control-Request-Headers"); asked != "" {
		header.Set("Access-Control-Allow-Headers", asked)
	}
	header.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return false
}
