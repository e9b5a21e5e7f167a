package hint

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// Roster is hinted entities, checked and indexed once for any number of documents. It is
// immutable, and its size adds nothing to a document's time.
type Roster struct {
	ids     map[string]bool
	aliases trie
	spans   []mention.Required
}

// NewRoster takes entities that have no spans.
func NewRoster(entities []doc.EntityHint) (*Roster, error) { return newRoster(entities, &Roster{}) }

// newRoster also refuses what conflicts with the shared roster.
func newRoster(entities []doc.EntityHint, shared *Roster) (*Roster, error) {
	r := &Roster{ids: make(map[string]bool, len(entities))}
	for i := range entities {
		e := &entities[i]
		h, err := compile(e)
		switch {
		case e.ID == "":
			return nil, errorf("entity %d has no id", i)
		case r.ids[e.ID] || shared.ids[e.ID]:
			return nil, errorf("two entities have the id %q", e.ID)
		case err != nil:
			return nil, errorf("entity %q: %w", e.ID, err)
		}
		r.ids[e.ID] = true
		for _, text := range e.Aliases {
			if err := r.addAlias(text, h, shared); err != nil {
				return nil, err
			}
		}
		for _, span := range e.Mentions {
			r.spans = append(r.spans, mention.Required{Span: span, Hint: h})
		}
	}
	return r, nil
}

func compile(e *doc.EntityHint) (*mention.Hint, error) {
	h := &mention.Hint{Entity: e}
	if len(e.Aliases)+len(e.Mentions) == 0 {
		return nil, errors.New("it needs an alias or a mention")
	}
	if e.Type != "" && !slices.Contains(doc.Types[:], e.Type) {
		return nil, fmt.Errorf("unknown type %q: choose from %s", e.Type, strings.Join(doc.Types[:], ", "))
	}
	for _, forms := range e.Pronouns {
		for form := range strings.SplitSeq(forms, "/") {
			n := english.NominativeOf(english.Fold(strings.TrimSpace(form)))
			if !n.Third() {
				return nil, fmt.Errorf("%q is no form of he, she, it or they", form)
			}
			h.Pronouns |= 1 << n
		}
	}
	return h, nil
}

func (r *Roster) addAlias(text string, h *mention.Hint, shared *Roster) error {
	if !strings.ContainsFunc(text, wordCharacter) {
		return errorf("entity %q: the alias %q has no letter or digit", h.Entity.ID, text)
	}
	if h.Refuses(english.NominativeOf(english.Fold(text))) {
		return errorf("entity %q has the alias %q, but other pronouns", h.Entity.ID, text)
	}
	a := alias{piecesOf(text), h}
	for _, t := range [...]*trie{&shared.aliases, &r.aliases} {
		if other := t.owner(a.pieces); other != nil && other != h {
			return errorf("%q and %q both have the alias %q", other.Entity.ID, h.Entity.ID, text)
		}
	}
	r.aliases.add(a)
	return nil
}
