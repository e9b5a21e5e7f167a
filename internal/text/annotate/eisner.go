package annotate

import (
	"limeric/internal/doc"
	"limeric/internal/nn/kernel"
)

// chart finds the best projective tree with one root, by Eisner's (1996)
// algorithm. A projective tree gives every phrase an unbroken span.
type chart struct {
	// scores holds the tables. Each has a row for each width of span, and in it a
	// score for each left end, so that the spans of one width are worked out together.
	scores       []float32
	rows, stride int
	heads        []int
}

// The tables. A complete span is the best half of a phrase, from its head at the left or
// right end. An open one is the best that has the arc from that end to the other.
const (
	completeFromLeft = iota
	completeFromRight
	openFromLeft
	openFromRight
	// joined is the best two halves that face each other, and so an open span less its arc.
	joined
	tables
)

// decode returns each word's head. arcs[d*stride+h] scores h as the head of d,
// or d as the root where h is d. The result is valid until the next call.
func (c *chart) decode(arcs []float32, stride, n int) []int {
	c.heads = kernel.Resize(c.heads, n)
	for d := range n {
		if c.heads[d] = kernel.Argmax(arcs[d*stride:][:n]); c.heads[d] == d {
			c.heads[d] = doc.Root
		}
	}
	if !projectiveTree(c.heads) {
		c.search(arcs, stride)
	}
	return c.heads
}

// projectiveTree reports whether heads has one root, no cycle and no crossing arcs.
func projectiveTree(heads []int) bool {
	roots := 0
	for d, h := range heads {
		if h == doc.Root {
			roots++
			continue
		}
		for steps, above := 0, h; above != doc.Root; steps, above = steps+1, heads[above] {
			if steps == len(heads) {
				return false
			}
		}
		low, high := min(d, h), max(d, h)
		for _, inner := range heads[low+1 : high] {
			if inner < low || inner > high {
				return false
			}
		}
	}
	return roots == 1
}

func (c *chart) at(table, width, left int) int { return (table*c.rows+width)*c.stride + left }

// split is the ways to make a span of two parts: the kth has them at a+k*aStep and b+k*bStep.
type split struct{ a, aStep, b, bStep int }

func (c *chart) split(table, width, left int) split {
	switch table {
	case joined:
		return split{c.at(completeFromLeft, 0, left), c.stride, c.at(completeFromRight, width-1, left+1), 1 - c.stride}
	case completeFromLeft:
		return split{c.at(openFromLeft, 1, left), c.stride, c.at(completeFromLeft, width-1, left+1), 1 - c.stride}
	}
	return split{c.at(completeFromRight, 0, left), c.stride, c.at(openFromRight, width, left), 1 - c.stride}
}

func (c *chart) search(arcs []float32, stride int) {
	n := len(c.heads)
	c.rows, c.stride = n, n+kernel.Lanes
	c.scores = kernel.Resize(c.scores, tables*c.rows*c.stride)
	// Only spans of no width are read before they are written. The lanes past a row's end
	// hold what they happen to, and reach no real span.
	clear(c.scores[c.at(completeFromLeft, 0, 0):][:c.stride])
	clear(c.scores[c.at(completeFromRight, 0, 0):][:c.stride])
	for width := 1; width < n; width++ {
		fill := func(table int) []float32 {
			s, row := c.split(table, width, 0), c.scores[c.at(table, width, 0):]
			kernel.MaxPlus(row[:(n-width+kernel.Lanes-1)&^(kernel.Lanes-1)], c.scores, s.a, s.aStep, s.b, s.bStep, width)
			return row[:n-width]
		}
		fromLeft, fromRight := c.scores[c.at(openFromLeft, width, 0):], c.scores[c.at(openFromRight, width, 0):]
		for l, score := range fill(joined) {
			fromLeft[l], fromRight[l] = score+arcs[(l+width)*stride+l], score+arcs[l*stride+l+width]
		}
		fill(completeFromLeft)
		fill(completeFromRight)
	}
	whole := func(root int) float32 {
		return c.scores[c.at(completeFromRight, root, 0)] + c.scores[c.at(completeFromLeft, n-1-root, root)] +
			arcs[root*stride+root]
	}
	root := 0
	for i := range n {
		if whole(i) > whole(root) {
			root = i
		}
	}
	c.heads[root] = doc.Root
	c.follow(root, 0)
	c.follow(root, n-1)
}

// best returns the first of the splits that gave a span its score.
func (c *chart) best(table, width, left int) (k int) {
	s, score := c.split(table, width, left), c.scores[c.at(table, width, left)]
	for k < width-1 && c.scores[s.a+k*s.aStep]+c.scores[s.b+k*s.bStep] != score {
		k++
	}
	return k
}

// follow sets the heads within the half phrase from head to edge.
func (c *chart) follow(head, edge int) {
	if head == edge {
		return
	}
	var dependent int
	if head < edge {
		dependent = head + 1 + c.best(completeFromLeft, edge-head, head)
	} else {
		dependent = edge + c.best(completeFromRight, head-edge, edge)
	}
	c.heads[dependent] = head
	c.follow(dependent, edge)
	l, r := min(head, dependent), max(head, dependent)
	split := l + c.best(joined, r-l, l)
	c.follow(l, split)
	c.follow(r, split+1)
}
