package topic

import (
	"cmp"
	"slices"
	"strconv"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/loglinear"
	"limeric/internal/text/annotate"
)

// question is a pronoun with the turns that lead to it, its own last.
type question struct {
	*lexicon.Lexicon
	annotator *annotate.Annotator
	turns     []*turn
	sentence  *doc.Sentence
	i         int
	pronoun   grammar.Nominative
	// class is "it", "they", or "he" for either gender.
	class    string
	entities []*entity
}

// entity is the phrases that have one head, and no words that the first lacks.
type entity struct {
	keys []string
	uses []use
	// name is the phrase to call it by, and fit how well that agrees with the pronoun.
	name *Phrase
	fit  fit
	// asked is its latest use by the asker, and answered that in an answer. Each may have no phrase.
	asked, answered use
	// carried is the latest of the asker's pronouns that stood for it.
	carried use
	// later tells that the question names it after the pronoun.
	later bool
}

type use struct {
	*Phrase
	turn int
	// pronoun is set where one stood for the phrase, with that probability.
	pronoun     grammar.Nominative
	probability float64
}

func (c *Conversation) ask(turns []*turn, carried []use, s *doc.Sentence, i int) *question {
	q := &question{Lexicon: c.annotator.Lexicon(), annotator: c.annotator, turns: turns, sentence: s, i: i}
	q.pronoun = english.NominativeOf(s.Words[i].Form)
	q.class = cmp.Or(map[grammar.Nominative]string{grammar.It: "it", grammar.They: "they"}[q.pronoun], "he")
	byKey := map[string][]*entity{}
	for n, t := range q.turns {
		for _, p := range t.phrases {
			e := known(byKey, p)
			if n == len(q.turns)-1 && p.Sentence.Words[p.End-1].End > s.Words[i].Start {
				if e != nil && p.Sentence == s {
					e.later = true
				}
				continue
			}
			if e == nil {
				e = &entity{}
				q.entities = append(q.entities, e)
			}
			q.join(e, use{Phrase: p, turn: n}, byKey)
			for _, u := range carried {
				if u.Phrase == p && u.turn >= e.carried.turn {
					e.carried = u
				}
			}
		}
	}
	return q
}

// known returns the latest entity that a phrase names again.
func known(byKey map[string][]*entity, p *Phrase) *entity {
	for _, e := range slices.Backward(byKey[p.key]) {
		first := e.uses[0]
		if first.joined == p.joined && (within(p.keys, e.keys) ||
			p.proper && first.proper && !p.ofPhrase && p.Type == "person" && within(e.keys, p.keys)) {
			return e
		}
	}
	return nil
}

func (q *question) join(e *entity, u use, byKey map[string][]*entity) {
	keys := []string{u.key}
	if u.proper && u.Type == "person" && !u.joined && !u.ofPhrase {
		keys = u.keys
	}
	for _, key := range keys {
		if !slices.Contains(byKey[key], e) {
			byKey[key] = append(byKey[key], e)
		}
	}
	if e.uses = append(e.uses, u); len(u.keys) > len(e.keys) {
		e.keys = u.keys
	}
	if u.isAnswer {
		e.answered = u
	} else {
		e.asked = u
	}
	// The name agrees if it can, is the asker's own unless it is a person's, and is then the fullest.
	rank := func(p *Phrase) []int {
		return []int{number(!p.Borrowed), number(q.fitOf(p) > clashes), number(p.plural == (q.class == "they")),
			number(!p.isAnswer && (!p.proper || q.class != "he")), len(p.keys), number(relation(p.word()) != "compound")}
	}
	if e.name == nil || slices.Compare(rank(u.Phrase), rank(e.name)) > 0 {
		e.name = u.Phrase
	}
	e.fit = max(e.fit, q.fitOf(u.Phrase))
}

func number(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// called returns the entity that has a name of the resolver's, or nil.
func (q *question) called(name string) (found *entity) {
	keys := Keys(name)
	for _, e := range q.entities {
		if len(keys) > 0 && (within(e.keys, keys) || within(keys, e.keys)) && slices.Contains(keys, e.name.key) &&
			(found == nil || distance(e.keys, keys) <= distance(found.keys, keys)) {
			found = e
		}
	}
	return found
}

func (q *question) options(link Link) []Option {
	linked, weighed, total := q.called(link.Name), map[*entity]float64{}, 0.0
	for _, g := range link.Weighed {
		weighed[q.called(g.Name)] += g.Confidence
		total += g.Confidence
	}
	sure := loglinear.Bin("link", link.Confidence, 0.3, 0.5, 0.7, 0.85)
	options := []Option{{Features: append(q.ofNone(), steps("none weighed", int(100*total), 20, 50, 80)...)}}
	if linked == nil {
		options[0].Features = append(options[0].Features, "none unlinked "+q.class)
	}
	for _, e := range q.entities {
		if e.fit == clashes || q.excludes(e) {
			continue
		}
		features := slices.Concat(q.ofName(e), q.ofQuestions(e), q.ofAnswers(e), q.ofPronouns(e),
			q.ofMeaning(e), q.ofSalience(e), q.ofOwnTurn(e), steps("weighed", int(100*weighed[e]), 3, 10, 25, 50, 75, 90))
		if e == linked {
			features = append(features, "link", "link "+q.class, sure, "link asked="+strconv.FormatBool(e.asked.Phrase != nil))
		}
		options = append(options, Option{e.name, e == linked, features})
	}
	return options
}

// distance is how unlike two names are, of which one has the other's words. The extra words of a long name count
// for less if they come last.
func distance(a, b []string) int { return 2*max(len(a)-len(b), len(b)-len(a)) + 5*number(a[0] != b[0]) }
