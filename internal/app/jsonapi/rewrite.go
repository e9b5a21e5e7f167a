package jsonapi

import (
	"math"

	"limeric/internal/doc"
	"limeric/internal/format/jsonl"
	"limeric/internal/rewrite"
)

type edit struct {
	Start       int          `json:"start"`
	End         int          `json:"end"`
	Text        string       `json:"text"`
	Replacement string       `json:"replacement"`
	Kind        rewrite.Kind `json:"kind"`
	Entity      *int         `json:"entity"`
	Confidence  float64      `json:"confidence"`
}

// EncodeRewrite returns the line of JSON for a document and its edits.
func EncodeRewrite(d *doc.Document, edits []rewrite.Edit, unit doc.Unit) []byte {
	offsets, list := jsonl.OffsetsOf(d, unit), make([]edit, len(edits))
	for i, e := range edits {
		list[i] = edit{
			offsets.FromByte(e.Start), offsets.FromByte(e.End), d.Slice(e.Span), e.Replacement, e.Kind,
			nil, math.Round(e.Confidence*1e4) / 1e4,
		}
		if e.Entity != doc.Unreported {
			list[i].Entity = &e.Entity
		}
	}
	return jsonl.Encode(d, unit,
		jsonl.Field{Key: "rewritten", Value: rewrite.Apply(d.Text, edits)}, jsonl.Field{Key: "edits", Value: list})
}
