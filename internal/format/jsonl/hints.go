package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/casttable"
	"limeric/internal/format/position"
)

// Hints is a caller's hints as they are written, with offsets in the caller's unit.
type Hints struct {
	entities []entityHint
	mentions []spanHint
	// Casts is nil unless they have a table.
	Casts *casttable.Table
}

type entityHint struct {
	ID       json.RawMessage `json:"id"`
	Aliases  oneOrMore       `json:"aliases"`
	Pronouns oneOrMore       `json:"pronouns"`
	Type     string          `json:"type"`
	Mentions []spanHint      `json:"mentions"`
}

// spanHint ignores other keys, so that a mention of an earlier output will do.
type spanHint struct{ start, end int }

// UnmarshalJSON takes {"start": 0, "end": 5}.
func (s *spanHint) UnmarshalJSON(data []byte) error {
	var in struct{ Start, End *whole }
	if json.Unmarshal(data, &in) != nil || in.Start == nil || in.End == nil {
		return errors.New(`a mention must be such as {"start": 0, "end": 5}`)
	}
	*s = spanHint{int(*in.Start), int(*in.End)}
	return nil
}

type oneOrMore []string

// UnmarshalJSON takes a string, or a list of them.
func (o *oneOrMore) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*[]string)(o)) == nil {
		return nil
	}
	*o = make([]string, 1)
	if json.Unmarshal(data, &(*o)[0]) != nil {
		return errors.New("aliases and pronouns must be strings")
	}
	return nil
}

// ParseHints reads an object such as {"entities": [{"id": "e1", "aliases": ["Ana"]}]}.
func ParseHints(data []byte) (*Hints, error) {
	if _, err := parseObject(data); err != nil {
		if json.Valid(data) {
			err = errors.New(`expected an object such as {"entities": [{"id": "e1", "aliases": ["Ana Roth"]}]}`)
		}
		return nil, err
	}
	var in struct {
		Entities []entityHint `json:"entities"`
		Mentions []spanHint   `json:"mentions"`
		Cast     *string      `json:"cast"`
	}
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(&in); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
		}
		if key, unknown := bytes.CutPrefix([]byte(err.Error()), []byte("json: unknown field ")); unknown {
			return nil, fmt.Errorf(
				"unknown key %s: hints have entities, mentions and cast, "+
					"and an entity has id, aliases, pronouns, type and mentions", key)
		}
		return nil, err
	}
	for i, e := range in.Entities {
		if _, ok := scalar(e.ID); !ok || string(e.ID) == "null" {
			return nil, fmt.Errorf(`entities[%d] needs an "id" that is a string or a number`, i)
		}
	}
	hints := &Hints{entities: in.Entities, mentions: in.Mentions}
	if in.Cast != nil {
		var err error
		if hints.Casts, err = casttable.Parse(*in.Cast); err != nil {
			return nil, fmt.Errorf("cast: %w", err)
		}
	}
	return hints, nil
}

// HasSpans reports whether the hints point into a text.
func (h *Hints) HasSpans() bool {
	return len(h.mentions) > 0 || slices.ContainsFunc(h.entities, func(e entityHint) bool { return len(e.Mentions) > 0 })
}

// Place gives the hints the byte offsets of a document's text.
func (h *Hints) Place(id string, offsets position.Offsets) (doc.Hints, error) {
	var first error
	place := func(spans []spanHint) (placed []doc.Span) {
		for _, s := range spans {
			span, err := offsets.Span(s.start, s.end)
			if placed = append(placed, span); err != nil && first == nil {
				first = fmt.Errorf("hints: %w", err)
			}
		}
		return placed
	}
	hints := doc.Hints{Mentions: place(h.mentions), Cast: h.Casts.For(id)}
	for _, e := range h.entities {
		id, _ := scalar(e.ID)
		hints.Entities = append(hints.Entities, doc.EntityHint{
			ID: id, Numeric: e.ID[0] != '"', Aliases: e.Aliases, Pronouns: e.Pronouns, Type: e.Type, Mentions: place(e.Mentions),
		})
	}
	return hints, first
}
