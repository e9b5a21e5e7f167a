package annotate

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/hash"
	"limeric/internal/kernel"
	"limeric/internal/lexicon"
)

// workspace is the memory that a group of sentences is analysed in.
type workspace struct {
	spellings spellingCache
	entries   entryCache
	// places has each word's slot in entries, or the complement of its place in missed.
	places     []int
	missed     []uint64
	sum        []int16
	embeddings []int8
	// input and state are room for what read makes of a layer, and of one step.
	input, state              []int8
	below, above, top, hidden []int8
	gates                     [2][]float32
	recurred, zeros, memory   []float32
	output                    []float32
	governs                   []bool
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

func (n *network) appendRows(rows []int32, keys []uint64) []int32 {
	for _, key := range keys {
		if row := n.vocabulary.Find(key); row >= 0 {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// run leaves the top layer of each word of a group in ws.below. The longest parts come
// first. They step together, so that a recurrent weight is fetched once for all of them.
func (n *network) run(ws *workspace, lex *lexicon.Lexicon, group []part) {
	n.enter(ws, lex, group)
	width, count := 3*n.Hidden, len(ws.places)
	for layer := range n.Layers {
		ws.above = kernel.Resize(ws.above, count*2*n.Hidden)
		if layer == 0 {
			n.firstLayer(ws, group)
		} else {
			below, gates := n.read(&ws.input, ws.below), kernel.Resize(ws.gates[0], count*width)
			for lstm := 2 * layer; lstm < 2*layer+2; lstm++ {
				n.LSTMs[lstm].Input.Apply(gates, n.LSTMs[lstm].Input.Bias, below)
				n.recur(ws, lstm, group, func(word int) []float32 { return gates[word*width:] })
			}
			ws.gates[0] = gates
		}
		ws.below, ws.above = ws.above, ws.below
	}
}

// enter finds each word among the entries, and embeds those that are not there.
func (n *network) enter(ws *workspace, lex *lexicon.Lexicon, group []part) {
	ws.places, ws.missed, ws.embeddings = ws.places[:0], ws.missed[:0], ws.embeddings[:0]
	for _, p := range group {
		for i := range p.words {
			key := hash.Join(hash.String(p.words[i].Form), spacing(p.words, i))
			place, hit := ws.entries.slot(key)
			if !hit {
				if place = ^slices.Index(ws.missed, key); place >= 0 {
					place, ws.missed = ^len(ws.missed), append(ws.missed, key)
					n.embed(ws, lex, p.words, i)
				}
			}
			ws.places = append(ws.places, place)
		}
	}
}

// embed appends a word to ws.embeddings.
func (n *network) embed(ws *workspace, lex *lexicon.Lexicon, words []doc.Word, i int) {
	var keys Keys
	keys.set(InputSpacing, spacing(words, i))
	ws.sum = kernel.Resize(ws.sum, n.Embedding)
	kernel.SumRows(ws.sum, ws.spellings.sum(n, lex, words[i].Form), n.Embeddings, n.appendRows(make([]int32, 0, 1), keys[InputSpacing:]))
	at := len(ws.embeddings)
	ws.embeddings = slices.Grow(ws.embeddings, n.Embedding)[:at+n.Embedding]
	embedding := ws.embeddings[at:][:len(ws.sum)]
	for j, v := range ws.sum {
		embedding[j] = n.squashed[max(0, min(int(v)+3*embeddingUnit, len(n.squashed)-1))]
	}
}

// firstLayer adds the missed words to the entries last, when no other word needs its slot.
func (n *network) firstLayer(ws *workspace, group []part) {
	width, embeddings := 3*n.Hidden, n.read(&ws.input, ws.embeddings)
	for direction := range 2 {
		input, fresh := &n.LSTMs[direction].Input, kernel.Resize(ws.gates[direction], len(ws.missed)*width)
		input.Apply(fresh, input.Bias, embeddings)
		n.recur(ws, direction, group, func(word int) []float32 {
			if place := ws.places[word]; place >= 0 {
				return ws.entries.at(place, direction, width)
			}
			return fresh[^ws.places[word]*width:]
		})
		ws.gates[direction] = fresh
	}
	for i, key := range ws.missed {
		slot, _ := ws.entries.slot(key)
		ws.entries.keys[slot] = key
		for direction, fresh := range ws.gates {
			copy(ws.entries.at(slot, direction, width), fresh[i*width:])
		}
	}
}

// recur runs one direction of one layer, given what the layer below adds to each word's gates.
func (n *network) recur(ws *workspace, lstm int, group []part, gates func(word int) []float32) {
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
			kernel.Cell(ws.hidden[k*h:][:h], ws.memory[k*h:], gates(word(k)), recurred)
		}
		for k := range group {
			copy(ws.above[(2*word(k)+direction)*h:], ws.hidden[k*h:][:h])
		}
	}
}
