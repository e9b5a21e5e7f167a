package main

import (
	"limeric/internal/base/limit"
	"limeric/internal/format"
	"limeric/internal/format/charset"
	"limeric/internal/format/csv"
	"limeric/internal/format/position"
)

// readFlags are those of every command that reads documents.
type readFlags struct {
	From     string           `placeholder:"FORMAT" help:"Input format: ${readable}. Detected when absent."`
	Encoding charset.Encoding `placeholder:"NAME" help:"The encoding of the input, such as utf-8, windows-1252 or macintosh. Detected when absent."`
}

func (f *readFlags) readOptions(std *streams) format.ReadOptions {
	return format.ReadOptions{From: f.From, Encoding: f.Encoding, Stdin: std.in, Outputs: std.newFile(), Warn: std.warn}
}

// annotationFlags are those of a command that reads or writes mentions.
type annotationFlags struct {
	readFlags
	Offsets position.Unit `enum:"codepoints,bytes,utf16" default:"codepoints" placeholder:"UNIT" help:"What offsets in JSON count: codepoints (the default), bytes or utf16."`
}

func (f *annotationFlags) readOptions(std *streams) format.ReadOptions {
	opts := f.readFlags.readOptions(std)
	opts.Offsets = f.Offsets
	return opts
}

// textFieldFlag is that of a command which needs only a document's text.
type textFieldFlag struct {
	TextField string      `placeholder:"NAME" help:"The column of a CSV file, or the key of a JSON object, that holds the text (default: text)."`
	Quoting   csv.Quoting `placeholder:"KIND" help:"Whether the cells of a table are quoted: rfc4180 or none. Needed only where a row can be read both ways."`
}

// checkShared refuses a wrong --from or --jobs.
func checkShared(from string, jobs int) error {
	if err := format.CheckReadable(from); err != nil {
		return usageError{err}
	}
	if jobs < 0 || jobs > limit.Jobs.Max {
		return usagef("--jobs must be between 1 and %d", limit.Jobs.Max)
	}
	return nil
}
