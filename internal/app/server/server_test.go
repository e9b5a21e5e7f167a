package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/app/service"
	"limeric/internal/format"
	"limeric/internal/rewrite"
	"limeric/internal/testutil/modeltest"
)

func roomy() Config {
	return Config{
		Jobs: 2, Queue: 8, MaxBody: 1 << 20, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler),
		Models: func() []string { return []string{"fast"} }, DefaultModel: "fast",
	}
}

func realRewriter(t *testing.T) *jsonapi.Answerer {
	return &jsonapi.Answerer{MaxText: 1 << 20, Service: &service.Service{
		Model: service.ModelOf(modeltest.Fast(t)), ParseMarkup: format.ParseMarkup,
		Rewriting: rewrite.Options{MinConfidence: rewrite.DefaultConfidence},
	}}
}

// start serves until the test ends, or stop is called.
func start(t *testing.T, s *Server) (url string, stop func() error) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, l) }()
	stop = sync.OnceValue(func() error {
		cancel()
		return <-done
	})
	t.Cleanup(func() {
		if err := stop(); err != nil {
			t.Error(err)
		}
	})
	return "http://" + l.Addr().String(), stop
}

// gate is an Answerer that tells when it has a request, and answers when it is told to.
type gate struct {
	entered, open chan struct{}
	ended         chan error
}

func newGate() *gate { return &gate{make(chan struct{}, 8), make(chan struct{}), make(chan error, 8)} }

func (g *gate) Answer(ctx context.Context, _ jsonapi.Operation, _ jsonapi.Request) (jsonapi.Answer, error) {
	g.entered <- struct{}{}
	select {
	case <-g.open:
	case <-ctx.Done():
	}
	g.ended <- ctx.Err()
	return jsonapi.Answer{Line: []byte(`{"id":"","text":"","entities":[]}`)}, ctx.Err()
}

// post sends a document, and gives the status when it comes, or 0 for an error.
func post(ctx context.Context, t *testing.T, url string, body io.Reader) <-chan int {
	status := make(chan int, 1)
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/resolve", body)
	request.Close = true
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			status <- 0
			return
		}
		conform(t, request, response)
		status <- response.StatusCode
	}()
	return status
}

func short() io.Reader { return strings.NewReader(`{"text": "Hello."}`) }

func expect(t *testing.T, what string, status <-chan int, want int) {
	t.Helper()
	if got := <-status; got != want {
		t.Errorf("%s got status %d, want %d", what, got, want)
	}
}

// awaitMetric returns once the metrics have the line.
func awaitMetric(t *testing.T, s *Server, line string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		w := httptest.NewRecorder()
		s.metrics.handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		if strings.Contains(w.Body.String(), "\n"+line+"\n") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("no %s in\n%s", line, w.Body)
		}
	}
}

func TestAFullQueueIsRefusedAndTheRestAreAnswered(t *testing.T) {
	g, config := newGate(), roomy()
	config.Jobs, config.Queue = 1, 1
	s := New(g, config)
	url, _ := start(t, s)
	running := post(t.Context(), t, url, short())
	<-g.entered
	waiting := post(t.Context(), t, url, short())
	awaitMetric(t, s, "limeric_requests_queued 1")
	awaitMetric(t, s, "limeric_requests_running 1")
	expect(t, "one too many", post(t.Context(), t, url, padded(1<<19)), http.StatusServiceUnavailable)
	close(g.open)
	expect(t, "the first", running, http.StatusOK)
	expect(t, "the second", waiting, http.StatusOK)
	awaitMetric(t, s, `limeric_requests_total{route="/v1/resolve",status="503"} 1`)
	awaitMetric(t, s, `limeric_request_duration_seconds_count{route="/v1/resolve"} 3`)
}

func TestAClientThatLeavesFreesItsPlace(t *testing.T) {
	g, config := newGate(), roomy()
	config.Jobs = 1
	s := New(g, config)
	url, _ := start(t, s)
	first, leaveFirst := context.WithCancel(t.Context())
	second, leaveSecond := context.WithCancel(t.Context())
	post(first, t, url, short())
	<-g.entered
	post(second, t, url, short())
	awaitMetric(t, s, "limeric_requests_queued 1")
	leaveSecond()
	awaitMetric(t, s, "limeric_requests_queued 0")
	leaveFirst()
	if err := <-g.ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the work ended with %v", err)
	}
	awaitMetric(t, s, `limeric_requests_total{route="/v1/resolve",status="499"} 2`)
}

func TestTimeIsLimited(t *testing.T) {
	config := roomy()
	config.Timeout = time.Second
	url, _ := start(t, New(newGate(), config))
	slow := post(t.Context(), t, url, short())

	conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil || response.StatusCode != http.StatusRequestTimeout {
		t.Fatalf("a stalled body got %v, %v", response, err)
	}
	conform(t, httptest.NewRequest(http.MethodPost, "/v1/resolve", nil), response)
	expect(t, "a slow document", slow, http.StatusGatewayTimeout)
}

func TestTheHistogramReachesPastTheTimeout(t *testing.T) {
	for timeout, last := range map[time.Duration]string{
		time.Second: "32.768", time.Minute: "65.536", time.Hour: "4194.304",
	} {
		config := roomy()
		config.Timeout = timeout
		s := New(newGate(), config)
		ask(t, s, "/healthz", "")
		awaitMetric(t, s, `limeric_request_duration_seconds_bucket{route="/healthz",le="`+last+`"} 1`)
	}
}

func TestSizeIsLimited(t *testing.T) {
	config := roomy()
	config.MaxBody = int64(len(`{"text": "Hello."}`))
	url, _ := start(t, New(realRewriter(t), config))
	expect(t, "the largest body", post(t.Context(), t, url, short()), http.StatusOK)
	expect(t, "a huge body", post(t.Context(), t, url, bytes.NewReader(make([]byte, 16<<20))),
		http.StatusRequestEntityTooLarge)
	expect(t, "a body of no stated length", post(t.Context(), t, url, io.MultiReader(short(), strings.NewReader(" "))),
		http.StatusRequestEntityTooLarge)
}

func TestStoppingFinishesWhatHasBegun(t *testing.T) {
	g := newGate()
	url, stop := start(t, New(g, roomy()))
	begun := post(t.Context(), t, url, short())
	<-g.entered
	go func() { _ = stop() }() // The test's cleanup checks it.
	for {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err != nil {
			break
		}
		conn.Close()
		time.Sleep(time.Millisecond)
	}
	close(g.open)
	expect(t, "the request in hand", begun, http.StatusOK)
}

func TestLogsAndMetricsHoldNothingOfTheClients(t *testing.T) {
	var log bytes.Buffer
	config := roomy()
	config.Log = slog.New(slog.NewJSONHandler(&log, nil))
	s := New(realRewriter(t), config)
	requests := [][3]string{
		{"POST", "/v1/rewrite?SECRET", `{"id": "SECRET", "text": "SECRET lost her key."}`},
		{"POST", "/v1/resolve", `{"text": "", "options": {"SECRET": 1}}`},
		{"GET", "/SECRET", ""},
		{"SECRET", "/healthz", ""},
	}
	for _, r := range requests {
		s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(r[0], r[1], strings.NewReader(r[2])))
	}
	metrics := httptest.NewRecorder()
	s.ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	if all := log.String() + metrics.Body.String(); strings.Contains(all, "SECRET") {
		t.Errorf("a client's text is in\n%s", all)
	}
	var statuses []int
	for line := range bytes.Lines(log.Bytes()) {
		var entry struct{ Status int }
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		statuses = append(statuses, entry.Status)
	}
	if got := fmt.Sprint(statuses); got != "[200 400 404 405]" {
		t.Errorf("logged %s", got)
	}
}
