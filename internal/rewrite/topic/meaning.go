package topic

import (
	"math"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
)

// latestUses bounds the uses of an entity that the annotator compares with the pronoun.
const latestUses = 4

// ofMeaning tells how well the entity suits what the question says of the pronoun.
func (q *question) ofMeaning(e *entity) []string {
	own, pronoun := q.turns[len(q.turns)-1], &q.sentence.Words[q.i]
	features := []string{"head " + e.name.key, "asks " + opener(own) + " of " + e.name.Type}
	if pronoun.Head != doc.Root {
		predicate := english.Fold(q.sentence.Words[pronoun.Head].Lemma)
		features = append(features, relation(pronoun)+" of "+predicate+" is "+e.name.Type)
		if predicate != "be" && predicate != "have" && slices.ContainsFunc(e.uses, func(u use) bool {
			_, _, governor := role(u.Phrase)
			return governor == predicate
		}) {
			features = append(features, "same predicate")
		}
	}
	rarest := math.MaxInt
	for _, key := range e.keys {
		rarest = min(rarest, int(q.Usage(key)[lexicon.Evidence]))
	}
	features = append(features, steps("rarest word", rarest, 1, 6, 9, 12, 15)...)
	if usage := q.Usage(english.Fold(e.name.word().Form)); usage[lexicon.Evidence] > 0 {
		features = append(features, steps("usage "+q.class, usage.Share(q.pronoun), 0, 16, 64, 128, 192)...)
	}
	if tokens := own.tokens[q.sentence]; tokens != nil && q.annotator.FindsMentions() {
		score := float32(math.Inf(-1))
		for _, u := range e.uses[max(len(e.uses)-latestUses, 0):] {
			score = max(score, q.annotator.LinkScore(&tokens[q.i], u.token))
		}
		whole := int(math.Floor(float64(score)))
		features = append(features, steps("annotator", whole, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5)...)
	}
	return features
}
