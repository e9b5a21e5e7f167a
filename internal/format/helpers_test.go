package format_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
)

// failer is what the helpers need of *testing.T and *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func readWith(t failer, opts format.ReadOptions, paths ...string) []*doc.Document {
	t.Helper()
	var docs []*doc.Document
	for d, err := range format.Documents(paths, opts) {
		if err != nil {
			t.Fatalf("%v", err)
		}
		docs = append(docs, d)
	}
	return docs
}

func readFixture(t failer, name string) []*doc.Document {
	t.Helper()
	return readWith(t, format.ReadOptions{}, filepath.Join("testdata", name))
}

func readString(t failer, content string) []*doc.Document {
	t.Helper()
	return readWith(t, format.ReadOptions{Stdin: strings.NewReader(content)})
}

// write returns the documents in a format, and what that left out.
func write(t failer, to string, docs ...*doc.Document) (out string, lost []string) {
	t.Helper()
	e, err := format.NewEncoder(format.WriteOptions{To: to})
	if err != nil {
		t.Fatalf("%v", err)
	}
	var b strings.Builder
	for _, d := range docs {
		data, err := e.Encode(d)
		if err != nil {
			t.Fatalf("%v", err)
		}
		e.Audit(d)
		b.Write(data)
	}
	return b.String(), e.Lost()
}

// through writes the documents in each format in turn, and reads them back.
func through(t failer, docs []*doc.Document, formats ...string) []*doc.Document {
	t.Helper()
	for _, to := range formats {
		out, _ := write(t, to, docs...)
		docs = readString(t, out)
	}
	return docs
}

func content(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// folder makes a folder of files from their names and contents.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// summary gives a line for each document's id, and for each entity's type and mentions.
func summary(docs []*doc.Document) string {
	var b strings.Builder
	for _, d := range docs {
		fmt.Fprintf(&b, "# %s\n", d.ID)
		for _, e := range d.Entities {
			fmt.Fprintf(&b, "%s:", e.Type)
			for _, m := range e.Mentions {
				fmt.Fprintf(&b, " [%s]", strings.Join(strings.Fields(d.Slice(m.Span)), " "))
			}
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// tabs lets a test write CoNLL's rows with spaces.
func tabs(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.ReplaceAll(line, " ", "\t")
		}
	}
	return strings.Join(lines, "\n")
}
