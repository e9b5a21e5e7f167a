package speaker

import (
	"fmt"

	"limeric/internal/text/quote"
)

// feature is something that is known of a turn, or of a candidate for it. Its value is 0 where it does not apply.
type feature int

// Feature is as a model file lists it. A name never changes its meaning.
type Feature struct {
	Name   string `json:"name"`
	Values int    `json:"values"`
}

// featureList numbers features as they are defined.
type featureList []Feature

func (l *featureList) add(name string, values int) feature {
	*l = append(*l, Feature{name, values})
	return feature(len(*l) - 1)
}

// around defines a feature for each turn from reach before this one to reach after it.
func (l *featureList) around(name string, reach, values int) relative {
	r := relative{reach: reach, own: feature(len(*l) + reach)}
	for offset := -reach; offset <= reach; offset++ {
		l.add(fmt.Sprintf("%s%+d", name, offset), values)
	}
	return r
}

// relative is a feature of the turns near one.
type relative struct {
	own   feature
	reach int
}

// rows appends those of a table that the values select. Each feature has a row for each value.
func (l featureList) rows(dst []int32, values []uint8) []int32 {
	first := 0
	for f, value := range values {
		if value > 0 {
			dst = append(dst, int32(first+int(value)))
		}
		first += l[f].Values
	}
	return dst
}

func (l featureList) size() (rows int) {
	for _, f := range l {
		rows += f.Values
	}
	return rows
}

// The values of a feature that compares a candidate's gender with that of a word.
const (
	agrees = 1 + iota
	mayAgree
	clashes
	agreements
)

// The values of a feature that says how prominent a mention is in its sentence.
const (
	otherRole = 1 + iota
	possessor
	object
	embeddedSubject
	mainSubject
	speakingSubject
	prominences
)

// candidateFeatures score a candidate for a turn.
var candidateFeatures, candidate = defineCandidate()

type candidateNames struct {
	// Of the turn, whoever the candidate is.
	tagKind, gap, flat, length, parties, layout, verb feature
	// Of the person.
	identity, kind, size, tags feature
	// The tag's subject, the rules' answer, and whom the turn calls "he" or "she".
	isTag, tagGender, guess, third feature
	// In the turns nearby.
	tagged, told, called, named, calledGender     relative
	callsSo, answersTo, answersToNext, isCalledSo feature
	// In the narration: the turn's paragraph before it and after it, the end of the last turn's paragraph, the
	// paragraphs between the two, and those that follow.
	before, after, trailing, between, following zone
	opensParagraph                              feature
	// In the scene.
	rank, narratedAgo, subjectAgo, narrations, taggedAgo, taggedOften, calledAgo, talkedOf, narratedAhead feature
	// By the mentions that need no pronoun resolved.
	appearances, appearedAgo, lately, formerly, latelyRank, formerlyRank, genderRank, rankInGender feature
}

// zone is the features of a stretch of narration: the candidate's most prominent mention in it, whether
// the subject that is nearest to the turn is theirs, and how its gender fits.
type zone struct{ prominence, nearest, gender feature }

func (l *featureList) zone(name string) zone {
	return zone{l.add(name, prominences), l.add(name+"-nearest", 4), l.add(name+"-gender", agreements)}
}

func defineCandidate() (featureList, *candidateNames) {
	l := &featureList{}
	names := &candidateNames{
		tagKind: l.add("tag", 1+int(tagKinds)), gap: l.add("gap", 1+int(gaps)), flat: l.add("flat", 2),
		length: l.add("length", 4), parties: l.add("parties", 5), layout: l.add("layout", 4), verb: l.add("verb", 3),

		identity: l.add("identity", 6), kind: l.add("kind", 4), size: l.add("size", 5), tags: l.add("tags", 4),

		isTag: l.add("is-tag", int(tagKinds)), tagGender: l.add("tag-gender", agreements),
		guess: l.add("guess", 1+int(quote.Cues)), third: l.add("third", 2),

		tagged: l.around("tagged", turnsAhead, 5), told: l.around("told", 1, 2), called: l.around("called", 3, 5),
		named: l.around("named", 2, 2), calledGender: l.around("called-gender", 1, agreements),
		callsSo: l.add("calls-so", 3), answersTo: l.add("answers-to", 2), answersToNext: l.add("answers-to-next", 2),
		isCalledSo: l.add("is-called-so", 2),

		before: l.zone("before"), after: l.zone("after"), trailing: l.zone("trailing"), between: l.zone("between"),
		following: l.zone("following"), opensParagraph: l.add("opens-paragraph", 2),

		rank: l.add("rank", 7), narratedAgo: l.add("narrated-ago", 7), subjectAgo: l.add("subject-ago", 7),
		narrations: l.add("narrations", 6), taggedAgo: l.add("tagged-ago", 7), taggedOften: l.add("tagged-often", 5),
		calledAgo: l.add("called-ago", 7), talkedOf: l.add("talked-of", 4), narratedAhead: l.add("narrated-ahead", 3),

		appearances: l.add("appearances", 6), appearedAgo: l.add("appeared-ago", 8), lately: l.add("lately", 7),
		formerly: l.add("formerly", 7), latelyRank: l.add("lately-rank", 5), formerlyRank: l.add("formerly-rank", 5),
		genderRank: l.add("lately-rank-in-gender", 4), rankInGender: l.add("rank-in-gender", 4),
	}
	return *l, names
}

// BareRow is the row of Weights.Transitions for an untagged turn whose paragraph follows the last turn's.
const BareRow = 1

// transitionFeatures score how a turn's speaker follows from those before.
var transitionFeatures, transition = defineTransition()

type transitionNames struct {
	bare, gap, gaps, tags, tagBefore, verb, opening, ending, layout, flat, voice, parties, call, lengths feature
}

// distances is the number of values of gap.distance.
const distances = 3

func defineTransition() (featureList, *transitionNames) {
	l := &featureList{}
	byDistance := func(name string, values int) feature { return l.add(name, 1+distances*values) }
	names := &transitionNames{
		bare: l.add("bare", 2),
		gap:  l.add("gap", 1+int(gaps)), gaps: byDistance("gaps", int(gaps)), tags: byDistance("tags", 16),
		tagBefore: byDistance("tag-before", 16), verb: byDistance("verb", 3), opening: byDistance("opening", 3),
		ending: byDistance("ending", 3), layout: byDistance("layout", 8), flat: byDistance("flat", 4),
		voice: byDistance("voice", 6), parties: byDistance("parties", 10), call: byDistance("call", 9),
		lengths: byDistance("lengths", 9),
	}
	return *l, names
}
