package limit

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
)

var update = flag.Bool("update", false, "rewrite the table in docs/using/performance.md")

func TestTheManualHasEveryLimit(t *testing.T) {
	const path, header = "../../../docs/using/performance.md", "| Limit | Most | Applies to |\n|---|---|---|\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := header
	for _, l := range table {
		want += fmt.Sprintf("| %s | %v | %s |\n", l.name, l, l.covers)
	}
	got := string(regexp.MustCompile(regexp.QuoteMeta(header) + `(?:\|.*\n)*`).Find(page))
	if *update && got != "" {
		if err := os.WriteFile(path, []byte(strings.Replace(string(page), got, want, 1)), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if got != want {
		t.Errorf("run go test ./internal/base/limit -update, for the table should be\n%s", want)
	}
	for _, cut := range []string{
		"| Sentence | " + grouped(SentenceWords) + " words |", "| Word | " + grouped(WordBytes) + " bytes |",
	} {
		if !strings.Contains(string(page), cut) {
			t.Errorf("%s lacks %q", path, cut)
		}
	}
}

func TestCheck(t *testing.T) {
	if err := Nesting.Check(1000); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	for _, c := range []struct {
		limit *Limit
		want  string
	}{
		{Nesting, "the nesting is over the limit of 1,000 levels: is a closing mark missing?"},
		{Request, "the body is over the limit of 4 MiB: send less, or raise --max-body"},
		{Queue, "--queue is over the limit of 1,048,576 requests"},
	} {
		if err := c.limit.Check(c.limit.Max + 1); !Exceeded(fmt.Errorf("wrapped: %w", err)) || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestReader(t *testing.T) {
	five := &Limit{Max: 5, unit: Bytes}
	for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
		for _, text := range []string{"", "1234", "12345", "123456", "1234567890"} {
			r := five.Reader(wrap(strings.NewReader(text)))
			got, err := io.ReadAll(r)
			_, again := r.Read(make([]byte, 1))
			over := len(text) > 5
			if string(got) != text[:min(len(text), 5)] || Exceeded(err) != over || Exceeded(again) != over {
				t.Errorf("%q gave %q, %v and then %v", text, got, err, again)
			}
		}
	}
}
