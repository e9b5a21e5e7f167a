package network

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
)

// typical is what decisions usually look like, for explanations to compare with. Of the
// candidates it counts only the likeliest, since explanations are of close rivals.
type typical struct {
	rows *scorer.Rows
	uses []uint32
	// contexts has the sums that scorer.Network.Typical has the means of.
	contexts  []int64
	decisions [mention.Kinds]int64
}

func newTypical(rows *scorer.Rows, context int) *typical {
	return &typical{
		rows: rows, uses: make([]uint32, int(mention.Kinds)*rows.Closed()),
		contexts: make([]int64, 2*int(mention.Kinds)*context),
	}
}

// resume counts a model's own as a thousand decisions of each kind.
func (t *typical) resume(n *scorer.Network) {
	const worth = 1000
	copy(t.uses, n.Uses)
	for i, v := range n.Typical {
		t.contexts[i] = worth * int64(v)
	}
	t.decisions = [...]int64{worth, worth, worth}
}

func (t *typical) count(decisions []decision) {
	for _, d := range decisions {
		uses, entity, perPair := t.uses[int(d.kind)*t.rows.Closed():], d.entities[d.likeliest], len(d.pairs)/len(d.entities)
		for _, rows := range [...][]int32{d.anaphor.rows, entity.rows, d.pairs[d.likeliest*perPair:][:perPair]} {
			for _, row := range rows {
				if !t.rows.Open(row) {
					uses[row]++
				}
			}
		}
		t.decisions[d.kind]++
		for side, context := range [...][]int8{d.anaphor.contexts[0], entity.contexts[0]} {
			sums := t.contexts[(2*int(d.kind)+side)*len(context):]
			for i, v := range context {
				sums[i] += int64(v)
			}
		}
	}
}

func (t *typical) store(n *scorer.Network) {
	n.Uses, n.Typical = slices.Clone(t.uses), make([]int8, len(t.contexts))
	for i, sum := range t.contexts {
		n.Typical[i] = int8(sum / max(t.decisions[i/(2*n.Context)], 1))
	}
}
