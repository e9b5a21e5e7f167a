package source

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// spoolBlock is how much of a Spool is not compressed.
const spoolBlock = 1 << 20

// Spool gathers a text whose length is not known. It holds a long one compressed, so that one
// which proves to be over a limit has taken little memory. The zero value is empty.
type Spool struct {
	blocks      [][]byte
	last, frame []byte
}

// Their options are valid.
var (
	spoolEncoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(spoolBlock))
		return e
	})
	spoolDecoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		return d
	})
)

// Len is the number of bytes that have been written.
func (s *Spool) Len() int { return len(s.blocks)*spoolBlock + len(s.last) }

// Write never fails.
func (s *Spool) Write(p []byte) (int, error) {
	spool(s, p)
	return len(p), nil
}

// Add is Write for a string.
func (s *Spool) Add(text string) { spool(s, text) }

func spool[T string | []byte](s *Spool, text T) {
	for len(text) > 0 {
		if len(s.last) == spoolBlock {
			s.frame = spoolEncoder().EncodeAll(s.last, s.frame[:0])
			s.blocks, s.last = append(s.blocks, slices.Clone(s.frame)), s.last[:0]
		}
		n := min(len(text), spoolBlock-len(s.last))
		s.last, text = append(s.last, text[:n]...), text[n:]
	}
}

// Reset empties it.
func (s *Spool) Reset() { s.blocks, s.last = nil, s.last[:0] }

// String returns all that has been written.
func (s *Spool) String() string {
	var text strings.Builder
	text.Grow(s.Len())
	var block []byte
	for _, frame := range s.blocks {
		block, _ = spoolDecoder().DecodeAll(frame, block[:0]) // Write made it.
		text.Write(block)
	}
	text.Write(s.last)
	return text.String()
}

// readAll takes the size that r is expected to have, or 0.
func readAll(r io.Reader, size int) (string, error) {
	var text interface {
		io.Writer
		String() string
	} = new(Spool)
	if size > 0 {
		known := new(strings.Builder)
		known.Grow(size)
		text = known
	}
	if _, err := io.Copy(text, r); err != nil {
		return "", err
	}
	return text.String(), nil
}
