package topic

import (
	"slices"
	"strconv"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// origin tells who brought an entity up. What makes one salient depends on that.
func (q *question) origin(e *entity) string {
	switch own := len(q.turns) - 1; {
	case e.asked.Phrase != nil && e.asked.turn == own:
		return "own turn"
	case e.asked.Phrase != nil:
		return "earlier question"
	case e.answered.turn == own-1:
		return "last answer"
	}
	return "earlier answer"
}

// ofSalience tells how prominent the entity is among the many nouns of long turns.
func (q *question) ofSalience(e *entity) []string {
	own, pronoun := q.turns[len(q.turns)-1], &q.sentence.Words[q.i]
	features := []string{
		q.class, q.class + " " + e.name.Type, q.class + " proper=" + strconv.FormatBool(e.name.proper),
		q.class + " fit=" + strconv.Itoa(int(e.fit)), "for " + pronoun.Deprel,
		"for sentence " + strconv.Itoa(min(slices.Index(own.sentences, q.sentence), 2)),
		"opens " + english.Fold(own.sentences[0].Words[0].Form), "asks " + opener(own),
	}
	for _, u := range e.uses {
		features = append(features, u.syntax()...)
	}
	last := e.uses[len(e.uses)-1]
	var later, laterNames, recent int
	for _, other := range q.entities {
		if u := other.uses[len(other.uses)-1]; other != e && other.fit >= max(e.fit, mayAgree) {
			after := u.turn > last.turn || u.turn == last.turn && u.word().Start > last.word().Start
			later, laterNames = later+number(after), laterNames+number(after && u.proper && e.name.proper)
			recent += number(u.turn >= len(q.turns)-2)
		}
	}
	fromEnd := len(q.turns[last.turn].sentences) - last.sentence
	features = slices.Concat(features, steps("exchanges", len(q.turns)/2, 2, 3), steps("later", later, 1, 2, 4, 8, 16),
		steps("recent", recent, 1, 2, 4, 8, 16), steps("from the end", fromEnd, 2, 3, 4))
	slices.Sort(features)
	features = slices.Compact(features)
	origin := q.origin(e)
	for i := range features {
		features[i] = origin + ": " + features[i]
	}
	return slices.Concat(features, steps("later "+q.class, later, 1, 2, 4), steps("later names", laterNames, 1, 2, 4))
}

// syntax tells whether a sentence dwells on the phrase, as with an appositive, or has it in passing, as in a list.
func (p *Phrase) syntax() (features []string) {
	const deepest = 4
	words, depth := p.Sentence.Words, 0
	for i, n := p.Head, 0; words[i].Head != doc.Root && n < 2*deepest; i, n = words[i].Head, n+1 {
		depth += number(words[i].Deprel != "conj")
	}
	features = steps("depth", depth, 1, 2, 3, deepest)
	if p.word().Deprel == "conj" {
		features = append(features, "listed")
	}
	for i := range words {
		switch w := &words[i]; {
		case w.Head != p.Head:
		case w.Deprel == "conj" && !p.joined:
			features = append(features, "listed")
		case i < p.Head && slices.Contains([]string{"such", "include", "like"}, w.Lemma):
			features = append(features, "example")
		case slices.Contains([]string{"appos", "acl", "cop", "nummod", "amod", "nmod", "compound"}, relation(w)):
			features = append(features, "with "+w.Deprel)
		}
	}
	if p.First > 0 {
		features = append(features, "after "+words[p.First-1].XPOS)
	}
	if p.End < len(words) {
		features = append(features, "before "+words[p.End].XPOS)
	}
	if p.End+1 < len(words) && words[p.End].Form == "," {
		features = append(features, "before , "+words[p.End+1].XPOS)
	}
	return features
}

// ofOwnTurn tells a noun that the question is about from one that only gives the asker's situation.
func (q *question) ofOwnTurn(e *entity) []string {
	u, own := e.asked, len(q.turns)-1
	if u.Phrase == nil || u.turn != own {
		return nil
	}
	name, _, _ := role(u.Phrase)
	first, pronoun := &u.Sentence.Words[u.First], &q.sentence.Words[q.i]
	same := " same sentence=" + strconv.FormatBool(u.Sentence == q.sentence)
	features := []string{
		"own " + name + " for " + relation(pronoun) + same, "own with " + first.XPOS,
		"own known=" + strconv.FormatBool(len(e.uses) > 1),
		"own answered=" + strconv.FormatBool(e.answered.Phrase != nil) + same,
		"own possessed=" + strconv.FormatBool(english.NominativeOf(first.Form).Person() == 1) + " " + q.class,
	}
	if u.Sentence == q.sentence && name == "nsubj" && relation(pronoun) != "nsubj" && pronoun.Deprel != "nmod:poss" {
		features = append(features, "own subject for an object")
	}
	back := slices.Index(q.turns[own].sentences, q.sentence) - u.sentence
	return append(features, steps("own sentences back", back, 1, 2)...)
}
