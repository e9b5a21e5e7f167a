package annotate

import (
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/kernel"
)

// workspace is the memory that a group of sentences is analysed in.
type workspace struct {
	spellings spellingCache
	distinct  distinctWords
	// rows has each word's row of gates. In the first layer, words that read alike share one.
	rows       []int
	sum        []int16
	embeddings []int8
	// input and state are room for what read makes of a layer, and of one step.
	input, state              []int8
	below, above, top, hidden []int8
	gates                     []float32
	recurred, zeros, memory   []float32
	output                    []float32
	keys                      kernel.Matrix
	arcs                      []float32
	chart                     chart
	arc                       [ArcWidth]int8
	relation                  struct {
		sum      [RelationWidth]float32
		squashed [RelationWidth]int8
		scores   [MaxRelations]float32
	}
}

// part is a sentence, or up to maxParse words of one.
type part struct {
	words []doc.Word
	// sentence counts among those annotated together, and first among that sentence's words.
	sentence, first int
	// at is the place of the first word among those of the part's group.
	at int
}

// run leaves the top layer of each word of a group in ws.below. The longest parts come
// first. They step together, so that a recurrent weight is fetched once for all of them.
func (n *network) run(ws *workspace, lex *lexicon.Lexicon, group []part) {
	width, below := 3*n.Hidden, n.embedAll(ws, lex, group)
	for layer := range n.Layers {
		below = n.read(&ws.input, below)
		ws.gates = kernel.Resize(ws.gates, len(below)/n.LayerInput(layer)*width)
		ws.above = kernel.Resize(ws.above, len(ws.rows)*2*n.Hidden)
		for lstm := 2 * layer; lstm < 2*layer+2; lstm++ {
			n.LSTMs[lstm].Input.Apply(ws.gates, n.LSTMs[lstm].Input.Bias, below)
			n.recur(ws, lstm, group)
		}
		for word := range ws.rows {
			ws.rows[word] = word
		}
		below, ws.below, ws.above = ws.above, ws.above, ws.below
	}
}

// recur runs one direction of one layer over ws.gates.
func (n *network) recur(ws *workspace, lstm int, group []part) {
	h, direction := n.Hidden, lstm%2
	ws.hidden, ws.memory = kernel.Resize(ws.hidden, len(group)*h), kernel.Resize(ws.memory, len(group)*h)
	ws.recurred, ws.zeros = kernel.Resize(ws.recurred, len(group)*3*h), kernel.Resize(ws.zeros, 3*h)
	clear(ws.memory)
	for step := range group[0].words {
		for len(group[len(group)-1].words) <= step {
			group = group[:len(group)-1]
		}
		if step > 0 {
			n.LSTMs[lstm].Recurrent.Apply(ws.recurred, ws.zeros, n.read(&ws.state, ws.hidden[:len(group)*h]))
		}
		word := func(k int) int { return group[k].at + step + direction*(len(group[k].words)-1-2*step) }
		for k := range group {
			recurred := ws.recurred[k*3*h:]
			if step == 0 {
				recurred = ws.zeros
				if n.halved {
					recurred = n.starts[lstm]
				}
			}
			kernel.Cell(ws.hidden[k*h:][:h], ws.memory[k*h:], ws.gates[ws.rows[word(k)]*3*h:], recurred)
		}
		for k := range group {
			copy(ws.above[(2*word(k)+direction)*h:], ws.hidden[k*h:][:h])
		}
	}
}
