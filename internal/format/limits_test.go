package format_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"

	"limeric/internal/base/limit"
	"limeric/internal/base/limit/limittest"
	"limeric/internal/format"
	"limeric/internal/format/fault"
)

// outcomes gives "ok", or the code of the failure, for each document.
func outcomes(from string, r io.Reader) string {
	var all []string
	for _, err := range format.Documents(nil, format.ReadOptions{From: from, Stdin: r}) {
		if failure, ok := errors.AsType[*format.Error](err); ok {
			all = append(all, string(failure.Code))
		} else {
			all = append(all, "ok")
		}
	}
	return strings.Join(all, " ")
}

func TestNestingHasALimit(t *testing.T) {
	repeat := strings.Repeat
	conll := func(rows string) string { return "#begin document (d); part 0\n" + rows + "\n\n#end document\n" }
	for name, nested := range map[string]func(n int) string{
		"ptb": func(n int) string { return repeat("(NP ", n-1) + "(NN cat" + repeat(")", n) },
		"muc": func(n int) string {
			var b strings.Builder
			for i := range n {
				b.WriteString(`<COREF ID="` + repeat("i", i+1) + `">a `)
			}
			return b.String() + repeat("</COREF>", n)
		},
		"conll trees": func(n int) string {
			return conll("d 0 0 cat NN " + repeat("(NP", n) + "*" + repeat(")", n) + " - - - - * -")
		},
		"conll mentions": func(n int) string {
			return conll(repeat("d 0 0 a - - - - - - * (1\n", n) + repeat("d 0 0 a - - - - - - * 1)\n", n))
		},
		"conllu": func(n int) string {
			return tabs(repeat("1 a _ _ _ _ _ _ _ Entity=(e1\n\n", n) + repeat("1 a _ _ _ _ _ _ _ Entity=e1)\n\n", n))
		},
	} {
		from, _, _ := strings.Cut(name, " ")
		equal(t, name+" at the limit", outcomes(from, strings.NewReader(nested(limit.Nesting.Max))), "ok")
		equal(t, name+" over it", outcomes(from, strings.NewReader(nested(limit.Nesting.Max+1))), string(fault.TooLarge))
	}
}

func TestJSONHasALimitOfDepth(t *testing.T) {
	object := func(depth int) string {
		return `{"text": "a", "more": ` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	at, over := object(limit.Depth.Max), object(limit.Depth.Max+1)
	equal(t, "lines", outcomes("jsonl", strings.NewReader(at+"\n"+over+"\n"+at)), "ok too_large ok")
	equal(t, "an array", outcomes("jsonl", strings.NewReader("["+object(limit.Depth.Max-1)+","+at+"]")), "ok too_large")
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i], e.at = e.text[e.at], (e.at+1)%len(e.text)
	}
	return len(p), nil
}

func TestAnEndlessDocumentIsRefused(t *testing.T) {
	limittest.Lower(t, limit.Document, 100_000)
	limittest.Lower(t, limit.Line, 100_000)
	for _, from := range []string{"text", "conllu", "ptb", "muc", "xle", "brat"} {
		for _, text := range []string{"word ", "word\n", "# comment\n"} {
			equal(t, from+" of "+text, outcomes(from, &endless{text: text}), string(fault.TooLarge))
		}
	}
}

func TestALargeDocumentFailsAlone(t *testing.T) {
	limittest.Lower(t, limit.Document, 100_000)
	limittest.Lower(t, limit.Line, 100_000)
	for from, document := range map[string]func(words int) string{
		"jsonl": func(n int) string { return `{"text": "` + strings.Repeat("cat ", n) + `"}` + "\n" },
		"conll": func(n int) string {
			return "#begin document (d); part 0\n" + strings.Repeat("d 0 0 cat - - - - - - * -\n\n", n) + "#end document\n"
		},
	} {
		// The limit is on what comes out of gzip, and on each document and not on their sum.
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		_, _ = io.WriteString(z, document(3000)+document(50_000)+document(3000)+document(50_000))
		z.Close()
		equal(t, from, outcomes(from, &packed), "ok too_large ok too_large")
	}
}
