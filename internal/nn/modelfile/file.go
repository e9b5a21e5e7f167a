package modelfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"limeric/internal/base/limit"
)

// ReadFile returns the bytes for Decode. Of a file that is no model it reads only
// the start, which Decode then refuses.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	r := limit.Model.Reader(f)
	if _, err := data.ReadFrom(io.LimitReader(r, int64(len(magic)))); err != nil || data.String() != magic {
		return data.Bytes(), err
	}
	if info, err := f.Stat(); err == nil {
		if err := limit.Model.Check(int(info.Size())); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err = data.ReadFrom(r); limit.Exceeded(err) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return data.Bytes(), err
}
