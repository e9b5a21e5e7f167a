package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"limeric/internal/app/service"
	"limeric/internal/testutil/corpustest"
)

const loadClients = 64

// startServer runs the command until the test ends, which it must then do cleanly.
func startServer(tb testing.TB, flags ...string) (url string) {
	tb.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	log, logged := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer logged.Close()
		status <- run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...),
			&streams{out: io.Discard, err: logged})
	}()
	tb.Cleanup(func() {
		if cancel(); <-status != exitDone {
			tb.Error("the server did not stop cleanly")
		}
	})
	lines := bufio.NewReader(log)
	line, _ := lines.ReadBytes('\n')
	go func() { _, _ = io.Copy(io.Discard, lines) }() // It ends with the server.
	var first struct{ URL string }
	if err := json.Unmarshal(line, &first); err != nil {
		tb.Fatalf("%v in %s", err, line)
	}
	return first.URL
}

// exchange is a request, with the command's answer to it.
type exchange struct{ operation, request, answer string }

func exchanges(tb testing.TB, operation string, texts []string) (list []exchange) {
	var input strings.Builder
	for i, text := range texts {
		request, _ := json.Marshal(map[string]any{"id": i, "text": text})
		fmt.Fprintf(&input, "%s\n", request)
		list = append(list, exchange{operation: operation, request: string(request)})
	}
	for i, answer := range slices.Collect(strings.Lines(execute(tb, input.String(), operation).out)) {
		list[i].answer = answer
	}
	return list
}

// load sends n requests from all the clients at once. Each must get the command's answer,
// whose time is returned, or else a 503.
func load(tb testing.TB, url string, list []exchange, n int) (times []time.Duration) {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}
	defer client.CloseIdleConnections()
	var next atomic.Int64
	var clients sync.WaitGroup
	times = make([]time.Duration, n)
	for range loadClients {
		clients.Go(func() {
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				e, start := list[i%len(list)], time.Now()
				response, err := client.Post(url+"/v1/"+e.operation, "application/json", strings.NewReader(e.request))
				if err != nil {
					tb.Error(err)
					return
				}
				body, err := io.ReadAll(response.Body)
				response.Body.Close()
				if response.StatusCode == http.StatusOK && string(body) == e.answer {
					times[i] = time.Since(start)
				} else if response.StatusCode != http.StatusServiceUnavailable || response.Header.Get("Retry-After") == "" {
					tb.Errorf("got %d %s (%v), want %s", response.StatusCode, body, err, e.answer)
				}
			}
		})
	}
	clients.Wait()
	return slices.DeleteFunc(times, func(d time.Duration) bool { return d == 0 })
}

func TestEveryClientGetsTheCommandsAnswerOr503(t *testing.T) {
	var texts []string
	for _, name := range []string{"chat", "lighthouse", "story"} {
		text, err := os.ReadFile("../../examples/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	list := append(exchanges(t, "resolve", texts), exchanges(t, "rewrite", texts)...)
	if answered := len(load(t, startServer(t, "--queue", "128"), list, 192)); answered != 192 {
		t.Errorf("with room for all, %d of 192 were answered", answered)
	}
	if answered := len(load(t, startServer(t, "--jobs", "1", "--queue", "2"), list, 640)); answered < 3 {
		t.Errorf("with room for 3, %d were answered", answered)
	}
}

func TestServeIsPrivateByDefaultAndRefusesWrongFlags(t *testing.T) {
	if help := invoke(t, "", "serve --help").out; !strings.Contains(help, "127.0.0.1:8080") {
		t.Errorf("the default is not loopback:\n%s", help)
	}
	for _, flags := range []string{
		"--addr 8080", "--queue=-1", "--max-body 0", "--timeout 0s", "--jobs=-1", "--allow *",
	} {
		if got := invoke(t, "", "serve "+flags); got.status != exitUsage {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
	taken := strings.TrimPrefix(startServer(t), "http://")
	if got := execute(t, "", "serve", "--addr", taken); got.status != exitFailed || !strings.Contains(got.err, taken) {
		t.Errorf("on a port that is taken: got %+v", got)
	}
}

func TestServeTakesAFileAsTheCommandDoes(t *testing.T) {
	url := startServer(t, "--allow", "https://app.example")
	files := map[string]string{
		"old.txt":    "Zo\xeb lost her key \x96 again.",
		"notes.md":   "Ana lost her key.\r\n\r\n```\r\nAna lost her key\r\n```\r\n",
		"page.html":  "<p>Ana lost her key.</p><pre>her = 1</pre>",
		"one.jsonl":  `{"id": 7, "mine": true, "turns": [{"speaker": "Ana", "text": "Leo lost his key."}]}`,
		"one.conllu": invoke(t, "Leo lost his key.", "resolve --to conllu").out,
	}
	workIn(t, files)
	for name, content := range files {
		for _, operation := range []string{"resolve", "rewrite"} {
			var body strings.Builder
			form := multipart.NewWriter(&body)
			part, _ := form.CreateFormFile("file", name) // A builder takes all.
			_, _ = io.WriteString(part, content)
			form.Close()
			request, _ := http.NewRequest(http.MethodPost, url+"/v1/"+operation, strings.NewReader(body.String()))
			request.Header.Set("Content-Type", form.FormDataContentType())
			request.Header.Set("Origin", "https://app.example")
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			got, _ := io.ReadAll(response.Body)
			response.Body.Close()
			if want := execute(t, "", operation, "--to", "jsonl", name).out; string(got) != want || want == "" {
				t.Errorf("%s %s: got %s, want %s", operation, name, got, want)
			}
		}
	}
}

func TestOnlyTheModelsThatOpenAreOffered(t *testing.T) {
	open := openResolver
	t.Cleanup(func() { openResolver = open })
	openResolver = func(name string) (service.Model, error) {
		if name != "fast" {
			return service.Model{}, errors.New("it is not installed")
		}
		return open(name)
	}
	if got := usableModels(); !slices.Equal(got, []string{"fast"}) {
		t.Errorf("got %v", got)
	}
	got := invoke(t, `{"text": "Hi.", "options": {"model": "accurate"}}`, "resolve")
	if !strings.Contains(got.out, `"invalid_option"`) || !strings.Contains(got.out, "it is not installed") {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkServe has the clients in the server's process, on the same cores. It gives the
// live heap after a tenth of the load, and again after all of it.
func BenchmarkServe(b *testing.B) {
	file, err := os.ReadFile(corpustest.Path(b, "ontogum-text", "test.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	var documents, paragraphs []string
	for line := range strings.Lines(string(file)) {
		var d struct{ Text string }
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			b.Fatal(err)
		}
		documents, paragraphs = append(documents, d.Text), append(paragraphs, strings.Split(d.Text, "\n\n")...)
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // The second empties the pools.
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	measure := func(texts []string, n int) func(*testing.B) {
		return func(b *testing.B) {
			url, list := startServer(b), exchanges(b, "resolve", texts)
			load(b, url, list, n/10)
			before := heap()
			var times []time.Duration
			for b.Loop() {
				times = append(times, load(b, url, list, n)...)
			}
			slices.Sort(times)
			b.ReportMetric(float64(len(strings.Fields(strings.Join(texts, " "))))/float64(len(texts)), "words/request")
			b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "requests/s")
			b.ReportMetric(float64(times[len(times)*99/100].Milliseconds()), "p99-ms")
			b.ReportMetric(float64(b.N*n-len(times)), "refused")
			b.ReportMetric(before, "MB-early")
			b.ReportMetric(heap(), "MB-late")
			runtime.KeepAlive(list)
		}
	}
	b.Run("paragraphs", measure(paragraphs, 8000))
	b.Run("documents", measure(documents, 640))
}
