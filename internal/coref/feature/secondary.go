package feature

import (
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
)

// conjoin has a value for each pair of values of two features of the pair.
func conjoin(a, b *Feature) *Feature {
	name := strings.TrimPrefix(a.Name, "pair.") + "+" + strings.TrimPrefix(b.Name, "pair.")
	return pair(name, Secondary, a.Values*b.Values, func(p *Pair) int { return a.Pair(p)*b.Values + b.Pair(p) }).tells(func(value int) string {
		return a.Describe(uint64(value/b.Values)) + ", and " + b.Describe(uint64(value%b.Values))
	})
}

func yesOrNo(name string, holds func(*Pair) bool, no, yes string) *Feature {
	return pair(name, Secondary, 2, func(p *Pair) int { return is(holds(p)) }).says(no, yes)
}

func headMatch(p *Pair) bool    { return p.matches(sameHead, 1) > 0 }
func relaxedMatch(p *Pair) bool { return p.matches(sameRelaxed, 1) > 0 }

var possessivePronounTag = hash.String("PRP$")

func specific(m *mention.Mention) bool {
	return m.Determiner == grammar.Definite || m.Determiner == grammar.Demonstrative || m.Landmarks[mention.FirstWord].Tag == possessivePronounTag
}

// bothSpecific is of the closest mention with the anaphor's head, or else of the closest.
func bothSpecific(p *Pair) bool {
	if !specific(p.Anaphor) {
		return false
	}
	if p.sharesWord {
		for _, earlier := range slices.Backward(p.Mentions) {
			if sameHead(p.Anaphor, earlier) {
				return specific(earlier)
			}
		}
	}
	return specific(p.last)
}

// onHeadMatch is a word of the anaphor's, where the heads match.
func onHeadMatch(name, subject string, f func(*mention.Mention) (value, backoff uint64)) *Feature {
	return (&Feature{Name: name, Class: Secondary, Values: Open, LinearOnly: true, Sparse: func(p *Pair) (value, backoff uint64) {
		if !headMatch(p) {
			return 0, 0
		}
		return f(p.Anaphor)
	}}).quotes("their heads match, and " + subject)
}

// eachAttributePair yields the six pairs of Table 6.8.
func eachAttributePair(yield func(a, b attribute) bool) {
	for i, a := range attributes {
		for _, b := range attributes[i+1:] {
			if !yield(a, b) {
				return
			}
		}
	}
}

// secondary is Table 6.8 in Webster (2016). Its classes are the subclasses.
func secondary() []*Feature {
	head := yesOrNo("head-match", headMatch, "their heads differ", "their heads match")
	relaxed := yesOrNo("relaxed-match", relaxedMatch, "their words differ", "their words match")
	near := yesOrNo("distance", func(p *Pair) bool { return p.sentenceDistance() <= 2 }, "they are over 2 sentences apart", "they are within 2 sentences")
	size := pair("size", Secondary, 3, func(p *Pair) int { return min(p.Size, 3) - 1 }).
		says("the entity has 1 mention", "the entity has 2 mentions", "the entity has 3 or more mentions")
	genre := onHeadMatch("pair.head-match+genre", "the genre", func(m *mention.Mention) (uint64, uint64) { return m.Genre, 0 })
	genre.asks = func(c *mention.Config) { c.Genre = true }

	var pairs, distances, sizes []*Feature
	for a, b := range eachAttributePair {
		pairs = append(pairs, conjoin(a.feature(a.name), b.feature(b.name)))
	}
	for _, a := range attributes {
		distances, sizes = append(distances, conjoin(a.feature(a.name), near)), append(sizes, conjoin(a.feature(a.name), size))
	}
	return slices.Concat(
		under("surface-depth", conjoin(head, plainDepth()), conjoin(relaxed, plainDepth())),
		under("head-match",
			conjoin(head, yesOrNo("specific", bothSpecific, "they are not both specific", "both are specific")),
			conjoin(head, size),
			genre,
			onHeadMatch("pair.head-match+head-text", "the head or its tag", func(m *mention.Mention) (uint64, uint64) {
				return m.Landmarks[mention.HeadWord].Text, m.Landmarks[mention.HeadWord].Tag
			}),
		),
		under("attribute-pairs", pairs...), under("attribute-distance", distances...), under("attribute-topicality", sizes...),
	)
}
