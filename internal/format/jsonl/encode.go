package jsonl

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
)

// Encode returns d as one object, with a line break after it. A document that
// has words gets the research form's keys too. Offsets count the unit, unless
// the document's own options name another. A command's own fields come last.
func Encode(d *doc.Document, offsets position.Unit, own ...Field) []byte {
	w := newWriter(nil)
	w.Grow(usualGrowth * len(d.Text))
	encode(d, offsets, own).write(w)
	return w.Bytes()
}

// usualGrowth is about how many times as long as its text a document's line is.
const usualGrowth = 4

// Write is Encode for a long document. It writes the line in pieces, each of whole characters.
func Write(to io.Writer, d *doc.Document, offsets position.Unit, own ...Field) error {
	w := newWriter(to)
	encode(d, offsets, own).write(w)
	w.spill(0)
	return w.err
}

func encode(d *doc.Document, offsets position.Unit, own []Field) object {
	out := startLine(d.ID, d.Origin)
	if out.get("sentences") == nil && len(d.Sentences) > 0 {
		forms, speakers := encodeSentences(d)
		if key, _ := scalar(out.get("doc_key")); key != d.ID {
			out.add("doc_key", d.ID)
		}
		out.set("sentences", forms)
		out.add("speakers", speakers)
	}
	out.set("text", deferText(d.Text))
	if out.get("sentences") != nil {
		out.set("clusters", encodeClusters(d))
	}
	c := counter(OffsetsOf(d, offsets).FromByte)
	out.set("entities", c.entities(d))
	c.findings(&out, d)
	for _, f := range own {
		out.add(f.Key, f.Value)
	}
	return out
}

// Field is a key that a command adds to an object, with a value that encoding/json takes.
type Field struct {
	Key   string
	Value any
}

// OffsetsOf converts d's offsets to the unit, unless its own options name another.
func OffsetsOf(d *doc.Document, unit position.Unit) position.Offsets {
	return position.NewOffsets(d.Text, cmp.Or(d.Options.Offsets, unit))
}

// EncodeError returns the line that stands for a document that failed. It has the user's
// own keys, and nothing of the document.
func EncodeError(e *fault.Error) []byte {
	from := e.Origin
	if o, ok := from.(*origin); ok && o.asksRedaction() {
		return EncodeBareError(e)
	} else if ok {
		plain := &origin{fields: slices.Clone(o.fields), textField: o.textField}
		plain.DropCoreference()
		plain.fields = plain.fields.without("text", "turns", "sentences", "speakers", "context", "options")
		from = plain
	}
	out := startLine(e.ID, from)
	out.add("error", describeFailure(e))
	return out.line()
}

func describeFailure(e *fault.Error) any {
	return struct {
		Code    fault.Code `json:"code"`
		Message string     `json:"message"`
	}{e.Code, e.Error()}
}

// startLine returns the id, and then the other keys of the input.
func startLine(id string, from any) object {
	out := object{{key: "id", value: encodeID(id, from)}}
	if o, ok := from.(*origin); ok {
		return append(out, o.fields.without("id")...)
	}
	return out
}

// encodeID keeps a number a number.
func encodeID(id string, from any) json.RawMessage {
	if o, ok := from.(*origin); ok && string(o.fields.get("id")) == id && id != "" {
		return o.fields.get("id")
	}
	return marshal(id)
}

// Extras names what d's object has that only JSON can hold.
func Extras(d *doc.Document) []string {
	o, ok := d.Origin.(*origin)
	if ok && len(o.fields.without("id", "doc_key", "text", "turns", "context", "sentences", "speakers")) > 0 {
		return []string{"other JSON keys"}
	}
	return nil
}

// Unread names what d's object has that no format writes again.
func Unread(d *doc.Document) []string {
	if o, ok := d.Origin.(*origin); ok && o.annotated != nil && unread(o.annotated) {
		return []string{"entities' own ids and keys"}
	}
	return nil
}
