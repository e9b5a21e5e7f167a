package annotate

import (
	"context"
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/nn/hash"
)

// memo holds the sentences that an annotator has seen, by all that it read of them.
type memo struct {
	mu        sync.Mutex
	sentences map[uint64]Sentence
	room      int
}

// Caching returns an annotator with the same results, which keeps those of the
// first so many words, at about 500 bytes each. Training reads its texts many times.
func (a *Annotator) Caching(words int) *Annotator {
	other := newAnnotator(a.lex, a.network, a.lemmatizer)
	other.memo = &memo{sentences: map[uint64]Sentence{}, room: words}
	return other
}

func (m *memo) annotate(
	ctx context.Context, sentences []*doc.Sentence, annotate func(context.Context, *Room, []*doc.Sentence) []Sentence,
) []Sentence {
	annotated := make([]Sentence, len(sentences))
	var unknown []*doc.Sentence
	var keys []uint64
	for i, s := range sentences {
		key := memoKey(s)
		if annotated[i] = m.recall(key, s); annotated[i].Sentence == nil {
			unknown, keys = append(unknown, s), append(keys, key)
		}
	}
	fresh := annotate(ctx, new(Room), unknown)
	for i := range annotated {
		if annotated[i].Sentence == nil {
			if annotated[i] = fresh[0]; ctx.Err() == nil {
				m.keep(keys[0], fresh[0])
			}
			fresh, keys = fresh[1:], keys[1:]
		}
	}
	return annotated
}

func memoKey(s *doc.Sentence) (key uint64) {
	if s.Names != nil {
		key = 1
	}
	for i, w := range s.Words {
		key = hash.Join(hash.Join(key, spacing(s.Words, i)), uint64(w.Head))
		for _, layer := range [...]string{w.Form, w.Lemma, w.UPOS, w.XPOS, w.Deprel} {
			key = hash.Join(key, hash.String(layer))
		}
	}
	return key
}

func (m *memo) keep(key uint64, s Sentence) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.room -= len(s.Words); m.room >= 0 {
		m.sentences[key] = Sentence{Sentence: s.Clone(), Tokens: slices.Clone(s.Tokens), predictedNames: s.predictedNames}
	}
}

// recall returns the zero Sentence for one that it has not kept.
func (m *memo) recall(key uint64, s *doc.Sentence) Sentence {
	m.mu.Lock()
	known, ok := m.sentences[key]
	m.mu.Unlock()
	if !ok {
		return Sentence{}
	}
	for i, w := range known.Words {
		w.Span, w.Feats = s.Words[i].Span, s.Words[i].Feats
		s.Words[i] = w
	}
	if s.Names == nil {
		s.Names = known.Names
	}
	return Sentence{Sentence: s, Tokens: slices.Clone(known.Tokens), predictedNames: known.predictedNames}
}
