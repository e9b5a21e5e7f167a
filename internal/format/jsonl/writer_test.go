package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/format/position"
)

type writeFunc func([]byte) error

func (f writeFunc) Write(p []byte) (int, error) { return len(p), f(p) }

func longDocument() *doc.Document {
	const sentence, times = "“She” <ran>…\n", 40_000
	d := &doc.Document{ID: "long", Text: strings.Repeat(sentence, times), Entities: make([]doc.Entity, 1)}
	for i := range times {
		start := i*len(sentence) + len("“")
		d.Entities[0].Mentions = append(d.Entities[0].Mentions, doc.Mention{Span: doc.Span{Start: start, End: start + 3}})
	}
	return d
}

func TestALongLineIsWrittenInPiecesOfWholeCharacters(t *testing.T) {
	d := longDocument()
	var line []byte
	err := Write(writeFunc(func(piece []byte) error {
		if len(piece) > 3*pieceSize || !utf8.Valid(piece) {
			t.Errorf("a piece of %d bytes is too long, or cuts a character", len(piece))
		}
		line = append(line, piece...)
		return nil
	}), d, position.Bytes)
	if err != nil || !bytes.Equal(line, Encode(d, position.Bytes)) {
		t.Fatalf("the pieces are not the line: %v", err)
	}
	var got struct {
		Text     string
		Entities []struct{ Mentions []struct{ Start, End int } }
	}
	if err := json.Unmarshal(line, &got); err != nil || got.Text != d.Text ||
		len(got.Entities[0].Mentions) != len(d.Entities[0].Mentions) {
		t.Errorf("the line is not the document: %v", err)
	}
}

func TestWritingStopsAtTheFirstError(t *testing.T) {
	full, writes := errors.New("full"), 0
	err := Write(writeFunc(func([]byte) error { writes++; return full }), longDocument(), position.Bytes)
	if !errors.Is(err, full) || writes != 1 {
		t.Errorf("got %v after %d writes", err, writes)
	}
}
