package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"limeric/internal/app/batch"
	"limeric/internal/app/transfer"
	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/rewrite/redact"
)

// tableFile gets a line for each redacted document, in the order of the output.
type tableFile struct {
	file *os.File
	// waiting has the tables of the documents that are done, and not yet written.
	waiting sync.Map
	lines   int
}

// createTable makes a new file that only its owner can read, for the run t.
func createTable(path string, t *transfer.Transfer) (*tableFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, usagef("--redaction-table %s exists, and a table never replaces a file: choose another name", path)
	} else if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	table := &tableFile{file: file}
	info, err := file.Stat()
	if err != nil {
		return nil, table.close(err)
	}
	for _, output := range []string{t.Output, atomicfile.DraftName(t.Output)} {
		if other, err := os.Stat(output); err == nil && os.SameFile(info, other) {
			return nil, table.close(usagef("--redaction-table %s is also the output: choose another name", path))
		}
	}
	t.Read.Outputs, t.Written = append(t.Read.Outputs, info), table.write
	// The documents that an interrupted run finished would have no table.
	t.Settings = func() batch.Digest { return batch.DigestOf(rand.Text()) }
	return table, nil
}

func (f *tableFile) hold(d *doc.Document, table *redact.Table) { f.waiting.Store(d, table) }

func (f *tableFile) write(d *doc.Document) error {
	table, _ := f.waiting.LoadAndDelete(d)
	f.lines++
	encoder := json.NewEncoder(f.file)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(table)
}

// close ends a run that failed with err, which may be nil. One that did not get to its end leaves no table.
func (f *tableFile) close(err error) error {
	ended := err == nil || errors.Is(err, errReported) && f.lines > 0
	if failure := errors.Join(f.file.Sync(), f.file.Close()); ended && failure != nil {
		return failure
	}
	if !ended {
		os.Remove(f.file.Name())
	}
	return err
}
