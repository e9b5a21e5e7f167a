// Package attribution trains the choice of speakers: on LitBank's quotations, and on those of whole novels whose
// tags are cut from the text before it is resolved.
package attribution

import (
	"context"
	"maps"
	"slices"

	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// Document is a resolved text, as attribution reads it.
type Document struct {
	ID       string
	Passages []speaker.Passage
	// EntityAt has the index of each mention's entity, once all are merged.
	EntityAt map[doc.Span]int
	// Labels are in reading order.
	Labels []Label
}

// Label says who speaks the turn that a span is in.
type Label struct {
	doc.Span
	// Entities all stand for the speaker, the best first.
	Entities []int
	// Hidden says that the author gave the turn a tag, as they do where the order of turns leaves doubt.
	Hidden bool
}

// transcript is a speaker.Model that keeps what it reads.
type transcript struct {
	speaker.Rules
	passages []speaker.Passage
}

func (t *transcript) Begin() speaker.Attributor { return t }

func (t *transcript) Read(p speaker.Passage) []speaker.Attribution {
	p.Mentions, p.Merges = slices.Clone(p.Mentions), slices.Clone(p.Merges)
	t.passages = append(t.passages, p)
	return t.Rules.Read(p)
}

// Resolve resolves d, and returns it with no labels.
func Resolve(ctx context.Context, m pipeline.Model, d *doc.Document) (*Document, error) {
	base, t := *m.Base, &transcript{}
	base.Speakers, m.Base = t, &base
	if err := m.Resolve(ctx, d, pipeline.Options{Singletons: true}); err != nil {
		return nil, err
	}
	all, used := doc.EntitiesBySpan(d.Entities), map[doc.Span]int{}
	release := func(parties ...*speaker.Party) {
		for _, p := range parties {
			if entity, ok := all[p.Span]; ok {
				used[p.Span] = entity
			}
			p.Account = nil
		}
	}
	for _, p := range t.passages {
		for i := range p.Mentions {
			release(&p.Mentions[i].Party)
		}
		for i := range p.Quotations {
			q := &p.Quotations[i]
			release(&q.Cued.Party, &q.Guess, &q.GuessedAddressee)
		}
	}
	return &Document{ID: d.ID, Passages: t.passages, EntityAt: used}, nil
}

// annotated resolves the text of a key, and labels its quotations. An entity stands for the key's that has most
// of its mentions.
func annotated(ctx context.Context, m *pipeline.Model, key *doc.Document) (*Document, error) {
	response := &doc.Document{ID: key.ID, Text: key.Text}
	d, err := Resolve(ctx, *m, response)
	if err != nil {
		return nil, err
	}
	keyAt, standFor, shares := doc.EntitiesBySpan(key.Entities), map[int][]int{}, map[int]int{}
	for i, e := range response.Entities {
		shared := map[int]int{}
		for _, m := range e.Mentions {
			if k, ok := keyAt[m.Span]; ok {
				shared[k]++
			} else if k, ok := keyAt[m.Core]; ok && m.Core.Len() > 0 {
				shared[k]++
			}
		}
		if len(shared) > 0 {
			k := slices.MaxFunc(slices.Sorted(maps.Keys(shared)), func(a, b int) int { return shared[a] - shared[b] })
			standFor[k], shares[i] = append(standFor[k], i), shared[k]
		}
	}
	for _, entities := range standFor {
		slices.SortStableFunc(entities, func(a, b int) int { return shares[b] - shares[a] })
	}
	for _, q := range key.Quotations {
		d.Labels = append(d.Labels, Label{Span: q.Span, Entities: standFor[q.Speaker.Entity]})
	}
	slices.SortFunc(d.Labels, func(a, b Label) int { return a.Compare(b.Span) })
	return d, nil
}
