package batch

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"

	"limeric/internal/format/source"
)

// Compressor compresses a file that can be cut after any document and gone on with,
// which the libraries' writers cannot do. Its JSON is all that another needs to go on.
type Compressor interface {
	// Compress returns the next bytes of the file, which last until the next call.
	Compress(data []byte) []byte
	// End is Compress for the last bytes.
	End(data []byte) []byte
}

// NewCompressor starts a file with the compression that its name implies, if any.
func NewCompressor(path string) Compressor {
	switch _, compression := source.CutCompression(path); compression {
	case source.Gzip:
		return new(gzipCompressor)
	case source.Zstd:
		return new(zstdCompressor)
	}
	return new(uncompressed)
}

type uncompressed struct{}

func (uncompressed) Compress(data []byte) []byte { return data }
func (uncompressed) End(data []byte) []byte      { return data }

// gzipCompressor writes one member, however often it is resumed.
type gzipCompressor struct {
	Started bool `json:"started"`
	// Sum and Size are those of the trailer.
	Sum  uint32 `json:"sum"`
	Size uint32 `json:"size"`

	out     bytes.Buffer
	deflate *flate.Writer
}

// gzipHeader names deflate, no time and an unknown system (RFC 1952).
const gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"

func (g *gzipCompressor) Compress(data []byte) []byte {
	g.write(data)
	_ = g.deflate.Flush() // A buffer takes everything.
	return g.out.Bytes()
}

func (g *gzipCompressor) End(data []byte) []byte {
	g.write(data)
	_ = g.deflate.Close()
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(g.out.Bytes(), g.Sum), g.Size)
}

func (g *gzipCompressor) write(data []byte) {
	g.out.Reset()
	if !g.Started {
		g.Started = true
		g.out.WriteString(gzipHeader)
	}
	if g.deflate == nil {
		g.deflate, _ = flate.NewWriter(&g.out, flate.DefaultCompression) // The level is valid.
	}
	g.Sum, g.Size = crc32.Update(g.Sum, crc32.IEEETable, data), g.Size+uint32(len(data))
	_, _ = g.deflate.Write(data)
}

// zstdCompressor writes a frame for each run. A frame has no checksum, so that the next run can end it.
type zstdCompressor struct {
	// Open tells that the file ends within a frame.
	Open bool `json:"open"`

	out     bytes.Buffer
	encoder *zstd.Encoder
}

// zstdLastBlock is an empty block that ends its frame (RFC 8878).
const zstdLastBlock = "\x01\x00\x00"

func (z *zstdCompressor) Compress(data []byte) []byte {
	z.write(data)
	_ = z.encoder.Flush() // A buffer takes everything.
	return z.out.Bytes()
}

func (z *zstdCompressor) End(data []byte) []byte {
	z.write(data)
	_ = z.encoder.Close()
	return z.out.Bytes()
}

func (z *zstdCompressor) write(data []byte) {
	z.out.Reset()
	if z.encoder == nil {
		if z.Open {
			z.out.WriteString(zstdLastBlock)
		}
		z.Open = false
		z.encoder, _ = zstd.NewWriter(&z.out, // The options are valid.
			zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithZeroFrames(true))
	}
	z.Open = z.Open || len(data) > 0
	_, _ = z.encoder.Write(data)
}
