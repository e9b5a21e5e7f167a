package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
)

// ReadQuotations gives a document the quotations that resolve wrote beside its entities, if it came from such an
// object. They otherwise pass through unread, as any other key does. The error is a *fault.Error.
func ReadQuotations(d *doc.Document) error {
	o, ok := d.Origin.(*origin)
	if !ok {
		return nil
	}
	i := slices.IndexFunc(o.fields, func(f field) bool {
		return f.ownKey() == "quotations" && listsSpansWith(f.value, optionalKeys["quotations"]...)
	})
	if i < 0 {
		return nil
	}
	var list []quotation
	first := errors.New(`"quotations" is not as resolve writes it`)
	if json.Unmarshal(o.fields[i].value, &list) == nil {
		// Each quotes its text, which proves the unit.
		for n, unit := range append([]position.Unit{o.unit}, position.Units[:]...) {
			var err error
			if d.Quotations, err = placeQuotations(list, d, position.NewOffsets(d.Text, unit)); err == nil {
				return nil
			} else if n == 0 {
				first = err
			}
		}
	}
	return &fault.Error{Code: fault.Malformed, ID: d.ID, Origin: o, Err: first}
}

// placeQuotations knows a party by its mention, which outlasts any change to the list of entities.
func placeQuotations(list []quotation, d *doc.Document, offsets position.Offsets) ([]doc.Quotation, error) {
	entities := doc.EntitiesBySpan(d.Entities)
	party := func(r *reference) *doc.Reference {
		if r == nil {
			return nil
		}
		placed := &doc.Reference{Entity: doc.Unreported, Name: orZero(r.Name)}
		if r.Mention != nil {
			placed.Span, _ = offsets.Span(r.Mention.Start, r.Mention.End) // A wrong one is no entity's.
		}
		if i, ok := entities[placed.Span]; ok {
			placed.Entity, placed.Name = i, d.Entities[i].Name
		} else if i := orZero(r.Entity); r.Entity != nil && 0 <= i && i < len(d.Entities) &&
			d.Entities[i].Name == placed.Name { // The mention is in the context.
			placed.Entity = i
		}
		return placed
	}
	quotations := make([]doc.Quotation, len(list))
	for i, q := range list {
		span, err := offsets.Span(q.Start, q.End)
		if err == nil && d.Slice(span) != q.Text {
			err = fmt.Errorf("span %d-%d selects %.60q, not %.60q", q.Start, q.End, d.Slice(span), q.Text)
		}
		if err != nil {
			return nil, fmt.Errorf("quotations[%d]: %w", i, err)
		}
		quotations[i] = doc.Quotation{
			Span: span, Text: q.Text, Speaker: party(q.Speaker), Addressee: party(q.Addressee), Confidence: q.Confidence,
		}
	}
	slices.SortStableFunc(quotations, func(a, b doc.Quotation) int { return a.Start - b.Start })
	return quotations, nil
}
