package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"sync"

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
func (s *streams) print(data []byte) error {
	return streamSink{s.out, terminal.Is(s.out)}.put(nil, data)
}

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

// file returns the file that standard output goes to, or nil.
func (s *streams) file() fs.FileInfo {
	if out, ok := s.out.(*os.File); ok {
		if info, err := out.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

// newFile is file, if that is still empty, as it is in "limeric resolve . > all.jsonl".
func (s *streams) newFile() fs.FileInfo {
	if info := s.file(); info != nil && info.Size() == 0 {
		return info
	}
	return nil
}

// awaitEach is await for each item of a sequence, which ends at Ctrl-C.
func awaitEach[K, V any](s *streams, items iter.Seq2[K, V]) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		next, stop := iter.Pull2(items)
		var k K
		var v V
		var ok bool
		for {
			pulled := make(chan struct{})
			if s.await(func() { k, v, ok = next(); close(pulled) }) != nil {
				go func() { <-pulled; stop() }() // The two must not run at once.
				return
			}
			if !ok || !yield(k, v) {
				stop()
				return
			}
		}
	}
}
