package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"limeric/internal/doc"
	"limeric/internal/format/position"
	"limeric/internal/format/words"
)

type entity struct {
	// ID is the entity's place in the list. An input's own is not read.
	ID       any             `json:"id"`
	Name     *string         `json:"name"`
	Type     *string         `json:"type"`
	Gender   *string         `json:"gender"`
	Number   *string         `json:"number"`
	HintID   json.RawMessage `json:"hint_id,omitempty"`
	Aliases  []alias         `json:"aliases,omitempty"`
	Mentions []mention       `json:"mentions,omitempty"`
	Profile  profile         `json:"profile,omitzero"`
}

type mention struct {
	Start      *whole   `json:"start"`
	End        *whole   `json:"end"`
	Text       *string  `json:"text"`
	Kind       doc.Kind `json:"kind,omitempty"`
	Sentence   *int     `json:"sentence,omitempty"`
	Chapter    *int     `json:"chapter,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	Head       *span    `json:"head_span,omitempty"`
	Name       *span    `json:"name_span,omitempty"`
}

type alias struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// UnmarshalJSON also takes what others call an alias: any value, of which a string is kept.
func (a *alias) UnmarshalJSON(data []byte) error {
	type plain alias
	if json.Unmarshal(data, (*plain)(a)) != nil {
		_ = json.Unmarshal(data, &a.Name)
	}
	return nil
}

// whole is an integer, which a data frame may have written as 5.0.
type whole int

// UnmarshalJSON takes a number with no fraction.
func (w *whole) UnmarshalJSON(data []byte) error {
	f, err := strconv.ParseFloat(string(data), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return errors.New("not a whole number")
	}
	*w = whole(f)
	return nil
}

// decodeCoreference fills d.Entities from "entities", "clusters" or both.
func decodeCoreference(d *doc.Document, o *origin, fields object, unit position.Unit) (err error) {
	var given string
	_ = fields.decode("text", &given, "") // decodeText has checked it.
	hasClusters := fields.get("clusters") != nil
	if hasClusters && fields.get("sentences") == nil {
		return errors.New(`"clusters" counts words, so it needs "sentences"`)
	}
	// Offsets into a text that the words replaced mean nothing.
	hasEntities := fields.get("entities") != nil
	if replaced := given != "" && given != d.Text; replaced && hasEntities {
		if !hasClusters {
			return errors.New(`"sentences" does not spell "text", so "entities" cannot be placed`)
		}
		hasEntities = false
	}
	if hasEntities {
		if d.Entities, err = decodeEntities(fields.get("entities"), d.Text, unit); err != nil {
			return err
		}
		o.annotated = fields.get("entities")
	}
	if !hasClusters {
		return nil
	}
	index := words.NewIndex(d.Sentences)
	clustered, err := decodeClusters(fields, index)
	if err != nil {
		return err
	}
	if hasEntities {
		return checkAgreement(index, d.Entities, clustered)
	}
	d.Entities = clustered
	return nil
}

func decodeEntities(value json.RawMessage, text string, unit position.Unit) ([]doc.Entity, error) {
	var list []entity
	if json.Unmarshal(value, &list) != nil {
		return nil, errors.New(`"entities" must be a list such as [{"mentions": [{"start": 0, "end": 5}]}]`)
	}
	entities, err := placeEntities(list, text, unit)
	if err == nil || !quoted(list) {
		return entities, err
	}
	// Mentions that all quote their text prove which unit they count.
	for _, other := range position.Units {
		if entities, err := placeEntities(list, text, other); err == nil {
			return entities, nil
		}
	}
	return nil, err
}

// unread reports whether a list that has been read holds keys that doc.Entity
// has no place for.
func unread(value json.RawMessage) bool {
	var list []entity
	strict := json.NewDecoder(bytes.NewReader(value))
	strict.DisallowUnknownFields()
	if strict.Decode(&list) != nil {
		return true
	}
	for i, e := range list {
		halfKnown := func(m mention) bool {
			return (m.Kind == "") != (m.Sentence == nil) || m.Head != nil || m.Name != nil
		}
		if e.ID != nil && e.ID != float64(i) || slices.ContainsFunc(e.Mentions, halfKnown) {
			return true
		}
	}
	return false
}

func quoted(list []entity) bool {
	for _, e := range list {
		for _, m := range e.Mentions {
			if m.Text == nil {
				return false
			}
		}
	}
	return true
}

func placeEntities(list []entity, text string, unit position.Unit) ([]doc.Entity, error) {
	offsets := position.NewOffsets(text, unit)
	var entities []doc.Entity
	for i, in := range list {
		if in.Mentions == nil {
			return nil, fmt.Errorf(`entities[%d] has no "mentions"`, i)
		}
		e := doc.Entity{Name: orZero(in.Name), Type: orZero(in.Type), Gender: orZero(in.Gender), Number: orZero(in.Number)}
		if id, ok := scalar(in.HintID); ok && string(in.HintID) != "null" {
			e.Hint = &doc.EntityHint{ID: id, Numeric: in.HintID[0] != '"'}
		}
		e.Profile = in.Profile.words()
		for _, a := range in.Aliases {
			e.Aliases = append(e.Aliases, doc.Alias(a))
		}
		for j, m := range in.Mentions {
			placed, err := m.place(text, offsets)
			if err != nil {
				return nil, fmt.Errorf("entities[%d].mentions[%d]: %w", i, j, err)
			}
			e.Mentions = append(e.Mentions, placed)
		}
		if e.Mentions != nil {
			entities = append(entities, e)
		}
	}
	doc.SortEntities(entities)
	return entities, nil
}

func (m mention) place(text string, offsets position.Offsets) (doc.Mention, error) {
	if m.Start == nil || m.End == nil {
		return doc.Mention{}, errors.New(`"start" and "end" are needed`)
	}
	span, err := offsets.Span(int(*m.Start), int(*m.End))
	if err != nil {
		return doc.Mention{}, err
	}
	if found := text[span.Start:span.End]; m.Text != nil && *m.Text != found {
		return doc.Mention{}, fmt.Errorf("span %d-%d selects %.60q, not %.60q", *m.Start, *m.End, found, *m.Text)
	}
	placed := doc.Mention{Span: span, Confidence: orZero(m.Confidence)}
	if m.Sentence != nil {
		placed.Kind, placed.Sentence = m.Kind, *m.Sentence
	}
	return placed, nil
}

// entities leaves out the mentions that the text does not show, and the entities that have no others.
func (c counter) entities(d *doc.Document) deferred {
	shown := func(m doc.Mention) bool { return m.Len() > 0 }
	return func(w *writer) {
		id := 0
		entities := those(d.Entities, func(e doc.Entity) bool { return slices.ContainsFunc(e.Mentions, shown) })
		writeList(w, entities, func(e doc.Entity) {
			out := describe(id, &e)
			for _, a := range e.Aliases {
				out.Aliases = append(out.Aliases, alias(a))
			}
			// One entity may have most of a text's mentions, so these follow its other keys one by one.
			w.value(&out)
			w.Truncate(w.Len() - len("}"))
			w.WriteString(`,"mentions":`)
			writeList(w, those(e.Mentions, shown), func(m doc.Mention) { c.writeMention(w, d, &m) })
			w.WriteByte('}')
			id++
		})
	}
}

func those[T any](items []T, keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, item := range items {
			if keep(item) && !yield(item) {
				return
			}
		}
	}
}

func describe(id int, e *doc.Entity) entity {
	out := entity{ID: id, Name: orNull(e.Name), Type: orNull(e.Type), Gender: orNull(e.Gender), Number: orNull(e.Number)}
	out.Profile = newProfile(e.Profile)
	switch {
	case e.Hint == nil:
	case e.Hint.Numeric:
		out.HintID = json.RawMessage(e.Hint.ID)
	default:
		out.HintID = marshal(e.Hint.ID)
	}
	return out
}

func (c counter) mention(m *doc.Mention, text string, detailed bool) mention {
	out := mention{Start: new(whole(c(m.Start))), End: new(whole(c(m.End))), Text: &text, Kind: m.Kind}
	if m.Kind != "" {
		out.Sentence = new(m.Sentence)
	}
	if m.Confidence > 0 {
		out.Confidence = new(rounded(m.Confidence))
	}
	if detailed {
		out.Head, out.Name = c.optional(m.Head), c.optional(m.Name)
	}
	return out
}

// writeMention writes what encoding c.mention with its chapter would, in less time.
func (c counter) writeMention(w *writer, d *doc.Document, m *doc.Mention) {
	w.integer(`{"start":`, c(m.Start))
	w.integer(`,"end":`, c(m.End))
	w.text(`,"text":`, d.Slice(m.Span))
	if m.Kind != "" {
		w.text(`,"kind":`, string(m.Kind))
		w.integer(`,"sentence":`, m.Sentence)
	}
	if chapter := d.ChapterAt(m.Start); chapter != doc.NoChapter {
		w.integer(`,"chapter":`, chapter)
	}
	if m.Confidence > 0 {
		w.WriteString(`,"confidence":`)
		w.value(rounded(m.Confidence))
	}
	for i, part := range [...]doc.Span{m.Head, m.Name} {
		if d.Detailed && part.Len() != 0 {
			w.WriteString([...]string{`,"head_span":`, `,"name_span":`}[i])
			w.value(c.span(part))
		}
	}
	w.WriteByte('}')
}

// rounded drops the digits that would only show how a processor rounds.
func rounded(confidence float64) float64 { return math.Round(confidence*1e4) / 1e4 }

func orZero[T any](p *T) (v T) {
	if p != nil {
		return *p
	}
	return v
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
