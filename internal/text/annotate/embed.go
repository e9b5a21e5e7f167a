package annotate

import (
	"slices"

	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
)

// spellingCache remembers the summed embeddings of recent spellings. It has a
// fixed size, and no effect on results.
type spellingCache struct {
	// A key may be in either slot of one pair, and stale tells which of those was used less lately.
	keys  [spellingPairs][2]uint64
	stale [spellingPairs]uint8
	sums  []int16
}

const spellingPairs = 1 << 12

// find returns a key's sum, or nil.
func (c *spellingCache) find(key uint64, width int) []int16 {
	pair := key % spellingPairs
	for i, held := range &c.keys[pair] {
		if held == key && c.sums != nil {
			c.stale[pair] = uint8(1 - i)
			return c.sums[(2*int(pair)+i)*width:][:width]
		}
	}
	return nil
}

// take returns the place for a key's sum, set to zero.
func (c *spellingCache) take(key uint64, width int) []int16 {
	if c.sums == nil {
		c.sums = make([]int16, 2*spellingPairs*width)
	}
	if pair := key % spellingPairs; !slices.Contains(c.keys[pair][:], key) {
		c.keys[pair][c.stale[pair]] = key
	}
	sum := c.find(key, width)
	clear(sum)
	return sum
}

// distinctWords has the row of each key of one group's words. It has twice as many slots as that needs.
type distinctWords struct {
	keys [2 * maxGroup]uint64
	rows [2 * maxGroup]int16
	used [2 * maxGroup]bool
}

// row returns the place for a key's row, and whether that is yet to be set.
func (d *distinctWords) row(key uint64) (row *int16, first bool) {
	slot := key % uint64(len(d.keys))
	for d.used[slot] && d.keys[slot] != key {
		slot = (slot + 1) % uint64(len(d.keys))
	}
	first, d.keys[slot], d.used[slot] = !d.used[slot], key, true
	return &d.rows[slot], first
}

// distinctWord is the first of a group's words that read alike.
type distinctWord struct {
	form       string
	key, sides uint64
	row        int
}

// embedAll returns an embedding for each distinct word of a group whose gates are not kept, and sets ws.rows.
func (n *network) embedAll(ws *workspace, lex *lexicon.Lexicon, group []part) []int8 {
	clear(ws.distinct.used[:])
	ws.rows, ws.kept.admitted = ws.rows[:0], ws.kept.admitted[:0]
	known, unknown := ws.known[:0], ws.unknown[:0]
	for _, p := range group {
		for i := range p.words {
			w := distinctWord{p.words[i].Form, hash.String(p.words[i].Form), spacing(p.words, i), len(known) + len(unknown)}
			row, first := ws.distinct.row(hash.Join(w.key, w.sides))
			if first {
				*row = int16(w.row)
				if slot := ws.kept.find(hash.Join(w.key, w.sides)); slot >= 0 {
					*row = int16(^slot)
				} else if sum := ws.spellings.find(w.key, n.Embedding); sum != nil {
					kernel.Fetch(sum)
					known = append(known, w)
				} else {
					unknown = append(unknown, w)
				}
			}
			ws.rows = append(ws.rows, int(*row))
		}
	}
	ws.sum = kernel.Resize(ws.sum, n.Embedding)
	ws.embeddings = kernel.Resize(ws.embeddings, (len(known)+len(unknown))*n.Embedding)
	for _, w := range known {
		n.embed(ws, w, ws.spellings.find(w.key, n.Embedding))
		ws.kept.offer(hash.Join(w.key, w.sides), w.row)
	}
	for some := range slices.Chunk(unknown, lookedUpTogether) {
		n.embedUnknown(ws, lex, some)
	}
	// A workspace outlives the text.
	clear(known)
	clear(unknown)
	ws.known, ws.unknown = known, unknown
	return ws.embeddings
}

// embed takes the sum of the word's spelling.
func (n *network) embed(ws *workspace, w distinctWord, sum []int16) {
	kernel.SumRows(ws.sum, sum, n.Embeddings, n.spacings[w.sides])
	kernel.SquashSums(ws.embeddings[w.row*n.Embedding:][:n.Embedding], ws.sum, 1.0/embeddingUnit)
}

// lookedUpTogether is the most words whose rows are fetched at once.
const lookedUpTogether = 16

// embedUnknown works out the sums of some spellings. Few of their rows are in the processor's
// cache, so each step fetches for all of them what the next will read.
func (n *network) embedUnknown(ws *workspace, lex *lexicon.Lexicon, words []distinctWord) {
	var spellings [lookedUpTogether]spelling
	lower, cased := make([]uint64, 0, lookedUpTogether), make([]uint64, 0, 2*lookedUpTogether)
	for i, w := range words {
		s := spell(w.form)
		spellings[i], lower = s, append(lower, hash.String(s.lower))
		cased = append(cased, hash.String(s.written), hash.String(s.otherCase))
	}
	lex.Expect(lower, cased)
	keys := make([]uint64, 0, lookedUpTogether*Inputs)
	for _, s := range spellings[:len(words)] {
		own := s.keys(lex)
		keys = append(keys, own[:]...)
	}
	var found [lookedUpTogether * Inputs]int32
	n.vocabulary.FindAll(found[:], keys)
	var rows [lookedUpTogether][]int32
	for i := range words {
		rows[i] = hash.Found(found[i*Inputs:][:Inputs])
		for _, row := range rows[i] {
			kernel.Fetch(n.Embeddings[int(row)*n.Embedding:][:n.Embedding])
		}
	}
	for i, w := range words {
		sum := ws.spellings.take(w.key, n.Embedding)
		kernel.SumRows(sum, sum, n.Embeddings, rows[i])
		n.embed(ws, w, sum)
	}
}
