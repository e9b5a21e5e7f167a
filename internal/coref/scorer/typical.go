package scorer

import (
	"sync/atomic"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
)

// part is what a value adds to the hidden layer of each move, beyond a typical one.
type part struct {
	feature, text string
	reduce, shift []float64
}

func newPart(r doc.Reason, width int) *part {
	return &part{r.Feature, r.Text, make([]float64, width), make([]float64, width)}
}

// typicals is what the explanations of all documents share.
type typicals struct {
	// closed has the part of each closed row, by the kind of anaphor, once that has been needed.
	closed []atomic.Pointer[part]
	// contexts has the maps of Network.Typical.
	contexts                           [mention.Kinds][]float32
	shiftOutput, reduceOutput, nothing []float64
}

func (n *Network) newTypicals() *typicals {
	w := n.Width
	output := make([]float64, len(n.Output))
	for i, weight := range n.Output {
		output[i] = float64(weight)
	}
	t := &typicals{
		closed:      make([]atomic.Pointer[part], int(mention.Kinds)*n.Rows.Closed()),
		shiftOutput: output[:w], reduceOutput: output[w:], nothing: make([]float64, w),
	}
	for kind := range t.contexts {
		t.contexts[kind] = make([]float32, 2*Contexts*w)
		n.Project.Apply(t.contexts[kind], make([]float32, Contexts*w), n.Typical[2*kind*n.Context:][:2*n.Context])
	}
	return t
}

// atypical sets p to a value's embedding less the feature's mean one, which for
// words is that of an unknown word.
func (n *Network) atypical(p *part, kind mention.Kind, f *feature.Feature, first int32, value uint64) *part {
	p.text = f.Say(value)
	clear(p.reduce)
	clear(p.shift)
	add := func(row int32, share float64) {
		addRow(p.reduce, n.Reduce[int(row)*n.Width:], share)
		if f.Anaphor != nil {
			addRow(p.shift, n.Shift[int(row)*n.Width:], share)
		}
	}
	for _, row := range n.Rows.append(make([]int32, 0, 1), f, first, value) {
		add(row, 1)
	}
	uses, total := n.Uses[int(kind)*n.Rows.Closed()+int(first):][:f.Values], 0.0
	for _, count := range uses {
		total += float64(count)
	}
	for v, count := range uses {
		if count > 0 {
			add(first+int32(v), -float64(count)/total)
		}
	}
	return p
}

func addRow(sum []float64, row []int8, share float64) {
	for i, v := range row[:len(sum)] {
		sum[i] += float64(share * float64(v))
	}
}
