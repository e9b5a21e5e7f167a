package annotate

import (
	"limeric/internal/doc"
	"limeric/internal/kernel"
)

// chart finds the best projective tree with one root, by Eisner's (1996)
// algorithm. A projective tree gives every phrase an unbroken span.
type chart struct {
	n int
	// complete[h*n+e] is the best half of a phrase from its head h to its edge
	// e, and byEdge is its transpose. open[h*n+d] is the best span that has the
	// arc from h to d at its ends.
	complete, byEdge, open   []float32
	completeSplit, openSplit []int32
	heads                    []int
}

// decode returns each word's head. arcs[d*stride+h] scores h as the head of d,
// or d as the root where h is d. The result is valid until the next call.
func (c *chart) decode(arcs []float32, stride, n int) []int {
	c.n, c.heads = n, kernel.Resize(c.heads, n)
	for d := range n {
		if c.heads[d] = argmax(arcs[d*stride:][:n]); c.heads[d] == d {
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

// bestSum returns the greatest a[i]+b[i], and its i.
func bestSum(a, b []float32) (float32, int) {
	b = b[:len(a)]
	best, at := a[0]+b[0], 0
	for i := range a {
		if s := a[i] + b[i]; s > best {
			best, at = s, i
		}
	}
	return best, at
}

func (c *chart) search(arcs []float32, stride int) {
	n := c.n
	c.complete, c.byEdge, c.open = kernel.Resize(c.complete, n*n), kernel.Resize(c.byEdge, n*n), kernel.Resize(c.open, n*n)
	c.completeSplit, c.openSplit = kernel.Resize(c.completeSplit, n*n), kernel.Resize(c.openSplit, n*n)
	for i := range n {
		c.complete[i*n+i], c.byEdge[i*n+i] = 0, 0
	}
	for width := 1; width < n; width++ {
		for l, r := 0, width; r < n; l, r = l+1, r+1 {
			right, left := l*n+r, r*n+l
			score, at := bestSum(c.complete[l*n+l:right], c.complete[left+1:])
			c.open[right], c.open[left] = score+arcs[r*stride+l], score+arcs[l*stride+r]
			c.openSplit[right] = int32(l + at)

			score, at = bestSum(c.open[l*n+l+1:right+1], c.byEdge[left+1:])
			c.complete[right], c.byEdge[left], c.completeSplit[right] = score, score, int32(l+1+at)

			score, at = bestSum(c.open[left:r*n+r], c.byEdge[l*n+l:])
			c.complete[left], c.byEdge[right], c.completeSplit[left] = score, score, int32(l+at)
		}
	}
	whole := func(root int) float32 { return c.complete[root*n] + c.complete[root*n+n-1] + arcs[root*stride+root] }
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

// follow sets the heads within the half phrase from head to edge.
func (c *chart) follow(head, edge int) {
	if head == edge {
		return
	}
	dependent := int(c.completeSplit[head*c.n+edge])
	c.heads[dependent] = head
	c.follow(dependent, edge)
	l, r := min(head, dependent), max(head, dependent)
	split := int(c.openSplit[l*c.n+r])
	c.follow(l, split)
	c.follow(r, split+1)
}
