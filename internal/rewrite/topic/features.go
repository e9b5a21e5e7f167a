package topic

import (
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/loglinear"
)

func (q *question) ofNone() []string {
	words := q.sentence.Words
	w := &words[q.i]
	features := []string{"none", "none " + q.class, "none " + q.class + " " + w.Deprel}
	if w.Head != doc.Root {
		features = append(features, "none "+q.class+" "+relation(w)+" of "+english.Fold(words[w.Head].Lemma))
	}
	features = append(features, "none "+q.class+" asks="+strconv.FormatBool(asks(q.sentence)))
	if q.i > 0 {
		features = append(features, "none "+q.class+" after "+english.Fold(words[q.i-1].Form))
	}
	for _, later := range words[q.i+1 : min(q.i+6, len(words))] {
		if later.XPOS == "TO" || later.UPOS == "SCONJ" {
			clause := "none " + q.class + " " + relation(w) + " before " + later.XPOS
			adjective := slices.ContainsFunc(words[max(q.i-2, 0):min(q.i+4, len(words))], func(w doc.Word) bool {
				return w.UPOS == "ADJ"
			})
			return append(features, clause, clause+" adjective="+strconv.FormatBool(adjective))
		}
	}
	return features
}

func (q *question) ofName(e *entity) []string {
	p := e.name
	agreement := q.class + " fit=" + strconv.Itoa(int(e.fit))
	features := []string{
		agreement, agreement + " " + p.Type, agreement + " proper=" + strconv.FormatBool(p.proper), "type=" + p.Type,
		loglinear.Bin("words", len(e.keys), 2, 3, 5),
	}
	// A rare noun is more often the topic than one such as "way" or "people".
	commonness := int(q.Usage(english.Fold(p.word().Lemma))[lexicon.Evidence])
	features = append(features, steps("commonness", commonness, 8, 11, 14, 16)...)
	if _, senses := q.WordNet(english.Fold(p.word().Lemma)); len(senses) > 0 && !p.proper {
		features = append(features, "sense="+strconv.Itoa(int(q.Supersense(senses[0]))))
	}
	turns := slices.CompactFunc(slices.Clone(e.uses), func(a, b use) bool { return a.turn == b.turn })
	features = append(features, steps("turns", len(turns), 2, 3, 4)...)
	// A passage repeats its topic, in other phrases too: "bee", "bee colonies".
	echoes := 0
	for _, t := range q.turns {
		for _, other := range t.phrases {
			echoes += number(!t.asker && slices.Contains(other.keys, p.key))
		}
	}
	features = append(features, steps("echoes", echoes, 2, 3, 5, 8)...)
	for name, holds := range map[string]bool{
		"modifier": relation(p.word()) == "compound", "joined": p.joined, "mass " + q.class: q.massInS(p),
		"has of": p.ofPhrase, "borrowed": p.Borrowed, "named later": e.later,
		"same gender":        q.class == "he" && q.genderOf(p) == q.pronoun.Gender(),
		"other gender":       q.class == "he" && q.genderOf(p)&^q.pronoun.Gender() != 0,
		"asked and answered": e.asked.Phrase != nil && e.answered.Phrase != nil,
	} {
		if holds {
			features = append(features, name)
		}
	}
	slices.Sort(features)
	return features
}

// steps has a feature for each bound that the value reaches, so that neighbouring values share their weights.
func steps(name string, value int, bounds ...int) (features []string) {
	for _, bound := range bounds {
		if value >= bound {
			features = append(features, name+">="+strconv.Itoa(bound))
		}
	}
	return features
}

// role describes a phrase's place in its sentence.
func role(p *Phrase) (relationName, preposition, governor string) {
	words, head := p.Sentence.Words, p.word()
	if p.First > 0 && words[p.First-1].UPOS == "ADP" {
		preposition = english.Fold(words[p.First-1].Form)
	}
	if head.Head != doc.Root {
		governor = english.Fold(words[head.Head].Lemma)
	}
	if head.Deprel == "nmod:poss" {
		return "possessor", preposition, governor
	}
	return relation(head), preposition, governor
}

// pronounsIn reports whether a turn has any third-person pronoun, and whether it has that one.
func pronounsIn(t *turn, pronoun grammar.Nominative) (some, same bool) {
	for _, s := range t.sentences {
		for i := range s.Words {
			own := english.NominativeOf(s.Words[i].Form)
			some, same = some || own.Third(), same || own == pronoun
		}
	}
	return some, same
}

// ofQuestions tells how the asker last named the entity, and what they have asked since.
func (q *question) ofQuestions(e *entity) []string {
	u, own := e.asked, len(q.turns)-1
	if u.Phrase == nil {
		return []string{"unasked", "unasked " + q.class}
	}
	name, preposition, governor := role(u.Phrase)
	features := []string{
		"asked as " + name, "asked after " + preposition, "asked under " + governor + " " + preposition,
		"asked with " + strconv.Itoa(int(english.DeterminerOf(english.Fold(u.Sentence.Words[u.First].Form)))),
		"asked last=" + strconv.FormatBool(u.last), loglinear.Bin("asked place", u.place, 1, 2),
		"asked fit=" + strconv.Itoa(int(e.fit)), "asked proper=" + strconv.FormatBool(u.proper),
	}
	if u.turn == own {
		features = append(features, "own turn", "own sentence="+strconv.FormatBool(u.Sentence == q.sentence)+" "+name)
		if w := &q.sentence.Words[q.i]; u.Sentence == q.sentence && w.Deprel == "nmod:poss" {
			features = append(features, "own sentence possesses "+name)
		} else if u.Sentence == q.sentence {
			features = append(features, "own clause="+strconv.FormatBool(q.sameClause(u.Phrase)))
		}
		return features
	}
	var since, fresh, carried, rivals, peers, present int
	for _, t := range q.turns[u.turn+1 : own] {
		if some, same := pronounsIn(t, q.pronoun); t.asker {
			since, carried = since+1, carried+number(same)
			fresh += number(!some && len(t.phrases) > 0)
		}
	}
	for _, other := range q.entities {
		if other != e && other.asked.Phrase != nil && other.fit >= max(e.fit, mayAgree) {
			some, _ := pronounsIn(q.turns[other.asked.turn], q.pronoun)
			rivals += number(other.asked.turn > u.turn && other.asked.turn < own && !some)
			present += number(other.asked.turn == own && !q.excludes(other))
			peers += number(other.asked.turn == u.turn)
		}
	}
	_, beside := pronounsIn(q.turns[u.turn], q.pronoun)
	first := !slices.ContainsFunc(q.turns[:e.uses[0].turn], func(t *turn) bool { return t.asker })
	features = append(features, "asked beside the pronoun="+strconv.FormatBool(beside),
		"asked first="+strconv.FormatBool(first))
	if len(q.turns[u.turn].phrases) == 1 {
		features = append(features, "asked alone", "asked alone "+loglinear.Bin("since", since, 1, 2),
			"asked alone after "+opener(q.turns[u.turn]))
	}
	if carried > 0 && carried == since {
		features = append(features, "carried throughout")
	}
	return slices.Concat(features, steps("since", since, 1, 2, 3), steps("fresh", fresh, 1, 2),
		steps("carried", carried, 1), steps("rivals", rivals, 1, 2), steps("peers", peers, 1, 2),
		steps("rivals in own turn", present, 1))
}

// excludes reports an entity for which the pronoun would have been reflexive: "Did Finland end it?"
func (q *question) excludes(e *entity) bool {
	w := &q.sentence.Words[q.i]
	return w.Deprel != "nmod:poss" && slices.ContainsFunc(e.uses, func(u use) bool {
		return u.Sentence == q.sentence && u.word().Head == w.Head &&
			slices.Contains([]string{"nsubj", "obj"}, relation(u.word()))
	})
}

// ofPronouns tells how the asker's earlier pronouns, and those of the last answer, have kept the entity alive.
func (q *question) ofPronouns(e *entity) (features []string) {
	own := len(q.turns) - 1
	if u := e.carried; u.Phrase != nil {
		since := 0
		for _, t := range q.turns[min(u.turn+1, own):own] {
			since += number(t.asker)
		}
		same := "carried same=" + strconv.FormatBool(u.pronoun == q.pronoun)
		features = append(steps("carried since", since, 1, 2), same, same+" "+loglinear.Bin("since", since, 1),
			loglinear.Bin("carried", u.probability, 0.5, 0.75), "carried asked="+strconv.FormatBool(e.asked.Phrase != nil))
	}
	for _, u := range e.uses {
		if u.turn != own-1 || !u.isAnswer {
			continue
		}
		sentences := q.turns[u.turn].sentences
		for _, s := range sentences[u.sentence:min(u.sentence+2, len(sentences))] {
			if slices.ContainsFunc(s.Words, func(w doc.Word) bool {
				return w.Start > u.word().Start && english.NominativeOf(w.Form) == q.pronoun
			}) {
				return append(features, "answer has the pronoun", "answer has the pronoun after "+relation(u.word()))
			}
		}
	}
	return features
}

// sameClause reports whether the phrase and the pronoun hang from one verb, so that they are seldom one thing.
func (q *question) sameClause(p *Phrase) bool {
	clause := func(i int) int {
		words := q.sentence.Words
		for range words {
			if words[i].Head == doc.Root || words[i].UPOS == "VERB" || words[i].Deprel == "conj" && words[i].UPOS == "ADJ" {
				break
			}
			i = words[i].Head
		}
		return i
	}
	return clause(p.Head) == clause(q.i)
}

// ofAnswers tells how much the last answer makes of the entity.
func (q *question) ofAnswers(e *entity) []string {
	u, own := e.answered, len(q.turns)-1
	if u.Phrase == nil {
		if own > 0 && !q.turns[own-1].asker {
			return []string{"unanswered"}
		}
		return nil
	}
	if u.turn < own-1 {
		asked := "earlier answer asked=" + strconv.FormatBool(e.asked.Phrase != nil)
		return slices.Concat([]string{"earlier answer", asked}, steps("answers since", own-u.turn, 5),
			steps(asked+" among", len(q.turns[u.turn].phrases), 12, 20))
	}
	first := e.uses[slices.IndexFunc(e.uses, func(v use) bool { return v.turn == u.turn })]
	count, subjects, shared := 0, 0, 0
	for _, v := range e.uses {
		if v.turn != u.turn {
			continue
		}
		count, subjects = count+1, subjects+number(relation(v.word()) == "nsubj")
		for _, lemma := range q.turns[own].lemmas[q.sentence] {
			shared += number(slices.Contains(q.turns[u.turn].lemmas[v.Sentence], lemma) &&
				!slices.Contains(e.keys, strings.TrimSuffix(lemma, "s")))
		}
	}
	name, preposition, governor := role(first.Phrase)
	features := slices.Concat([]string{"answer", "answer " + q.class}, steps("answer uses", count, 2, 3),
		steps("answer subjects", subjects, 1, 2), steps("answer shares words", shared, 1))
	if e.asked.Phrase != nil {
		// An answer that starts from the asker's noun is about it.
		if first.sentence == 0 && name == "nsubj" {
			features = append(features, "opens the answer", "opens the answer to "+opener(q.turns[max(u.turn-1, 0)]))
		}
		return features
	}
	if slices.ContainsFunc(q.entities, func(other *entity) bool {
		return other.asked.Phrase != nil && other.asked.turn == own && other.fit >= e.fit && !q.excludes(other)
	}) {
		features = append(features, "new with rivals in own turn")
	}
	features = append(features, steps("new among", len(q.turns[u.turn].phrases), 6, 12, 20, 30)...)
	features = append(features, "new under "+governor, "new last="+strconv.FormatBool(first.last),
		"new with "+strconv.Itoa(int(english.DeterminerOf(english.Fold(first.Sentence.Words[first.First].Form)))),
		"new "+loglinear.Bin("commonness", int(q.Usage(english.Fold(first.word().Lemma))[lexicon.Evidence]), 1, 8, 11, 14),
		"new as "+name, "new after "+preposition, "new proper="+strconv.FormatBool(first.proper),
		"new in last sentence="+strconv.FormatBool(u.sentence == len(q.turns[u.turn].sentences)-1))
	leads := !slices.ContainsFunc(q.entities, func(other *entity) bool {
		return other.fit >= e.fit && other.uses[0].turn == u.turn && other.uses[0].word().Start < first.word().Start
	})
	if features = append(features, steps("new sentence", first.sentence, 1, 2)...); leads && u.turn > 0 {
		features = append(features, "new leads", "new leads proper="+strconv.FormatBool(first.proper),
			"new leads after "+opener(q.turns[u.turn-1]))
	}
	return features
}

// opener is the question word of a turn.
func opener(t *turn) string {
	for _, s := range slices.Backward(t.sentences) {
		if i := slices.IndexFunc(s.Words, func(w doc.Word) bool { return strings.HasPrefix(w.XPOS, "W") }); i >= 0 {
			return english.Fold(s.Words[i].Form)
		}
	}
	return ""
}
