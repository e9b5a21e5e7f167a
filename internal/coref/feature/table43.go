package feature

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// The caps of section 4.3.1, and one for the counts that it leaves open.
const (
	maxMatches  = 5
	maxEdits    = 5
	maxDistance = 10
	maxCount    = 10
)

// table43 is the rows of Table 4.3 in Webster (2016), class by class.
func table43() []*Feature {
	return slices.Concat(grammarFeatures(), surfaceCohesion(), attributeCohesion(), lexicalCohesion(), proximity(), discourse(), lexicalised())
}

func grammarFeatures() []*Feature {
	inSentence := func(name string, t test) *Feature {
		return pair(name, Grammar, 2, func(p *Pair) int { return is(p.anyInSentence(t)) })
	}
	verb := word("verb", func(m *mention.Mention) uint64 { return m.VerbLemma }).quotes("the mention's verb")
	verb.Class = Grammar
	return []*Feature{
		anaphor("argument", Grammar, mention.Arguments, func(m *mention.Mention) int { return int(m.Argument) }).
			tells(func(a int) string { return "the mention is " + argumentName(a) }),
		verb,
		inSentence("common-noun-phrase", func(a, b *mention.Mention) bool { return a.NounPhrase == b.NounPhrase }).
			says("they are in different noun phrases", "they are in one noun phrase"),
		inSentence("subject-object", func(a, b *mention.Mention) bool {
			return a.Verb >= 0 && a.Verb == b.Verb && min(a.Argument, b.Argument) == 1 && max(a.Argument, b.Argument) == 2
		}).says("they are not one verb's subject and object", "they are one verb's subject and object"),
		inSentence("span-overlap", overlap).says("neither is inside the other", "one is inside the other"),
	}
}

func overlap(a, b *mention.Mention) bool     { return a.Overlaps(b.Span) }
func sameHead(a, b *mention.Mention) bool    { return a.HeadText == b.HeadText }
func sameString(a, b *mention.Mention) bool  { return a.Exact == b.Exact }
func sameRelaxed(a, b *mention.Mention) bool { return a.Relaxed == b.Relaxed }
func sameLength(a, b *mention.Mention) bool  { return a.Words.Len() == b.Words.Len() }
func substring(a, b *mention.Mention) bool   { return within(a.All, b.All) || within(b.All, a.All) }

func acronyms(a, b *mention.Mention) bool {
	return a.Abbreviates(&b.Wording) || b.Abbreviates(&a.Wording)
}

func headSubstring(a, b *mention.Mention) bool {
	return a.Kind != mention.Pronoun && b.Kind != mention.Pronoun &&
		(strings.Contains(a.HeadText, b.HeadText) || strings.Contains(b.HeadText, a.HeadText))
}

// matches is count for a test of whole words, which cannot hold where the two share none.
func (p *Pair) matches(t test, limit int) int {
	if !p.sharesWord {
		return 0
	}
	return p.count(t, limit)
}

func (p *Pair) sharedWords(own, pooled []uint64) int {
	if !p.sharesWord {
		return 0
	}
	return min(shared(own, pooled), maxCount)
}

// headEdits is the least edit distance between the heads, up to limit.
func (p *Pair) headEdits(limit int) int {
	for _, earlier := range p.Mentions {
		limit = editDistance(p.Anaphor.HeadText, earlier.HeadText, limit)
	}
	return limit
}

func surfaceCohesion() []*Feature {
	counted := func(name string, limit int, t test) *Feature {
		return pair(name, SurfaceCohesion, limit+1, func(p *Pair) int { return p.matches(t, limit) })
	}
	described := func(name string, t test) *Feature {
		return pair(name, SurfaceCohesion, 2, func(p *Pair) int { return is(p.described && p.any(t)) })
	}
	return slices.Concat(under("exact",
		counted("exact-match", maxMatches, sameString).counts("the same words in %s of the entity", "mention"),
		counted("head-match", maxMatches, sameHead).counts("the same head in %s of the entity", "mention"),
		pair("same-length", SurfaceCohesion, 2, func(p *Pair) int { return is(p.any(sameLength)) }).says("their lengths differ", "they have the same length"),
	), under("relaxed",
		counted("relaxed-match", 1, sameRelaxed).says("their words differ", "they have the same words, but for case and marks"),
		counted("substring-match", 1, substring).says("neither repeats the other's words", "one repeats the other's words"),
		described("head-substring-match", headSubstring).says("neither head is part of the other", "one head is part of the other"),
		described("acronym", acronyms).says("neither is the other's acronym", "one is the other's acronym"),
		pair("new-proper-modifier", SurfaceCohesion, 2, func(p *Pair) int {
			return is(shared(p.Anaphor.Proper, p.Words) < len(p.Anaphor.Proper))
		}).says("the mention adds no name", "the mention adds a name"),
	), under("measured",
		pair("head-edit-distance", SurfaceCohesion, maxEdits+1, func(p *Pair) int { return p.headEdits(maxEdits) }).
			counts("their heads differ by %s", "letter"),
		pair("shared-words", SurfaceCohesion, maxCount+1, func(p *Pair) int { return p.sharedWords(p.Anaphor.All, p.Words) }).
			counts("%s in common", "word"),
		pair("shared-premodifiers", SurfaceCohesion, maxCount+1, func(p *Pair) int { return min(shared(p.Anaphor.Premodifiers, p.Premodifiers), maxCount) }).
			counts("%s in common", "premodifier"),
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

func pronounAgreement(p *Pair) int {
	return compare(1<<p.Anaphor.Pronoun&^(1<<grammar.NoPronoun), p.Pronouns)
}

// attribute is one of the four on which a mention and an entity may agree.
type attribute struct {
	name      string
	agreement func(*Pair) int
}

// attributes is in the order of Table 6.8.
var attributes = [...]attribute{
	{"class", func(p *Pair) int { return compare(relatedClasses[p.Anaphor.Class], p.Classes) }},
	{"animacy", func(p *Pair) int { return compare(p.Anaphor.Animacy, p.Animacy) }},
	{"gender", func(p *Pair) int { return compare(p.Anaphor.Gender(), p.Gender()) }},
	{"number", func(p *Pair) int { return compare(p.Anaphor.Number, p.Plurality()) }},
}

func (a attribute) feature(name string) *Feature {
	return pair(name, AttributeCohesion, agreements, a.agreement).says(a.name+" is unknown", "they agree in "+a.name, "they differ in "+a.name)
}

func attributeCohesion() (all []*Feature) {
	for _, a := range attributes {
		all = append(all, a.feature(a.name+"-agreement"))
	}
	return append(all,
		pair("pronoun-agreement", AttributeCohesion, agreements, pronounAgreement).
			says("they do not both have a pronoun", "they have the same pronoun", "they have different pronouns"),
		anaphor("conjunction", AttributeCohesion, 2, func(m *mention.Mention) int { return is(m.Conjuncts > 0) }).
			says("the mention is no coordination", "the mention is a coordination"),
		anaphor("conjuncts", AttributeCohesion, maxCount+1, func(m *mention.Mention) int { return min(m.Conjuncts, maxCount) }).
			counts("the mention has %s", "conjunct"),
		pair("conjuncts-disagree", AttributeCohesion, 2, func(p *Pair) int {
			return is(p.described && p.Conjuncts&forest.ConjunctsBit(p.Anaphor) == 0)
		}).says("their conjuncts do not differ in number", "their conjuncts differ in number"),
		anaphor("length", AttributeCohesion, 2*maxCount+1, func(m *mention.Mention) int { return min(m.Words.Len(), 2*maxCount) }).
			counts("the mention has %s", "word"),
	)
}

// linBin is 0 where a head is not in WordNet, then [0, 0.2], (0.2, 0.6],
// (0.6, 0.8] and (0.8, 1].
func linBin(a, b *mention.Mention) int {
	if len(a.Lineage) == 0 || len(b.Lineage) == 0 {
		return 0
	}
	similarity := lexicon.Lin(a.Lineage, b.Lineage)
	return 1 + is(similarity > 0.2) + is(similarity > 0.6) + is(similarity > 0.8)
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

func lexicalCohesion() []*Feature {
	// A mention without senses is related to none.
	best := func(name string, values int, f func(a, b *mention.Mention) int) *Feature {
		return pair(name, LexicalCohesion, values, func(p *Pair) int {
			if len(p.Anaphor.Senses) == 0 {
				return 0
			}
			return p.best(f)
		})
	}
	return []*Feature{
		best("lin-similarity", 5, linBin).says("WordNet lacks a head", "their heads are unlike in meaning",
			"their heads are a little alike in meaning", "their heads are alike in meaning", "their heads are very alike in meaning"),
		best("synonyms", 2, func(a, b *mention.Mention) int { return is(len(b.Senses) > 0 && a.Senses[0] == b.Senses[0]) }).
			says("their heads are not synonyms", "their heads are synonyms"),
		best("first-shared-sense", maxCount+1, sharedSense).tells(func(value int) string {
			if value == 0 {
				return "their heads share no sense"
			}
			return fmt.Sprintf("their heads share the mention's sense %d", maxCount+1-value)
		}),
	}
}

// depth puts a count of entities in the bins top, upper (1 to 5), lower (6 to 9) and bottom.
func depth(name, among string, count func(*Pair) int) *Feature {
	return pair(name, Proximity, 4, func(p *Pair) int {
		n := count(p)
		return is(n > 0) + is(n > 5) + is(n > 9)
	}).says("the entity is on top of "+among, "the entity is under 1 to 5 of "+among, "the entity is under 6 to 9 of "+among, "the entity is under 10 or more of "+among)
}

func plainDepth() *Feature { return depth("depth", "the others", func(p *Pair) int { return p.Depth }) }

func (p *Pair) sentenceDistance() int { return distance(p.Anaphor.Sentence, p.last.Sentence) }

func proximity() []*Feature {
	return slices.Concat(under("distance",
		pair("sentence-distance", Proximity, maxDistance+1, func(p *Pair) int { return min(p.sentenceDistance(), maxDistance) }).
			counts("they are %s apart", "sentence"),
		pair("mention-distance", Proximity, maxDistance+1, func(p *Pair) int { return min(p.Anaphor.Index-p.last.Index, maxDistance) }).
			counts("the entity is %s back", "mention"),
	), under("depth",
		plainDepth(),
		depth("recurring-depth", "those that recur", func(p *Pair) int { return p.RecurringDepth }),
		depth("named-depth", "those with names", func(p *Pair) int { return p.NamedDepth }),
	))
}

func discourse() []*Feature {
	score := pair("lifespan", Discourse, 2*maxCount+1, func(p *Pair) int { return maxCount + max(-maxCount, min(lifespan(p), maxCount)) }).
		tells(func(value int) string { return fmt.Sprintf("the signs of a singleton score %d", value-maxCount) })
	score.Subclass, score.AlsoShift, score.LinearOnly = "lifespan", true, true
	return []*Feature{
		anaphor("indefinite", Discourse, 2, func(m *mention.Mention) int { return is(m.IndefiniteNominal()) }).
			says("the mention is not indefinite", "the mention is indefinite"),
		antecedent("size", Discourse, maxCount+1, func(e *forest.Entity) int { return min(e.Size, maxCount) }).counts("the entity has %s", "mention"),
		score,
	}
}

func lexicalised() []*Feature {
	var all []*Feature
	places := [mention.Landmarks]string{"the mention's head", "the mention's first word", "the mention's last word", "the word before the mention", "the word after the mention"}
	for l, name := range [mention.Landmarks]string{"head", "first", "last", "before", "after"} {
		all = append(all, withClosest(slices.Concat(
			under("text", word(name+"-text", func(m *mention.Mention) uint64 { return m.Landmarks[l].Text }).quotes(places[l])),
			under("tag", word(name+"-tag", func(m *mention.Mention) uint64 { return m.Landmarks[l].Tag }).quotes("the tag of "+places[l])),
			under("shape", anaphor(name+"-shape", Lexicalised, english.Shapes, func(m *mention.Mention) int { return int(m.Landmarks[l].Shape) }).
				tells(func(shape int) string { return places[l] + " " + english.DescribeShape(shape) })),
		)...)...)
	}
	return all
}
