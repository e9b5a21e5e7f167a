package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func guarded(t *testing.T) *Server {
	config := roomy()
	var err error
	if config.Allowed, err = Allow("proxy.example", "HTTPS://App.example:443/", "http://localhost:3000"); err != nil {
		t.Fatal(err)
	}
	return New(realRewriter(t), config)
}

func TestOnlyKnownHostsAndOriginsAreAnswered(t *testing.T) {
	s := guarded(t)
	for _, c := range []struct {
		public       bool
		host, origin string
		status       int
		shared       bool
	}{
		{host: "127.0.0.1:8080", status: 200},
		{host: "[::1]:8080", origin: "http://[::1]:8080", status: 200},
		{host: "LocalHost:9", origin: "http://localhost:9", status: 200},
		{host: "proxy.example", origin: "https://proxy.example", status: 200},
		{host: "app.example", status: 200},
		{host: "localhost:8080", origin: "https://app.example", status: 200, shared: true},
		{host: "localhost:8080", origin: "http://localhost:3000", status: 200, shared: true},
		{host: "localhost:8080", origin: "http://app.example", status: 403},
		{host: "localhost:8080", origin: "https://proxy.example", status: 403},
		{host: "localhost:8080", origin: "http://localhost:3001", status: 403},
		{host: "localhost:8080", origin: "https://app.example.other.example", status: 403},
		{host: "localhost:8080", origin: "null", status: 403},
		{host: "other.example:8080", origin: "http://other.example:8080", status: 403},
		{host: "localhost.other.example", status: 403},
		{public: true, host: "other.example", origin: "http://other.example", status: 200},
		{public: true, host: "other.example", origin: "http://third.example", status: 403},
	} {
		r, w := httptest.NewRequest(http.MethodPost, "/v1/resolve", short()), httptest.NewRecorder()
		if s.loopback, r.Host = !c.public, c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		s.ServeHTTP(w, r)
		conform(t, r, w.Result())
		shared := w.Header().Get("Access-Control-Allow-Origin")
		if w.Code != c.status || (shared != "") != c.shared || c.shared && shared != c.origin {
			t.Errorf("%+v: got %d and %v", c, w.Code, w.Header())
		}
	}
}

func TestAListenerOnLoopbackChecksTheHost(t *testing.T) {
	url, _ := start(t, guarded(t))
	r, _ := http.NewRequest(http.MethodGet, url, nil)
	r.Host, r.Close = "other.example", true
	response, err := http.DefaultClient.Do(r)
	if err != nil || response.StatusCode != http.StatusForbidden {
		t.Fatalf("got %v, %v", response, err)
	}
	response.Body.Close()
}

func TestPreflight(t *testing.T) {
	for origin, status := range map[string]int{"https://app.example": 204, "https://other.example": 403} {
		r, w := httptest.NewRequest(http.MethodOptions, "/v1/rewrite", nil), httptest.NewRecorder()
		r.Header.Set("Origin", origin)
		r.Header.Set("Access-Control-Request-Method", "POST")
		r.Header.Set("Access-Control-Request-Headers", "content-type")
		guarded(t).ServeHTTP(w, r)
		h := w.Header()
		allows := strings.Contains(h.Get("Access-Control-Allow-Methods"), "POST") &&
			h.Get("Access-Control-Allow-Headers") == "content-type" && h.Get("Access-Control-Allow-Origin") == origin
		if w.Code != status || allows != (status == 204) || h.Get("Vary") != "Origin" {
			t.Errorf("%s: got %d and %v", origin, w.Code, h)
		}
	}
}

func TestAllowRefusesWhatIsNoHostOrOrigin(t *testing.T) {
	for _, name := range []string{"", "*", "*.example", "null", "https://", "https://a.example/app", "me@a", "a b"} {
		if _, err := Allow(name); err == nil {
			t.Errorf("%q is taken", name)
		}
	}
}
