package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"limeric/internal/testutil/tinymodel"
)

func TestOnlyPullDownloadsAndThenLargeIsAModel(t *testing.T) {
	tiny := tinymodel.New(t)
	var requests atomic.Int32
	files := http.StripPrefix("/"+tinymodel.Name+"/resolve/"+tinymodel.Revision, http.FileServer(http.Dir(tiny.Folder)))
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		files.ServeHTTP(w, r)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("LIMERIC_CACHE", t.TempDir())
	defer func(was func() []byte) { trainedLarge = was }(trainedLarge)
	trainedLarge = func() []byte { return tiny.Part }

	const text, asking = "Ana met the baker.\n\nShe thanked him.\n", `{"text": "Ana left.", "options": {"model": "large"}}`
	for _, got := range []outcome{invoke(t, text, "resolve --model large"), invoke(t, asking, "resolve")} {
		if got.status != exitFailed || !strings.Contains(got.err, `run "limeric pull large"`) || requests.Load() != 0 {
			t.Errorf("before pulling: got %+v after %d requests", got, requests.Load())
		}
	}
	if got := invoke(t, "", "pull fast"); got.status != exitUsage {
		t.Errorf("got %+v", got)
	}
	for _, want := range []string{"wrote ", "there already"} {
		if got := invoke(t, "", "pull large"); got.status != exitDone || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	for _, command := range []string{
		"resolve --singletons --explain", "resolve --singletons --stream", "resolve --singletons --scheme litbank", "rewrite",
	} {
		got := invoke(t, text, command+" --model large")
		if got.status != exitDone || !strings.Contains(got.out, "baker") {
			t.Errorf("%s: got %+v", command, got)
		}
	}
	if got := invoke(t, asking, "resolve"); got.status != exitDone || requests.Load() != 4 {
		t.Errorf("got %+v after %d requests", got, requests.Load())
	}
}
