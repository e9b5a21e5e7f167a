package format

import (
	"cmp"
	"io"
	"io/fs"
	"iter"
	"os"

	"limeric/internal/doc"
	"limeric/internal/format/charset"
	"limeric/internal/format/csv"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// ReadOptions says how to read. The zero value detects each file's format and
// reads every layer.
type ReadOptions struct {
	// From names the format. In a folder it also picks the files.
	From string
	// Encoding is that of the files with no byte-order mark. It is guessed where empty.
	Encoding charset.Encoding
	// TextField names the column of a table, or the key of a JSON object, that holds the text.
	TextField string
	// Quoting says whether the cells of a table are quoted.
	Quoting csv.Quoting
	// Offsets is what the offsets in JSON count.
	Offsets position.Unit
	// SkipCoreference leaves the entities unread, and keeps them from any
	// writer. A JSON document that asks for given mentions still gets its own.
	SkipCoreference bool
	// OwnKeys lets a JSON document have values of its own under "entities" and "clusters". It is
	// for a caller who needs no annotation, and where that is read they are otherwise a fault.
	OwnKeys bool
	// SpansOnly lets a reader check the other layers without keeping them. What
	// remains is the text, the entities, and the words that words.Sentences gives.
	SpansOnly bool
	// Stdin is what "-" reads. It is os.Stdin where nil.
	Stdin io.Reader
	// Outputs are the files that are being written. They are passed over in a folder.
	Outputs []fs.FileInfo
	// Warn, where it is set, hears of the files in a folder that were passed over,
	// and of the first few guesses at an encoding or a column.
	Warn func(message string)
	// Consumed, where it is set, has about the bytes of input read when a document is yielded.
	Consumed *int64
	// Unpacking may be nil.
	Unpacking source.Unpacking
}

// Documents yields the documents of files, of folders at any depth in order of
// name, and of standard input, which is "-" or no path at all. Any of them may
// be compressed.
//
// A document or file that cannot be read is yielded as an *Error, and the rest follow.
func Documents(paths []string, opts ReadOptions) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		if err := cmp.Or(CheckReadable(opts.From), opts.Encoding.Validate()); err != nil {
			yield(nil, err)
			return
		}
		from, _ := readerNamed(opts.From) // It is nil where the format is detected.
		open := opts.opener()
		for path, err := range files(paths, from, opts.Outputs, opts.Warn) {
			var f *source.File
			if err == nil {
				f, err = open(path)
			}
			if err != nil && !yield(nil, err) || err == nil && !readFile(f, from, opts, yield) {
				return
			}
		}
	}
}

// readFile closes f, and reports whether yield wants more.
func readFile(f *source.File, from *reader, opts ReadOptions, yield func(*doc.Document, error) bool) bool {
	defer f.Close()
	if from == nil {
		if from = detect(f, opts); from == nil {
			return true
		}
	}
	consumed := cmp.Or(opts.Consumed, new(int64))
	before := *consumed
	for d, err := range from.read(f, opts) {
		if *consumed = before + f.Consumed(); !yield(d, err) {
			return false
		}
	}
	return true
}

func (opts ReadOptions) stdin() io.Reader {
	if opts.Stdin == nil {
		return os.Stdin
	}
	return opts.Stdin
}

func (opts ReadOptions) source() source.Options {
	o := source.Options{
		Encoding: opts.Encoding, Warn: Sparing(opts.Warn), SkipCoreference: opts.SkipCoreference, SpansOnly: opts.SpansOnly,
	}
	o.OwnKeys, o.Undecoded = opts.OwnKeys, opts.isMail
	o.Unpacking = opts.Unpacking
	return o
}

// opener opens the files of one run.
func (opts ReadOptions) opener() func(path string) (*source.File, error) {
	o := opts.source()
	return func(path string) (*source.File, error) {
		if path == source.Stdin {
			return o.New(path, opts.stdin())
		}
		return o.Open(path)
	}
}

// Sparing passes on the first few of the warnings that any document of a batch may
// cause. It is for one goroutine at a time, and is nil where warn is.
func Sparing(warn func(message string)) func(message string) {
	if warn == nil {
		return nil
	}
	const most = 5
	given := 0
	return func(message string) {
		if given++; given <= most {
			warn(message)
		} else if given == most+1 {
			warn("more warnings of that kind are left out")
		}
	}
}
