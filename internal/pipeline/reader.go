package pipeline

import (
	"context"
	"iter"
	"slices"
	"strings"

	"limeric/internal/base/arena"
	"limeric/internal/base/pace"
	"limeric/internal/coref/explain"
	"limeric/internal/coref/hint"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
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

// newReader returns a reader that has read the context of d. It and its records last until the lease
// ends, unless that is nil.
func (m *Model) newReader(ctx context.Context, d *doc.Document, opts Options, lease *arena.Lease) (*reader, error) {
	hints, err := hint.NewFinder(opts.Roster, opts.Hints, d.Text)
	if err != nil {
		return nil, err
	}
	scheme, err := m.ChooseScheme(opts.Scheme)
	if err != nil {
		return nil, err
	}
	mentions := m.Mentions
	mentions.Lean = m.lean
	r := &reader{
		hints: hints, observe: opts.Observe, extractor: mention.NewExtractor(m.Lexicon, mentions),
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
	r.borrow(lease)
	r.extractor.Identify(d.ID)
	if d.Context != "" {
		source := result.Passage{Excerpt: doc.Excerpt{Text: d.Context}, Context: true}
		earlier := proposing(r.proposer, batches(source, segment.Sentences(d.Context, d.ContextTurns), bytesPerBatch))
		// Only a section can fail, and a context has none.
		_ = r.read(ctx, m.For(&m.Design).annotated(ctx, earlier), func(*passage, []doc.Record) bool { return true })
	}
	r.earlier, r.explain = r.extractor.Sentences(), opts.Explain
	return r, nil
}

func (r *reader) borrow(lease *arena.Lease) {
	r.extractor.Borrow(lease)
	r.machine.Borrow(lease)
	r.recorder.Borrow(lease)
	if s, ok := r.scorer.(scorer.Borrower); ok {
		s.Borrow(lease)
	}
}

// extracted is a passage that is ready to be resolved.
type extracted struct {
	*passage
	entry
	// numbers are those of its sentences in their document.
	numbers    doc.Range
	queue      []*mention.Mention
	quotations []mention.Quotation
}

// read gives take the records of each passage, until that returns false or ctx is done.
func (r *reader) read(ctx context.Context, batches iter.Seq[batch], take func(*passage, []doc.Record) bool) error {
	for b := range batches {
		ready, err := r.extract(b.passages)
		for i := range ready {
			if pace.Pause(ctx) != nil || !take(ready[i].passage, r.record(&ready[i])) {
				return nil
			}
		}
		if rooms.Put(b.room); err != nil {
			return err
		}
	}
	return nil
}

// extract finds the mentions of the passages up to any that fails, and readies the scorer for them. No
// mention depends on how those before it are resolved.
func (r *reader) extract(passages []passage) (ready []extracted, err error) {
	var queue []*mention.Mention
	sentences := 0
	for i := range passages {
		sentences += len(passages[i].sentences)
	}
	ready = make([]extracted, 0, len(passages))
	all := scorer.Passage{Sentences: make([]annotate.Sentence, 0, sentences), First: r.extractor.Sentences()}
	for i := range passages {
		p := extracted{passage: &passages[i]}
		if len(p.sentences) > 0 {
			if p.entry, err = r.enter(p.passage); err != nil {
				break
			}
			r.findMentions(&p)
		}
		ready, queue, all.Sentences = append(ready, p), append(queue, p.queue...), append(all.Sentences, p.sentences...)
	}
	r.scorer.Read(queue, all)
	return ready, err
}

func (r *reader) findMentions(p *extracted) {
	if p.source.Context {
		r.extractor.Require(r.hints.Aliases(p.source.Excerpt, p.span))
	} else {
		r.extractor.Require(r.hints.Next(p.source.Excerpt, p.span))
	}
	p.numbers = doc.Range{First: r.extractor.Sentences(), End: r.extractor.Sentences() + len(p.sentences)}
	if queue := r.extractor.Passage(p.sentences); !p.omitted {
		p.queue, p.quotations = queue, slices.Clone(r.extractor.Quotations())
	}
}

// record resolves a passage, and returns the records that are then due.
func (r *reader) record(p *extracted) (records []doc.Record) {
	p.source.FirstSentence = r.earlier
	r.recorder.Start(p.source)
	if len(p.sentences) == 0 {
		return append(r.recorder.Flush(), doc.Record{Flush: &doc.Flush{End: r.recorder.Place(p.span).End}})
	}
	if r.followsFlush(p.passage) {
		records = r.recorder.Flush()
	}
	records = append(records, r.follow(p.entry, p.span)...)
	for _, next := range p.queue {
		if r.resolve(next, &p.source); r.profiles != nil {
			r.profiles.Add(next.Span, p.sentences[next.Sentence-p.numbers.First].Sentence, next.TreeHead, next.Conjuncts > 0)
		}
	}
	due := r.recorder.End(p.numbers, p.quotations)
	if records == nil {
		return due
	}
	return append(records, due...)
}

// followsFlush reports whether a stream of the text would be flushed just before p, so that speakers are
// settled at the same places.
func (r *reader) followsFlush(p *passage) bool {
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
