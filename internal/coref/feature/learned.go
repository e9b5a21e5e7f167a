package feature

import (
	"fmt"

	"limeric/internal/coref/mention"
)

// Similarity is told apart in steps of two thirds of a nat, from -7 on.
const similarities, stepsPerNat, leastSimilarity = 24, 1.5, -7

func similarity(x float32) int {
	return step(float32((x-leastSimilarity)*stepsPerNat), 0, similarities)
}

func lastSimilarity(p *Pair) int { return similarity(p.Similarity[0]) }
func describedSimilarity(p *Pair) int {
	return is(p.Described != nil) * (1 + similarity(p.Similarity[1]))
}

func similarityWords(to string) words {
	return func(v int) string {
		return fmt.Sprintf("in meaning the mention goes %s with %s",
			[...]string{"badly", "poorly", "well", "very well"}[4*v/similarities], to)
	}
}

// found is the finder's probability of a mention, in finer steps towards 1.
func found(m *mention.Mention) (steps int) {
	for _, bound := range [...]float32{0.15, 0.3, 0.5, 0.7, 0.85, 0.95} {
		steps += is(m.Found >= bound)
	}
	return steps
}

// learned is what the annotator's network makes of mentions and links.
func learned() []*Feature {
	return append(WithClosest(OfAnaphor("found", Discourse, 7, found)),
		OfPair("last-similarity", LexicalCohesion, similarities, lastSimilarity),
		OfPair("described-similarity", LexicalCohesion, 1+similarities, describedSimilarity),
	)
}
