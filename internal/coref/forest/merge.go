package forest

import (
	"cmp"
	"slices"

	"limeric/internal/coref/mention"
)

// Merge makes one entity of two, at the top. The larger goes on, or of equals the
// older, and the other is of no further use.
func (f *Forest) Merge(a, b *Entity) (into, from *Entity) {
	if into, from = a, b; b.Size > a.Size || b.Size == a.Size && b.ID < a.ID {
		into, from = b, a
	}
	into.absorb(from, f.limits.Mentions)
	f.remove(from)
	f.promote(into)
	if into.Hint != nil {
		f.hinted[into.Hint] = into
	}
	if into.Narrates {
		f.narrator = into
	}
	*from = Entity{ID: from.ID, Account: from.Account, removed: true, into: into}
	return into, from
}

// Removed reports whether the forest has forgotten e, or merged it into another.
func (e *Entity) Removed() bool { return e.removed }

func (e *Entity) absorb(other *Entity, limit int) {
	e.Size += other.Size
	e.Mentions = append(e.Mentions, other.Mentions...)
	slices.SortFunc(e.Mentions, func(a, b *mention.Mention) int { return a.Index - b.Index })
	for limit > 0 && len(e.Mentions) > limit {
		i := e.dispensable()
		e.Mentions = slices.Delete(e.Mentions, i, i+1)
	}
	if e.Described == nil || other.Described != nil && other.Described.Index > e.Described.Index {
		e.Described, e.Encoding = other.Described, other.Encoding
	}
	at := max(e.salientAt, other.salientAt)
	e.attend(at, other.Salience(at))
	e.Pool.join(&other.Pool, limit*wordsPerMention)
	e.Cast.join(&other.Cast)
	e.settleGender()
}

func (p *Pool) join(q *Pool, maxWords int) {
	p.ShownGender |= q.ShownGender
	p.NameGender |= q.NameGender
	p.UsageGender |= q.UsageGender
	p.Number |= q.Number
	p.Animacy |= q.Animacy
	p.Kinds |= q.Kinds
	p.Pronouns |= q.Pronouns
	p.Classes |= q.Classes
	p.Conjuncts |= q.Conjuncts
	p.Signature |= q.Signature
	for i, n := range q.Types {
		p.Types[i] += n
	}
	for i, n := range q.Indicators {
		p.Indicators[i] += n
	}
	p.Words = remember(p.Words, maxWords, q.Words...)
	p.Premodifiers = remember(p.Premodifiers, maxWords, q.Premodifiers...)
	p.Names = remember(p.Names, maxWords/wordsPerMention, q.Names...)
	p.NameWords = remember(p.NameWords, maxWords, q.NameWords...)
	p.Speaks, p.Hears = remember(p.Speaks, maxVoices, q.Speaks...), remember(p.Hears, maxVoices, q.Hears...)
	p.Party, p.Term, p.Hint = cmp.Or(p.Party, q.Party), cmp.Or(p.Term, q.Term), cmp.Or(p.Hint, q.Hint)
}
