package annotate

// keptWords is how many words' gates a workspace keeps, at 3 kB each. They are a quarter of the distinct words of
// a page.
const keptWords = 512

// gateCache keeps what the first layer makes of common words, which depends on the word alone. It has a
// fixed size, and no effect on results.
type gateCache struct {
	// keys has 0 for an empty slot.
	keys [keptWords]uint64
	// credit grows with each group that uses a slot, and falls with each other word that asks for it.
	credit [keptWords]uint8
	// gates has a row for each slot, in each direction.
	gates [2][]float32
	// admitted are the words of the group that take a slot once the layer has run.
	admitted []admission
}

type admission struct {
	key uint64
	// row is among the group's own gates.
	row int
}

const creditForUse, mostCredit = 3, 15

// find returns the slot that has a key's gates, or -1.
func (c *gateCache) find(key uint64) int {
	slot := int(key % keptWords)
	if c.keys[slot] != key || key == 0 {
		return -1
	}
	c.credit[slot] = min(c.credit[slot]+creditForUse, mostCredit)
	return slot
}

// offer admits a word if its slot is out of credit. The slot is then empty until commit.
func (c *gateCache) offer(key uint64, row int) {
	slot := key % keptWords
	if c.credit[slot] > 0 {
		c.credit[slot]--
		return
	}
	c.keys[slot], c.credit[slot], c.admitted = 0, 1, append(c.admitted, admission{key, row})
}

// keep copies the admitted words' gates, of that width, for a direction that has read the old ones.
func (c *gateCache) keep(direction int, gates []float32, width int) {
	for _, a := range c.admitted {
		if c.gates[direction] == nil {
			c.gates[direction] = make([]float32, keptWords*width)
		}
		copy(c.gates[direction][int(a.key%keptWords)*width:], gates[a.row*width:][:width])
	}
}

// commit lets find return the admitted words, once both directions have kept them.
func (c *gateCache) commit() {
	for _, a := range c.admitted {
		c.keys[a.key%keptWords] = a.key
	}
}

// firstGates returns those of a word of the group, for a direction of the first layer.
func (ws *workspace) firstGates(direction, word, width int) []float32 {
	if row := ws.rows[word]; row < 0 {
		return ws.kept.gates[direction][^row*width:][:width]
	}
	return ws.gates[ws.rows[word]*width:][:width]
}
