package jsonl

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

// pieceSize is about how much of a line is held before it is written.
const pieceSize = 256 << 10

// writer makes a line of JSON. With somewhere to write, it does so in pieces of whole characters.
type writer struct {
	bytes.Buffer
	encoder *json.Encoder
	to      io.Writer
	err     error
}

// deferred is a value that is encoded only as its line is written, and so is never held whole.
type deferred func(*writer)

func newWriter(to io.Writer) *writer {
	w := &writer{to: to}
	w.encoder = json.NewEncoder(&w.Buffer)
	w.encoder.SetEscapeHTML(false)
	return w
}

// value encodes one of this package's own values, which cannot fail.
func (w *writer) value(v any) {
	if err := w.encoder.Encode(v); err != nil {
		panic(err)
	}
	w.Truncate(w.Len() - len("\n"))
}

// integer writes some syntax, and then n.
func (w *writer) integer(before string, n int) {
	w.Write(strconv.AppendInt(append(w.AvailableBuffer(), before...), int64(n), 10))
}

// text writes some syntax, and then s as a string.
func (w *writer) text(before, s string) {
	w.WriteString(before)
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		w.value(s)
		return
	}
	w.WriteByte('"')
	w.WriteString(s)
	w.WriteByte('"')
}

// spill writes what is held, once that is least bytes. It reports whether there is any use in going on.
func (w *writer) spill(least int) bool {
	if w.to != nil && w.Len() >= least {
		if w.err == nil {
			_, w.err = w.to.Write(w.Bytes())
		}
		w.Reset()
	}
	return w.err == nil
}

func deferText(text string) deferred {
	return func(w *writer) {
		w.WriteByte('"')
		for rest := text; rest != "" && w.spill(pieceSize); {
			n := min(len(rest), pieceSize)
			for n < len(rest) && !utf8.RuneStart(rest[n]) {
				n++
			}
			start := w.Len()
			w.value(rest[:n])
			quoted := w.Bytes()[start:]
			w.Truncate(start + copy(quoted, quoted[1:len(quoted)-1]))
			rest = rest[n:]
		}
		w.WriteByte('"')
	}
}

// writeList calls write for each item, between brackets and commas.
func writeList[T any](w *writer, items iter.Seq[T], write func(T)) {
	w.WriteByte('[')
	separator := ""
	for item := range items {
		w.WriteString(separator)
		write(item)
		if separator = ","; !w.spill(pieceSize) {
			break
		}
	}
	w.WriteByte(']')
}

// deferList converts one item at a time.
func deferList[T, U any](items iter.Seq[T], convert func(*T) U) deferred {
	return func(w *writer) {
		var in T
		var out U
		writeList(w, items, func(item T) {
			in = item
			out = convert(&in)
			w.value(&out)
		})
	}
}
