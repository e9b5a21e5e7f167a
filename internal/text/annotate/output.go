package annotate

import (
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// rareColumn starts a block of columns that are read only of heads, which two words in three are not.
const rareColumn, backColumn = OffsetColumn - kernel.Block, OffsetColumn

// readOut works out the Columns of the words that have that top layer, but for the rare ones. Only
// parsing needs those in front.
func (n *network) readOut(ws *workspace, top []int8, parsing bool) {
	input, front, back := n.read(&ws.input, top), n.Output.blocks(0, rareColumn), n.Output.blocks(backColumn, Columns)
	if ws.back = back.apply(ws.back, input); parsing {
		ws.front = front.apply(ws.front, input)
	}
}

func (ws *workspace) columns(word, first, width int) []float32 {
	if first >= backColumn {
		return ws.back[word*(Columns-backColumn)+first-backColumn:][:width]
	}
	return ws.front[word*rareColumn+first:][:width]
}

// offsetTable has the Offset of each head as seen from word maxParse.
var offsetTable = func() (table [2 * maxParse]uint8) {
	for head := range table {
		table[head] = uint8(Offset(maxParse, head))
	}
	return table
}()

// heads returns the best tree for the words that were last read out.
func (ws *workspace) heads(count int) []int {
	ws.keys.Reset(ArcWidth, count)
	ws.queries = kernel.Resize(ws.queries, count*ArcWidth)
	for i := range count {
		kernel.Squash(ws.key[:], ws.columns(i, KeyColumn, ArcWidth))
		kernel.Squash(ws.queries[i*ArcWidth:][:ArcWidth], ws.columns(i, QueryColumn, ArcWidth))
		kernel.AsWeights(ws.key[:])
		ws.keys.SetRow(i, ws.key[:], 2*ArcScale/(kernel.One*kernel.One))
	}
	stride := len(ws.keys.Scale)
	ws.arcs, ws.zeros = kernel.Resize(ws.arcs, count*stride), kernel.Resize(ws.zeros, stride)
	ws.keys.Apply(ws.arcs, ws.zeros, ws.queries)
	for i := range count {
		row, offsets := ws.arcs[i*stride:][:count], (*[Offsets]float32)(ws.columns(i, OffsetColumn, Offsets))
		for head, offset := range offsetTable[maxParse-i:][:count] {
			row[head] += offsets[offset%Offsets]
		}
		row[i] = offsets[0]
	}
	return ws.chart.decode(ws.arcs, stride, count)
}

// readOutHeads sets ws.rare to the rare columns of each word that is a head, and returns each such word's place there.
func (n *network) readOutHeads(ws *workspace, top []int8, heads []int) (places []int) {
	r, width, count := &ws.relations, 2*n.Hidden, 0
	r.places, r.tops = kernel.Resize(r.places, len(heads)), kernel.Resize(r.tops, len(top))
	for i := range r.places {
		r.places[i] = -1
	}
	for _, head := range heads {
		if head != doc.Root && r.places[head] < 0 {
			n.readInto(r.tops[count*width:], top[head*width:][:width])
			r.places[head], count = count, count+1
		}
	}
	rare := n.Output.blocks(rareColumn, backColumn)
	ws.rare = rare.apply(ws.rare, r.tops[:count*width])
	return r.places
}

// scoreRelations returns MaxRelations scores for the arc into each word. Those of a root mean nothing.
func (n *network) scoreRelations(ws *workspace, top []int8, heads []int) []float32 {
	const inFront = rareColumn - HeadColumn
	r, places := &ws.relations, n.readOutHeads(ws, top, heads)
	r.squashed = kernel.Resize(r.squashed, len(heads)*RelationWidth)
	for i, head := range heads {
		if head != doc.Root {
			copy(r.sum[:], ws.columns(head, HeadColumn, inFront))
			copy(r.sum[inFront:], ws.rare[places[head]*kernel.Block:])
			kernel.Axpy(r.sum[:], 1, ws.columns(i, DependentColumn, RelationWidth))
			kernel.Squash(r.squashed[i*RelationWidth:][:RelationWidth], r.sum[:])
		}
	}
	r.scores = n.Relation.apply(r.scores, r.squashed)
	return r.scores
}
