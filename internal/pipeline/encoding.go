package pipeline

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"limeric/internal/base/pace"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/subword"
	"limeric/internal/text/annotate"
	"limeric/internal/text/window"
)

// Encoding is the Proposer that reads with a pretrained encoder. It gives each word a vector,
// and finds mentions and their types in those.
type Encoding struct {
	Vocabulary *subword.Vocabulary
	Encoder    WindowEncoder
	Finder     *finder.Finder
}

// WindowEncoder is an encoder.Encoder or, in training, what stands in for one.
type WindowEncoder interface {
	Width() int
	Begin() encoder.Extender
}

// OpenEncoding returns the one in a model's sections.
func OpenEncoding(s modelfile.Sections, d *Design) (*Encoding, error) {
	vocabulary, err := subword.Open(s)
	if err != nil {
		return nil, err
	}
	e, err := encoder.Open(s)
	if err != nil {
		return nil, err
	}
	r := &modelfile.Reader{Sections: s}
	if d.Windows.Validate(e.Positions()) != nil || vocabulary.Len() > e.Pieces() || !d.Mentions.Anchors {
		r.Fail(ManifestSection, "its design does not fit the encoder")
	}
	r.Weights(ManifestSection, append(d.Spans.TreeEdge[:], d.Spans.AnnotatorTypes)...)
	return &Encoding{vocabulary, e, finder.Open(r, d.Spans, e.Width())}, r.Err
}

// Follows implements Proposer.
func (*Encoding) Follows(scorer.Scheme) bool { return true }

// ParallelBytes implements Proposer.
func (*Encoding) ParallelBytes() int { return bytesPerBatch + 1 }

// Begin implements Proposer.
func (e *Encoding) Begin(design *Design, s Setting) DocumentProposer {
	d := &documentEncoder{
		Encoding: e, Setting: s, mentions: design.Mentions, layout: window.New(design.Windows, e.Vocabulary),
	}
	d.breaks.off = !s.SeparateTitles
	return d
}

// documentEncoder lays out the windows of one document in order. They can then be encoded in any.
type documentEncoder struct {
	*Encoding
	Setting
	mentions mention.Config
	breaks   titleBreaks
	layout   *window.Layout
	open     *sharedWindow
}

// sharedWindow is a window on its way through the encoder. Whoever first needs a block encodes
// it, together with all before it.
type sharedWindow struct {
	number, length int
	// words has the position of each of its words so far.
	words []int
	// final is the window's length, once the layout has gone on to the next.
	final atomic.Int64

	mu    sync.Mutex
	state encoder.Extender
	// encoded is how many tokens state has, and vectors is those of their words.
	encoded int
	vectors []float32
}

// block is a passage's part of a window.
type block struct {
	*sharedWindow
	window.Part
	// soFar is the window's words, up to the end of the block.
	soFar []int
}

func (d *documentEncoder) Next(sentences []*doc.Sentence) Propose {
	if d.breaks.before(sentences) {
		d.layout.Restart()
	}
	var blocks []block
	for _, part := range d.layout.Passage(sentences) {
		if d.open == nil || d.open.number != part.Window {
			if d.open != nil {
				d.open.final.Store(int64(d.open.length))
			}
			d.open = &sharedWindow{number: part.Window, state: d.Encoder.Begin()}
		}
		d.open.length, d.open.words = len(part.Tokens), append(d.open.words, part.Words...)
		blocks = append(blocks, block{d.open, part, d.open.words})
	}
	return func(ctx context.Context, passage []annotate.Sentence) { d.encode(ctx, blocks, passage) }
}

// read returns the vectors of the block's words.
func (b block) read(width int) []float32 {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.encoded < len(b.Tokens) {
		at := slices.Clone(b.soFar[len(b.vectors)/width:])
		for i := range at {
			at[i] -= b.encoded
		}
		vectors := b.state.ExtendAt(b.Tokens[b.encoded:], at, int64(len(b.Tokens)) == b.final.Load())
		if b.encoded > 0 {
			vectors = append(b.vectors, vectors...)
		}
		b.encoded, b.vectors = len(b.Tokens), vectors
	}
	return b.vectors[(len(b.soFar)-len(b.Words))*width : len(b.soFar)*width]
}

func (d *documentEncoder) Close() {
	if d.open != nil {
		d.open.state.Release()
	}
}

func (d *documentEncoder) encode(ctx context.Context, blocks []block, passage []annotate.Sentence) {
	width, parts := d.Encoder.Width(), make([][]float32, len(blocks))
	for i, b := range slices.Backward(blocks) {
		if pace.Pause(ctx) != nil {
			return
		}
		parts[i] = b.read(width)
	}
	var all []float32
	if len(parts) == 1 {
		all = parts[0]
	} else {
		all = slices.Concat(parts...)
	}
	for i := range passage {
		s := &passage[i]
		s.Vectors, all = all[:len(s.Words)*width], all[len(s.Words)*width:]
		if d.Finder.Retype(s); !d.GivenMentions {
			tree := mention.Phrases(*s, d.mentions)
			s.Proposals = d.Finder.Find(int(d.Scheme), s.Vectors, tree)
			if d.Finder.WholeNames && d.Scheme == scorer.OntoNotes {
				s.Proposals = mention.WithNames(s, tree)
				s.Proposals = mention.WholeNames(s)
			}
		}
	}
}
