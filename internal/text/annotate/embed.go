package annotate

import (
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
)

// spellingCache remembers the summed embeddings of recent spellings. It has a
// fixed size, and no effect on results.
type spellingCache struct {
	keys [1 << 13]uint64
	sums []int16
}

func (c *spellingCache) sum(n *network, lex *lexicon.Lexicon, form string, key uint64) []int16 {
	if c.sums == nil {
		c.sums = make([]int16, len(c.keys)*n.Embedding)
	}
	slot := int(key % uint64(len(c.keys)))
	sum := c.sums[slot*n.Embedding:][:n.Embedding]
	if c.keys[slot] != key {
		c.keys[slot] = key
		keys := spellingKeys(lex, form)
		clear(sum)
		kernel.SumRows(sum, sum, n.Embeddings, n.vocabulary.AppendFound(make([]int32, 0, Inputs), keys[:]))
	}
	return sum
}

// distinctWords numbers the keys of one group's words. It has twice as many slots as that needs.
type distinctWords struct {
	keys [2 * maxGroup]uint64
	// numbers count from 1, and an empty slot has 0.
	numbers [2 * maxGroup]uint16
	count   int
}

func (d *distinctWords) number(key uint64) (number int, first bool) {
	slot := key % uint64(len(d.keys))
	for d.numbers[slot] != 0 && d.keys[slot] != key {
		slot = (slot + 1) % uint64(len(d.keys))
	}
	if first = d.numbers[slot] == 0; first {
		d.count++
		d.keys[slot], d.numbers[slot] = key, uint16(d.count)
	}
	return int(d.numbers[slot]) - 1, first
}

// embedAll returns an embedding for each distinct word of a group, and sets ws.rows.
func (n *network) embedAll(ws *workspace, lex *lexicon.Lexicon, group []part) []int8 {
	ws.distinct, ws.rows = distinctWords{}, ws.rows[:0]
	ws.sum, ws.embeddings = kernel.Resize(ws.sum, n.Embedding), kernel.Resize(ws.embeddings, maxGroup*n.Embedding)
	for _, p := range group {
		for i := range p.words {
			form, sides := p.words[i].Form, spacing(p.words, i)
			key := hash.String(form)
			row, first := ws.distinct.number(hash.Join(key, sides))
			if ws.rows = append(ws.rows, row); first {
				kernel.SumRows(ws.sum, ws.spellings.sum(n, lex, form, key), n.Embeddings, n.spacings[sides])
				kernel.SquashSums(ws.embeddings[row*n.Embedding:][:n.Embedding], ws.sum, 1.0/embeddingUnit)
			}
		}
	}
	return ws.embeddings[:ws.distinct.count*n.Embedding]
}
