package metric

// blanc counts the pairs of mentions that corefer and those that do not, as Luo
// et al. (2014) extend BLANC to sides whose mentions differ.
func blanc(o, flipped *overlap) (links, nonLinks counts) {
	var inBoth float64
	common := 0
	for _, row := range o.rows {
		for _, c := range row {
			inBoth += pairs(c.shared)
			common += c.shared
		}
	}
	// Of the pairs of common mentions, those that neither side links.
	inNeither := pairs(common) - commonLinks(o) - commonLinks(flipped) + inBoth

	keyLinks, keyOthers := splitPairs(o.rowSizes)
	responseLinks, responseOthers := splitPairs(o.columnSizes)
	links = counts{fraction{inBoth, keyLinks}, fraction{inBoth, responseLinks}}
	nonLinks = counts{fraction{inNeither, keyOthers}, fraction{inNeither, responseOthers}}
	return links, nonLinks
}

// commonLinks counts the rows' links between mentions that both sides have.
func commonLinks(o *overlap) (n float64) {
	for _, row := range o.rows {
		n += pairs(found(row))
	}
	return n
}

// splitPairs counts the pairs of mentions within entities, and between them.
func splitPairs(sizes []int) (within, between float64) {
	for _, size := range sizes {
		within += pairs(size)
	}
	return within, pairs(int(sum(sizes))) - within
}

// blancScore averages the two kinds of pair. The reference scorer leaves out a kind that the key lacks, and
// the CorefUD scorer only one that both sides lack. The F1 is a mean of F1s, not the harmonic mean of the
// other two figures.
func blancScore(links, nonLinks counts, corefUD bool) Score {
	lacking := func(c counts) bool { return c.recall.whole == 0 && (!corefUD || c.precision.whole == 0) }
	a, b := links.score(), nonLinks.score()
	switch {
	case lacking(links):
		return b
	case lacking(nonLinks):
		return a
	}
	return Score{(a.Recall + b.Recall) / 2, (a.Precision + b.Precision) / 2, (a.F1 + b.F1) / 2}
}
