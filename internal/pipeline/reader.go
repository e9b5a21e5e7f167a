package pipeline

import (
	"context"
	"strings"

	"limeric/internal/coref/explain"
	"limeric/internal/coref/hint"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/text/profile"
	"limeric/internal/text/segment"
)

// reader takes the annotated passages of one document, in order, to their records.
type reader struct {
	hints     *hint.Finder
	extractor *mention.Extractor
	proposer  DocumentProposer
	scorer    scorer.Scorer
	machine   *shiftreduce.Machine
	recorder  *result.Recorder
	explainer explain.Explainer
	// profiles is nil unless they are asked for.
	profiles *profile.Collector
	// book is nil where there is no cast.
	book *book
	// earlier is the number of sentences in the context.
	earlier int
	explain bool
	observe Observer
	// end is the byte after the last passage of a text that is all at hand.
	end int
}

// newReader returns a reader that has read the context of d.
func (m *Model) newReader(ctx context.Context, d *doc.Document, opts Options) (*reader, error) {
	hints, err := hint.NewFinder(opts.Roster, opts.Hints, d.Text)
	if err != nil {
		return nil, err
	}
	scheme, err := m.ChooseScheme(opts.Scheme)
	if err != nil {
		return nil, err
	}
	r := &reader{
		hints: hints, observe: opts.Observe, extractor: mention.NewExtractor(m.Lexicon, m.Mentions),
		recorder: result.NewRecorder(m.Report, m.Speakers, result.Options{
			Singletons: opts.Singletons, Given: opts.GivenMentions || scheme != scorer.OntoNotes,
		}),
	}
	if cast := opts.Hints.Cast; cast != nil {
		r.book = &book{sections: cast.Sections, chapter: doc.NoChapter, whole: opts.GivenMentions || opts.Hints.HasSpans()}
		if r.book.cast, err = hints.NewCast(cast); err != nil {
			return nil, err
		}
	}
	// Given words are read whole, as in training. So is a context, which is there to bear on the text.
	r.proposer = m.Proposer.Begin(&m.Design, Setting{scheme, opts.GivenMentions, d.Sentences == nil && d.Context == ""})
	if scheme == scorer.OntoNotes && opts.GivenMentions && !opts.Singletons {
		scheme = scorer.Paired
	}
	r.scorer = m.Weights.Begin(scheme)
	r.machine = shiftreduce.New(m.Candidates, r.scorer)
	r.extractor.Identify(d.ID)
	if d.Context != "" {
		source := result.Passage{Excerpt: doc.Excerpt{Text: d.Context}, Context: true}
		for p := range m.For(&m.Design).annotated(ctx,
			proposing(r.proposer, batches(source, segment.Sentences(d.Context, d.ContextTurns)))) {
			_, _ = r.read(p) // Only a section can fail, and a context has none.
		}
	}
	r.earlier, r.explain = r.extractor.Sentences(), opts.Explain
	return r, nil
}

func (r *reader) read(p passage) (records []doc.Record, err error) {
	p.source.FirstSentence = r.earlier
	r.recorder.Start(p.source)
	if len(p.sentences) == 0 {
		return append(r.recorder.Flush(), doc.Record{Flush: &doc.Flush{End: r.recorder.Place(p.span).End}}), nil
	}
	if r.followsFlush(p) {
		records = r.recorder.Flush()
	}
	ended, omitted, err := r.enter(p)
	if err != nil {
		return nil, err
	}
	records = append(records, ended...)
	if p.source.Context {
		r.extractor.Require(r.hints.Aliases(p.source.Excerpt, p.span))
	} else {
		r.extractor.Require(r.hints.Next(p.source.Excerpt, p.span))
	}
	first := r.extractor.Sentences()
	queue, quotations := r.extractor.Passage(p.sentences), r.extractor.Quotations()
	if omitted {
		queue, quotations = nil, nil
	}
	r.scorer.Read(queue, scorer.Passage{Sentences: p.sentences, First: first})
	for _, next := range queue {
		if r.resolve(next, &p.source); r.profiles != nil {
			r.profiles.Add(next.Span, p.sentences[next.Sentence-first].Sentence, next.TreeHead, next.Conjuncts > 0)
		}
	}
	due := r.recorder.End(doc.Range{First: first, End: r.extractor.Sentences()}, quotations)
	if records == nil {
		return due, nil
	}
	return append(records, due...), nil
}

// followsFlush reports whether a stream of the text would be flushed just before p, so that speakers are
// settled at the same places.
func (r *reader) followsFlush(p passage) bool {
	if p.source.Transient || p.source.Context {
		return false
	}
	between := doc.Span{Start: min(r.end, p.span.Start), End: p.span.Start}
	r.end = p.span.End
	return strings.ContainsRune(p.source.Slice(between), segment.Pause)
}

func (r *reader) resolve(m *mention.Mention, source *result.Passage) {
	choice := r.machine.Classify(m)
	move, probability := choice.Best(), 0.0
	if move != shiftreduce.Shift { // a first mention has no confidence
		probability = choice.Probability(move)
	}
	if r.observe != nil {
		r.observe(choice, move, source)
	}
	var decision *doc.Decision
	if r.explain {
		decision = r.explainer.Decision(choice, move, r.scorer)
	}
	second := r.machine.Second(move)
	e := r.machine.Apply(move)
	if r.recorder.Add(e, m, probability); m.Narrates() || m.Signs {
		r.recorder.Narrates(e)
	}
	if choice.Members != nil && move == shiftreduce.Shift {
		r.recorder.Group(e, choice.Members, rules.GroupPrecision)
	}
	if decision != nil {
		r.recorder.Decide(e, decision)
	}
	if second == nil {
		return
	}
	if into, from := r.machine.Merge(e, second); into != nil {
		r.recorder.Merge(into, from, rules.MergePrecision)
		if decision != nil {
			explain.Merged(decision, into, from)
		}
	}
}
