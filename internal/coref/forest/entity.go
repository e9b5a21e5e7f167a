package forest

import (
	"cmp"
	"math/bits"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// Entity is a cluster of mentions, with their attributes pooled.
type Entity struct {
	// ID is the number of entities that were shifted before this one.
	ID   int
	Size int
	// A search reads these of every entity that it passes, so they share a cache line with Size.
	deeper, shallower *Entity
	// listed is the last search that found the entity.
	listed int
	Pool

	// Mentions are those that later ones are compared with, oldest first: all of
	// them, unless the forest has a limit. The first and the last always stay.
	Mentions []*mention.Mention
	// Described is the last mention that is no pronoun, or nil.
	Described *mention.Mention
	Cast

	// Encoding and Vectors are the scorer's, for what it can work out once for each
	// mention that the entity gains, and for what it keeps of Mentions.
	Encoding []int16
	Vectors  any
	// Account is the report's, which thus forgets an entity when the forest does.
	Account any

	// salience is as of the sentence salientAt.
	salience, salientAt int

	// removed is set once the entity is forgotten, or merged into another.
	removed bool
	into    *Entity
}

// First is the mention that introduced the entity.
func (e *Entity) First() *mention.Mention { return e.Mentions[0] }

// Last is the entity's latest mention.
func (e *Entity) Last() *mention.Mention { return e.Mentions[len(e.Mentions)-1] }

// Pool is the attributes of an entity's mentions, mostly as sets of bits.
type Pool struct {
	mention.Genders
	// Number leaves out "they", which may mean one person.
	Number  grammar.Number
	Animacy mention.Animacy
	// Kinds, Pronouns, Classes and Conjuncts have bit 1<<v for each value v.
	Kinds, Pronouns uint8
	Classes         uint16
	Conjuncts       uint32
	// Types weighs each type by the mentions that have it.
	Types [len(doc.Types)]int
	// Indicators counts the mentions that show each sign of being a singleton.
	Indicators [mention.IndicatorCount]int32
	// Words and Premodifiers are sets of keys, and Signature covers them.
	Words, Premodifiers []uint64
	Signature           uint64
	// Names is the set of Wording.FullName. NameWords has their words, and the
	// first name under which the entity speaks.
	Names, NameWords []uint64
	// Speaks and Hears are the latest voices that the entity had and was addressed by.
	Speaks, Hears []mention.VoiceID
	// Party is the sender or recipient of mail that the entity is, or 0.
	Party mention.VoiceID
	// Term is that of the text's definition of the entity, or 0.
	Term mention.Term
	// Hint is that of the caller's entity which this one is, or nil.
	Hint *mention.Hint
}

const (
	// A bounded entity keeps this many words for each mention that it keeps.
	wordsPerMention = 6
	maxVoices       = 6
)

// Plurality is the entity's number, by "they" if nothing else tells.
func (p *Pool) Plurality() grammar.Number {
	if p.Number == 0 && p.HasPronoun(grammar.They) {
		return grammar.Plural
	}
	return p.Number
}

// HasPronoun reports whether a mention is a form of n.
func (p *Pool) HasPronoun(n grammar.Nominative) bool { return p.Pronouns&(1<<n) != 0 }

// HasKind reports whether a mention is of kind k.
func (p *Pool) HasKind(k mention.Kind) bool { return p.Kinds&(1<<k) != 0 }

// Type is the index in doc.Types that the mentions speak for most. What is only
// ever "it" is no person.
func (p *Pool) Type() uint8 {
	// The greatest of these is the first of the heaviest types, and is found with no branch.
	const places = 16
	best := 0
	for t, weight := range &p.Types {
		if t != int(mention.TypePerson) || p.ShownGender != grammar.Neuter {
			best = max(best, weight*places+places-1-t)
		}
	}
	return uint8(places - 1 - best%places)
}

// ConjunctsBit is the bit of Pool.Conjuncts for a mention.
func ConjunctsBit(m *mention.Mention) uint32 { return 1 << min(m.Conjuncts, 31) }

// add keeps at most limit mentions, or all if limit is 0.
func (e *Entity) add(m *mention.Mention, limit int) {
	e.Size++
	e.Mentions = append(e.Mentions, m)
	if limit > 0 && len(e.Mentions) > limit {
		i := e.dispensable()
		e.Mentions = slices.Delete(e.Mentions, i, i+1)
	}
	if m.Kind != mention.Pronoun {
		e.Described = m
	}
	e.attend(m.Sentence, weight(m))
	e.pool(m, limit*wordsPerMention)
}

// dispensable picks the oldest mention whose words a later one repeats, else the
// oldest pronoun, else the oldest after the first. The latest few stay for the
// sake of their syntax.
func (e *Entity) dispensable() int {
	const latest = 3
	choice := 1
	for i := len(e.Mentions) - latest - 1; i > 0; i-- {
		if e.Mentions[i].Kind == mention.Pronoun {
			choice = i
		}
	}
	for i := 1; i < len(e.Mentions)-latest; i++ {
		if slices.ContainsFunc(e.Mentions[i+1:], func(m *mention.Mention) bool {
			return m.Relaxed == e.Mentions[i].Relaxed
		}) {
			return i
		}
	}
	return choice
}

func (p *Pool) pool(m *mention.Mention, maxWords int) {
	p.ShownGender |= m.ShownGender
	p.NameGender |= m.NameGender
	p.UsageGender |= m.UsageGender
	if m.Pronoun != grammar.They {
		p.Number |= m.Number
	}
	p.Animacy |= m.Animacy
	p.Kinds |= 1 << m.Kind
	p.Pronouns |= 1 << m.Pronoun &^ (1 << grammar.NoPronoun)
	p.Classes |= 1 << m.Class &^ 1
	p.Conjuncts |= ConjunctsBit(m)
	p.Types[m.Type] += typeWeight(m)
	if m.Hint.Identified() {
		p.Hint, p.Pronouns = m.Hint, p.Pronouns|m.Hint.Pronouns
	}
	for shown := uint32(m.Indicators); shown != 0; shown &= shown - 1 {
		p.Indicators[bits.TrailingZeros32(shown)]++
	}
	p.Signature |= m.Signature
	p.Words, p.Premodifiers = remember(p.Words, maxWords, m.All...), remember(p.Premodifiers, maxWords, m.Premodifiers...)
	if m.FullName != 0 {
		p.Names = remember(p.Names, maxWords/wordsPerMention, m.FullName)
		p.NameWords = remember(p.NameWords, maxWords, m.NameWords...)
	}
	if m.ByFirstName && m.Speaks == m.Speaker {
		p.NameWords = remember(p.NameWords, maxWords, uint64(m.Speaker))
	}
	if m.Speaks != 0 {
		p.Speaks = remember(p.Speaks, maxVoices, m.Speaks)
	}
	p.Party, p.Term = cmp.Or(p.Party, m.Party), cmp.Or(p.Term, m.Term)
	if m.Hears != 0 {
		p.Hears = remember(p.Hears, maxVoices, m.Hears)
	}
}

// typeWeight lets "it" and "they" decide a type only where nothing else does.
func typeWeight(m *mention.Mention) int {
	if m.Opaque() {
		return 1
	}
	return 8 * (1 + int(min(m.Certainty, 4)))
}

// remember moves each item to the end of set, and drops the stalest beyond limit,
// if that is not 0.
func remember[T comparable](set []T, limit int, items ...T) []T {
	if limit == 0 || len(set) < limit {
		set = slices.Grow(set, len(items))
	}
	for _, item := range items {
		if i := slices.Index(set, item); i >= 0 {
			set = slices.Delete(set, i, i+1)
		} else if limit > 0 && len(set) >= limit {
			set = slices.Delete(set, 0, 1)
		}
		set = append(set, item)
	}
	return set
}
