package source

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"limeric/internal/format/charset"
)

// Compression names a way in which any file may be compressed.
type Compression string

// The compressions.
const (
	Gzip Compression = "gzip"
	Zstd Compression = "zstd"
)

var compressedSuffixes = []struct {
	suffix string
	Compression
}{{".gz", Gzip}, {".zst", Zstd}, {".zstd", Zstd}}

// CutCompression returns path less a suffix such as ".gz", and the compression that it names, or "".
func CutCompression(path string) (string, Compression) {
	for _, c := range compressedSuffixes {
		if rest := trimSuffixFold(path, c.suffix); rest != path {
			return rest, c.Compression
		}
	}
	return path, ""
}

// Uncompressed is path less a suffix such as ".gz".
func Uncompressed(path string) string {
	path, _ = CutCompression(path)
	return path
}

// Unpacking lets a caller bound what is decompressed, or taken out of an archive as one of its parts.
type Unpacking func(r io.Reader, part bool) io.Reader

// Of returns what to read in place of r.
func (u Unpacking) Of(r io.Reader, part bool) io.Reader {
	if u == nil {
		return r
	}
	return u(r, part)
}

// decompress returns the content of stored, or nil if its first bytes show no compression.
func decompress(stored *bufio.Reader) (*bufio.Reader, error) {
	var z decompressor
	var err error
	switch {
	case charset.StartsWith(stored, "\x1f\x8b"):
		z.Compression = Gzip
		z.r, err = gzip.NewReader(stored)
	// The second is the skippable frame that pzstd starts with.
	case charset.StartsWith(stored, "\x28\xb5\x2f\xfd"), charset.StartsWith(stored, "\x50\x2a\x4d\x18"):
		z.Compression = Zstd
		// Without concurrency it starts no goroutine, and so needs no closing.
		z.r, err = zstd.NewReader(stored, zstd.WithDecoderConcurrency(1))
	default:
		return nil, nil
	}
	if err != nil {
		return nil, z.explain(err)
	}
	// Damage at the very start must not pass for an empty file.
	content := bufio.NewReaderSize(z, bufferSize)
	if _, err := content.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return content, nil
}

// decompressor says what a bare "unexpected EOF" would not.
type decompressor struct {
	Compression
	r io.Reader
}

func (z decompressor) Read(p []byte) (int, error) {
	n, err := z.r.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, z.explain(err)
}

func (z decompressor) explain(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return errors.New("this zstd data needs too much memory: decompress it with zstd --long=31, into a pipe")
	}
	return fmt.Errorf("damaged %s data: %w", z.Compression, err)
}
