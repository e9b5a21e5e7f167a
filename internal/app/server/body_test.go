package server

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"limeric/internal/app/jsonapi"
	"limeric/internal/base/pace"
)

// stall sends the start of a body, and no more.
func stall(t *testing.T, url string, sent, length int) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	const head = "POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
	fmt.Fprintf(conn, head+"%s", length, strings.Repeat(" ", sent))
	return conn
}

func padded(size int) io.Reader {
	return io.MultiReader(strings.NewReader(strings.Repeat(" ", size)), short())
}

func TestStalledUploadsHoldOnlyTheirBytes(t *testing.T) {
	config := roomy()
	config.Jobs, config.Queue, config.MaxBody = 1, 1, freeBytes+1000
	s := New(realRewriter(t), config)
	s.patience = time.Hour
	url, _ := start(t, s)
	var stalled []net.Conn
	for range 2 * config.MaxBody / 900 {
		stalled = append(stalled, stall(t, url, freeBytes+900, freeBytes+1000))
	}
	awaitMetric(t, s, fmt.Sprint("limeric_bytes_in_transit ", 900*len(stalled)))
	expect(t, "a short request", post(t.Context(), t, url, short()), http.StatusOK)
	expect(t, "a long one", post(t.Context(), t, url, padded(freeBytes+900)), http.StatusServiceUnavailable)
	for _, conn := range stalled {
		conn.Close()
	}
	awaitMetric(t, s, "limeric_bytes_in_transit 0")
	expect(t, "a long one, later", post(t.Context(), t, url, padded(freeBytes+900)), http.StatusOK)
}

func TestAStalledUploadEndsBeforeTheTimeout(t *testing.T) {
	config := roomy()
	config.Timeout = time.Hour
	s := New(newGate(), config)
	s.patience = time.Second
	url, _ := start(t, s)
	response, err := http.ReadResponse(bufio.NewReader(stall(t, url, 1, 100)), nil)
	if err != nil || response.StatusCode != http.StatusRequestTimeout {
		t.Fatalf("got %v, %v", response, err)
	}
}

// overPipe gives a writer the deadlines of a connection.
type overPipe struct {
	http.ResponseWriter
	net.Conn
}

func (o overPipe) Write(p []byte) (int, error) { return o.ResponseWriter.Write(p) }

func TestABodyMustKeepGrowing(t *testing.T) {
	for _, c := range []struct {
		first, eachSecond int
		want              error
	}{{0, 1, nil}, {0, 50_000, nil}, {1 << 20, 1, os.ErrDeadlineExceeded}} {
		synctest.Test(t, func(t *testing.T) {
			client, conn := net.Pipe()
			go func() {
				defer client.Close()
				_, err := client.Write(make([]byte, c.first))
				for i := 0; i < 50 && err == nil; i++ {
					time.Sleep(time.Second)
					_, err = client.Write(make([]byte, c.eachSecond))
				}
			}()
			_, err := io.Copy(io.Discard, &steadyReader{
				r: conn, conn: http.NewResponseController(overPipe{httptest.NewRecorder(), conn}),
				patience: leastPatience, deadline: time.Now().Add(time.Minute),
			})
			if conn.Close(); !errors.Is(err, c.want) {
				t.Errorf("%+v: got %v", c, err)
			}
			time.Sleep(time.Minute) // The client ends.
		})
	}
}

// endless works on a long request until its client leaves.
type endless struct{ Answerer }

func (e endless) Answer(ctx context.Context, op jsonapi.Operation, request jsonapi.Request) (jsonapi.Answer, error) {
	for len(request.Object) > 1000 {
		if err := pace.Pause(ctx); err != nil {
			return jsonapi.Answer{}, err
		}
		time.Sleep(time.Millisecond)
	}
	return e.Answerer.Answer(ctx, op, request)
}

func TestAShortRequestIsAnsweredWhileLongOnesHaveEveryCore(t *testing.T) {
	s := New(endless{realRewriter(t)}, roomy())
	url, _ := start(t, s)
	ctx, leave := context.WithCancel(t.Context())
	for range s.Jobs {
		post(ctx, t, url, padded(5000))
	}
	awaitMetric(t, s, "limeric_requests_running 2")
	expect(t, "the short request", post(t.Context(), t, url, short()), http.StatusOK)
	leave()
	awaitMetric(t, s, `limeric_requests_total{route="/v1/resolve",status="499"} 2`)
}
