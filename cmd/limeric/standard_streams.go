package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"limeric/internal/app/transfer"
	"limeric/internal/base/terminal"
)

// streams is a command's standard input, output and error.
type streams struct {
	in       io.Reader
	out, err io.Writer
	// interrupted is closed by Ctrl-C.
	interrupted <-chan struct{}

	mu sync.Mutex // guards err in warn
}

// warn prints a message on standard error. Any goroutine may call it.
func (s *streams) warn(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintln(s.err, "limeric:", terminal.Safe(message))
}

func (s *streams) warnf(format string, args ...any) { s.warn(fmt.Sprintf(format, args...)) }

// print writes a result, which is made safe where it goes to a terminal.
func (s *streams) print(data []byte) error { return transfer.Print(s.out, data) }

// await calls read, which may be blocked on the input, and does not outwait Ctrl-C.
// After an error, read may still be running.
func (s *streams) await(read func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		read()
	}()
	select {
	case <-done:
		return nil
	case <-s.interrupted:
		return context.Canceled
	}
}

// newFile returns the file that standard output goes to, if that is still empty, as it is
// in "limeric resolve . > all.jsonl".
func (s *streams) newFile() []fs.FileInfo {
	if info := transfer.RegularFile(s.out); info != nil && info.Size() == 0 {
		return []fs.FileInfo{info}
	}
	return nil
}
