package csv_test

import (
	"bytes"
	standard "encoding/csv"
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/format/csv"
	"limeric/internal/format/source"
)

// FuzzRead takes its input as a table, and as a cell that must come back as it went in.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"id,text\n1,\"a \"\"b\"\"\r\nc\"\n", "sep=;\na;b\n1;Ana lost her key.", "T,\r\rtext\tid\r\"a\" b\t1", "\"",
		"a, b, c d e.\n,,\n",
	} {
		f.Add(seed, "")
		f.Add(seed, "2")
	}
	f.Fuzz(func(t *testing.T, input, column string) {
		if file, err := (source.Options{}).New("a.csv", strings.NewReader(input)); err == nil {
			for d, err := range csv.Read(file, csv.Options{Column: column}) {
				if err == nil && !utf8.ValidString(d.Text) {
					t.Errorf("got %q", d.Text)
				}
			}
		}
		if !utf8.ValidString(input) ||
			strings.ContainsFunc(input, func(r rune) bool { return r < '\t' || '\r' < r && r < ' ' }) {
			return
		}
		var table bytes.Buffer
		_ = standard.NewWriter(&table).WriteAll([][]string{{"id", "text"}, {"1", input}})
		file, err := source.Options{}.New("a.csv", &table)
		if err != nil {
			t.Fatal(err)
		}
		var texts []string
		for d, err := range csv.Read(file, csv.Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, d.Text)
		}
		if len(texts) != 1 || texts[0] != input {
			t.Errorf("got %q", texts)
		}
	})
}

func TestAClosingCtrlZIsNoRow(t *testing.T) {
	file, err := source.Options{}.New("a.csv", strings.NewReader("id,text\r\n1,Ana lost her key.\r\n\x1a"))
	if err != nil {
		t.Fatal(err)
	}
	rows := 0
	for _, err := range csv.Read(file, csv.Options{}) {
		if rows++; err != nil {
			t.Error(err)
		}
	}
	if rows != 1 {
		t.Errorf("got %d rows", rows)
	}
}
