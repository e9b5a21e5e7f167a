package speaker

import "slices"

// Pattern is how a turn's speaker follows from the state before it. A state is a speaker and their partner, who is
// the last other person to have spoken.
type Pattern uint8

// The patterns.
const (
	// Again is the last speaker, and Back is their partner, or whom they have just asked by name.
	Again Pattern = iota
	Back
	// Second is anyone else where there is no partner yet, and Third where there is.
	Second
	Third
	Patterns
)

// Factor is a node with its potentials. Every product is rounded, so that no processor fuses it with a sum.
type Factor struct {
	*Node
	// Candidate has the potential of each, and Pattern those of the transitions into the node.
	Candidate []float64
	Pattern   [Patterns]float64
	// forward and backward are the messages for each state: a row of candidates for each partner.
	forward, backward []float64
}

// transitions calls visit for each state before the node and each candidate that is possible.
func (f *Factor) transitions(visit func(from, to, candidate int, p Pattern)) {
	speakers, n := len(f.fromSpeaker), len(f.Candidates)
	for c := range f.Candidates {
		again, back := f.Candidates[c].again, f.Candidates[c].back
		for partner := 0; partner < len(f.fromPartner) && f.Candidate[c] > 0; partner++ {
			p := Third
			if f.Candidates[c].asked || partner == back && partner != 0 {
				p = Back
			} else if partner == 0 {
				p = Second
			}
			for last, next := range f.fromSpeaker {
				if last == again {
					visit(partner*speakers+last, f.fromPartner[partner]*n+c, c, Again)
				} else {
					visit(partner*speakers+last, next*n+c, c, p)
				}
			}
		}
	}
}

// Follow passes the forward message on from the factor before, which is nil at the start of a document.
func (f *Factor) Follow(last *Factor) {
	f.forward = zeros(f.forward, len(f.partners)*len(f.Candidates))
	if last == nil {
		copy(f.forward, f.Candidate)
	} else {
		f.transitions(func(from, to, c int, p Pattern) {
			f.forward[to] += float64(last.forward[from] * f.Pattern[p] * f.Candidate[c])
		})
	}
	normalize(f.forward)
}

// Backward passes the backward messages through factors that follow one another. Unless patterns is nil, it
// is given the probabilities of the patterns into each factor but the first.
func Backward(chain []*Factor, patterns func(i int, p [Patterns]float64)) {
	for i, f := range slices.Backward(chain) {
		f.backward = zeros(f.backward, len(f.forward))
		if i == len(chain)-1 {
			for j := range f.backward {
				f.backward[j] = 1
			}
			continue
		}
		var sums [Patterns]float64
		next := chain[i+1]
		next.transitions(func(from, to, c int, p Pattern) {
			rest := float64(next.backward[to] * next.Pattern[p] * next.Candidate[c])
			f.backward[from] += rest
			sums[p] += rest * f.forward[from]
		})
		normalize(f.backward)
		if patterns != nil {
			normalize(sums[:])
			patterns(i+1, sums)
		}
	}
}

// Marginals returns the probability of each candidate, after Backward.
func (f *Factor) Marginals() []float64 {
	p := make([]float64, len(f.Candidates))
	for i, forward := range f.forward {
		p[i%len(p)] += float64(forward * f.backward[i])
	}
	normalize(p)
	return p
}

func zeros(v []float64, n int) []float64 { return append(v[:0], make([]float64, n)...) }

func normalize(v []float64) {
	sum := 0.0
	for _, x := range v {
		sum += x
	}
	for i := range v {
		v[i] /= sum
	}
}

// Potentials turns scores into potentials, of which the greatest is 1 and none is 0.
func Potentials(scores []float64) {
	top := scores[0]
	for _, s := range scores {
		top = max(top, s)
	}
	for i, s := range scores {
		scores[i] = exp(s - top)
	}
}

// exp is for x up to 0, and never gives 0. It stands in for math.Exp, whose last bits depend on the processor.
func exp(x float64) float64 {
	const lowest, squarings = -25, 16
	x = 1 + max(x, lowest)/(1<<squarings)
	for range squarings {
		x *= x
	}
	return x
}
