package transfer

import (
	"io"

	"limeric/internal/format/source"
	"limeric/internal/lang/english"
)

// foreignWarning is said of a text that is plainly not English.
func foreignWarning(id string) string {
	if id == source.Stdin {
		id = "<stdin>"
	}
	return id + ": this does not look like English, the only language that Limeric reads, so expect wrong results"
}

// languageWatch passes a stream on, and calls warn once its start proves not to be English.
type languageWatch struct {
	io.Reader
	warn   func()
	sample []byte
	done   bool
}

func (w *languageWatch) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.done {
		return n, err
	}
	w.sample = append(w.sample, p[:n]...)
	// A stream may be slow, so a few sentences have to do.
	const enough = 512
	if w.done = len(w.sample) >= enough || err != nil; w.done && english.IsForeign(string(w.sample)) {
		w.warn()
	}
	return n, err
}
