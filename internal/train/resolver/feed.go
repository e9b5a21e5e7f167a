package resolver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/text/window"
)

// Feed makes the examples from which the PyTorch recipe trains an encoder and its scorers.
// Mentions, candidates and features are thus worked out by the code that resolves.
type Feed struct {
	*trainer
	// Texts is what can be asked for.
	Texts []Text

	// guide makes the mistakes that the model learns to live with. On the documents that
	// trained it, it errs about as often as the new model will on others.
	guide      *pipeline.Model
	vocabulary *subword.Vocabulary
	rows       *scorer.Rows
	names      namePool
	classes    classes
}

// Text is a document, with each of its annotations: GUM has two, which share the work of encoding.
type Text struct {
	Corpus string `json:"corpus"`
	Words  int    `json:"words"`

	sources []source
	// unlabelled is set where there are no sources.
	unlabelled *doc.Document
}

// TextNumbers gives documents their places in Feed.Texts, when it is shown them in order.
type TextNumbers map[[2]string]int

// Of is the same for documents with one id and one text.
func (n TextNumbers) Of(d *doc.Document) int {
	key := [2]string{d.ID, d.Text}
	if _, ok := n[key]; !ok {
		n[key] = len(n)
	}
	return n[key]
}

// Unlabelled is the corpus of the texts whose names are masked.
const Unlabelled = "unlabelled"

// trainedMentions is how many of an entity's mentions a batch holds. A likeness is the best or
// the mean of them, so the model can use more than it was trained with.
const trainedMentions = 8

// NewFeed reads with the annotator of guide, which is a network.
func NewFeed(guide *pipeline.Model, vocabulary *subword.Vocabulary, corpora []Corpus, unlabelled []*doc.Document) (*Feed, error) {
	t, err := newTrainer(Job{Recipe: accurateRecipe(), Base: guide.Base, AnnotatorData: guide.AnnotatorData, Corpora: corpora})
	if err != nil {
		return nil, err
	}
	t.Candidates.Limits.Mentions = trainedMentions
	f := &Feed{trainer: t, guide: guide, vocabulary: vocabulary, names: newNamePool(t.Base.Lexicon), classes: newClasses(t.sources)}
	numbers := TextNumbers{}
	for _, s := range t.sources {
		i := numbers.Of(s.document)
		if i == len(f.Texts) {
			f.Texts = append(f.Texts, Text{Corpus: s.corpus.Name, Words: s.words})
		}
		f.Texts[i].sources = append(f.Texts[i].sources, s)
	}
	for _, d := range unlabelled {
		f.Texts = append(f.Texts, Text{Corpus: Unlabelled, Words: min(len(d.Text), clozeBytes) / 5, unlabelled: d})
	}
	f.rows, err = closedRows(t.features)
	return f, err
}

// Rows is the number of values that all features have together.
func (f *Feed) Rows() int { return f.rows.Len() }

// Request asks for one batch. The same request always gives the same batch.
type Request struct {
	Texts []int  `json:"texts"`
	Seed  uint64 `json:"seed"`
	// Plain asks for the texts as they are, and for no mistakes.
	Plain bool `json:"plain"`
	// Borrow lets GUM's entities teach LitBank's mentions too. Without that, the encoder takes
	// a modern text for one of GUM's, whatever scheme is asked for.
	Borrow bool `json:"borrow"`
}

// Batch returns the tensors that training/batch.py describes.
func (f *Feed) Batch(ctx context.Context, r Request) (safetensors.Set, error) {
	b := &tensors{features: f.features, members: f.Candidates.Limits.Mentions}
	for _, i := range r.Texts {
		if i < 0 || i >= len(f.Texts) {
			return nil, fmt.Errorf("no text %d", i)
		}
		recipe, rng := f.Network, rand.New(rand.NewPCG(r.Seed, uint64(i)))
		if r.Plain {
			recipe = NetworkRecipe{Variation: Variation{Reparse: 1}}
		}
		if text := f.Texts[i]; text.unlabelled != nil {
			f.addCloze(ctx, b, text.unlabelled, rng)
		} else {
			f.addText(ctx, b, text.sources, recipe, r, rng)
		}
	}
	return b.set(), ctx.Err()
}

const (
	// A document of more words than this is often read in part, for the sake of more steps.
	// One of over twice as many always is.
	sectionWords = 1300
	wholeChance  = 0.25
)

// section returns some consecutive sentences of a long document.
func section(s source, rng *rand.Rand) *doc.Document {
	d := *s.document
	if s.words <= sectionWords || s.words <= 2*sectionWords && rng.Float32() < wholeChance {
		return &d
	}
	parts := s.words/sectionWords + 1
	i := rng.IntN(parts)
	d.Sentences = d.Sentences[len(d.Sentences)*i/parts : max(len(d.Sentences)*(i+1)/parts, len(d.Sentences)*i/parts+1)]
	d.Entities = entitiesIn(&d, d.Entities)
	return &d
}

// entitiesIn keeps the mentions that lie within the sentences of d.
func entitiesIn(d *doc.Document, entities []doc.Entity) (kept []doc.Entity) {
	last := d.Sentences[len(d.Sentences)-1]
	within := doc.Span{Start: d.Sentences[0].Words[0].Start, End: last.Span(last.All()).End}
	for _, e := range entities {
		if mentions := slices.DeleteFunc(slices.Clone(e.Mentions), func(m doc.Mention) bool { return !within.Contains(m.Span) }); len(mentions) > 0 {
			kept = append(kept, doc.Entity{Mentions: mentions})
		}
	}
	return kept
}

func (f *Feed) addText(ctx context.Context, b *tensors, sources []source, recipe NetworkRecipe, r Request, rng *rand.Rand) {
	first, d, variation := sources[0], sources[0].document, recipe.Variation
	if len(d.Sentences) == 0 {
		return
	}
	if first.corpus.Coverage == SomeLinks {
		variation.Excerpts = 0 // a link would lose one of its ends
	} else if !r.Plain {
		d = section(first, rng)
	}
	// The document's own trees say what the mentions are, also where the features see predicted ones.
	reparse := rng.Float32() < variation.Reparse
	variation.Reparse = 0
	parts := variation.apply(d, f.names, rng)
	how := reading{ownMoves: 2 * recipe.OwnMoves * rng.Float32() * rng.Float32()}
	if len(parts) > 1 {
		how.skipDangling = recipe.SkipDangling
	}
	// Labels move the offsets of the first annotation alone.
	if slices.ContainsFunc(parts, func(p *doc.Document) bool {
		return slices.ContainsFunc(p.Sentences, func(s *doc.Sentence) bool { return s.Label })
	}) {
		sources = sources[:1]
	}
	for _, part := range parts {
		p := f.newPage(ctx, b, part, reparse)
		for i, s := range sources {
			entities := part.Entities
			if i > 0 {
				entities = entitiesIn(part, s.document.Entities)
			}
			f.addReading(p, s.corpus, entities, how, rng)
			if s.corpus.Scheme == scorer.OntoNotes && s.corpus.Coverage == Everything && rng.Float32() < recipe.Paired {
				f.addReading(p, &Corpus{Scheme: scorer.Paired}, entities, how, rng)
			}
			if r.Borrow && i > 0 && s.corpus.Scheme == scorer.GUM {
				borrowed := entitiesIn(part, slices.DeleteFunc(slices.Clone(s.document.Entities), outsideLitBank))
				p.addTargets(scorer.LitBank, f.targets(p, scorer.LitBank, borrowed, map[place]int{}))
			}
		}
	}
}

// outsideLitBank also holds for vehicles, which GUM does not tell from other objects.
func outsideLitBank(e doc.Entity) bool {
	return e.Type != "person" && e.Type != "place" && e.Type != "organization"
}

// page is a text that is in a batch.
type page struct {
	*tensors
	document *doc.Document
	// truth has the document's own layers where it has them, and seen those that features read.
	truth, seen [][]annotate.Sentence
	// firstWords has the number in the batch of each sentence's first word.
	firstWords []int
}

func (f *Feed) newPage(ctx context.Context, b *tensors, d *doc.Document, reparse bool) *page {
	p := &page{tensors: b, document: d}
	var bare []*doc.Sentence
	for _, s := range d.Sentences {
		p.firstWords, bare = append(p.firstWords, len(b.wordSentence)), append(bare, s.Bare())
		b.addSentence(s, f.classes)
	}
	reparse = reparse && slices.ContainsFunc(d.Sentences, (*doc.Sentence).Parsed)
	p.truth = slices.Collect(f.Base.Passages(ctx, pipeline.Sentences(d)))
	if p.seen = p.truth; reparse {
		p.seen = slices.Collect(f.Base.Passages(ctx, slices.Values(bare)))
	}
	layout := window.New(f.Windows, f.vocabulary)
	var parts []window.Part
	for _, passage := range p.truth {
		parts = append(parts, layout.Passage(annotate.Plain(passage))...)
	}
	b.addWindows(parts)
	return p
}
