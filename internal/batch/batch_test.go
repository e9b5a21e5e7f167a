package batch

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"limeric/internal/doc"
)

// numbered yields n documents with the text, and counts them in read.
func numbered(n int, text string, read *int) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		for i := range n {
			*read++
			if !yield(&doc.Document{ID: strconv.Itoa(i), Text: text}, nil) {
				return
			}
		}
	}
}

func idle(context.Context, *doc.Document) error { return nil }

func TestOrderHoldsWhenWorkEndsInReverse(t *testing.T) {
	const n = 4
	var turn [n + 1]chan struct{}
	for i := range turn {
		turn[i] = make(chan struct{})
	}
	close(turn[n])
	var got []string
	for d, err := range Run(t.Context(), numbered(n, "", new(int)), n, func(_ context.Context, d *doc.Document) error {
		i, _ := strconv.Atoi(d.ID)
		<-turn[i+1]
		close(turn[i])
		return nil
	}) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, d.ID)
	}
	if want := []string{"0", "1", "2", "3"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFailureStaysWithItsDocument(t *testing.T) {
	input := func(yield func(*doc.Document, error) bool) {
		_ = yield(&doc.Document{ID: "panics"}, nil) && yield(nil, errors.New("unread")) && yield(&doc.Document{ID: "fine"}, nil)
		panic("in the reader")
	}
	var got []string
	for _, err := range Run(t.Context(), input, 1, func(_ context.Context, d *doc.Document) error {
		if d.ID == "panics" {
			panic("in the work")
		}
		return nil
	}) {
		got = append(got, fmt.Sprint(err))
	}
	if want := []string{"internal error: in the work", "unread", "<nil>", "internal error: in the reader"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The bubble also fails the test if a goroutine outlives the loop.
func TestReadingAheadIsBounded(t *testing.T) {
	for size, most := range map[int]int{1: documentsPerJob + 2, bytesPerJob / 4: 5, 2 * bytesPerJob: 2} {
		synctest.Test(t, func(t *testing.T) {
			read := 0
			for _, err := range Run(t.Context(), numbered(1000, strings.Repeat("a", size), &read), 1, idle) {
				if synctest.Wait(); err != nil || read < 2 || read > most {
					t.Errorf("read %d documents of %d bytes, want 2 to %d (%v)", read, size, most, err)
				}
				break
			}
		})
	}
}

func TestCancellingDoesNotWaitForTheInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	blocked := func(func(*doc.Document, error) bool) {
		cancel()
		<-t.Context().Done()
	}
	for d, err := range Run(ctx, blocked, 0, idle) {
		t.Errorf("got %v, %v", d, err)
	}
}
