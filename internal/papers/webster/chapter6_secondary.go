package webster

import (
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
)

// conjoin has a value for each pair of values of two features of the pair.
func conjoin(a, b *feature.Feature) *feature.Feature {
	name := strings.TrimPrefix(a.Name, "pair.") + "+" + strings.TrimPrefix(b.Name, "pair.")
	return feature.OfPair(name, Secondary, a.Values*b.Values,
		func(p *feature.Pair) int { return a.Pair(p)*b.Values + b.Pair(p) }).Tells(func(value int) string {
		return a.Describe(uint64(value/b.Values)) + ", and " + b.Describe(uint64(value%b.Values))
	})
}

func yesOrNo(name string, holds func(*feature.Pair) bool, no, yes string) *feature.Feature {
	return feature.OfPair(name, Secondary, 2, func(p *feature.Pair) int { return is(holds(p)) }).Says(no, yes)
}

func headMatch(p *feature.Pair) bool    { return p.Matches(sameHead, 1) > 0 }
func relaxedMatch(p *feature.Pair) bool { return p.Matches(sameRelaxed, 1) > 0 }

var possessivePronounTag = hash.String("PRP$")

func specific(m *mention.Mention) bool {
	return m.Determiner == grammar.Definite || m.Determiner == grammar.Demonstrative ||
		m.Landmarks[mention.FirstWord].Tag == possessivePronounTag
}

// bothSpecific is of the closest mention with the anaphor's head, or else of the closest.
func bothSpecific(p *feature.Pair) bool {
	if !specific(p.Anaphor) {
		return false
	}
	if p.SharesWord {
		for _, earlier := range slices.Backward(p.Mentions) {
			if sameHead(p.Anaphor, earlier) {
				return specific(earlier)
			}
		}
	}
	return specific(p.Closest)
}

// onHeadMatch is a word of the anaphor's, where the heads match.
func onHeadMatch(name, subject string, word func(*mention.Mention) (value, backoff uint64)) *Feature {
	f := feature.New("pair.head-match+"+name, Secondary, feature.Open).Quotes("their heads match, and " + subject)
	f.Subclass = "head-match"
	return &Feature{Feature: f, Sparse: func(p *Pair) (value, backoff uint64) {
		if !headMatch(&p.Pair) {
			return 0, 0
		}
		return word(p.Anaphor)
	}}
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

// secondary is Table 6.8. Its classes are the subclasses.
func secondary() []*Feature {
	head := yesOrNo("head-match", headMatch, "their heads differ", "their heads match")
	relaxed := yesOrNo("relaxed-match", relaxedMatch, "their words differ", "their words match")
	near := yesOrNo("distance", func(p *feature.Pair) bool { return sentenceDistance(p) <= 2 },
		"they are over 2 sentences apart", "they are within 2 sentences")
	size := feature.OfPair("size", Secondary, 3, func(p *feature.Pair) int { return min(p.Size, 3) - 1 }).
		Says("the entity has 1 mention", "the entity has 2 mentions", "the entity has 3 or more mentions")
	genre := onHeadMatch("genre", "the genre", func(m *mention.Mention) (uint64, uint64) { return m.Genre, 0 })
	genre.Asks = func(c *mention.Config) { c.Genre = true }

	var pairs, distances, sizes []*feature.Feature
	for a, b := range eachAttributePair {
		pairs = append(pairs, conjoin(a.feature(a.name), b.feature(b.name)))
	}
	for _, a := range attributes {
		distances = append(distances, conjoin(a.feature(a.name), near))
		sizes = append(sizes, conjoin(a.feature(a.name), size))
	}
	headText := onHeadMatch("head-text", "the head or its tag", func(m *mention.Mention) (uint64, uint64) {
		return m.Landmarks[mention.HeadWord].Text, m.Landmarks[mention.HeadWord].Tag
	})
	specifics := yesOrNo("specific", bothSpecific, "they are not both specific", "both are specific")
	return append(plain(
		feature.Under("surface-depth", conjoin(head, plainDepth()), conjoin(relaxed, plainDepth())),
		feature.Under("head-match", conjoin(head, specifics), conjoin(head, size)),
		feature.Under("attribute-pairs", pairs...),
		feature.Under("attribute-distance", distances...),
		feature.Under("attribute-topicality", sizes...),
	), genre, headText)
}
