package feature

import (
	"slices"
	"strings"

	"limeric/internal/english"
	"limeric/internal/forest"
	"limeric/internal/lexicon"
	"limeric/internal/mention"
)

// The caps of section 4.3.1, and one for the counts that it leaves open.
const (
	maxMatches  = 5
	maxEdits    = 5
	maxDistance = 10
	maxCount    = 10
)

// table43 is the rows of Table 4.3 in Webster (2016), in its order.
func table43() []*Feature {
	return slices.Concat(grammar(), surfaceCohesion(), attributeCohesion(), lexicalCohesion(), proximity(), discourse(), lexicalised())
}

func grammar() []*Feature {
	inSentence := func(name string, t test) *Feature {
		return pair(name, Grammar, 2, func(p *Pair) int { return is(p.anyInSentence(t)) })
	}
	verb := word("verb", func(m *mention.Mention) uint64 { return m.VerbLemma })
	verb.Class = Grammar
	return []*Feature{
		anaphor("argument", Grammar, mention.Arguments, func(m *mention.Mention) int { return int(m.Argument) }),
		verb,
		inSentence("common-noun-phrase", func(a, b *mention.Mention) bool { return a.NounPhrase == b.NounPhrase }),
		inSentence("subject-object", func(a, b *mention.Mention) bool {
			return a.Verb >= 0 && a.Verb == b.Verb && min(a.Argument, b.Argument) == 1 && max(a.Argument, b.Argument) == 2
		}),
		inSentence("span-overlap", func(a, b *mention.Mention) bool { return a.Overlaps(b.Span) }),
	}
}

func sameHead(a, b *mention.Mention) bool { return a.HeadText == b.HeadText }

func surfaceCohesion() []*Feature {
	// A test of whole words cannot hold where the two share none.
	counted := func(name string, limit int, t test) *Feature {
		return pair(name, SurfaceCohesion, limit+1, func(p *Pair) int {
			if !p.sharesWord {
				return 0
			}
			return p.count(t, limit)
		})
	}
	anyOf := func(name string, t test) *Feature {
		return pair(name, SurfaceCohesion, 2, func(p *Pair) int { return is(p.any(t)) })
	}
	return []*Feature{
		counted("exact-match", maxMatches, func(a, b *mention.Mention) bool { return a.Exact == b.Exact }),
		counted("relaxed-match", 1, func(a, b *mention.Mention) bool { return a.Relaxed == b.Relaxed }),
		counted("substring-match", 1, func(a, b *mention.Mention) bool { return within(a.All, b.All) || within(b.All, a.All) }),
		counted("head-match", maxMatches, sameHead),
		anyOf("head-substring-match", func(a, b *mention.Mention) bool {
			return a.Kind != mention.Pronoun && b.Kind != mention.Pronoun &&
				(strings.Contains(a.HeadText, b.HeadText) || strings.Contains(b.HeadText, a.HeadText))
		}),
		pair("head-edit-distance", SurfaceCohesion, maxEdits+1, func(p *Pair) int {
			return maxEdits - p.best(func(a, b *mention.Mention) int { return maxEdits - editDistance(a.HeadText, b.HeadText) })
		}),
		pair("acronym", SurfaceCohesion, 2, func(p *Pair) int {
			return is(p.described && p.any(func(a, b *mention.Mention) bool { return abbreviates(a, b) || abbreviates(b, a) }))
		}),
		pair("shared-words", SurfaceCohesion, maxCount+1, func(p *Pair) int { return min(shared(p.Anaphor.All, p.Words), maxCount) }),
		pair("shared-premodifiers", SurfaceCohesion, maxCount+1, func(p *Pair) int {
			return min(shared(p.Anaphor.Premodifiers, p.Premodifiers), maxCount)
		}),
		pair("new-proper-modifier", SurfaceCohesion, 2, func(p *Pair) int {
			return is(shared(p.Anaphor.Proper, p.Words) < len(p.Anaphor.Proper))
		}),
		anyOf("same-length", func(a, b *mention.Mention) bool { return a.Words.Len() == b.Words.Len() }),
	}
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

func abbreviates(short, long *mention.Mention) bool {
	return short.Acronym != 0 && (short.Acronym == long.Initials[0] || short.Acronym == long.Initials[1])
}

// editDistance is Levenshtein's over the first 32 bytes, up to maxEdits.
func editDistance(a, b string) int {
	var row [33]int
	a, b = a[:min(len(a), len(row)-1)], b[:min(len(b), len(row)-1)]
	if distance(len(a), len(b)) >= maxEdits {
		return maxEdits
	}
	for j := range len(b) + 1 {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			diagonal, row[j+1] = row[j+1], min(row[j+1]+1, row[j]+1, diagonal+is(a[i] != b[j]))
		}
	}
	return min(row[len(b)], maxEdits)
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
	return compare(1<<p.Anaphor.Pronoun&^(1<<english.NoPronoun), p.Pronouns)
}

func attributeCohesion() []*Feature {
	return []*Feature{
		pair("animacy-agreement", AttributeCohesion, agreements, func(p *Pair) int { return compare(p.Anaphor.Animacy, p.Animacy) }),
		pair("gender-agreement", AttributeCohesion, agreements, func(p *Pair) int { return compare(p.Anaphor.Gender(), p.Gender()) }),
		pair("class-agreement", AttributeCohesion, agreements, func(p *Pair) int { return compare(relatedClasses[p.Anaphor.Class], p.Classes) }),
		pair("number-agreement", AttributeCohesion, agreements, func(p *Pair) int { return compare(p.Anaphor.Number, p.Plurality()) }),
		pair("pronoun-agreement", AttributeCohesion, agreements, pronounAgreement),
		anaphor("conjunction", AttributeCohesion, 2, func(m *mention.Mention) int { return is(m.Conjuncts > 0) }),
		anaphor("conjuncts", AttributeCohesion, maxCount+1, func(m *mention.Mention) int { return min(m.Conjuncts, maxCount) }),
		pair("conjuncts-disagree", AttributeCohesion, 2, func(p *Pair) int {
			return is(p.described && p.Conjuncts&forest.ConjunctsBit(p.Anaphor) == 0)
		}),
		anaphor("length", AttributeCohesion, 2*maxCount+1, func(m *mention.Mention) int { return min(m.Words.Len(), 2*maxCount) }),
	}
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
	return []*Feature{
		pair("lin-similarity", LexicalCohesion, 5, func(p *Pair) int { return p.best(linBin) }),
		pair("synonyms", LexicalCohesion, 2, func(p *Pair) int {
			return is(p.any(func(a, b *mention.Mention) bool {
				return len(a.Senses) > 0 && len(b.Senses) > 0 && a.Senses[0] == b.Senses[0]
			}))
		}),
		pair("first-shared-sense", LexicalCohesion, maxCount+1, func(p *Pair) int { return p.best(sharedSense) }),
	}
}

// depthBin is top, upper (1 to 5), lower (6 to 9) or bottom.
func depthBin(depth int) int { return is(depth > 0) + is(depth > 5) + is(depth > 9) }

func proximity() []*Feature {
	return []*Feature{
		pair("sentence-distance", Proximity, maxDistance+1, func(p *Pair) int {
			return min(distance(p.Anaphor.Sentence, p.last.Sentence), maxDistance)
		}),
		pair("mention-distance", Proximity, maxDistance+1, func(p *Pair) int { return min(p.Anaphor.Index-p.last.Index, maxDistance) }),
		pair("depth", Proximity, 4, func(p *Pair) int { return depthBin(p.Depth) }),
		pair("recurring-depth", Proximity, 4, func(p *Pair) int { return depthBin(p.RecurringDepth) }),
		pair("named-depth", Proximity, 4, func(p *Pair) int { return depthBin(p.NamedDepth) }),
	}
}

func discourse() []*Feature {
	score := pair("lifespan", Discourse, 2*maxCount+1, func(p *Pair) int { return maxCount + max(-maxCount, min(lifespan(p), maxCount)) })
	score.AlsoShift = true
	return []*Feature{
		anaphor("indefinite", Discourse, 2, func(m *mention.Mention) int { return is(m.IndefiniteNominal()) }),
		antecedent("size", Discourse, maxCount+1, func(e *forest.Entity) int { return min(e.Size, maxCount) }),
		score,
	}
}

func lexicalised() []*Feature {
	var all []*Feature
	for l, name := range [mention.Landmarks]string{"head", "first", "last", "before", "after"} {
		all = append(all, withClosest(
			word(name+"-text", func(m *mention.Mention) uint64 { return m.Landmarks[l].Text }),
			word(name+"-tag", func(m *mention.Mention) uint64 { return m.Landmarks[l].Tag }),
			anaphor(name+"-shape", Lexicalised, english.Shapes, func(m *mention.Mention) int { return int(m.Landmarks[l].Shape) }),
		)...)
	}
	return all
}
