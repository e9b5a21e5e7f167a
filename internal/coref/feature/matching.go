package feature

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

func sameLemma(a, b *mention.Mention) bool {
	return a.HeadLemma == b.HeadLemma || a.HeadLemma == b.AppositiveHead || a.AppositiveHead == b.HeadLemma
}

// The ways in which two lists of words relate, the closest last.
const (
	apart = iota
	overlapping
	longer
	shorter
	alike
	inclusions
)

func inclusion(anaphor, earlier []uint64) int {
	n := Shared(anaphor, earlier)
	switch covered, covers := n == len(anaphor), n >= len(earlier); {
	case covered && covers:
		return alike
	case n == 0:
		return apart
	case covered:
		return shorter
	case covers:
		return longer
	}
	return overlapping
}

// nameMatch is 0 unless both are named, then by inclusion and by which ends match.
func nameMatch(a, b *mention.Mention) int {
	x, y := a.NameWords, b.NameWords
	if len(x) == 0 || len(y) == 0 {
		return 0
	}
	return 1 + 4*inclusion(x, y) + 2*is(x[len(x)-1] == y[len(y)-1]) + is(x[0] == y[0])
}

// namesClash holds for two full names that differ at an end: Ana Roth and Leo Roth.
func namesClash(a, b *mention.Mention) bool {
	return len(a.NameWords) > 1 && len(b.NameWords) > 1 && inclusion(a.NameWords, b.NameWords) <= overlapping
}

// clash is unknown where either key is missing.
func clash(a, b uint64) int {
	if a == 0 || b == 0 {
		return Unknown
	}
	return Agree + is(a != b)
}

// ofMatchedHead is 0 where no head matches, and else 1 more than f.
func ofMatchedHead(name string, values int, f func(a, b *mention.Mention) int) *Feature {
	return OfPair(name, SurfaceCohesion, 1+values, func(p *Pair) int {
		if p.matched != nil {
			return 1 + f(p.Anaphor, p.matched)
		}
		return 0
	})
}

// ofDescriptions is 0 where either side is all pronouns, and else 1 more than f.
func ofDescriptions(name string, class Class, values int, f func(*Pair) int) *Feature {
	return OfPair(name, class, 1+values, func(p *Pair) int {
		if !p.BothDescribed {
			return 0
		}
		return 1 + f(p)
	})
}

func stemMatch(p *Pair) int {
	return is(p.SharesWord && p.Any(func(a, b *mention.Mention) bool { return a.Stem == b.Stem }))
}

func bestNameMatch(p *Pair) int {
	if len(p.Anaphor.NameWords) == 0 {
		return 0
	}
	return p.Best(nameMatch)
}

func nameClash(p *Pair) int {
	if len(p.Anaphor.NameWords) == 0 {
		return 0
	}
	return is(p.Any(namesClash)) + 2*p.Best(func(a, b *mention.Mention) int { return clash(a.Title, b.Title) })
}

// contentOverlap is up to 3 content words that the entity has used, and up to 3 that are new.
func contentOverlap(p *Pair) int {
	n := 0
	if p.SharesWord {
		n = p.used(p.Anaphor.Content)
	}
	return 4*min(n, 3) + min(len(p.Anaphor.Content)-n, 3)
}

// headInside is whether each one's head is a word of the other.
func headInside(p *Pair) int {
	if !p.SharesWord {
		return 0
	}
	head := p.Described.Landmarks[mention.HeadWord].Text
	return is(p.uses(p.Anaphor.Landmarks[mention.HeadWord].Text)) +
		2*is(p.Anaphor.Signature&mention.SignatureBit(head) != 0 && slices.Contains(p.Anaphor.All, head))
}

func matchedContent(a, b *mention.Mention) int { return inclusion(a.Content, b.Content) }

func matchedContrast(a, b *mention.Mention) int {
	return 2*clash(a.Contrast, b.Contrast) + is(a.Contrast != 0)
}

func matchedForm(_, b *mention.Mention) int { return form(b) }

func headMatchRank(p *Pair) int {
	return 2*min(p.headMatchesAbove+int(p.Pruned.Matching), lastMatchRank) + is(p.matched != nil)
}

// relatedness is Lin's bin, and whether the anaphor is the more general or in the same Brown cluster.
func relatedness(p *Pair) int {
	a, b := p.Anaphor, p.Described
	if a.Determiner == grammar.Bare && b.Kind != mention.Name {
		return 0
	}
	return 4*LinBin(a, b) + 2*is(b.Lineage.Under(a.Lineage)) + is(a.Cluster != 0 && a.Cluster == b.Cluster)
}

// matching compares the words of names and descriptions.
func matching() []*Feature {
	return []*Feature{
		ofDescriptions("stem-match", SurfaceCohesion, 2, stemMatch),
		ofDescriptions("name-match", SurfaceCohesion, 1+4*inclusions, bestNameMatch),
		ofDescriptions("name-clash", SurfaceCohesion, 2*Agreements, nameClash),
		ofDescriptions("content-overlap", SurfaceCohesion, 16, contentOverlap),
		ofDescriptions("head-inside", SurfaceCohesion, 4, headInside),
		ofMatchedHead("matched-content", inclusions, matchedContent),
		ofMatchedHead("matched-contrast", 2*Agreements, matchedContrast),
		ofMatchedHead("matched-form", forms, matchedForm),
		OfPair("head-match-rank", Competition, 6, headMatchRank),
		ofDescriptions("relatedness", LexicalCohesion, 5*4, relatedness),
	}
}
