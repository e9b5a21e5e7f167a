// Package annotate gives a sentence the layers that it lacks: tags, lemmas, a
// dependency tree, and names with their types. One small network predicts them
// all, and scores mentions too.
//
// An Annotator is safe for concurrent use. A sentence's result depends on that
// sentence alone, and is the same on every processor.
package annotate

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// maxParse bounds the words that are parsed at once, since the search is cubic.
// The parts of a longer sentence hang from its first root.
const maxParse = 200

// maxGroup bounds the words that go through the network together, and so the memory of
// a workspace. The more there are, the more of them read alike. It is no less than maxParse.
const maxGroup = 2048

// Sentence is a sentence with every layer, and what else the network saw in it.
type Sentence struct {
	*doc.Sentence
	Tokens []Token
	// Proposals, unless it is nil, stands in for the phrases of the tree as mentions.
	Proposals []Proposal
	// Vectors has an encoder's for one word after another, or is nil.
	Vectors []float32
	// Retyped says that the tokens' types are an encoder's, which no rule need correct.
	Retyped bool

	predictedNames bool
}

// Proposal is words that a network takes for a mention.
type Proposal struct {
	doc.Range
	// Anchor is the head, or in a coordination the conjunction.
	Anchor int
	// Probability is the probability that just these words are a mention.
	Probability float32
}

// Token is what later stages know of a word beyond its layers.
type Token struct {
	// Folded is english.Fold of the form.
	Folded string
	// Type indexes doc.Types: the type of the mention that the word would head.
	Type uint8
	// Certainty is the lead of Type over the next type, in nats.
	Certainty float32
	// Referring is the log odds of that type against heading no mention.
	Referring float32
	// Context is the network's top layer: the word as its sentence colours it.
	Context []int8
}

// Annotator is the tagger, parser, lemmatiser and name finder of a model.
type Annotator struct {
	lex        *lexicon.Lexicon
	network    *network
	lemmatizer lemmatizer
	workspaces sync.Pool
	memo       *memo
	coarse     func() *Annotator
}

// Open returns the annotator in a model's sections.
func Open(s modelfile.Sections, lex *lexicon.Lexicon) (*Annotator, error) {
	r := &modelfile.Reader{Sections: s}
	a := newAnnotator(lex, openNetwork(r), openLemmatizer(r))
	return a, r.Err
}

func newAnnotator(lex *lexicon.Lexicon, n *network, l lemmatizer) *Annotator {
	a := &Annotator{lex: lex, network: n, lemmatizer: l, workspaces: sync.Pool{New: func() any { return new(workspace) }}}
	a.coarse = sync.OnceValue(func() *Annotator {
		if n.halved {
			return a
		}
		return newAnnotator(lex, n.coarsen(), l)
	})
	return a
}

// Lexicon is the one that the annotator reads.
func (a *Annotator) Lexicon() *lexicon.Lexicon { return a.lex }

// ContextWidth is the length of Token.Context.
func (a *Annotator) ContextWidth() int { return 2 * a.network.Hidden }

// Annotate fills in the layers that s lacks, and keeps those that it has.
func (a *Annotator) Annotate(s *doc.Sentence) Sentence {
	return a.AnnotateAll(context.Background(), []*doc.Sentence{s})[0]
}

// AnnotateAll gives what Annotate does for each sentence, in less time. Once ctx is done,
// it leaves layers out.
func (a *Annotator) AnnotateAll(ctx context.Context, sentences []*doc.Sentence) []Sentence {
	return a.AnnotateIn(ctx, new(Room), sentences)
}

// Room is memory for the tokens of some sentences. Its zero value is ready to use.
type Room struct {
	tokens   []Token
	contexts []int8
}

// AnnotateIn is AnnotateAll for a caller who is done with the tokens that were last annotated in room.
func (a *Annotator) AnnotateIn(ctx context.Context, room *Room, sentences []*doc.Sentence) []Sentence {
	if a.memo != nil { // It keeps the contexts.
		return a.memo.annotate(ctx, sentences, a.annotate)
	}
	return a.annotate(ctx, room, sentences)
}

// take returns empty tokens for so many words, and memory for their contexts.
func (r *Room) take(words, width int) ([]Token, []int8) {
	clear(r.tokens)
	r.tokens, r.contexts = slices.Grow(r.tokens[:0], words)[:words], slices.Grow(r.contexts[:0], words*width)
	return r.tokens, r.contexts[:words*width]
}

func (a *Annotator) annotate(ctx context.Context, room *Room, sentences []*doc.Sentence) []Sentence {
	ws := a.workspaces.Get().(*workspace)
	defer a.workspaces.Put(ws)
	words, width := 0, a.ContextWidth()
	for _, s := range sentences {
		words += len(s.Words)
	}
	tokens, contexts := room.take(words, width)
	annotated, parsed, roots := make([]Sentence, len(sentences)), make([]bool, len(sentences)), make([]int, len(sentences))
	for i, s := range sentences {
		annotated[i], tokens = Sentence{Sentence: s, Tokens: slices.Clip(tokens[:len(s.Words)])}, tokens[len(s.Words):]
		parsed[i], roots[i] = s.Parsed(), doc.Root
	}
	for group := range groups(sentences) {
		if ctx.Err() != nil {
			return annotated
		}
		last := group[len(group)-1]
		top := contexts[:(last.at+len(last.words))*width]
		a.network.run(ws, a.lex, group, top)
		for _, p := range group {
			own := top[p.at*width:][:len(p.words)*width]
			a.network.readOut(ws, own, !parsed[p.sentence])
			a.tag(ws, p.words, annotated[p.sentence].Tokens[p.first:], own)
			if !parsed[p.sentence] {
				roots[p.sentence] = a.parse(ws, p.words, own, p.first, roots[p.sentence])
			}
		}
		contexts = contexts[len(top):]
	}
	a.lemmatizer.index.Fetch() // It is small, and nearly every word reads it.
	for i, s := range annotated {
		if a.lemmatizer.fill(a.lex, s); s.Names == nil {
			s.Names, annotated[i].predictedNames = findNames(s.Words, s.Tokens), true
		}
	}
	return annotated
}

// groups yields parts of about one length, the longest first. Those of one sentence keep their order.
func groups(sentences []*doc.Sentence) iter.Seq[[]part] {
	parts := make([]part, 0, len(sentences))
	for i, s := range sentences {
		for first := 0; first < len(s.Words); first += maxParse {
			parts = append(parts, part{words: s.Words[first:min(first+maxParse, len(s.Words))], sentence: i, first: first})
		}
	}
	slices.SortStableFunc(parts, func(a, b part) int { return len(b.words) - len(a.words) })
	return func(yield func([]part) bool) {
		for start, end := 0, 0; start < len(parts); start = end {
			for at := 0; end < len(parts) && at+len(parts[end].words) <= maxGroup; end++ {
				parts[end].at = at
				at += len(parts[end].words)
			}
			if !yield(parts[start:end]) {
				return
			}
		}
	}
}

func (a *Annotator) tag(ws *workspace, words []doc.Word, tokens []Token, contexts []int8) {
	width := a.ContextWidth()
	for i := range words {
		w, t := &words[i], &tokens[i]
		t.Folded, t.Context = english.Fold(w.Form), contexts[i*width:][:width:width]
		tag := a.bestTag(ws.columns(i, TagColumn, len(a.network.Tags)), w)
		w.UPOS, w.XPOS = cmp.Or(w.UPOS, tag.UPOS), cmp.Or(w.XPOS, tag.XPOS)
		types := ws.columns(i, TypeColumn, NoEntity+1)
		t.chooseType(types[:NoEntity], a.network.Coreference && Proper(w))
		t.Referring = types[t.Type] - types[NoEntity]
	}
}

// bestTag prefers the tags that agree with the one that w already has.
func (a *Annotator) bestTag(scores []float32, w *doc.Word) Tag {
	if w.UPOS != "" || w.XPOS != "" {
		for i, tag := range a.network.Tags {
			if tag.UPOS != w.UPOS && tag.XPOS != w.XPOS {
				scores[i] -= 1000
			}
		}
	}
	return a.network.Tags[kernel.Argmax(scores)]
}

// parse sets the dependencies of words, which start at first in their sentence.
// It takes the sentence's root so far, and returns it.
func (a *Annotator) parse(ws *workspace, words []doc.Word, top []int8, first, root int) int {
	heads, relations := ws.heads(len(words)), a.network.Relations
	scores := a.network.scoreRelations(ws, top, heads)
	for i, head := range heads {
		w := &words[i]
		switch {
		case head != doc.Root:
			w.Head, w.Deprel = first+head, relations[kernel.Argmax(scores[i*MaxRelations:][:len(relations)])]
		case root != doc.Root:
			w.Head, w.Deprel = root, "parataxis"
		default:
			w.Head, w.Deprel, root = doc.Root, "root", first+i
		}
	}
	return root
}

// Plain returns the sentences without what the network saw in them.
func Plain(sentences []Sentence) []*doc.Sentence {
	plain := make([]*doc.Sentence, len(sentences))
	for i, s := range sentences {
		plain[i] = s.Sentence
	}
	return plain
}
