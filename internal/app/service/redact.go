package service

import (
	"context"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
	"limeric/internal/rewrite/redact"
)

// redact puts the redacted document in d's place. Chunks are then cut from that, so no name can come back in them.
func (s *Service) redact(ctx context.Context, d *doc.Document, opts rewrite.Options) (Rewritten, error) {
	own, whole := d.Options, opts
	if whole.ChunkSize = 0; whole.OncePer == rewrite.EachChunk {
		whole.OncePer = rewrite.Mention
	}
	d.Options.Singletons, d.Options.Explain = new(true), new(false)
	result, err := s.edit(ctx, d, whole)
	if err != nil {
		return Rewritten{}, err
	}
	d.Options = own
	// A document can add to the caller's types, and take none away.
	r, err := redact.Document(ctx, d, s.Model.Annotator, slices.Concat(s.Redact, own.Redact), result)
	if err != nil {
		return Rewritten{}, err
	}
	*d = *r.Document
	out := Rewritten{Result: rewrite.Result{Edits: []rewrite.Edit{}, Left: r.Left}}
	if s.RedactionTable || own.RedactionTable != nil && *own.RedactionTable {
		out.Table = r.Table
	}
	if opts.ChunkSize == 0 {
		return out, nil
	}
	again := *s
	again.Defaults.Roster, again.Casts, d.Options.GivenMentions = nil, nil, new(false)
	for _, e := range d.Entities {
		hint := doc.EntityHint{ID: e.Name, Aliases: []string{e.Name}, Type: e.Type}
		// A placeholder shows no gender, so a "he" or "she" that has stayed would be linked by chance.
		if e.Type == "person" {
			hint.Pronouns = []string{"they"}
		}
		d.Options.Hints.Entities = append(d.Options.Hints.Entities, hint)
	}
	out.Result, err = again.edit(ctx, d, opts)
	d.Sentences = nil
	return out, err
}
