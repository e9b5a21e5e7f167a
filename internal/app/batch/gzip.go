package batch

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
)

// Gzip compresses the documents of a partial output into one gzip member that can
// be cut after any of them and gone on with, which compress/gzip cannot do. The
// zero value starts a file.
type Gzip struct {
	GzipState
	out     bytes.Buffer
	deflate *flate.Writer
}

// GzipState is all that a Gzip needs to go on with a file.
type GzipState struct {
	Started bool `json:"started"`
	// Sum and Size are those of the trailer.
	Sum  uint32 `json:"sum"`
	Size uint32 `json:"size"`
}

// gzipHeader names deflate, no time and an unknown system (RFC 1952).
const gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"

// Compress returns the next bytes of the file, which last until the next call.
func (g *Gzip) Compress(data []byte) []byte {
	g.write(data)
	_ = g.deflate.Flush() // A buffer takes everything.
	return g.out.Bytes()
}

// End is Compress for the last bytes.
func (g *Gzip) End(data []byte) []byte {
	g.write(data)
	_ = g.deflate.Close()
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(g.out.Bytes(), g.Sum), g.Size)
}

func (g *Gzip) write(data []byte) {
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
