package annotate

import (
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/kernel"
)

// workspace is the memory that a group of sentences is analysed in.
type workspace struct {
	spellings spellingCache
	kept      gateCache
	distinct  distinctWords
	// known and unknown are the distinct words that kept lacks, by whether spellings has them.
	known, unknown []distinctWord
	// rows has the number of each word among those, or the complement of its slot in kept.
	rows       []int
	sum        []int16
	embeddings []int8
	// input and state are what the large layers read of a layer, and of the last step.
	input, state []int8
	// layers hold those below the top one, by turns.
	layers                  [2][]int8
	gates                   []float32
	recurred, zeros, memory []float32
	// stepGates and stepHidden are what one step reads and writes, for each part.
	stepGates  [][]float32
	stepHidden [][]int8
	// These are the Columns of a sentence's words: those before, from and after rareColumn's block.
	front, rare, back []float32
	keys              kernel.Matrix
	queries           []int8
	key               [ArcWidth]int8
	arcs              []float32
	chart             chart
	relations         struct {
		sum [RelationWidth]float32
		// tops is the top layer of each word that is a head, and places has a word's place among those.
		tops, squashed []int8
		places         []int
		scores         []float32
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

// word is the place in the group of the word that an LSTM reads at a step.
func (p *part) word(lstm, step int) int { return p.at + step + lstm%2*(len(p.words)-1-2*step) }

// run sets top to the top layer of each word of a group. The longest parts come
// first. They step together, so that a recurrent weight is fetched once for all of them.
func (n *network) run(ws *workspace, lex *lexicon.Lexicon, group []part, top []int8) {
	below := n.read(&ws.input, n.embedAll(ws, lex, group))
	for layer := range n.Layers {
		above := top
		if layer < n.Layers-1 {
			ws.layers[layer%2] = kernel.Resize(ws.layers[layer%2], len(top))
			above = ws.layers[layer%2]
		}
		n.recur(ws, 2*layer, group, below, above)
		n.recur(ws, 2*layer+1, group, below, above)
		below = above
	}
	ws.kept.commit()
}

// recur runs one direction of one layer. Below the first layer are the embeddings of the distinct words, as
// read gives them, and so words that read alike share their gates.
func (n *network) recur(ws *workspace, lstm int, group []part, below, above []int8) {
	h, input, shared := n.Hidden, &n.LSTMs[lstm].Input, lstm < 2
	ws.state, ws.memory = kernel.Resize(ws.state, len(group)*h), kernel.Resize(ws.memory, len(group)*h)
	ws.recurred, ws.zeros = kernel.Resize(ws.recurred, len(group)*3*h), kernel.Resize(ws.zeros, 3*h)
	clear(ws.memory)
	start := ws.zeros
	if n.halved {
		start = n.starts[lstm]
	}
	for k := range group {
		copy(ws.recurred[k*3*h:], start)
	}
	// coming has the gates of the next steps, unless they are shared.
	var coming []float32
	if shared {
		ws.gates = input.apply(ws.gates, below)
	}
	for step := range group[0].words {
		for len(group[len(group)-1].words) <= step {
			group = group[:len(group)-1]
		}
		if !shared && len(coming) == 0 {
			ws.gates = input.apply(ws.gates, n.nextSteps(ws, lstm, group, step, below))
			coming = ws.gates
		}
		state := ws.state[:len(group)*h]
		if step > 0 {
			n.LSTMs[lstm].Recurrent.Apply(ws.recurred, ws.zeros, state)
		}
		ws.stepGates, ws.stepHidden = ws.stepGates[:0], ws.stepHidden[:0]
		for k := range group {
			word := group[k].word(lstm, step)
			if ws.stepHidden = append(ws.stepHidden, above[(2*word+lstm%2)*h:]); shared {
				ws.stepGates = append(ws.stepGates, ws.firstGates(lstm, word, 3*h))
			} else {
				ws.stepGates, coming = append(ws.stepGates, coming), coming[3*h:]
			}
		}
		kernel.Cells(state, ws.memory, ws.recurred, ws.stepGates, ws.stepHidden, h)
		n.readInto(state, state)
	}
	clear(ws.stepHidden[:cap(ws.stepHidden)]) // A workspace outlives the text.
	if shared {
		ws.kept.keep(lstm, ws.gates, 3*h)
	}
}

// wordsAhead is about how many words' gates are worked out at once. They are enough to be worth fetching
// the weights for, and few enough to stay in the second-level cache beside those.
const wordsAhead = 64

// nextSteps returns an LSTM's inputs for some whole steps, in the order in which it reads them.
func (n *network) nextSteps(ws *workspace, lstm int, group []part, step int, below []int8) []int8 {
	width, words := 2*n.Hidden, 0
	ws.input = kernel.Resize(ws.input, (wordsAhead+len(group))*width)
	for ; words < wordsAhead && step < len(group[0].words); step++ {
		for k := 0; k < len(group) && step < len(group[k].words); k, words = k+1, words+1 {
			n.readInto(ws.input[words*width:], below[group[k].word(lstm, step)*width:][:width])
		}
	}
	return ws.input[:words*width]
}
