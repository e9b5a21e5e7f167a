package annotator

import (
	"limeric/internal/nn/kernel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/optimize"
)

// treebankLoss returns the summed cross-entropy of tags, trees and types, and its gradient.
func (b *batch) treebankLoss(output kernel.View) (float64, kernel.View) {
	gradient := b.matrix(output.Rows, output.Cols)
	loss := b.relationLoss(output, gradient)
	for s, e := range b.examples {
		loss += b.arcLoss(s, output, gradient)
		for i := range e.heads {
			scores, d := output.Row(b.starts[i]+s), gradient.Row(b.starts[i]+s)
			loss += classify(d[annotate.TagColumn:], scores[annotate.TagColumn:][:len(b.layout.Tags)], e.tags[i])
			loss += classify(d[annotate.TypeColumn:], scores[annotate.TypeColumn:][:annotate.NoEntity+1], e.types[i])
		}
	}
	return loss, gradient
}

func classify(gradient, scores []float32, gold int) float64 {
	if gold == unlabelled {
		return 0
	}
	return optimize.CrossEntropy(gradient[:copy(gradient, scores)], gold)
}

func (b *batch) arcLoss(s int, output, gradient kernel.View) (loss float64) {
	const width = annotate.ArcWidth
	heads := b.examples[s].heads
	n := len(heads)
	padded := (n + kernel.Panel - 1) / kernel.Panel * kernel.Panel
	// A row of vectors is a word's query, then its key.
	vectors, slopes, dVectors := b.matrix(padded, 2*width), b.matrix(n, 2*width), b.matrix(padded, 2*width)
	for i := range n {
		copy(vectors.Row(i), output.Row(b.starts[i] + s)[annotate.QueryColumn:])
		squash(vectors.Row(i), slopes.Row(i))
	}
	queries, keys := vectors.Slice(0, n, 0, width), vectors.Slice(0, padded, width, width)
	arcs := b.matrix(n, padded)
	kernel.Gemm(arcs, queries, keys.T())
	for i, gold := range heads {
		scores := arcs.Row(i)[:n]
		offsets := output.Row(b.starts[i] + s)[annotate.OffsetColumn:]
		dOffsets := gradient.Row(b.starts[i] + s)[annotate.OffsetColumn:]
		scores[i] = 0
		for head := range scores {
			scores[head] = annotate.ArcScale*scores[head] + offsets[annotate.Offset(i, head)]
		}
		loss += optimize.CrossEntropy(scores, gold)
		for head, d := range scores {
			dOffsets[annotate.Offset(i, head)] += d
		}
		scores[i] = 0
	}
	kernel.Gemm(dVectors.Slice(0, n, 0, width), arcs, keys)
	kernel.Gemm(dVectors.Slice(0, padded, width, width), arcs.T(), queries)
	for i := range n {
		d, slope := gradient.Row(b.starts[i] + s)[annotate.QueryColumn:], slopes.Row(i)
		for j, v := range dVectors.Row(i) {
			d[j] = annotate.ArcScale * v * slope[j]
		}
	}
	return loss
}

// relationLoss labels the gold arcs.
func (b *batch) relationLoss(output, gradient kernel.View) (loss float64) {
	const width = annotate.RelationWidth
	eachArc := func(do func(row, headRow, relation int)) {
		for s, e := range b.examples {
			for i, head := range e.heads {
				do(b.starts[i]+s, b.starts[head]+s, e.relations[i])
			}
		}
	}
	pairs, slopes := b.matrix(output.Rows, width), b.matrix(output.Rows, width)
	eachArc(func(row, headRow, _ int) {
		copy(pairs.Row(row), output.Row(row)[annotate.DependentColumn:])
		kernel.Axpy(pairs.Row(row), 1, output.Row(headRow)[annotate.HeadColumn:])
	})
	squash(pairs.Data, slopes.Data)
	scores, dScores := b.apply(b.weights.relation, pairs), b.matrix(output.Rows, annotate.MaxRelations)
	eachArc(func(row, _, relation int) {
		loss += classify(dScores.Row(row), scores.Row(row)[:len(b.layout.Relations)], relation)
	})
	dPairs := b.matrix(output.Rows, width)
	backward(b.weights.relation, b.gradient.relation, pairs, dScores, dPairs)
	masked(slopes)(dPairs)
	eachArc(func(row, headRow, _ int) {
		kernel.Axpy(gradient.Row(row)[annotate.DependentColumn:][:width], 1, dPairs.Row(row))
		kernel.Axpy(gradient.Row(headRow)[annotate.HeadColumn:][:width], 1, dPairs.Row(row))
	})
	return loss
}
