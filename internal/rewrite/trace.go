package rewrite

import (
	"cmp"
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// Trace is what the resolver weighed for each mention of one document and its context. The zero
// value is ready to observe.
type Trace struct {
	// steps are in the order of resolving, and at finds those of the text by their mentions' spans.
	steps []step
	at    map[doc.Span]int32
}

// none is the index of a step that does not exist.
const none = -1

// step is a mention and its move. Its indices are those of steps.
type step struct {
	// called is a person's name or else the mention's core. place is that core, and is empty in the context.
	called string
	place  doc.Span
	attributes
	// chain is the step that began the entity. previous is the entity's last mention before this one, and
	// rival that of the next best entity. noun is the nearest that is no pronoun, which may be this one.
	chain, previous, rival, noun int32
	// probability is the move's. The margins are its leads over starting an entity, and over the rival.
	probability, overShift, overRival float32
	forced, hinted                    bool
	// toNoun is the links from here back to noun.
	toNoun path
	// beliefs are the nouns that a pronoun most likely goes back to, through any of its candidates.
	beliefs [3]belief
}

// attributes is the part of a mention.Mention that features read.
type attributes struct {
	speaker                     mention.VoiceID
	sentence, paragraph, clause int32
	certainty, referring        float32
	mention.Genders
	usage                      lexicon.Usage
	kind                       mention.Kind
	pronoun                    grammar.Nominative
	role, host                 mention.Role
	determiner                 grammar.Determiner
	number                     grammar.Number
	animacy                    mention.Animacy
	class                      lexicon.Class
	entityType, embedding      uint8
	quoted, coordinated, aside bool
}

func attributesOf(m *mention.Mention) attributes {
	return attributes{
		speaker: m.Speaker, sentence: int32(m.Sentence), paragraph: int32(m.Paragraph), clause: int32(m.Clause),
		certainty: m.Certainty,
		referring: m.Referring, Genders: m.Genders, usage: m.Usage, kind: m.Kind, pronoun: m.Pronoun, role: m.Role,
		host: m.Host, determiner: m.Determiner, number: m.Number, animacy: m.Animacy, class: m.Class, entityType: m.Type,
		embedding: uint8(min(m.Embedding, math.MaxUint8)), quoted: m.Quoted, coordinated: m.Conjuncts > 0,
		aside: m.Parenthetical,
	}
}

// path sums up a run of links. The zero value has none.
type path struct {
	links int32
	// product is that of their probabilities, less one. doubt is the largest chance that one is wrong.
	product, doubt float32
}

func (p path) probability() float32 { return 1 + p.product }

func (p path) then(probability float32) path {
	return path{p.links + 1, float32(p.probability()*probability) - 1, max(p.doubt, 1-probability)}
}

type belief struct {
	noun        int32
	probability float32
}

// noStep stands in for a step that does not exist, and lies far back.
var noStep = step{
	attributes: attributes{sentence: -100, paragraph: -100, kind: mention.Kinds, role: mention.Roles, host: mention.Roles},
	chain:      none, previous: none, rival: none, noun: none,
}

func (t *Trace) step(i int32) *step {
	if i < 0 || int(i) >= len(t.steps) {
		return &noStep
	}
	return &t.steps[i]
}

// widest bounds a margin, and is the margin over a rival that does not exist.
const widest = 12

// Observe is a pipeline.Observer.
func (t *Trace) Observe(c *shiftreduce.Choice, move int, source *result.Passage) {
	m := c.Mention
	index := int32(m.Index)
	if index == 0 {
		t.steps, t.at = t.steps[:0], map[doc.Span]int32{}
	}
	s := step{
		called: source.Slice(m.Core), attributes: attributesOf(m), chain: index, previous: none, rival: none, noun: none,
		probability: float32(c.Probability(move)), overShift: min(c.Scores[move]-c.Scores[shiftreduce.Shift], widest),
		overRival: widest, forced: c.Rule != "", hinted: m.Hint.Identified(),
	}
	if m.Type == mention.TypePerson && m.Alias.Len() > 0 {
		s.called = source.Slice(m.Alias)
	}
	if !source.Context {
		s.place, t.at[m.Span] = m.Core, index
	}
	for i, candidate := range c.Candidates {
		last := int32(candidate.Last().Index)
		if lead := c.Scores[move] - c.Scores[i+1]; i+1 == move {
			before := t.step(last)
			s.previous, s.chain, s.noun, s.toNoun = last, before.chain, before.noun, before.toNoun.then(s.probability)
		} else if lead < s.overRival {
			s.rival, s.overRival = last, lead
		}
	}
	if m.Kind != mention.Pronoun || s.hinted {
		s.noun, s.toNoun, s.beliefs[0] = index, path{}, belief{index, 1}
	} else if m.Pronoun.Third() {
		t.believe(&s, c, move)
	}
	t.steps = append(t.steps, s)
}

// believe shares a pronoun's probability among the nouns that its candidates go back to.
func (t *Trace) believe(s *step, c *shiftreduce.Choice, move int) {
	const negligible = -5
	var all []belief
	for i, candidate := range c.Candidates {
		gap := c.Scores[i+1] - c.Scores[move]
		if gap < negligible {
			continue
		}
		share := float32(math.Exp(float64(gap))) * s.probability
		for _, b := range t.step(int32(candidate.Last().Index)).beliefs {
			at := slices.IndexFunc(all, func(known belief) bool { return known.noun == b.noun })
			if at < 0 {
				at, all = len(all), append(all, belief{noun: b.noun})
			}
			all[at].probability += float32(share * b.probability)
		}
	}
	slices.SortStableFunc(all, func(a, b belief) int { return cmp.Compare(b.probability, a.probability) })
	copy(s.beliefs[:], all)
}

// fits reports whether a mention could be what a pronoun or a description stands for, by agreement alone.
func (a *attributes) fits(anaphor *attributes) bool {
	person := a.entityType == mention.TypePerson
	switch {
	case a.pronoun != grammar.NoPronoun:
		return a.pronoun == anaphor.pronoun
	case anaphor.pronoun == grammar.They:
		return a.number == grammar.Plural
	case anaphor.pronoun == grammar.It:
		return a.number != grammar.Plural && !person && a.entityType != mention.TypeTime
	case anaphor.pronoun == grammar.NoPronoun:
		return a.entityType == anaphor.entityType && a.number == anaphor.number
	}
	gender := cmp.Or(a.ShownGender, a.NameGender)
	return a.number != grammar.Plural && (a.animacy == mention.Animate || a.NameGender != 0) &&
		(gender == 0 || gender&anaphor.pronoun.Gender() != 0)
}
