package result

import (
	"cmp"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// entity is the recorder's account of one of the forest's, and is forgotten with it.
type entity struct {
	id int
	// size counts the mentions, less those that wait for a quotation's speaker.
	size int
	// firm is the latest of them.
	firm doc.Span
	// into is the entity that absorbed this one, or nil.
	into *entity
	description
	// told is the description in the last record.
	told   description
	naming naming
	// pending are the mentions that are in no record yet.
	pending    []doc.MentionRecord
	latest     doc.Span
	latestText string
	// members is set on an entity that is a group of others, with that chance.
	members []party
	chance  float64

	// shown says that a record has the id, and reported that one has a mention. inContext says that the context has one.
	touched, shown, reported, inContext                   bool
	referring, required, onlyBarePlurals, laterIndefinite bool
}

type description struct {
	name, entityType, gender, number string
	hint                             *doc.EntityHint
}

func (d description) entity() doc.Entity {
	return doc.Entity{Name: d.name, Type: d.entityType, Gender: d.gender, Number: d.number, Hint: d.hint}
}

// open makes an empty account that of a new entity, and returns it.
func (r *entity) open(e *forest.Entity, m *mention.Mention) *entity {
	r.id, r.onlyBarePlurals, r.referring = e.ID, true, m.Refers && m.Role != mention.Expletive
	return r
}

func accountOf(e *forest.Entity) *entity { return e.Account.(*entity) }

// current follows the merges.
func (r *entity) current() *entity {
	for r.into != nil {
		r = r.into
	}
	return r
}

func (r *entity) observe(e *forest.Entity, m *mention.Mention, phrase func(doc.Span) string) {
	r.size++
	r.laterIndefinite = r.laterIndefinite || e.Size > 1 && m.IndefiniteNominal()
	r.onlyBarePlurals = r.onlyBarePlurals && m.BarePlural()
	r.required = r.required || m.Hint.Stated()
	r.naming.see(m, phrase)
	r.describe(e)
}

var (
	genders = [1 << 3]string{grammar.Masculine: "masculine", grammar.Feminine: "feminine", grammar.Neuter: "neuter"}
	numbers = [1 << 2]string{grammar.Singular: "singular", grammar.Plural: "plural"}
)

func (r *entity) describe(e *forest.Entity) {
	r.description = description{
		name: r.naming.best(e.Type() == mention.TypePerson), entityType: doc.Types[e.Type()], gender: genders[e.ShownGender],
		number: numbers[e.Plurality()],
	}
	if e.Hint != nil {
		hint := e.Hint.Entity
		if len(hint.Aliases) > 0 {
			r.name = hint.Aliases[0]
		}
		if r.entityType = cmp.Or(hint.Type, r.entityType); !e.Hint.Cast {
			r.hint = hint
		}
	}
}

// absorb takes over the account of an entity that e has absorbed.
func (r *entity) absorb(e *forest.Entity, other *entity, confidence float64) {
	if r.pending = append(r.pending, other.pending...); len(r.pending) > 0 {
		slices.SortStableFunc(r.pending, func(a, b doc.MentionRecord) int { return a.Compare(b.Span) })
		// Where one of the two began in the context, the other's first mention follows it.
		opening := !r.inContext && !other.inContext
		for i := range r.pending {
			if m := &r.pending[i]; m.Confidence == 0 && !opening {
				m.Confidence = confidence
			} else if m.Confidence == 0 {
				opening = false
			}
		}
	}
	if other.latest.Start > r.latest.Start {
		r.latest, r.latestText = other.latest, other.latestText
	}
	if other.firm.Start > r.firm.Start {
		r.firm = other.firm
	}
	r.size, r.inContext = r.size+other.size, r.inContext || other.inContext
	r.shown, r.reported, r.required = r.shown || other.shown, r.reported || other.reported, r.required || other.required
	r.naming.absorb(&other.naming)
	r.describe(e)
	r.members, r.told = nil, description{}
	*other = entity{id: other.id, into: r}
}

// beginsAfter reports whether all the pending mentions start after an offset.
func (r *entity) beginsAfter(offset int) bool {
	return !slices.ContainsFunc(r.pending, func(m doc.MentionRecord) bool { return m.Start <= offset })
}

// appendMentions appends the records of the pending mentions.
func (r *entity) appendMentions(records []doc.Record) []doc.Record {
	slices.SortStableFunc(r.pending, func(a, b doc.MentionRecord) int { return a.Compare(b.Span) })
	// A quotation's speaker is resolved before it, so the mention that started the
	// entity need not be the first in the text.
	if i := slices.IndexFunc(r.pending, func(m doc.MentionRecord) bool { return m.Confidence == 0 }); i > 0 {
		r.pending[0].Confidence, r.pending[i].Confidence = 0, r.pending[0].Confidence
	} else if len(r.pending) > 0 && !r.reported && !r.inContext { // That mention may be a quoted pronoun.
		r.pending[0].Confidence = 0
	}
	for i := range r.pending {
		r.pending[i].Entity, r.shown, r.reported = r.id, true, true
		records = append(records, doc.Record{Mention: &r.pending[i]})
	}
	r.pending = nil
	return records
}
