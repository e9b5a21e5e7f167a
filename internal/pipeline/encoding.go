package pipeline

import (
	"context"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/subword"
	"limeric/internal/text/annotate"
	"limeric/internal/text/window"
)

// Encoding is the part of a model with EncoderScorer that reads text.
type Encoding struct {
	Vocabulary *subword.Vocabulary
	Encoder    *encoder.Encoder
	Finder     *finder.Finder
	Likeness   *scorer.Likeness
}

// openEncoding also gives the network its likeness.
func openEncoding(s modelfile.Sections, d *Design, network *scorer.Network) (e *Encoding, err error) {
	e, r := &Encoding{}, &modelfile.Reader{Sections: s}
	if e.Vocabulary, err = subword.Open(s); err != nil {
		return nil, err
	}
	if e.Encoder, err = encoder.Open(s); err != nil {
		return nil, err
	}
	if err := d.Windows.Validate(e.Encoder.Positions()); err != nil || e.Vocabulary.Len() > e.Encoder.Pieces() || !d.Mentions.Anchors {
		r.Fail(ManifestSection, "its design does not fit the encoder")
	}
	r.Weights(ManifestSection, d.Spans.TreeEdge[:]...)
	e.Finder, e.Likeness = finder.Open(r, d.Spans, e.Encoder.Width()), scorer.OpenLikeness(r, e.Encoder.Width(), network.Width)
	network.Likeness = e.Likeness
	return e, r.Err
}

// transcript is the encoding of one document. Its windows are laid out in order, and
// can then be encoded in any.
type transcript struct {
	*Encoding
	scheme scorer.Scheme
	// finds is false where the mentions are given.
	finds  bool
	config mention.Config
	// breaks is nil where titles are read with the text below them.
	breaks *titleBreaks
	layout *window.Layout
	open   *sheet
}

// sheet is a window on its way through the encoder. Whoever first needs a block encodes it,
// together with all before it.
type sheet struct {
	number, laid int
	// final is the window's length, once the layout has gone on to the next.
	final atomic.Int64

	mu      sync.Mutex
	state   *encoder.Window
	vectors []float32
}

// block is a passage's part of a sheet.
type block struct {
	*sheet
	window.Part
}

// layOut gives each passage its blocks. Without an encoder, t is nil and does nothing.
func (t *transcript) layOut(batches iter.Seq[[]passage]) iter.Seq[[]passage] {
	if t == nil {
		return batches
	}
	return func(yield func([]passage) bool) {
		for batch := range batches {
			for i := range batch {
				t.place(&batch[i])
			}
			if !yield(batch) {
				return
			}
		}
	}
}

func (t *transcript) place(p *passage) {
	p.transcript = t
	sentences := annotate.Plain(p.sentences)
	if t.breaks.before(sentences) {
		t.layout.Restart()
	}
	for _, part := range t.layout.Passage(sentences) {
		if t.open == nil || t.open.number != part.Window {
			if t.open != nil {
				t.open.final.Store(int64(t.open.laid))
			}
			t.open = &sheet{number: part.Window}
		}
		t.open.laid, p.blocks = len(part.Tokens), append(p.blocks, block{t.open, part})
	}
}

// read returns the vectors of the window up to the end of the block.
func (b block) read(e *encoder.Encoder) []float32 {
	b.mu.Lock()
	defer b.mu.Unlock()
	if done := len(b.vectors) / e.Width(); done < len(b.Tokens) {
		if done == 0 {
			b.state = e.Begin()
		}
		b.vectors = append(b.vectors, b.state.Extend(b.Tokens[done:])...)
		if int64(len(b.Tokens)) == b.final.Load() {
			b.release()
		}
	}
	return b.vectors
}

func (s *sheet) release() {
	if s.state != nil {
		s.state.Release()
		s.state = nil
	}
}

// close is called once nothing more is encoded. It may be left out.
func (t *transcript) close() {
	if t != nil && t.open != nil {
		t.open.release()
	}
}

// encode gives annotated passages their vectors and their mentions. It goes backwards, so
// that each window is extended once, and the one that the batch before shares comes last.
func encode(ctx context.Context, batch []passage) {
	for i := len(batch) - 1; i >= 0 && ctx.Err() == nil; i-- {
		if p := &batch[i]; p.transcript != nil {
			p.transcript.encode(ctx, p)
		}
	}
}

func (t *transcript) encode(ctx context.Context, p *passage) {
	width, words := t.Encoder.Width(), 0
	for _, b := range p.blocks {
		words += len(b.Words)
	}
	all := make([]float32, words*width)
	for _, b := range slices.Backward(p.blocks) {
		if ctx.Err() != nil {
			return
		}
		vectors := b.read(t.Encoder)
		words -= len(b.Words)
		for i, token := range b.Words {
			copy(all[(words+i)*width:], vectors[token*width:][:width])
		}
	}
	p.blocks, p.vectors = nil, make([][]float32, len(p.sentences))
	for i := range p.sentences {
		s := &p.sentences[i]
		if p.vectors[i], all = all[:len(s.Words)*width], all[len(s.Words)*width:]; t.finds {
			s.Proposals = t.Finder.Find(int(t.scheme), p.vectors[i], mention.Phrases(*s, t.config))
		}
	}
}

// describe readies the queue of a passage, whose first sentence has that number, for scoring.
func (t *transcript) describe(queue []*mention.Mention, p passage, first int) {
	width := t.Encoder.Width()
	for some := range slices.Chunk(queue, 128) {
		vectors := make([]float32, 0, len(some)*3*width)
		for _, m := range some {
			for _, word := range [...]int{m.Anchor, m.Words.First, m.Words.End - 1} {
				vectors = append(vectors, p.vectors[m.Sentence-first][word*width:][:width]...)
			}
		}
		t.Likeness.Describe(some, vectors)
	}
}
