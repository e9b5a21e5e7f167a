package jsonapi

import (
	"math"

	"limeric/internal/app/service"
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

type left struct {
	Start      int            `json:"start"`
	End        int            `json:"end"`
	Text       string         `json:"text"`
	Reason     rewrite.Reason `json:"reason"`
	Confidence float64        `json:"confidence,omitempty"`
}

type chunk struct {
	Start     int    `json:"start"`
	End       int    `json:"end"`
	Rewritten string `json:"rewritten"`
}

func rounded(confidence float64) float64 { return math.Round(confidence*1e4) / 1e4 }

// EncodeRewrite returns the line of JSON for a document and its edits. One that is explained also tells
// of the pronouns that are meant to stay.
func EncodeRewrite(d *doc.Document, result service.Rewritten, unit doc.Unit) []byte {
	edits := result.Edits
	offsets, list := jsonl.OffsetsOf(d, unit), make([]edit, len(edits))
	for i, e := range edits {
		list[i] = edit{
			offsets.FromByte(e.Start), offsets.FromByte(e.End), d.Slice(e.Span), e.Replacement, e.Kind,
			nil, rounded(e.Confidence),
		}
		if e.Entity != doc.Unreported {
			list[i].Entity = &e.Entity
		}
	}
	unresolved, kept := []left{}, []left{}
	for _, l := range result.Left {
		start, end := offsets.FromByte(l.Start), offsets.FromByte(l.End)
		item := left{start, end, d.Slice(l.Span), l.Reason, rounded(l.Confidence)}
		if l.Unresolved() {
			unresolved = append(unresolved, item)
		} else {
			kept = append(kept, item)
		}
	}
	fields := []jsonl.Field{
		{Key: "rewritten", Value: rewrite.Apply(d.Text, edits)}, {Key: "edits", Value: list},
		{Key: "unresolved", Value: unresolved},
	}
	if d.Decisions != nil && len(kept) > 0 {
		fields = append(fields, jsonl.Field{Key: "kept", Value: kept})
	}
	if jsonl.HasTurns(d) {
		fields = append(fields, jsonl.Field{Key: "rewritten_turns", Value: jsonl.Turns(d, func(i int) string {
			return rewrite.ApplyWithin(d.Text, d.Turns[i].Span, edits)
		})})
	}
	if result.Chunks != nil {
		chunks := make([]chunk, len(result.Chunks))
		for i, c := range result.Chunks {
			chunks[i] = chunk{offsets.FromByte(c.Start), offsets.FromByte(c.End), c.Rewritten}
		}
		fields = append(fields, jsonl.Field{Key: "chunks", Value: chunks})
	}
	if result.Table != nil {
		fields = append(fields, jsonl.Field{Key: "redaction_table", Value: result.Table})
	}
	return jsonl.Encode(d, unit, fields...)
}
