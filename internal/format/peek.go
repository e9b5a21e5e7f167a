package format

import (
	"bytes"
	"io"
	"os"

	"limeric/internal/format/source"
)

// Peek returns the format of the first file that Documents would read, or "" where there
// is none. It returns with it the standard input to read in place of the one in opts.
// A named pipe, which can be read only once, is known by its name alone.
func Peek(paths []string, opts ReadOptions) (name string, stdin io.Reader) {
	if opts.From != "" {
		return opts.From, opts.stdin()
	}
	stdin = opts.stdin()
	for path, err := range files(paths, nil, opts.Outputs, nil) {
		if err != nil {
			continue
		}
		if path == source.Stdin {
			return peekStdin(stdin, opts)
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return nameOf(readerOf(path)), stdin
		}
		if f, err := (source.Options{Encoding: opts.Encoding, Undecoded: opts.isMail}).Open(path); err == nil {
			name = nameOf(detect(f, opts))
			f.Close()
			break
		}
	}
	return name, stdin
}

func peekStdin(stdin io.Reader, opts ReadOptions) (name string, again io.Reader) {
	var seen bytes.Buffer
	f, err := (source.Options{Encoding: opts.Encoding, Undecoded: opts.isMail}).New(source.Stdin,
		io.TeeReader(stdin, &seen))
	if err == nil {
		name = nameOf(detect(f, opts))
	}
	// A file stays one, so that its size and identity are still known.
	if file, ok := stdin.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if _, err := file.Seek(-int64(seen.Len()), io.SeekCurrent); err == nil {
				return name, file
			}
		}
	}
	return name, io.MultiReader(&seen, stdin)
}

func nameOf(r *reader) string {
	if r == nil {
		return ""
	}
	return r.name
}
