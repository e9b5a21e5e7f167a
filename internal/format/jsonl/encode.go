package jsonl

import (
	"cmp"
	"encoding/json"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/source"
)

// Encode returns d as one object, with a line break after it. A document that
// has words gets the research form's keys too. Offsets count the unit, unless
// the document's own options name another.
func Encode(d *doc.Document, offsets source.Unit) []byte {
	var fields object
	if o, ok := d.Origin.(*origin); ok {
		fields = o.fields
	}
	out := slices.Concat(object{{"id", encodeID(d.ID, d.Origin)}}, fields.without("id"))
	if fields.get("sentences") == nil && len(d.Sentences) > 0 {
		forms, speakers := encodeSentences(d)
		out.set("doc_key", d.ID)
		out.set("sentences", forms)
		out.set("speakers", speakers)
	}
	out.set("text", d.Text)
	if out.get("sentences") != nil {
		out.set("clusters", encodeClusters(d))
	}
	out.set("entities", encodeEntities(d, cmp.Or(OptionsOf(d).Offsets, offsets)))
	return out.line()
}

// EncodeError returns the line that stands for a document that failed.
func EncodeError(e *source.Error) []byte {
	out := object{{"id", encodeID(e.ID, e.Origin)}}
	out.set("error", struct {
		Code    source.Code `json:"code"`
		Message string      `json:"message"`
	}{e.Code, e.Error()})
	return out.line()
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
	if o, ok := d.Origin.(*origin); ok && len(o.fields.without("id", "doc_key", "text", "turns", "context", "sentences", "speakers")) > 0 {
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
