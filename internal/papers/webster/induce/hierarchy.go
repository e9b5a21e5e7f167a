package induce

import (
	"context"
	"slices"
)

// hierarchy merges the two classes that lose the least mutual information, until one is
// left, and returns the path of each in the tree of the last n. It uses up the counts.
func (k *classes) hierarchy(ctx context.Context, n int) []string {
	paths, alive, leaves := make([]string, k.n), make([]int, k.n), make([][]int, k.n)
	// changes[a][b], where b is below a, is what merging the two would do.
	changes := make([][]float64, k.n)
	for a := 0; a < k.n && ctx.Err() == nil; a++ {
		alive[a], leaves[a] = a, []int{a}
		for b := range a {
			changes[a] = append(changes[a], k.change(a, b))
		}
	}
	for len(alive) > 1 && ctx.Err() == nil {
		from, into := alive[1], alive[0]
		for i, a := range alive {
			for _, b := range alive[:i] {
				if changes[a][b] > changes[from][into] {
					from, into = a, b
				}
			}
		}
		for bit, class := range map[string]int{"0": into, "1": from} {
			for _, leaf := range leaves[class] {
				if len(alive) <= n {
					paths[leaf] = bit + paths[leaf]
				}
			}
		}
		leaves[into], alive = append(leaves[into], leaves[from]...),
			slices.DeleteFunc(alive, func(class int) bool { return class == from })
		k.revise(changes, alive, k.before[from], k.before[into])
		k.revise(changes, alive, k.after[from], k.after[into])
		k.merge(from, into)
		for _, other := range alive {
			if other != into {
				changes[max(into, other)][min(into, other)] = k.change(into, other)
			}
		}
	}
	return paths
}

// joined is what the sum of x log x gains where two counts become one.
func (t entropyTable) joined(x, y int) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return t.of(x+y) - t.of(x) - t.of(y)
}

func (k *classes) change(a, b int) float64 {
	f := k.logs
	aa, ab, ba, bb := k.before[a][a], k.before[a][b], k.before[b][a], k.before[b][b]
	sum := f.joined(aa, ab) + f.joined(ba, bb) + f.joined(aa+ab, ba+bb) - 2*f.joined(k.uses[a], k.uses[b])
	for other := range k.before {
		if other != a && other != b {
			sum += f.joined(k.before[a][other], k.before[b][other]) + f.joined(k.after[a][other], k.after[b][other])
		}
	}
	return sum
}

// revise updates the changes for two contexts, with the counts x and y, that become one.
func (k *classes) revise(changes [][]float64, alive []int, x, y []int) {
	f := k.logs
	touched := slices.DeleteFunc(slices.Clone(alive), func(class int) bool { return x[class]+y[class] == 0 })
	for i, a := range touched {
		for _, b := range touched[:i] {
			changes[a][b] += f.joined(x[a]+y[a], x[b]+y[b]) - f.joined(x[a], x[b]) - f.joined(y[a], y[b])
		}
	}
}

func (k *classes) merge(from, into int) {
	for other := range k.before {
		count := k.before[from][other]
		k.addBigram(from, other, -count)
		k.addBigram(into, other, count)
	}
	for other := range k.before {
		count := k.before[other][from]
		k.addBigram(other, from, -count)
		k.addBigram(other, into, count)
	}
	k.uses[into] += k.uses[from]
}
