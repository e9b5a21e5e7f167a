package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/zstd"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
)

// staller is capitals that notes what it is given, and never finishes one document.
type staller struct {
	service.Resolver
	stallAt string
	mu      sync.Mutex
	seen    []string
}

func (s *staller) Resolve(ctx context.Context, d *doc.Document, opts pipeline.Options) error {
	if d.ID == s.stallAt {
		<-ctx.Done()
		return ctx.Err()
	}
	s.mu.Lock()
	s.seen = append(s.seen, d.ID)
	s.mu.Unlock()
	return capitals{}.Resolve(ctx, d, opts)
}

// runUntil runs a command line, and interrupts it once all before the document
// stallAt is written. It also returns the ids of the documents that were resolved.
func runUntil(t *testing.T, stallAt, commandLine string) (got outcome, resolved string) {
	t.Helper()
	model := &staller{Resolver: modeltest.Fast(t), stallAt: stallAt}
	defer useResolver(model)()
	synctest.Test(t, func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		var messages strings.Builder
		go func() {
			got.status = run(ctx, strings.Fields(commandLine), &streams{out: io.Discard, err: &messages})
		}()
		synctest.Wait()
		interrupt()
		synctest.Wait()
		got.err = messages.String()
	})
	slices.Sort(model.seen)
	return got, strings.Join(model.seen, "")
}

// batchOf has the documents a to e. The model fails on b, and the reader on what follows it.
func batchOf(keyOfC string) string {
	return `{"id":"a","text":"Ana met Leo."}
{"id":"b","text":"panic"}
{"id":7}
{"id":"c","text":"Zoë met Tom.","key":"` + keyOfC + `"}
{"id":"d","text":"Bo met Al."}
{"id":"e","text":"Cy met Di."}
`
}

// tree returns the content of each file under root, unzipped.
func tree(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if _, compression := source.CutCompression(path); err == nil && compression != "" {
			data, err = unpack(compression, data)
		}
		files[strings.TrimPrefix(path, root)] = string(data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func unpack(compression source.Compression, data []byte) ([]byte, error) {
	if compression == source.Zstd {
		z, _ := zstd.NewReader(nil) // Only an option can be wrong.
		defer z.Close()
		return z.DecodeAll(data, nil)
	}
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(z)
}

func TestAResumedBatchIsTheWholeBatch(t *testing.T) {
	for _, output := range []string{
		"x.jsonl", "x.jsonl.gz", "x.jsonl.zst", "x.conllu", "x.conllu.gz", "x.conllu.zst",
		"x.txt", "x.csv", "x.html", "x --to brat",
	} {
		t.Run(output, func(t *testing.T) {
			workIn(t, map[string]string{"in.jsonl": batchOf(""), "whole/.keep": "", "resumed/.keep": ""})
			whole, _ := runUntil(t, "", "resolve in.jsonl -o whole/"+output)
			command := "resolve in.jsonl -o resumed/" + output
			for _, stallAt := range []string{"c", "e"} {
				got, _ := runUntil(t, stallAt, command+" --jobs 3")
				if got.status != exitFailed ||
					!strings.Contains(got.err, "interrupted; run the same command to go on from resumed") {
					t.Fatalf("got %+v", got)
				}
			}
			got, resolved := runUntil(t, "", command)
			if resolved != "e" || got.status != whole.status || !strings.Contains(got.err, "resuming after document 5") {
				t.Errorf("resolved %q: %+v", resolved, got)
			}
			for message := range strings.Lines(whole.err) {
				if !strings.Contains(got.err, message) {
					t.Errorf("%q lacks %q", got.err, message)
				}
			}
			if got, want := tree(t, "resumed"), tree(t, "whole"); !maps.Equal(got, want) {
				t.Errorf("\n got %q\nwant %q", got, want)
			}
		})
	}
}

func TestALongDocumentIsWrittenInPiecesAndResumedAfter(t *testing.T) {
	long := `{"id":"long","text":"` + strings.Repeat("Zoë met Tom, and went home. ", 20_000) + `"}` + "\n"
	for _, output := range []string{"x.jsonl", "x.jsonl.gz", "x.jsonl.zst"} {
		t.Run(output, func(t *testing.T) {
			workIn(t, map[string]string{"in.jsonl": long + batchOf(""), "whole/.keep": "", "resumed/.keep": ""})
			runUntil(t, "", "resolve in.jsonl -o whole/"+output)
			runUntil(t, "e", "resolve in.jsonl -o resumed/"+output)
			if got, resolved := runUntil(t, "", "resolve in.jsonl -o resumed/"+output); resolved != "e" {
				t.Errorf("resolved %q: %+v", resolved, got)
			}
			whole := tree(t, "whole")
			if !maps.Equal(tree(t, "resumed"), whole) || !strings.HasPrefix(whole["/"+output], long[:len(long)-2]) {
				t.Error("the resumed output differs, or lacks the text")
			}
		})
	}
}

func TestResumingKeepsNothingThatChanged(t *testing.T) {
	write := func(name, content string) func() error {
		return func() error { return os.WriteFile(name, []byte(content), 0o666) }
	}
	for _, c := range []struct {
		name, flags       string
		change            func() error
		resolved, message string
	}{
		{"a key that passes through", "", write("in.jsonl", batchOf("new")), "cde", "resuming after document 3"},
		{"the first document", "", write("in.jsonl", `{"id":"z","text":""}`), "z", "of other input"},
		{"a shorter input", "", write("in.jsonl", `{"id":"a","text":"Ana met Leo."}`), "", "resuming after document 1"},
		{"a flag", "--singletons", nil, "abcde", "made with other flags"},
		{"the model's bytes", "", write("model", "two"), "abcde", "made with other flags"},
		{"a torn record", "", func() error {
			info, _ := os.Stat("out/x.jsonl.partial")
			return os.Truncate("out/x.jsonl.partial", info.Size()-3)
		}, "de", "resuming after document 4"},
		{"no partial file", "", func() error { return os.Remove("out/x.jsonl.partial") }, "abcde", "is damaged"},
	} {
		t.Run(c.name, func(t *testing.T) {
			workIn(t, map[string]string{"in.jsonl": batchOf(""), "model": "one", "out/.keep": "", "whole/.keep": ""})
			const command = "resolve in.jsonl --model model %s -o %s/x.jsonl"
			runUntil(t, "e", fmt.Sprintf(command, "", "out"))
			if c.change != nil {
				if err := c.change(); err != nil {
					t.Fatal(err)
				}
			}
			got, resolved := runUntil(t, "", fmt.Sprintf(command, c.flags, "out"))
			if resolved != c.resolved || !strings.Contains(got.err, c.message) {
				t.Errorf("resolved %q, want %q: %+v", resolved, c.resolved, got)
			}
			runUntil(t, "", fmt.Sprintf(command, c.flags, "whole"))
			if got, want := tree(t, "out"), tree(t, "whole"); !maps.Equal(got, want) {
				t.Errorf("\n got %q\nwant %q", got, want)
			}
		})
	}
}

func TestAMistakeLeavesThePartialOutputAlone(t *testing.T) {
	workIn(t, map[string]string{"in.jsonl": batchOf("")})
	runUntil(t, "e", "resolve in.jsonl -o x.jsonl")
	before := tree(t, ".")
	for command, status := range map[string]int{
		"resolve gone.txt lost.txt -o x.jsonl": exitFailed, "resolve x.jsonl.partial -o x.jsonl": exitUsage,
	} {
		if got, _ := runUntil(t, "", command); got.status != status || !maps.Equal(tree(t, "."), before) {
			t.Errorf("%s: got %+v, and the files %q", command, got, tree(t, "."))
		}
	}
}

func TestAnEmptyBatchIsAWholeFile(t *testing.T) {
	workIn(t, nil)
	invoke(t, "", "convert -o x.csv.gz").mustBe(t, outcome{})
	got := tree(t, ".")["x.csv.gz"]
	if !strings.HasPrefix(got, "\ufeffdocument,entity,") || strings.Count(got, "\n") != 1 {
		t.Errorf("got %q", got)
	}
}

func TestResumingSeesIntoTheFolderOfParses(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "", "b.txt": "", "parses/a.txt/.keep": "", "parses/b.txt/.keep": ""})
	const command = "resolve a.txt b.txt --xle parses -o x.jsonl"
	for note, want := range map[string]string{"": "resuming after document 1", "changed": "starting again"} {
		os.Remove("parses/note")
		runUntil(t, "b.txt", command)
		if note != "" {
			if err := os.WriteFile("parses/note", []byte(note), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := runUntil(t, "", command); !strings.Contains(got.err, want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestAPipeThatCtrlCClosesIsNotAWholeInput(t *testing.T) {
	useCapitals(t)
	for _, command := range []string{"resolve", "resolve --stream"} {
		workIn(t, map[string]string{"out.jsonl": "earlier"})
		synctest.Test(t, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			time.AfterFunc(10*time.Millisecond, interrupt)
			std := &streams{in: strings.NewReader("Ana met Leo."), out: io.Discard, err: io.Discard}
			if status := run(ctx, strings.Fields(command+" -o out.jsonl"), std); status != exitFailed {
				t.Errorf("%s: status %d", command, status)
			}
		})
		fileHolds(t, "out.jsonl", "earlier")
	}
}
