package induce

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/papers/webster/verbs"
)

// Clusters puts the words that were used at least least times in at most n classes, and
// those in a binary tree. It returns them by path, and the commonest first.
//
// Both steps raise Brown's measure, the mutual information of neighbouring classes. The
// classes are found by exchanging words, which is far quicker than Brown's merging.
func (c *Counts) Clusters(ctx context.Context, n, least int) ([]verbs.ClusteredWord, error) {
	var ids []int
	for id, word := range c.vocabulary {
		if id > 0 && c.uses[id] >= least && word != "" && !strings.ContainsFunc(word, unicode.IsSpace) {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return c.uses[b] - c.uses[a] })
	if len(ids) < 2 {
		return nil, nil
	}
	// Exchange never joins two common words that start apart, so merging has the last say.
	x := newExchange(c, ids, min(n+max(n/4, 16), len(ids)))
	const passes, settled = 16, 200 // one word in 200 still moves
	for range passes {
		if moved := x.pass(ctx); moved*settled < len(ids) {
			break
		}
	}
	paths := x.hierarchy(ctx, n)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	words := make([]verbs.ClusteredWord, len(ids))
	for w, id := range ids {
		words[w] = verbs.ClusteredWord{Path: paths[x.class[w]], Word: c.vocabulary[id], Count: c.uses[id]}
	}
	slices.SortStableFunc(words, func(a, b verbs.ClusteredWord) int { return cmp.Compare(a.Path, b.Path) })
	return words, nil
}

// classes is the counts of classes and of their bigrams. After the n that are clustered
// come two that are only context: the rare words, and a sentence's edge.
type classes struct {
	n    int
	uses []int
	// before[a][b] and after[b][a] count a followed by b.
	before, after [][]int
	logs          entropyTable
}

func (k *classes) addBigram(a, b, count int) {
	k.before[a][b] += count
	k.after[b][a] += count
}

// entropyTable has x log x for the commonest x. The mutual information is, but for
// constants, the sum of that over the bigrams less twice its sum over the classes.
type entropyTable []float64

func newEntropyTable() entropyTable {
	t := make(entropyTable, 1<<16)
	for x := 1; x < len(t); x++ {
		t[x] = largeEntropy(x)
	}
	return t
}

func (t entropyTable) of(x int) float64 {
	if uint(x) < uint(len(t)) {
		return t[x]
	}
	return largeEntropy(x)
}

//go:noinline
func largeEntropy(x int) float64 { return float64(x) * math.Log(float64(x)) }

// exchange moves each word in turn to the class where it does most good.
type exchange struct {
	classes
	// Words are numbered from the commonest, and then come the two of context.
	class, wordUses []int
	left, right     [][]neighbour
	members         []int
}

type neighbour struct{ word, count uint32 }

// newExchange starts with the commonest words in classes of their own, and the rest in the last.
func newExchange(c *Counts, ids []int, n int) *exchange {
	rare, edge := len(ids), len(ids)+1
	x := &exchange{
		classes: classes{n: n, uses: make([]int, n), logs: newEntropyTable()},
		left:    make([][]neighbour, edge+1), right: make([][]neighbour, edge+1), members: make([]int, n),
	}
	for range n + 2 {
		x.before, x.after = append(x.before, make([]int, n+2)), append(x.after, make([]int, n+2))
	}
	number := slices.Repeat([]int{rare}, len(c.vocabulary))
	number[0] = edge
	for w, id := range ids {
		class := min(w, n-1)
		number[id], x.class, x.wordUses = w, append(x.class, class), append(x.wordUses, c.uses[id])
		x.uses[class] += c.uses[id]
		x.members[class]++
	}
	x.class = append(x.class, n, n+1)
	for bigram, count := range c.bigrams {
		a, b := number[bigram[0]], number[bigram[1]]
		x.right[a], x.left[b] = append(x.right[a], neighbour{uint32(b), count}),
			append(x.left[b], neighbour{uint32(a), count})
		x.addBigram(x.class[a], x.class[b], int(count))
	}
	return x
}

// pass returns the number of words that it moved.
func (x *exchange) pass(ctx context.Context) (moved int) {
	left, right, gains := make([]int, x.n+2), make([]int, x.n+2), make([]float64, x.n)
	for w := 0; w < len(x.wordUses) && ctx.Err() == nil; w++ {
		own := x.class[w]
		if x.members[own] == 1 {
			continue
		}
		x.tally(left, w, x.left[w])
		repeats := x.tally(right, w, x.right[w])
		x.place(w, own, -1, left, right, repeats)
		x.weigh(gains, w, left, right, repeats)
		best := own
		for class, gain := range gains {
			if gain > gains[best]+1e-6 {
				best = class
			}
		}
		if x.place(w, best, 1, left, right, repeats); best != own {
			moved++
		}
	}
	return moved
}

// tally counts the neighbours of w by class, and returns how often it is its own.
func (x *exchange) tally(counts []int, w int, neighbours []neighbour) (repeats int) {
	clear(counts)
	for _, n := range neighbours {
		if int(n.word) == w {
			repeats += int(n.count)
		} else {
			counts[x.class[n.word]] += int(n.count)
		}
	}
	return repeats
}

// place adds w to a class, or with a sign of -1 takes it out.
func (x *exchange) place(w, class, sign int, left, right []int, repeats int) {
	for other := range left {
		if left[other] > 0 || right[other] > 0 {
			x.addBigram(other, class, sign*left[other])
			x.addBigram(class, other, sign*right[other])
		}
	}
	x.addBigram(class, class, sign*repeats)
	x.uses[class] += sign * x.wordUses[w]
	x.members[class] += sign
	x.class[w] = class
}

// weigh sets what each class would gain by w, which is in none.
func (x *exchange) weigh(gains []float64, w int, left, right []int, repeats int) {
	f := x.logs
	for class := range gains {
		// The loop below takes a class's bigram with itself for two.
		within, l, r := x.before[class][class], left[class], right[class]
		gains[class] = f.of(within+l+r+repeats) - f.of(within+l) - f.of(within+r) + f.of(within) -
			2*(f.of(x.uses[class]+x.wordUses[w])-f.of(x.uses[class]))
	}
	add := func(counts []int, more int) {
		for class := 0; more > 0 && class < len(gains); class++ {
			gains[class] += f.of(counts[class]+more) - f.of(counts[class])
		}
	}
	for other := range left {
		add(x.before[other], left[other])
		add(x.after[other], right[other])
	}
}
