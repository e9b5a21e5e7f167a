package mentionpair

import "limeric/internal/coref/mention"

// Pair is an anaphor with an earlier mention.
type Pair struct {
	Anaphor, Antecedent *mention.Mention
	// These are the bins of how often the anaphor's string has occurred and of the two
	// distances, and an index of anaphorTypes.
	seen, sentences, mentions, anaphorType int
}

// Reader makes the pairs of one document. The zero value is ready to use.
type Reader struct {
	pair Pair
	seen map[uint64]int
}

// Next makes the next mention of the queue the anaphor.
func (r *Reader) Next(m *mention.Mention) {
	if r.seen == nil {
		r.seen = map[uint64]int{}
	}
	r.pair = Pair{Anaphor: m, seen: countBins.of(r.seen[wording(m)]), anaphorType: typeOf(m)}
	r.seen[wording(m)]++
}

// With pairs the anaphor with an earlier mention. The pair lasts until the next call.
func (r *Reader) With(earlier *mention.Mention) *Pair {
	p := &r.pair
	p.Antecedent = earlier
	p.sentences = sentenceBins.of(p.Anaphor.Sentence - earlier.Sentence)
	p.mentions = mentionBins.of(p.Anaphor.Index - earlier.Index - 1)
	return p
}
