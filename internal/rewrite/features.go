package rewrite

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/mlp"
)

// feature is one thing that bears on whether a proposal is right. Models store it by name, so one whose
// meaning changes gets a new name.
type feature struct {
	name  string
	value func(*proposal) float32
}

var features = slices.Concat(linkFeatures, referenceFeatures, rivalFeatures, nameFeatures, textFeatures,
	roleFeatures("own", func(p *proposal) *step { return p.own }),
	mentionFeatures("antecedent", func(p *proposal) *step { return p.before }),
	mentionFeatures("noun", func(p *proposal) *step { return p.noun }),
	mentionFeatures("rival", func(p *proposal) *step { return p.rival }))

// FeatureNames lists all that a classifier of replacements may read.
func FeatureNames() (names []string) {
	for _, f := range features {
		names = append(names, f.name)
	}
	return names
}

// featuresOf fails on a classifier from a later build.
func featuresOf(c *mlp.Classifier) (found []feature, ok bool) {
	for place, input := range c.Features {
		i := place
		if i >= len(features) || features[i].name != input.Name {
			i = slices.IndexFunc(features, func(f feature) bool { return f.name == input.Name })
		}
		if i < 0 {
			return nil, false
		}
		found = append(found, features[i])
	}
	return found, true
}

func flag(name string, holds func(*proposal) bool) feature {
	return feature{name, func(p *proposal) float32 { return is[float32](holds(p)) }}
}

func number[T ~int | ~int32 | ~uint8 | ~float64](name string, value func(*proposal) T) feature {
	return feature{name, func(p *proposal) float32 { return float32(value(p)) }}
}

// logOdds is bounded, and rounded so that the last bits of Log decide nothing.
func logOdds(probability float32) float32 {
	p := float64(min(max(probability, 0.002), 0.998))
	return float32(math.Round(64*math.Log(p/(1-p))) / 64)
}

func share(part, whole int) float32 { return float32(part) / float32(max(whole, 1)) }

func (p *proposal) sentencesTo(s *step) int32 { return min(p.own.sentence-s.sentence, 30) }

// toNoun is the links from the reference back to its last noun.
func (p *proposal) toNoun() path { return p.before.toNoun.then(p.own.probability) }

// belief is the probability that the reference goes back to a noun of its entity, through any candidate.
func (p *proposal) belief() (sum float32) {
	if p.own.kind != mention.Pronoun {
		return p.toNoun().probability()
	}
	name := telling(p.to.called)
	for _, b := range p.own.beliefs {
		if s := p.step(b.noun); s.chain == p.own.chain || s.uses(name) {
			sum += b.probability
		}
	}
	return sum
}

// linkFeatures are the resolver's own evidence: its margins, and the path to the name.
var linkFeatures = []feature{
	{"link", func(p *proposal) float32 { return logOdds(p.own.probability) }},
	{"margin-over-shift", func(p *proposal) float32 { return p.own.overShift }},
	{"margin-over-rival", func(p *proposal) float32 { return p.own.overRival }},
	flag("forced", func(p *proposal) bool { return p.own.forced }),
	{"belief", func(p *proposal) float32 { return logOdds(p.belief()) }},
	{"path-to-noun", func(p *proposal) float32 { return logOdds(p.toNoun().probability()) }},
	{"weakest-to-noun", func(p *proposal) float32 { return logOdds(1 - p.toNoun().doubt) }},
	number("links-to-noun", func(p *proposal) int32 { return p.toNoun().links }),
	{"path-to-name", func(p *proposal) float32 { return logOdds(p.route.probability()) }},
	{"weakest-to-name", func(p *proposal) float32 { return logOdds(1 - p.route.doubt) }},
	number("links-to-name", func(p *proposal) int32 { return p.route.links }),
	{"whole-path", func(p *proposal) float32 {
		if p.route.use == none {
			return logOdds(float32(p.weakest) * p.toNoun().probability() / 2)
		}
		return logOdds(p.belief() * (1 - p.route.doubt))
	}},
	{"weakest-reported", func(p *proposal) float32 { return logOdds(float32(p.weakest)) }},
	flag("name-comes-later", func(p *proposal) bool { return p.route.use == none }),
	number("sentences-to-name", func(p *proposal) int32 { return p.sentencesTo(p.step(p.route.use)) }),
	{"link-of-name", func(p *proposal) float32 { return logOdds(p.step(p.route.use).probability) }},
	number("sentences-to-next", func(p *proposal) int32 { return -p.sentencesTo(p.nearby.next) }),
	flag("next-is-noun", func(p *proposal) bool { return p.nearby.next.kind < mention.Pronoun }),
	{"next-link", func(p *proposal) float32 { return logOdds(p.nearby.next.probability) }},
}

// referenceFeatures are the pronoun or description in its sentence.
var referenceFeatures = []feature{
	flag("he-or-she", func(p *proposal) bool { return p.own.pronoun == grammar.He || p.own.pronoun == grammar.She }),
	flag("it", func(p *proposal) bool { return p.own.pronoun == grammar.It }),
	flag("they", func(p *proposal) bool { return p.own.pronoun == grammar.They }),
	flag("description", func(p *proposal) bool { return p.own.kind == mention.Nominal }),
	flag("after-and", func(p *proposal) bool { return p.own.host == mention.Conjunct || p.ref.previous().class("CCONJ") }),
	flag("opens-paragraph", func(p *proposal) bool { return p.ref.s.NewParagraph && p.ref.opens() }),
	{"referring", func(p *proposal) float32 { return p.own.referring }},
	number("word", func(p *proposal) int { return p.ref.i }),
	flag("quoted", func(p *proposal) bool { return p.own.quoted }),
	flag("speaks", func(p *proposal) bool { return english.IsSpeechVerb(p.ref.governor().lemma()) }),
	flag("copula", func(p *proposal) bool { return p.ref.serves("nsubj") && p.ref.governor().child("cop").exists() }),
	flag("adjective", func(p *proposal) bool { return p.ref.governor().class("ADJ") }),
	flag("clause-follows", func(p *proposal) bool {
		return p.ref.governor().child("ccomp", "xcomp", "advcl").i > p.ref.i
	}),
	flag("light-verb", func(p *proposal) bool { return english.IsLightVerb(p.ref.governor().lemma()) }),
	flag("contracted", func(p *proposal) bool { return p.ref.next().attached() }),
	flag("question", func(p *proposal) bool { return word{p.ref.s, len(p.ref.s.Words) - 1}.is("?") }),
	number("predicate-agrees", func(p *proposal) int {
		return is[int](p.nearby.predicate != &noStep) * (2*is[int](p.nearby.predicate.entityType == p.noun.entityType) - 1)
	}),
}

// rivalFeatures tell who else could be meant, whatever the resolver made of them.
var rivalFeatures = []feature{
	number("fitting-in-sentence", func(p *proposal) int { return p.nearby.fitting.sentence }),
	number("fitting-in-two", func(p *proposal) int { return p.nearby.fitting.sentence + p.nearby.fitting.previous }),
	number("fitting-in-five", func(p *proposal) int {
		return p.nearby.fitting.sentence + p.nearby.fitting.previous + p.nearby.fitting.further
	}),
	number("fitting-between", func(p *proposal) int { return p.nearby.fitting.between }),
	number("fitting-since-noun", func(p *proposal) int { return p.nearby.fitting.sinceNoun }),
	number("fitting-subject", func(p *proposal) int32 {
		return p.sentencesTo(p.nearby.subject) - p.sentencesTo(p.before)
	}),
	number("fitting-subject-to-noun", func(p *proposal) int32 {
		return p.sentencesTo(p.nearby.subject) - p.sentencesTo(p.noun)
	}),
	number("same-gender", func(p *proposal) int32 { return p.sentencesTo(p.nearby.gendered) - p.sentencesTo(p.noun) }),
	number("mentions-to-antecedent", func(p *proposal) int32 { return min(p.index-p.own.previous, reach) }),
	number("mentions-to-fitting", func(p *proposal) int32 { return min(p.index-p.nearby.lastFitting, reach) }),
	flag("fitting-name", func(p *proposal) bool { return p.step(p.nearby.lastFitting).kind == mention.Name }),
	flag("is-clause-subject", func(p *proposal) bool { return p.nearby.clauseSubject.chain == p.own.chain }),
	flag("clause-subject-fits", func(p *proposal) bool {
		s := p.nearby.clauseSubject
		return s != &noStep && s.chain != p.own.chain && s.fits(&p.own.attributes)
	}),
	flag("only-rival-shows-gender", func(p *proposal) bool {
		return p.sentencesTo(p.nearby.gendered) <= 1 && p.genderAgreement(p.before) < 1
	}),
	flag("last-subject", func(p *proposal) bool { return p.nearby.lastSubject.chain == p.own.chain }),
	number("last-same-pronoun", func(p *proposal) int32 {
		last := p.nearby.lastSame
		return (31 - p.sentencesTo(last)) * int32(2*is[int](last.chain == p.own.chain)-1)
	}),
	number("same-pronoun-earlier", func(p *proposal) int { return p.nearby.sameEarlier }),
	number("same-pronoun", func(p *proposal) int { return p.nearby.same }),
	number("same-pronoun-elsewhere", func(p *proposal) int { return p.nearby.sameElsewhere }),
	{"same-pronoun-doubt", func(p *proposal) float32 {
		return p.nearby.doubt / float32(1+p.nearby.same+p.nearby.sameElsewhere)
	}},
	flag("rival-has-name", func(p *proposal) bool { return p.step(p.rival.noun).uses(telling(p.to.called)) }),
	flag("rival-has-no-noun", func(p *proposal) bool { return p.rival.noun == none }),
}

// nameFeatures are the name itself, and how well the entity bears it out.
var nameFeatures = []feature{
	flag("nearer-name", func(p *proposal) bool { return p.nearer }),
	flag("proper", func(p *proposal) bool { return p.name.proper }),
	flag("bare", func(p *proposal) bool { return p.name.bare }),
	flag("plural", func(p *proposal) bool { return p.name.plural }),
	flag("coordinated", func(p *proposal) bool { return p.name.coordinated }),
	flag("other-number", func(p *proposal) bool { return p.name.plural != (p.own.number == grammar.Plural) }),
	flag("person", func(p *proposal) bool { return p.to.entityType == "person" }),
	flag("organization", func(p *proposal) bool { return p.to.entityType == "organization" }),
	flag("abstract", func(p *proposal) bool { return p.to.entityType == "abstract" || p.to.entityType == "event" }),
	number("name-gender", func(p *proposal) int { return p.genderAgreement(p.step(p.route.use)) }),
	number("name-words", func(p *proposal) int { return p.to.source.Len() }),
	number("words-not-in-noun", func(p *proposal) int {
		known := telling(p.noun.called)
		return len(slices.DeleteFunc(telling(p.to.called), func(w string) bool { return slices.Contains(known, w) }))
	}),
	flag("name-has-preposition", func(p *proposal) bool {
		return p.to.source.holds(p.to.source.First, func(w word) bool { return w.class("ADP") })
	}),
	number("mentions", func(p *proposal) int { return p.census.mentions }),
	number("uses-of-name", func(p *proposal) int { return p.census.uses }),
	{"share-of-name", func(p *proposal) float32 { return share(p.census.uses, p.census.nouns) }},
	{"share-of-nouns", func(p *proposal) float32 { return share(p.census.nouns, p.census.mentions) }},
	number("other-heads", func(p *proposal) int { return p.census.heads }),
	{"other-pronouns", func(p *proposal) float32 {
		all := p.census.mentions - p.census.nouns
		return share(all-p.census.pronouns[p.own.pronoun], all)
	}},
	number("mean-link", func(p *proposal) float64 { return p.census.confidence }),
}

// textFeatures are the cues of a genre.
var textFeatures = []feature{
	number("earlier-mentions", func(p *proposal) int { return p.nearby.earlier }),
	{"conversational", func(p *proposal) float32 { return share(p.nearby.conversational, p.nearby.mentions) }},
	{"quotations", func(p *proposal) float32 { return share(p.nearby.quoted, p.nearby.mentions) }},
	{"names", func(p *proposal) float32 { return share(p.nearby.names, p.nearby.mentions) }},
	number("sentence-words", func(p *proposal) int { return len(p.ref.s.Words) }),
	number("interjections", func(p *proposal) (n int) {
		for _, w := range p.ref.s.Words {
			n += is[int](w.UPOS == "INTJ" || strings.HasPrefix(w.Deprel, "reparandum"))
		}
		return n
	}),
}

// mentionFeatures describe an earlier mention, and how it agrees with the reference.
func mentionFeatures(prefix string, of func(*proposal) *step) []feature {
	named := func(name string) string { return prefix + "-" + name }
	return append(roleFeatures(prefix, of),
		number(named("sentences"), func(p *proposal) int32 { return p.sentencesTo(of(p)) }),
		number(named("paragraphs"), func(p *proposal) int32 { return min(p.own.paragraph-of(p).paragraph, 5) }),
		flag(named("name"), func(p *proposal) bool { return of(p).kind == mention.Name }),
		flag(named("pronoun"), func(p *proposal) bool { return of(p).kind == mention.Pronoun }),
		flag(named("person"), func(p *proposal) bool { return of(p).entityType == mention.TypePerson }),
		flag(named("indefinite"), func(p *proposal) bool {
			return of(p).determiner == grammar.Indefinite || of(p).determiner == grammar.Quantified
		}),
		flag(named("same-role"), func(p *proposal) bool { return of(p).role == p.own.role }),
		flag(named("fits"), func(p *proposal) bool { return of(p).fits(&p.own.attributes) }),
		flag(named("voice"), func(p *proposal) bool { return of(p).speaker == p.own.speaker }),
		flag(named("coordinated"), func(p *proposal) bool { return of(p).coordinated || of(p).role == mention.Conjunct }),
		feature{named("link"), func(p *proposal) float32 { return logOdds(of(p).probability) }},
		feature{named("type-certainty"), func(p *proposal) float32 { return of(p).certainty }},
		number(named("gender"), func(p *proposal) int { return p.genderAgreement(of(p)) }),
		number(named("usage"), func(p *proposal) int {
			use := of(p).usage
			if use[lexicon.Evidence] == 0 || !p.own.pronoun.Third() {
				return -1
			}
			return use.Share(p.own.pronoun)
		}),
	)
}

// genderAgreement is 1 or -1, or 0 where the mention shows no gender.
func (p *proposal) genderAgreement(s *step) int {
	gender := cmp.Or(s.ShownGender, s.NameGender)
	return is[int](gender != 0) * (2*is[int](gender&p.own.pronoun.Gender() != 0) - 1)
}

// roleFeatures give a mention's place in its sentence.
func roleFeatures(prefix string, of func(*proposal) *step) []feature {
	role := func(name string, roles ...mention.Role) feature {
		return flag(prefix+"-"+name, func(p *proposal) bool { return slices.Contains(roles, of(p).role) })
	}
	return []feature{
		role("subject", mention.Subject, mention.PassiveSubject), role("object", mention.Object, mention.IndirectObject),
		role("oblique", mention.Oblique), role("possessor", mention.Possessor),
		role("modifier", mention.NounModifier, mention.Compound), role("predicate", mention.Predicate, mention.Appositive),
		flag(prefix+"-in-subject", func(p *proposal) bool { return of(p).host <= mention.PassiveSubject }),
		number(prefix+"-embedding", func(p *proposal) int { return int(of(p).embedding) + is[int](of(p).aside) }),
	}
}
