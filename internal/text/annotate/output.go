package annotate

import "limeric/internal/nn/kernel"

// readOut leaves the top layer of count words of the group, from first on, in ws.top, and
// their other Columns in ws.output.
func (n *network) readOut(ws *workspace, first, count int) {
	ws.top = ws.below[first*2*n.Hidden:][:count*2*n.Hidden]
	ws.output = kernel.Resize(ws.output, count*Columns)
	n.Output.Apply(ws.output, n.Output.Bias, n.read(&ws.input, ws.top))
}

func (ws *workspace) columns(word, first, width int) []float32 {
	return ws.output[word*Columns+first:][:width]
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
	vector := &ws.arc
	ws.keys.Reset(ArcWidth, count)
	for i := range count {
		kernel.Squash(vector[:], ws.columns(i, KeyColumn, ArcWidth))
		for j, v := range vector {
			vector[j] = v / 2 // to within kernel.MaxWeight
		}
		ws.keys.SetRow(i, vector[:], 2*ArcScale/(kernel.One*kernel.One))
	}
	stride := len(ws.keys.Scale)
	ws.arcs = kernel.Resize(ws.arcs, count*stride)
	for i := range count {
		row, offsets := ws.arcs[i*stride:][:stride], ws.columns(i, OffsetColumn, Offsets)
		for head, offset := range offsetTable[maxParse-i:][:count] {
			row[head] = offsets[offset]
		}
		kernel.Squash(vector[:], ws.columns(i, QueryColumn, ArcWidth))
		ws.keys.Apply(row, row, vector[:])
		row[i] = offsets[0]
	}
	return ws.chart.decode(ws.arcs, stride, count)
}

func (n *network) relation(ws *workspace, dependent, head int) string {
	sum, squashed, scores := &ws.relation.sum, &ws.relation.squashed, &ws.relation.scores
	a, b := ws.columns(dependent, DependentColumn, RelationWidth), ws.columns(head, HeadColumn, RelationWidth)
	copy(sum[:], a)
	kernel.Axpy(sum[:], 1, b)
	kernel.Squash(squashed[:], sum[:])
	n.Relation.Apply(scores[:], n.Relation.Bias, squashed[:])
	return n.Relations[kernel.Argmax(scores[:len(n.Relations)])]
}
