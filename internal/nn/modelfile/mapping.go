package modelfile

import (
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"
)

// Mapping is a file's bytes, in pages that all processes share. They must not be changed.
type Mapping struct {
	Bytes mmap.MMap
}

// Map maps a regular file that is not empty.
func Map(path string) (*Mapping, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be mapped into memory: %w", path, err)
	}
	return &Mapping{data}, nil
}

// Close ends the life of Bytes, and of all that points into them.
func (m *Mapping) Close() error { return m.Bytes.Unmap() }
