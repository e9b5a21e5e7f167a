package webster

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
)

// The caps of section 4.3.1, and one for the counts that it leaves open.
const (
	maxMatches  = feature.MaxMatches
	maxEdits    = 5
	maxDistance = 10
	maxCount    = feature.MaxCount
)

// table43 is the rows of Table 4.3, class by class.
func table43() []*Feature {
	return slices.Concat(
		plain(grammarFeatures(), surfaceCohesion(), attributeCohesion(), lexicalCohesion(), proximity(), discourse()),
		[]*Feature{lifespanScore()}, plain(lexicalised()),
	)
}

// Thesis4 names the features of Table 4.3.
func Thesis4() (names []string) {
	for _, f := range table43() {
		names = append(names, f.Name)
	}
	return names
}

func grammarFeatures() []*feature.Feature {
	inSentence := func(name string, t feature.Test) *feature.Feature {
		return feature.OfPair(name, feature.Grammar, 2, func(p *feature.Pair) int { return is(anyInSentence(p, t)) })
	}
	verb := feature.OfWord("verb", func(m *mention.Mention) uint64 { return m.VerbLemma }).Quotes("the mention's verb")
	verb.Class = feature.Grammar
	return []*feature.Feature{
		feature.OfAnaphor("argument", feature.Grammar, mention.Arguments, func(m *mention.Mention) int {
			return int(m.Argument)
		}).
			Tells(func(a int) string { return "the mention is " + argumentName(a) }),
		verb,
		inSentence("common-noun-phrase", func(a, b *mention.Mention) bool { return a.NounPhrase == b.NounPhrase }).
			Says("they are in different noun phrases", "they are in one noun phrase"),
		inSentence("subject-object", func(a, b *mention.Mention) bool {
			return a.Verb >= 0 && a.Verb == b.Verb && min(a.Argument, b.Argument) == 1 && max(a.Argument, b.Argument) == 2
		}).Says("they are not one verb's subject and object", "they are one verb's subject and object"),
		inSentence("span-overlap", overlap).Says("neither is inside the other", "one is inside the other"),
	}
}

func overlap(a, b *mention.Mention) bool     { return a.Overlaps(b.Span) }
func sameHead(a, b *mention.Mention) bool    { return a.HeadText == b.HeadText }
func sameRelaxed(a, b *mention.Mention) bool { return a.Relaxed == b.Relaxed }
func sameLength(a, b *mention.Mention) bool  { return a.Words.Len() == b.Words.Len() }
func substring(a, b *mention.Mention) bool   { return within(a.All, b.All) || within(b.All, a.All) }

func headSubstring(a, b *mention.Mention) bool {
	return a.Kind != mention.Pronoun && b.Kind != mention.Pronoun &&
		(strings.Contains(a.HeadText, b.HeadText) || strings.Contains(b.HeadText, a.HeadText))
}

func sharedWords(p *feature.Pair, own, pooled []uint64) int {
	if !p.SharesWord {
		return 0
	}
	return min(feature.Shared(own, pooled), maxCount)
}

// headEdits is the least edit distance between the heads, up to limit.
func headEdits(p *feature.Pair, limit int) int {
	for _, earlier := range p.Mentions {
		limit = editDistance(p.Anaphor.HeadText, earlier.HeadText, limit)
	}
	return limit
}

func surfaceCohesion() []*feature.Feature {
	counted := func(name string, limit int, t feature.Test) *feature.Feature {
		return feature.OfPair(name, feature.SurfaceCohesion, limit+1, func(p *feature.Pair) int {
			return p.Matches(t, limit)
		})
	}
	described := func(name string, t feature.Test) *feature.Feature {
		return feature.OfPair(name, feature.SurfaceCohesion, 2, func(p *feature.Pair) int {
			return is(p.BothDescribed && p.Any(t))
		})
	}
	return slices.Concat(feature.Under("exact",
		feature.Find("pair.exact-match"),
		counted("head-match", maxMatches, sameHead).Counts("the same head in %s of the entity", "mention"),
		feature.OfPair("same-length", feature.SurfaceCohesion, 2, func(p *feature.Pair) int { return is(p.Any(sameLength)) }).
			Says("their lengths differ", "they have the same length"),
	), feature.Under("relaxed",
		counted("relaxed-match", 1, sameRelaxed).Says("their words differ",
			"they have the same words, but for case and marks"),
		counted("substring-match", 1, substring).Says("neither repeats the other's words", "one repeats the other's words"),
		described("head-substring-match", headSubstring).Says("neither head is part of the other",
			"one head is part of the other"),
		feature.Find("pair.acronym"), feature.Find("pair.new-proper-modifier"),
	), feature.Under("measured",
		feature.OfPair("head-edit-distance", feature.SurfaceCohesion, maxEdits+1, func(p *feature.Pair) int {
			return headEdits(p, maxEdits)
		}).
			Counts("their heads differ by %s", "letter"),
		feature.OfPair("shared-words", feature.SurfaceCohesion, maxCount+1, func(p *feature.Pair) int {
			return sharedWords(p, p.Anaphor.All, p.Words)
		}).
			Counts("%s in common", "word"),
		feature.OfPair("shared-premodifiers", feature.SurfaceCohesion, maxCount+1, func(p *feature.Pair) int {
			return min(feature.Shared(p.Anaphor.Premodifiers, p.Premodifiers), maxCount)
		}).
			Counts("%s in common", "premodifier"),
	))
}

// within reports whether part is a run of the words of whole.
func within(part, whole []uint64) bool {
	for i := 0; len(part) > 0 && i+len(part) <= len(whole); i++ {
		if slices.Equal(part, whole[i:i+len(part)]) {
			return true
		}
	}
	return false
}

// relatedClasses is the set of each class with its parent or its children, in the
// hierarchy of Soon et al. (2001): a person is female or male, and all else is an object.
var relatedClasses = func() (related [lexicon.Classes]uint16) {
	for class := lexicon.Female; class < lexicon.Classes; class++ {
		parent := lexicon.Object
		if class <= lexicon.Person {
			parent = lexicon.Person
		}
		related[class] |= 1<<class | 1<<parent
		related[parent] |= 1 << class
	}
	return related
}()

// attribute is one of the four on which a mention and an entity may agree.
type attribute struct {
	name      string
	agreement func(*feature.Pair) int
}

// attributes is in the order of Table 6.8.
var attributes = [...]attribute{
	{"class", func(p *feature.Pair) int { return feature.Agreement(relatedClasses[p.Anaphor.Class], p.Classes) }},
	{"animacy", func(p *feature.Pair) int { return feature.Agreement(p.Anaphor.Animacy, p.Animacy) }},
	{"gender", func(p *feature.Pair) int { return feature.Agreement(p.Anaphor.Gender(), p.Gender()) }},
	{"number", func(p *feature.Pair) int { return feature.Agreement(p.Anaphor.Number, p.Plurality()) }},
}

func (a attribute) feature(name string) *feature.Feature {
	return feature.OfPair(name, feature.AttributeCohesion, feature.Agreements, a.agreement).Says(a.name+" is unknown",
		"they agree in "+a.name, "they differ in "+a.name)
}

func attributeCohesion() (all []*feature.Feature) {
	for _, a := range attributes {
		all = append(all, a.feature(a.name+"-agreement"))
	}
	return append(all,
		feature.OfPair("pronoun-agreement", feature.AttributeCohesion, feature.Agreements, feature.PronounAgreement).
			Says("they do not both have a pronoun", "they have the same pronoun", "they have different pronouns"),
		feature.OfAnaphor("conjunction", feature.AttributeCohesion, 2, func(m *mention.Mention) int {
			return is(m.Conjuncts > 0)
		}).
			Says("the mention is no coordination", "the mention is a coordination"),
		feature.Find("anaphor.conjuncts"), feature.Find("pair.conjuncts-disagree"), feature.Find("anaphor.length"),
	)
}

// sharedSense is 0 for none, and higher the commoner the anaphor's sense is.
func sharedSense(a, b *mention.Mention) int {
	for i, sense := range a.Senses {
		if slices.Contains(b.Senses, sense) {
			return max(maxCount-i, 1)
		}
	}
	return 0
}

func lexicalCohesion() []*feature.Feature {
	// A mention without senses is related to none.
	best := func(name string, values int, f func(a, b *mention.Mention) int) *feature.Feature {
		return feature.OfPair(name, feature.LexicalCohesion, values, func(p *feature.Pair) int {
			if len(p.Anaphor.Senses) == 0 {
				return 0
			}
			return p.Best(f)
		})
	}
	return []*feature.Feature{
		best("lin-similarity", 5, feature.LinBin).Says("WordNet lacks a head", "their heads are unlike in meaning",
			"their heads are a little alike in meaning", "their heads are alike in meaning",
			"their heads are very alike in meaning"),
		best("synonyms", 2, func(a, b *mention.Mention) int { return is(len(b.Senses) > 0 && a.Senses[0] == b.Senses[0]) }).
			Says("their heads are not synonyms", "their heads are synonyms"),
		best("first-shared-sense", maxCount+1, sharedSense).Tells(func(value int) string {
			if value == 0 {
				return "their heads share no sense"
			}
			return fmt.Sprintf("their heads share the mention's sense %d", maxCount+1-value)
		}),
	}
}

// depth puts a count of entities in the bins top, upper (1 to 5), lower (6 to 9) and bottom.
func depth(name, among string, count func(*feature.Pair) int) *feature.Feature {
	return feature.OfPair(name, feature.Proximity, 4, func(p *feature.Pair) int {
		n := count(p)
		return is(n > 0) + is(n > 5) + is(n > 9)
	}).Says("the entity is on top of "+among, "the entity is under 1 to 5 of "+among,
		"the entity is under 6 to 9 of "+among, "the entity is under 10 or more of "+among)
}

func plainDepth() *feature.Feature {
	return depth("depth", "the others", func(p *feature.Pair) int { return p.Depth })
}

func sentenceDistance(p *feature.Pair) int { return distance(p.Anaphor.Sentence, p.Closest.Sentence) }

func proximity() []*feature.Feature {
	return slices.Concat(feature.Under("distance",
		feature.OfPair("sentence-distance", feature.Proximity, maxDistance+1, func(p *feature.Pair) int {
			return min(sentenceDistance(p), maxDistance)
		}).
			Counts("they are %s apart", "sentence"),
		feature.OfPair("mention-distance", feature.Proximity, maxDistance+1, func(p *feature.Pair) int {
			return min(p.Anaphor.Index-p.Closest.Index, maxDistance)
		}).
			Counts("the entity is %s back", "mention"),
	), feature.Under("depth",
		plainDepth(),
		depth("recurring-depth", "those that recur", func(p *feature.Pair) int { return p.RecurringDepth }),
		depth("named-depth", "those with names", func(p *feature.Pair) int { return p.NamedDepth }),
	))
}

func discourse() []*feature.Feature {
	return []*feature.Feature{
		feature.OfAnaphor("indefinite", feature.Discourse, 2, func(m *mention.Mention) int {
			return is(m.IndefiniteNominal())
		}).
			Says("the mention is not indefinite", "the mention is indefinite"),
		feature.OfEntity("size", feature.Discourse, maxCount+1, func(e *forest.Entity) int { return min(e.Size, maxCount) }).
			Counts("the entity has %s", "mention"),
	}
}

func lexicalised() (all []*feature.Feature) {
	for l, place := range feature.Landmarks {
		tag := feature.OfWord(place.Name+"-tag", func(m *mention.Mention) uint64 { return m.Landmarks[l].Tag }).
			Quotes("the tag of " + place.Words)
		shape := feature.OfAnaphor(place.Name+"-shape", feature.Lexicalised, english.Shapes, func(m *mention.Mention) int {
			return int(m.Landmarks[l].Shape)
		}).Tells(func(shape int) string { return place.Words + " " + english.DescribeShape(shape) })
		all = append(all, feature.Find("anaphor."+place.Name+"-text"), feature.Find("closest."+place.Name+"-text"))
		all = append(all, feature.WithClosest(slices.Concat(feature.Under("tag", tag), feature.Under("shape", shape))...)...)
	}
	return all
}

func argumentName(a int) string {
	switch mention.Argument(a) {
	case mention.NoArgument:
		return "no verb's argument"
	case mention.ModifierArgument:
		return "a verb's modifier"
	}
	return fmt.Sprintf("ARG%d", a-1)
}

// anyInSentence is Any for a test that only holds within a sentence.
func anyInSentence(p *feature.Pair, t feature.Test) bool {
	return p.Closest.Paragraph == p.Anaphor.Paragraph &&
		p.Any(func(a, b *mention.Mention) bool { return a.Sentence == b.Sentence && t(a, b) })
}
