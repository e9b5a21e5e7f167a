package annotate

import (
	"limeric/internal/hash"
	"limeric/internal/kernel"
	"limeric/internal/lexicon"
)

// spellingCache remembers the summed embeddings of recent spellings. It has a
// fixed size, and no effect on results.
type spellingCache struct {
	keys [1 << 13]uint64
	sums []int16
}

func (c *spellingCache) sum(n *network, lex *lexicon.Lexicon, form string) []int16 {
	if c.sums == nil {
		c.sums = make([]int16, len(c.keys)*n.Embedding)
	}
	key := hash.String(form)
	slot := int(key % uint64(len(c.keys)))
	sum := c.sums[slot*n.Embedding:][:n.Embedding]
	if c.keys[slot] != key {
		c.keys[slot] = key
		keys := spellingKeys(lex, form)
		clear(sum)
		kernel.SumRows(sum, sum, n.Embeddings, n.appendRows(make([]int32, 0, Inputs), keys[:InputSpacing]))
	}
	return sum
}

// entryCache remembers what the first layer makes of recent words before it has seen
// their neighbours: the gates of both directions. It has no effect on results.
type entryCache struct {
	keys [1 << 11]uint64
	// kept is the slot of each pair that was last hit.
	kept  [1 << 10]uint8
	gates []float32
}

// slot returns where a key is, or else where it would go. There are two ways, so that a
// rare word seldom evicts "the": a hit keeps its slot from the next miss.
func (c *entryCache) slot(key uint64) (slot int, hit bool) {
	slot = int(key % uint64(len(c.keys)))
	if c.keys[slot] != key && (c.keys[slot^1] == key || c.kept[slot/2] == uint8(slot&1)) {
		slot ^= 1
	}
	if hit = c.keys[slot] == key; hit {
		c.kept[slot/2] = uint8(slot & 1)
	}
	return slot, hit
}

// at returns a slot's gates for one direction.
func (c *entryCache) at(slot, direction, width int) []float32 {
	if c.gates == nil {
		c.gates = make([]float32, len(c.keys)*2*width)
	}
	return c.gates[(2*slot+direction)*width:][:width]
}
