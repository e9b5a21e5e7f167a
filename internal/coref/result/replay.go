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
	sections   []doc.Section
	decisions  decisions
	// joined has the confidence that a merge gave a mention which had none.
	joined map[doc.Span]float64
}

type replayed struct {
	doc.Entity
	id int
	// mentions stands in for Mentions, and has size of them.
	mentions packed
	size     int
	// aliases has an entry for each use, until the end.
	aliases []string
	// opening is the mention that has no confidence, and is empty where there is none.
	opening doc.Span
}

func (r *Replay) entity(id int) *replayed {
	if r.entities == nil {
		r.entities, r.into, r.joined = map[int]*replayed{}, map[int]int{}, map[doc.Span]float64{}
	}
	e := r.entities[id]
	if e == nil {
		e = &replayed{id: id}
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
			e.opening = m.Span
		}
		e.mentions.putMention(&m.Mention)
		if e.size++; m.Alias != "" {
			e.aliases = append(e.aliases, m.Alias)
		}
	case record.Entity != nil:
		r.entity(record.Entity.ID).Entity = record.Entity.Entity
	case record.Merge != nil:
		r.merge(*record.Merge)
	case record.Quotation != nil:
		r.quotations = append(r.quotations, *record.Quotation)
	case record.Group != nil:
		r.groups = append(r.groups, *record.Group)
	case record.Section != nil:
		r.sections = append(r.sections, *record.Section)
	case record.Decision != nil:
		r.decisions.add(record.Decision)
	}
}

func (r *Replay) merge(m doc.Merge) {
	into, from := r.entity(m.Into), r.entity(m.From)
	// The longer lists stay where they are, so that merging is never quadratic.
	if from.size > into.size {
		into.mentions, from.mentions = from.mentions, into.mentions
		into.aliases, from.aliases = from.aliases, into.aliases
	}
	into.mentions, into.aliases = append(into.mentions, from.mentions...), append(into.aliases, from.aliases...)
	into.size += from.size
	// An entity that began in the context has no opening, and is the earlier.
	first, second := into.opening, from.opening
	if first.Len() > 0 && (second.Len() == 0 || second.Compare(first) < 0) {
		first, second = second, first
	}
	if into.opening = first; m.Confidence == 0 { // One of them has no mention yet.
		into.opening = cmp.Or(first, second)
	} else if second.Len() > 0 {
		r.joined[second] = m.Confidence
	}
	r.into[m.From] = m.Into
	delete(r.entities, m.From)
}

// Fill replaces the results that d has with those of the records.
func (r *Replay) Fill(d *doc.Document) {
	var all []*replayed
	for _, e := range r.entities {
		if e.size > 0 {
			r.unpack(e)
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b *replayed) int { return cmp.Or(a.Mentions[0].Compare(b.Mentions[0].Span), a.id-b.id) })
	d.Entities, d.Quotations, d.Groups, d.Decisions = make([]doc.Entity, len(all)), r.quotations, r.groups, nil
	indices := make(map[int]int, len(all))
	for i, e := range all {
		e.Aliases = count(e.aliases)
		d.Entities[i], indices[e.id] = e.Entity, i
	}
	merges := r.into
	index := func(id int) int {
		for into, merged := merges[id]; merged; into, merged = merges[id] {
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
	d.Sections = r.sections
	for _, s := range d.Sections {
		settle(s.Narrator)
	}
	fillChapters(d)
	if made := r.decisions; made.blocks != nil {
		d.Decisions = func(yield func(doc.Decision) bool) {
			made.each(func(decision doc.Decision) bool {
				decision.Entity = index(decision.Entity)
				return yield(decision)
			})
		}
	}
}

// unpack gives e its mentions, in reading order.
func (r *Replay) unpack(e *replayed) {
	e.Mentions = make([]doc.Mention, e.size)
	unread := e.mentions
	for i := range e.Mentions {
		m := &e.Mentions[i]
		if *m = unread.mention(); m.Confidence == 0 {
			m.Confidence = r.joined[m.Span]
		}
	}
	slices.SortStableFunc(e.Mentions, func(a, b doc.Mention) int { return a.Compare(b.Span) })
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
