package finetune

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/feature"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/text/window"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
)

// Feed makes the batches from which PyTorch learns, so that mentions, candidates and features
// are worked out by the code that resolves. A batch comes in two halves: its Text, and once the
// finder has read that, the Links among what it found.
type Feed struct {
	// Texts is what can be asked for.
	Texts []Text
	// Jobs is the number of cores for the frozen layers.
	Jobs int

	seed     uint64
	examples Examples
	design   pipeline.Design
	base     *pipeline.Base
	// guide makes the mistakes that the model learns to live with. On the documents that
	// trained it, it errs about as often as the new model will on others.
	guide      scorer.Model
	vocabulary *subword.Vocabulary
	// frozen is nil where no layer is.
	frozen   pipeline.WindowEncoder
	features *feature.Set
	rows     *scorer.Rows
	names    example.NamePool
	classes  classes
}

// Text is a document, with each of its annotations: GUM has two, which share the work of encoding.
type Text struct {
	Corpus string `json:"corpus"`
	Words  int    `json:"words"`
	// Twin says that its id is that of the text before, up to a "#". Twins are varied alike, and
	// belong in one batch.
	Twin bool `json:"twin"`

	family  string
	sources []example.Source
	// unlabelled is set where there are no sources.
	unlabelled *doc.Document
}

// trainedMentions is how many of an entity's mentions a batch holds. A similarity is the best or
// the mean of them, so the model can use more than it was trained with.
const trainedMentions = 8

// OpenFeed reads with the annotator of guide, which is a network.
func (r *Run) OpenFeed(guide *pipeline.Model) (*Feed, error) {
	s, err := r.openStart()
	if err != nil {
		return nil, err
	}
	datasets, err := r.read(corpus.Train, s.manifest.Scheme)
	if err != nil {
		return nil, err
	}
	var corpora []corpus.Corpus
	for _, d := range datasets {
		corpora = append(corpora, d.Corpus)
	}
	labelled, err := r.labelled(true) // The spools last as long as the process.
	if err != nil {
		return nil, err
	}
	if r.Examples.Overlap > 0 {
		s.manifest.Windows.Overlap = min(s.manifest.Windows.Overlap, r.Examples.Overlap)
	}
	f, err := newFeed(guide, s.manifest.Design, s.vocabulary, append(corpora, labelled...))
	if err != nil {
		return nil, err
	}
	if f.seed, f.examples = r.Seed, r.Examples; r.Encoder.Frozen > 0 {
		f.frozen, err = r.frozen(s)
	}
	return f, err
}

func newFeed(
	guide *pipeline.Model, design pipeline.Design, v *subword.Vocabulary, corpora []corpus.Corpus,
) (*Feed, error) {
	unlabelled := func(c corpus.Corpus) bool { return c.Coverage == corpus.Nothing }
	sources, err := example.Sources(slices.DeleteFunc(slices.Clone(corpora), unlabelled))
	if err != nil {
		return nil, err
	}
	f := &Feed{
		design: design, base: guide.For(&design), guide: guide.Weights, vocabulary: v,
		names: example.NewNamePool(guide.Lexicon), classes: newClasses(sources),
	}
	numbers := map[[2]string]int{}
	for _, s := range sources {
		if s.Document == nil {
			text := Text{Corpus: s.Corpus.Name, Words: s.Words, family: strconv.Itoa(len(f.Texts)), sources: []example.Source{s}}
			f.Texts = append(f.Texts, text)
			continue
		}
		key := [2]string{s.Document.ID, s.Document.Text}
		if _, ok := numbers[key]; !ok {
			family, _, part := strings.Cut(s.Document.ID, "#")
			twin := part && len(f.Texts) > 0 && f.Texts[len(f.Texts)-1].family == family && s.Corpus.Coverage == corpus.SomeLinks
			numbers[key] = len(f.Texts)
			f.Texts = append(f.Texts, Text{Corpus: s.Corpus.Name, Words: s.Words, Twin: twin, family: family})
		}
		t := &f.Texts[numbers[key]]
		t.sources = append(t.sources, s)
	}
	for _, c := range corpora {
		for i := 0; unlabelled(c) && i < len(c.Documents); i++ {
			d := c.Documents[i]
			f.Texts = append(f.Texts, Text{Corpus: c.Name, Words: min(len(d.Text), clozeBytes) / 5, family: d.ID, unlabelled: d})
		}
	}
	f.features, f.rows, err = closedRows(design.Features)
	return f, err
}

// Rows is the number of values that all features have together.
func (f *Feed) Rows() int { return f.rows.Len() }

// Request asks for one batch. The same request always gives the same batch.
type Request struct {
	// Texts has the number of each text and of its variant. A variant always has the same words,
	// so that the frozen layers need to read it only once. Variant -1 is the text as it is.
	Texts [][2]int `json:"texts"`
	// Seed draws all that is no part of a variant.
	Seed uint64 `json:"seed"`
	// Borrow lets GUM's entities teach LitBank's mentions too. Without that, the encoder takes
	// a modern text for one of GUM's, whatever scheme is asked for.
	Borrow bool `json:"borrow"`
}

// Batch is the answer to a request, of which Links is still to come.
type Batch struct {
	*tensors
	feed    *Feed
	rng     *rand.Rand
	borrow  bool
	pending []annotation
}

// Batch returns a batch, and its Text.
func (f *Feed) Batch(ctx context.Context, r Request) (*Batch, safetensors.Set, error) {
	b := &Batch{
		tensors: &tensors{features: f.features, members: trainedMentions},
		feed:    f, rng: rand.New(rand.NewPCG(r.Seed, 0)), borrow: r.Borrow,
	}
	for _, pair := range r.Texts {
		i, variant := pair[0], pair[1]
		if i < 0 || i >= len(f.Texts) {
			return nil, nil, fmt.Errorf("no text %d", i)
		}
		text := &f.Texts[i]
		rng := rand.New(rand.NewPCG(hash.Join(f.seed, uint64(variant)), hash.String(text.family)))
		if text.unlabelled != nil {
			f.addCloze(ctx, b.tensors, text.unlabelled, rng)
		} else if err := b.addText(ctx, text.sources, variant, rng); err != nil {
			return nil, nil, err
		}
	}
	set := b.text()
	if f.frozen != nil {
		vectors := make([][]float32, len(b.windows))
		parallel.For(f.Jobs, len(vectors), func(i int) {
			w := f.frozen.Begin()
			defer w.Release()
			vectors[i] = w.Extend(b.windows[i])
		})
		set["frozen"] = safetensors.Of(slices.Concat(vectors...), f.frozen.Width())
	}
	return b, set, ctx.Err()
}

const (
	// A document of more words than this is often read in part, for the sake of more steps.
	// One of over twice as many always is.
	sectionWords = 1300
	wholeChance  = 0.25
)

// section returns some consecutive sentences of a long document. Its variants go through them all.
func section(s example.Source, variant int, rng *rand.Rand) *doc.Document {
	d := *s.Document
	if s.Words <= sectionWords || s.Words <= 2*sectionWords && rng.Float32() < wholeChance {
		return &d
	}
	parts, n := s.Words/sectionWords+1, len(d.Sentences)
	i := (variant + n) % parts
	d.Sentences = d.Sentences[n*i/parts : max(n*(i+1)/parts, n*i/parts+1)]
	d.Entities = entitiesIn(&d, d.Entities)
	return &d
}

// entitiesIn keeps the mentions that lie within the sentences of d.
func entitiesIn(d *doc.Document, entities []doc.Entity) (kept []doc.Entity) {
	last := d.Sentences[len(d.Sentences)-1]
	within := doc.Span{Start: d.Sentences[0].Words[0].Start, End: last.Span(last.All()).End}
	outside := func(m doc.Mention) bool { return !within.Contains(m.Span) }
	for _, e := range entities {
		if mentions := slices.DeleteFunc(slices.Clone(e.Mentions), outside); len(mentions) > 0 {
			kept = append(kept, doc.Entity{Type: e.Type, Mentions: mentions})
		}
	}
	return kept
}

func (b *Batch) addText(ctx context.Context, sources []example.Source, variant int, rng *rand.Rand) error {
	f, first, settings := b.feed, sources[0], b.feed.examples
	d, vectors, err := first.ReadWithVectors()
	if err != nil {
		return err
	}
	first.Document = d
	byStart := vectorsByStart(d, vectors)
	if vectors != nil {
		settings.Labels, settings.Paired = 0, 0 // Labels would move the words, and a teacher marks singletons.
	}
	switch {
	case len(d.Sentences) == 0:
		return nil
	case variant < 0:
		settings = Examples{Variation: example.Variation{Reparse: 1}}
	case first.Corpus.Coverage == corpus.SomeLinks:
		settings.Excerpts, settings.Mask = 0, 0 // a link would lose one of its ends, or the word that decides it
	default:
		d = section(first, variant, rng)
	}
	// The document's own trees say what the mentions are, also where the features see predicted ones.
	reparse := b.rng.Float32() < settings.Reparse
	settings.Reparse = 0
	parts := settings.Apply(d, f.names, rng)
	a := annotation{ownMoves: 2 * settings.OwnMoves * b.rng.Float32() * b.rng.Float32()}
	if len(parts) > 1 {
		a.skipDangling = settings.SkipDangling
	}
	// Labels move the offsets of the first annotation alone.
	if slices.ContainsFunc(parts, func(p *doc.Document) bool {
		return slices.ContainsFunc(p.Sentences, func(s *doc.Sentence) bool { return s.Label })
	}) {
		sources = sources[:1]
	}
	for _, part := range parts {
		firstWord := len(b.wordToken)
		a.encodedText = f.newText(ctx, b.tensors, part, reparse)
		if a.addVectors(byStart); settings.Mask > 0 {
			b.maskFrom(firstWord, 2*settings.Mask*rng.Float32(), rng)
		}
		for i, s := range sources {
			if a.corpus, a.entities = s.Corpus, part.Entities; i > 0 {
				a.entities = entitiesIn(part, s.Document.Entities)
			}
			b.addAnnotation(a, settings.Paired)
		}
	}
	return nil
}

// maskFrom masks that share of the batch's last words.
func (b *Batch) maskFrom(first int, share float32, rng *rand.Rand) {
	for word := first; word < len(b.wordToken); word++ {
		if rng.Float32() < share {
			b.mask(word, b.feed.vocabulary.Mask)
		}
	}
}

// addAnnotation adds what the finder learns, and leaves the rest for Links.
func (b *Batch) addAnnotation(a annotation, paired float32) {
	f, scheme := b.feed, a.corpus.Scheme
	if a.corpus.Coverage != corpus.SomeLinks {
		a.targets = f.targets(a.encodedText, scheme, a.entities)
	}
	a.firstRow = a.mark(scheme, a.targets)
	a.addTypes(a.targets, a.entities)
	b.pending = append(b.pending, a)
	if b.borrow && scheme == scorer.GUM &&
		!slices.ContainsFunc(a.entities, func(e doc.Entity) bool { return e.Type == "" }) {
		borrowed := slices.DeleteFunc(slices.Clone(a.entities), outsideLitBank)
		a.mark(scorer.LitBank, f.targets(a.encodedText, scorer.LitBank, borrowed))
	}
	if scheme == scorer.OntoNotes && a.corpus.Coverage == corpus.Everything && b.rng.Float32() < paired {
		a.corpus, a.targets = &corpus.Corpus{Scheme: scorer.Paired}, f.targets(a.encodedText, scorer.Paired, a.entities)
		b.pending = append(b.pending, a)
	}
}

// encodedText is a text that is in a batch.
type encodedText struct {
	*tensors
	document *doc.Document
	// truth has the document's own layers where it has them, and seen those that features read.
	truth, seen [][]annotate.Sentence
	// firstWords has the number in the batch of each sentence's first word.
	firstWords []int
}

func (f *Feed) newText(ctx context.Context, b *tensors, d *doc.Document, reparse bool) *encodedText {
	p := &encodedText{tensors: b, document: d}
	var bare []*doc.Sentence
	for _, s := range d.Sentences {
		p.firstWords, bare = append(p.firstWords, len(b.wordSentence)), append(bare, s.Bare())
		b.addSentence(s, f.classes)
	}
	reparse = reparse && slices.ContainsFunc(d.Sentences, (*doc.Sentence).Parsed)
	p.truth = slices.Collect(f.base.Passages(ctx, pipeline.Sentences(d)))
	if p.seen = p.truth; reparse {
		p.seen = slices.Collect(f.base.Passages(ctx, slices.Values(bare)))
	}
	layout := window.New(f.design.Windows, f.vocabulary)
	var parts []window.Part
	for _, passage := range p.truth {
		parts = append(parts, layout.Passage(annotate.Plain(passage))...)
	}
	b.addWindows(parts)
	return p
}
