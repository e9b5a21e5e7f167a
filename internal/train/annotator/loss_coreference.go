package annotator

import (
	"math"
	"math/bits"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/distil"
	"limeric/internal/train/optimize"
)

func typeColumns(output linear) linear {
	const first, width = annotate.TypeColumn, annotate.TagColumn - annotate.TypeColumn
	return linear{output.weights.Slice(0, output.weights.Rows, first, width), output.bias[first:][:width]}
}

// typeLoss leaves out annotate.NoEntity, which only GUM's scheme can teach.
func (b *batch) typeLoss(output kernel.View) (loss float64, gradient kernel.View) {
	gradient = b.matrix(output.Rows, output.Cols)
	for s, e := range b.examples {
		for i, gold := range e.types {
			loss += classify(gradient.Row(b.starts[i]+s), output.Row(b.starts[i] + s)[:annotate.NoEntity], gold)
		}
	}
	return loss, gradient
}

// vectorWeight gives the teacher's vectors about as much gradient as a task of labels has.
const vectorWeight = 0.04

// vectorLoss is the squared error against the teacher's vectors.
func (b *batch) vectorLoss(output kernel.View) (loss float64, gradient kernel.View) {
	for s, e := range b.examples {
		for i := range e.len() {
			row, squares := output.Row(b.starts[i]+s), float32(0)
			for j, v := range e.vectors[i*distil.Width:][:len(row)] {
				gap := row[j] - float32(v)*distil.Unit
				row[j], squares = vectorWeight*gap, squares+gap*gap
			}
			loss += vectorWeight / 2 * float64(squares)
		}
	}
	return loss, output
}

// mentionLoss is the cross-entropy of anchors and edges. A mention counts as far as it is sure.
func (b *batch) mentionLoss(output kernel.View) (loss float64, gradient kernel.View) {
	gradient = b.matrix(output.Rows, output.Cols)
	for s, e := range b.examples {
		if e.mentions == nil {
			continue
		}
		anchored := b.matrix(1, e.len()).Data
		for _, m := range e.mentions {
			anchored[m.Anchor] = min(1, 2*m.Probability)
			for side, edge := range [...]int{m.First, m.End - 1} {
				loss += b.edgeLoss(s, side, m.Anchor, edge, m.Probability, output, gradient)
			}
		}
		for i, wanted := range anchored {
			odds := float64(output.Row(b.starts[i] + s)[annotate.AnchorColumn])
			gradient.Row(b.starts[i] + s)[annotate.AnchorColumn] = float32(1/(1+math.Exp(-odds))) - wanted
			loss += math.Log1p(math.Exp(odds)) - float64(wanted)*odds
		}
	}
	return loss, gradient
}

func (b *batch) edgeLoss(s, side, anchor, edge int, weight float32, output, gradient kernel.View) float64 {
	const width = annotate.PointerWidth
	step := 2*side - 1
	count := min([...]int{anchor, b.examples[s].len() - 1 - anchor}[side], annotate.Reach[side]) + 1
	if (edge-anchor)*step >= count {
		return 0
	}
	at := func(v kernel.View, distance int) []float32 {
		return v.Row(b.starts[anchor+step*distance] + s)[side*annotate.SideColumns:]
	}
	own, dOwn, scores := at(output, 0), at(gradient, 0), b.matrix(1, count).Data
	query, dQuery := own[annotate.EdgeQueryColumn:][:width], dOwn[annotate.EdgeQueryColumn:][:width]
	for d := range scores {
		scores[d] = kernel.DotFloats(query, at(output, d)[annotate.EdgeKeyColumn:]) +
			own[annotate.EdgeOffsetColumn+annotate.EdgeOffset(d)]
	}
	loss := optimize.CrossEntropy(scores, (edge-anchor)*step)
	for d, slope := range scores {
		if slope *= weight; max(slope, -slope) < negligible {
			continue
		}
		key, dKey := at(output, d)[annotate.EdgeKeyColumn:][:width], at(gradient, d)[annotate.EdgeKeyColumn:][:width]
		for i := range width {
			dQuery[i], dKey[i] = dQuery[i]+slope*key[i], dKey[i]+slope*query[i]
		}
		dOwn[annotate.EdgeOffsetColumn+annotate.EdgeOffset(d)] += slope
	}
	return float64(weight) * loss
}

const (
	// negligible is the gradient below which a score is not followed back.
	negligible = 1e-4
	// linkWindow is how many earlier mentions one is ranked against.
	linkWindow = 63
	// linkPriors numbers the pairs of mentions by their distance, by whether their anchors are the same
	// word, and by whether the later is a pronoun. The resolver knows all that, so the vectors need not.
	linkPriors = 32
)

func linkPrior(later, earlier *target) int {
	prior := 4 * bits.Len(uint(later.order-earlier.order))
	if later.word == earlier.word {
		prior += 2
	}
	if later.pronoun {
		prior++
	}
	return prior
}

// linkLoss ranks each mention's antecedents, against having none, and adds its gradient to dx.
func (b *batch) linkLoss(x, dx kernel.View) (loss float64) {
	const width = annotate.LinkWidth
	type placed struct {
		*target
		row int
	}
	var all []placed
	for s, e := range b.examples {
		for i, m := range e.mentions {
			all = append(all, placed{&e.mentions[i], b.starts[m.Anchor] + s})
		}
	}
	if len(all) == 0 {
		return 0
	}
	slices.SortFunc(all, func(a, b placed) int { return a.order - b.order })
	anchors, dAnchors := b.matrix(len(all), x.Cols), b.matrix(len(all), x.Cols)
	for i, m := range all {
		copy(anchors.Row(i), x.Row(m.row))
	}
	vectors, dVectors := b.apply(b.weights.links, anchors), b.matrix(len(all), 2*width)
	for i, m := range all {
		first, query := max(i-linkWindow, 0), vectors.Row(i)[:width]
		// The last place is that of having no antecedent.
		scores, wanted, linked := b.matrix(1, i-first+1).Data, b.matrix(1, i-first+1).Data, false
		for j, earlier := range all[first:i] {
			scores[j] = annotate.LinkScale*kernel.DotFloats(query, vectors.Row(first + j)[width:]) +
				b.weights.priors[linkPrior(m.target, earlier.target)]
			if wanted[j] = -math.MaxFloat32; m.Entity != distil.NoEntity && earlier.Entity == m.Entity {
				wanted[j], linked = scores[j], true
			}
		}
		weight := m.Probability
		if linked {
			weight, wanted[i-first] = m.Confidence, -math.MaxFloat32
		}
		// Who says "I", and an antecedent beyond the window, cannot be told from here.
		if m.deictic || !linked && m.Confidence > 0 {
			continue
		}
		optimize.Softmax(scores)
		optimize.Softmax(wanted)
		best := kernel.Argmax(wanted)
		loss -= float64(weight) * math.Log(float64(max(scores[best]/wanted[best], 1e-7)))
		for j, earlier := range all[first:i] {
			if slope := weight * (scores[j] - wanted[j]); max(slope, -slope) >= negligible {
				kernel.Axpy(dVectors.Row(i)[:width], slope*annotate.LinkScale, vectors.Row(first + j)[width:])
				kernel.Axpy(dVectors.Row(first + j)[width:], slope*annotate.LinkScale, query)
				b.gradient.priors[linkPrior(m.target, earlier.target)] += slope
			}
		}
	}
	backward(b.weights.links, b.gradient.links, anchors, dVectors, dAnchors)
	for i, m := range all {
		kernel.Axpy(dx.Row(m.row), 1, dAnchors.Row(i))
	}
	return loss
}
