package service

import (
	"cmp"
	"context"
	"math"

	"limeric/internal/doc"
	"limeric/internal/format/jsonl"
	"limeric/internal/rewrite"
	"limeric/internal/text/annotate"
)

// Rewriter is a service that also rewrites.
type Rewriter struct {
	*Service
	Annotator *annotate.Annotator
	// Options holds where a document has none of its own.
	Options rewrite.Options
	// MaxExplained, unless it is zero, is the most bytes of text that Answer explains.
	MaxExplained int
}

// Edits resolves d, and returns the edits that rewrite it.
func (r *Rewriter) Edits(ctx context.Context, d *doc.Document) ([]rewrite.Edit, error) {
	opts, own := r.Options, jsonl.OptionsOf(d)
	overrule(&opts.MinConfidence, own.MinConfidence)
	overrule(&opts.Descriptions, own.Descriptions)
	overrule(&opts.Dialogue, own.Dialogue)
	overrule(&opts.Annotate, own.Annotate)
	opts.OncePer = cmp.Or(rewrite.Scope(own.OncePer), opts.OncePer)

	// Words that the input lacked are not written.
	if d.Sentences == nil {
		defer func() { d.Sentences = nil }()
	}
	prose, err := r.proseOf(d)
	if err != nil {
		return nil, err
	}
	defer d.Adopt(prose)
	parsing := *r.Service
	parsing.Defaults.KeepLayers = true
	if err := parsing.resolve(ctx, prose); err != nil {
		return nil, err
	}
	opts.SourceMap = d.Markup
	return rewrite.Edits(prose, r.Annotator, opts), nil
}

type edit struct {
	Start       int          `json:"start"`
	End         int          `json:"end"`
	Text        string       `json:"text"`
	Replacement string       `json:"replacement"`
	Kind        rewrite.Kind `json:"kind"`
	Entity      *int         `json:"entity"`
	Confidence  float64      `json:"confidence"`
}

// Encode returns the line of JSON for a document and its edits.
func (r *Rewriter) Encode(d *doc.Document, edits []rewrite.Edit) []byte {
	offsets, list := jsonl.OffsetsOf(d, r.Offsets), make([]edit, len(edits))
	for i, e := range edits {
		list[i] = edit{offsets.FromByte(e.Start), offsets.FromByte(e.End), d.Slice(e.Span), e.Replacement, e.Kind, nil, math.Round(e.Confidence*1e4) / 1e4}
		if e.Entity != doc.Unreported {
			list[i].Entity = &e.Entity
		}
	}
	return jsonl.Encode(d, r.Offsets, jsonl.Field{Key: "rewritten", Value: rewrite.Apply(d.Text, edits)}, jsonl.Field{Key: "edits", Value: list})
}
