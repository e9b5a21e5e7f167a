package pull

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"limeric/internal/base/atomicfile"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/tinymodel"
)

// hub serves the tiny encoder. weights, unless it is nil, answers for model.safetensors.
type hub struct {
	*tinymodel.Model
	job     *Job
	weights func(w http.ResponseWriter, r *http.Request, content []byte)

	mu     sync.Mutex
	ranges []string
}

func newHub(t *testing.T) *hub {
	h := &hub{Model: tinymodel.New(t)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, err := os.ReadFile(filepath.Join(h.Folder, path.Base(r.URL.Path)))
		if err != nil || path.Dir(r.URL.Path) != "/mirror/"+tinymodel.Name+"/resolve/"+tinymodel.Revision {
			http.NotFound(w, r)
			return
		}
		answer := serve
		if path.Base(r.URL.Path) == "model.safetensors" {
			h.mu.Lock()
			if h.ranges = append(h.ranges, r.Header.Get("Range")); h.weights != nil {
				answer = h.weights
			}
			h.mu.Unlock()
		}
		answer(w, r, content)
	}))
	t.Cleanup(server.Close)
	h.job = &Job{
		Part: h.Part, Base: modeltest.Fast(t), Path: filepath.Join(t.TempDir(), "cache", "large.limeric"),
		Endpoint: server.URL + "/mirror/", Say: func(string) {}, Progress: func(_, _ int64) {},
	}
	return h
}

func serve(w http.ResponseWriter, r *http.Request, content []byte) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// breakAt serves no further than that byte, and then drops the connection.
func breakAt(end int) func(http.ResponseWriter, *http.Request, []byte) {
	return func(w http.ResponseWriter, r *http.Request, content []byte) {
		var start int
		_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &start)
		w.WriteHeader(http.StatusPartialContent)
		_, _ = w.Write(content[min(start, end):end])
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
}

// succeeds checks that the cache then holds the model that training measured, and nothing else.
func (h *hub) succeeds(t *testing.T) {
	t.Helper()
	if err := h.job.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(h.job.Path)
	if entries, _ := os.ReadDir(filepath.Dir(h.job.Path)); !bytes.Equal(got, h.Whole) || len(entries) != 1 {
		t.Errorf("the model has %d bytes, want %d, and the cache %v", len(got), len(h.Whole), entries)
	}
}

func (h *hub) fails(ctx context.Context, t *testing.T, want string) {
	t.Helper()
	if err := h.job.Run(ctx); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	if _, err := os.Stat(h.job.Path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a model was left: %v", err)
	}
}

func TestPullsOnceAndMendsADamagedFile(t *testing.T) {
	h := newHub(t)
	h.succeeds(t)
	if h.succeeds(t); len(h.ranges) != 1 {
		t.Errorf("asked for %q", h.ranges)
	}
	if err := os.Truncate(h.job.Path, 5000); err != nil {
		t.Fatal(err)
	}
	h.succeeds(t)
}

func TestGoesOnFromWhereItStopped(t *testing.T) {
	h := newHub(t)
	h.weights = breakAt(1000)
	h.fails(t.Context(), t, "the same command goes on")
	h.weights = nil
	if h.succeeds(t); !slices.Equal(h.ranges, []string{"bytes=0-", "bytes=1000-", "bytes=1000-"}) {
		t.Errorf("asked for %q", h.ranges)
	}
}

func TestAHubWithoutRanges(t *testing.T) {
	h := newHub(t)
	h.weights = breakAt(1000)
	h.fails(t.Context(), t, "cannot download")
	h.weights = func(w http.ResponseWriter, _ *http.Request, content []byte) { _, _ = w.Write(content) }
	h.succeeds(t)
}

func TestOtherBytesAreRefusedAndDropped(t *testing.T) {
	h := newHub(t)
	h.weights = func(w http.ResponseWriter, r *http.Request, content []byte) {
		content[len(content)-1]++
		serve(w, r, content)
	}
	h.fails(t.Context(), t, "has the SHA-256")
	// A portal's page in place of the file must not poison the next run.
	h.weights = func(w http.ResponseWriter, _ *http.Request, _ []byte) { _, _ = w.Write([]byte("<p>Sign in")) }
	h.fails(t.Context(), t, "the hub has only 10 of its")
	h.weights = nil
	h.succeeds(t)
}

func TestFailuresNameTheirCause(t *testing.T) {
	h := newHub(t)
	h.weights = func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusForbidden) }
	h.job.Endpoint = strings.Replace(h.job.Endpoint, "//", "//ana:secret@", 1)
	h.fails(t.Context(), t, "model.safetensors: the hub answers 403")
	h.fails(t.Context(), t, "//ana:xxxxx@")

	ctx, cancel := context.WithCancel(t.Context())
	h.weights = func(_ http.ResponseWriter, r *http.Request, _ []byte) {
		cancel()
		<-r.Context().Done()
	}
	h.fails(ctx, t, context.Canceled.Error())

	defer func(was time.Duration) { stallTime = was }(stallTime)
	stallTime = time.Millisecond
	h.fails(t.Context(), t, "stalled")

	lock, err := atomicfile.Lock(h.job.Path)
	if err != nil {
		t.Fatal(err)
	}
	h.fails(t.Context(), t, "another run is writing it")
	atomicfile.RemoveLocked(lock)

	h.job.Endpoint = "hub.example"
	h.fails(t.Context(), t, "HF_ENDPOINT is no web address")
}

func TestAFolderNeedsNoHubAndIsChecked(t *testing.T) {
	h := newHub(t)
	h.job.Folder, h.job.Endpoint = t.TempDir(), ""
	h.fails(t.Context(), t, "the folder needs config.json")
	if err := os.CopyFS(h.job.Folder, os.DirFS(h.Folder)); err != nil {
		t.Fatal(err)
	}
	h.succeeds(t)
	if err := errors.Join(os.Remove(h.job.Path), os.Truncate(filepath.Join(h.job.Folder, "merges.txt"), 3)); err != nil {
		t.Fatal(err)
	}
	h.fails(t.Context(), t, "merges.txt has 3 bytes")
}
