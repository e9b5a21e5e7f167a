package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"limeric/internal/base/arena"
	"limeric/internal/base/pace"
	"limeric/internal/coref/hint"
	"limeric/internal/coref/result"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/text/profile"
	"limeric/internal/text/segment"
)

// Options is a caller's choices for one document.
type Options struct {
	// Singletons also reports the entities that have one mention.
	Singletons bool
	// GivenMentions takes the spans of the document's entities as its mentions.
	// Without Singletons, each is then expected to have a partner.
	GivenMentions bool
	// KeepLayers leaves the predicted sentences in a document that had none.
	KeepLayers bool
	// Explain fills the document's Decisions.
	Explain bool
	// Profiles fills each entity's Profile. A stream has none.
	Profiles bool
	// Hints is what the caller knows of this document, and Roster, unless it is nil, of all.
	Hints  doc.Hints
	Roster *hint.Roster
	// OnePass leaves out the first pass over a long text, as a stream must.
	OnePass bool
	// Scheme is one of scorer.SchemeNames, or empty for the model's own.
	Scheme string
	// Jobs is the number of cores that a long document may use. Zero is one.
	Jobs int
	// Observe, unless it is nil, is told of the move of each mention, in the context too.
	Observe Observer
}

// Observer is told of a move that is about to be made. Its arguments last until it returns.
type Observer func(choice *shiftreduce.Choice, move int, source *result.Passage)

// longestLent is the bytes of the longest text for which arenas save more than they hold.
const longestLent = 64 << 10

// Resolve replaces the entities of d with those that the model finds. Sentences
// that d has gain the layers that they lack. On an error d keeps its entities.
func (m *Model) Resolve(ctx context.Context, d *doc.Document, opts Options) error {
	opts.Hints.Cast = m.firstPass(ctx, d, opts)
	var lease *arena.Lease
	if len(d.Text) <= longestLent {
		lease = new(arena.Lease)
		defer lease.End()
	}
	r, err := m.newReader(ctx, d, opts, lease)
	if err != nil {
		return err
	}
	if opts.Profiles {
		r.profiles = &profile.Collector{}
	}
	if opts.KeepLayers && d.Sentences == nil {
		segment.Document(d)
	}
	if opts.GivenMentions {
		r.extractor.Give(Spans(d.Entities))
	}
	source := func(size int) iter.Seq[[]passage] {
		return proposing(r.proposer, batches(result.Passage{Excerpt: doc.Excerpt{Text: d.Text}}, Sentences(d), size))
	}
	// Each stage starts a batch with a cold cache, so one core does better with fewer.
	passages := m.For(&m.Design).annotated(ctx, source(max(bytesPerBatch, m.Proposer.ParallelBytes()/2)))
	if opts.Jobs > 1 && len(d.Text) >= m.Proposer.ParallelBytes() {
		passages = m.For(&m.Design).annotatedAhead(ctx, source(bytesPerBatch), opts.Jobs)
	}
	var replay result.Replay
	err = r.read(ctx, passages, func(p *passage, records []doc.Record) bool {
		replay.Add(records...)
		pace.Advance(ctx, p.span.End, len(d.Text))
		return true
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	r.proposer.Close()
	replay.Add(r.recorder.Close()...)
	profiles := r.profiles // The rest of the reader is garbage while the results are unpacked.
	d.Cast = opts.Hints.Cast
	if replay.Fill(d); opts.Explain && d.Decisions == nil {
		d.Decisions = slices.Values([]doc.Decision{})
	}
	if opts.Profiles {
		profiles.Fill(d.Entities)
	}
	return nil
}

// ChooseScheme returns the scheme that Options.Scheme stands for.
func (m *Model) ChooseScheme(name string) (scorer.Scheme, error) {
	if name == "" {
		return m.Scheme, nil
	}
	scheme, err := scorer.ParseScheme(name)
	if err == nil && scheme != m.Scheme && !m.Proposer.Follows(scheme) {
		err = fmt.Errorf("%w in this model: only the accurate and the large one follow %q", scorer.ErrScheme, name)
	}
	return scheme, err
}

// Spans lists the spans of the entities' mentions.
func Spans(entities []doc.Entity) []doc.Span {
	var spans []doc.Span
	for _, e := range entities {
		for _, m := range e.Mentions {
			spans = append(spans, m.Span)
		}
	}
	return spans
}
