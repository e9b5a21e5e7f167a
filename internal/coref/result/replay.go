package result

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
)

// Replay gathers the records of one document. The zero value is ready to use.
type Replay struct {
	entities map[int]*replayed
	// into has the id that each merged entity went on as.
	into       map[int]int
	quotations []doc.Quotation
	groups     []doc.Group
	decisions  []doc.Decision
}

type replayed struct {
	doc.Entity
	id int
	// aliases has an entry for each use, until the end.
	aliases []string
	// opening is the index of the mention that has no confidence, or -1.
	opening int
}

func (r *Replay) entity(id int) *replayed {
	if r.entities == nil {
		r.entities, r.into = map[int]*replayed{}, map[int]int{}
	}
	e := r.entities[id]
	if e == nil {
		e = &replayed{id: id, opening: -1}
		r.entities[id] = e
	}
	return e
}

// Add takes the next records.
func (r *Replay) Add(records ...doc.Record) {
	for _, record := range records {
		r.add(record)
	}
}

func (r *Replay) add(record doc.Record) {
	switch {
	case record.Mention != nil:
		m, e := record.Mention, r.entity(record.Mention.Entity)
		if m.Confidence == 0 {
			e.opening = len(e.Mentions)
		}
		if e.Mentions = append(e.Mentions, m.Mention); m.Alias != "" {
			e.aliases = append(e.aliases, m.Alias)
		}
	case record.Entity != nil:
		e := r.entity(record.Entity.ID)
		mentions := e.Mentions
		e.Entity, e.Mentions = record.Entity.Entity, mentions
	case record.Merge != nil:
		r.merge(*record.Merge)
	case record.Quotation != nil:
		r.quotations = append(r.quotations, *record.Quotation)
	case record.Group != nil:
		r.groups = append(r.groups, *record.Group)
	case record.Decision != nil:
		r.decisions = append(r.decisions, *record.Decision)
	}
}

func (r *Replay) merge(m doc.Merge) {
	into, from := r.entity(m.Into), r.entity(m.From)
	// The longer lists stay where they are, so that merging is never quadratic.
	if len(from.Mentions) > len(into.Mentions) {
		into.Mentions, from.Mentions = from.Mentions, into.Mentions
		into.aliases, from.aliases = from.aliases, into.aliases
		into.opening, from.opening = from.opening, into.opening
	}
	first, second := into.opening, from.opening
	if second >= 0 {
		second += len(into.Mentions)
	}
	into.Mentions, into.aliases = append(into.Mentions, from.Mentions...), append(into.aliases, from.aliases...)
	// An entity that began in the context has no opening, and is the earlier.
	if first >= 0 && (second < 0 || into.Mentions[second].Compare(into.Mentions[first].Span) < 0) {
		first, second = second, first
	}
	if into.opening = first; second >= 0 {
		into.Mentions[second].Confidence = m.Confidence
	}
	r.into[m.From] = m.Into
	delete(r.entities, m.From)
}

// Fill replaces the results that d has with those of the records.
func (r *Replay) Fill(d *doc.Document) {
	var all []*replayed
	for _, e := range r.entities {
		if len(e.Mentions) > 0 {
			slices.SortStableFunc(e.Mentions, func(a, b doc.Mention) int { return a.Compare(b.Span) })
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b *replayed) int { return cmp.Or(a.Mentions[0].Compare(b.Mentions[0].Span), a.id-b.id) })
	d.Entities, d.Quotations, d.Groups, d.Decisions = make([]doc.Entity, len(all)), r.quotations, r.groups, r.decisions
	indices := make(map[int]int, len(all))
	for i, e := range all {
		e.Aliases = count(e.aliases)
		d.Entities[i], indices[e.id] = e.Entity, i
	}
	index := func(id int) int {
		for into, merged := r.into[id]; merged; into, merged = r.into[id] {
			id = into
		}
		if i, reported := indices[id]; reported {
			return i
		}
		return doc.Unreported
	}
	settle := func(ref *doc.Reference) {
		if ref == nil {
			return
		}
		if ref.Entity = index(ref.Entity); ref.Entity != doc.Unreported {
			ref.Name = d.Entities[ref.Entity].Name
		}
	}
	for _, q := range d.Quotations {
		settle(q.Speaker)
		settle(q.Addressee)
	}
	for _, g := range d.Groups {
		for i := range g.Members {
			settle(&g.Members[i])
		}
	}
	for i := range d.Decisions {
		d.Decisions[i].Entity = index(d.Decisions[i].Entity)
	}
}

// count puts the most frequent name first, and equals in alphabetical order.
func count(names []string) []doc.Alias {
	var aliases []doc.Alias
	slices.Sort(names)
	for i, name := range names {
		if i == 0 || name != names[i-1] {
			aliases = append(aliases, doc.Alias{Name: name})
		}
		aliases[len(aliases)-1].Count++
	}
	slices.SortStableFunc(aliases, func(a, b doc.Alias) int { return b.Count - a.Count })
	return aliases
}
