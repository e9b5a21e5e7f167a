// Package mail reads MIME messages, alone or in an mbox.
//
// A message's text is what a mail program shows: who it is from and to, its subject, and its body. The segmenter
// finds the writers in that, as it does in mail that is pasted as plain text.
package mail

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/source"
)

const envelope = `From \S.*\d\d?:\d\d.*\d{4}`

var (
	// envelopeLine opens each message of an mbox. Not every program escapes the "From " of a body.
	envelopeLine = source.Pattern(`\A` + envelope)
	escapedFrom  = source.Pattern(`\A>+From `)
	mboxStart    = source.Pattern(`\A` + envelope + `.*\r?\n[!-9;-~]+:`)
	header       = source.Pattern(`\A(?:[!-9;-~]+:.*\r?\n(?:[ \t].*\r?\n)*)+`)
	mimeField    = source.Pattern(`(?im)^(?:MIME-Version|Content-Type|Content-Transfer-Encoding|Received):`)
)

// Starts reports whether a file starts as an mbox does, or with a header that only a MIME message has.
func Starts(head []byte) bool {
	if bytes.HasPrefix(head, []byte("From ")) && mboxStart().Match(head) {
		return true
	}
	// JSON Lines look like a header from start to end, and the patterns are slow.
	if !slices.ContainsFunc(bytes.Split(head, []byte("\n")), isFromField) {
		return false
	}
	fields := header().Find(head)
	return slices.ContainsFunc(bytes.Split(fields, []byte("\n")), isFromField) && mimeField().Match(fields)
}

func isFromField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte(":"))
	return found && (bytes.EqualFold(name, []byte("From")) || bytes.EqualFold(name, []byte("Received")))
}

// Read yields the messages of f, whose bytes must be as they are stored.
func Read(f *source.File) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		var raw source.Spool
		// lineEnd is that of a message's first line. With two kinds, the MIME library misses its parts.
		var lineEnd string
		first, size, boxed, afterBlank := 1, 0, false, true
		end := func() bool {
			id := f.Path
			if boxed {
				id = f.At(first)
			}
			var text string
			err := fault.Within(limit.Document, size, first)
			if err == nil {
				text, err = (&renderer{file: f, line: first}).render(raw.String())
			}
			if err != nil {
				return yield(nil, f.Fail(id, err))
			}
			return yield(&doc.Document{ID: id, Text: text}, nil)
		}
		for line, err := range f.Lines() {
			switch {
			case err != nil:
				yield(nil, err)
				return
			case size == 0 && line.Blank():
			case (boxed && afterBlank || size == 0) && envelopeLine().MatchString(line.Text):
				if size > 0 && !end() {
					return
				}
				first, size, boxed = line.Number, 0, true
				raw.Reset()
			default:
				if boxed && strings.HasPrefix(line.Text, ">") && escapedFrom().MatchString(line.Text) {
					line.Text = line.Text[1:]
				}
				if size == 0 {
					lineEnd = line.Raw[len(strings.TrimRight(line.Raw, "\r\n")):]
				}
				if size += len(line.Raw); size <= limit.Document.Max {
					raw.Add(line.Text + lineEnd)
				}
			}
			afterBlank = line.Blank()
		}
		if size > 0 {
			end()
		}
	}
}
