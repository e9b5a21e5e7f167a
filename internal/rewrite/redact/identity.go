package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// identity is what one placeholder stands for.
type identity struct {
	// kind is one of doc.Types, email or address.
	kind string
	// name is the fullest, and keys are the words that it may be called by.
	name   string
	keys   []string
	gender grammar.Gender
	// first is the index of its fullest name among all names.
	first int
	// placeholder is empty until it is first needed.
	placeholder string
}

func (id *identity) answersTo(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(id.keys, key) })
}

// shortForms has the familiar forms of each first name.
var shortForms = sync.OnceValue(func() map[string][]string {
	forms := map[string][]string{}
	for _, family := range english.ShortForms() {
		forms[family[0]] = family[1:]
	}
	return forms
})

// mostNamesakes bounds the identities that one word leads to.
const mostNamesakes = 32

// identify groups the names. A short one goes with a fuller one that has its words: that of its own entity if there
// is one, and else the last before it. Words decide, since the resolver may join two people or split one.
func (h *hider) identify(names []name) {
	h.ofName = make([]*identity, len(names))
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(names[b].keys) - len(names[a].keys) })
	same := map[string]*identity{}
	for _, i := range order {
		n := &names[i]
		spelling := fmt.Sprint(n.kind, n.gender, cmp.Or(strings.Join(n.keys, " "), n.text))
		id := h.ofEntity[n.entity]
		if id == nil || !n.hinted && (id.kind != n.kind || !fits(id, n)) {
			id = cmp.Or(h.namesake(n, i), same[spelling])
		}
		if id == nil {
			id = &identity{kind: n.kind, name: n.text, first: i}
			same[spelling] = id
		}
		h.ofName[i], id.gender = id, cmp.Or(id.gender, n.gender)
		if n.entity != doc.Unreported && h.ofEntity[n.entity] == nil {
			h.ofEntity[n.entity] = id
		}
		h.learn(id, n)
	}
}

func fits(id *identity, n *name) bool {
	return len(n.keys) > 0 && id.answersTo(n.keys) && (id.gender == 0 || n.gender == 0 || id.gender == n.gender)
}

func (h *hider) namesake(n *name, index int) (best *identity) {
	if len(n.keys) == 0 {
		return nil
	}
	for _, id := range h.byKey[n.keys[len(n.keys)-1]] {
		if fits(id, n) && (id.kind == n.kind || len(id.keys) == len(n.keys)) &&
			(best == nil || id.first < index && (best.first > index || id.first > best.first)) {
			best = id
		}
	}
	return best
}

// learn lets the words of a name, their short forms and their initials lead to its identity.
func (h *hider) learn(id *identity, n *name) {
	keys := slices.Clone(n.keys)
	if n.kind == person && len(keys) > 0 {
		keys = append(keys, shortForms()[keys[0]]...)
	}
	if len(n.keys) > 1 {
		var initials []rune
		for _, key := range n.keys {
			initials = append(initials, []rune(key)[0])
		}
		keys = append(keys, string(initials))
		h.strength[string(initials)] = max(h.strength[string(initials)], inCapitals)
	}
	for i, key := range keys {
		switch own := i < len(n.keys); {
		case own && !h.ordinary(key):
			h.strength[key] = anywhere
		case own && (n.kind == person && !n.doubted || len(n.keys) == 1):
			h.strength[key] = max(h.strength[key], capitalized)
		case own:
			h.strength[key] = max(h.strength[key], inCompany)
		case !n.doubted && (i < len(keys)-1 || len(n.keys) == 1):
			h.strength[key] = max(h.strength[key], capitalized)
		}
		if !slices.Contains(id.keys, key) && len(id.keys) < 4*longestName {
			id.keys = append(id.keys, key)
		}
		if len(h.byKey[key]) < mostNamesakes && !slices.Contains(h.byKey[key], id) {
			h.byKey[key] = append(h.byKey[key], id)
		}
	}
}

// placeholderOf numbers each kind from 1, and passes over the placeholders that the document already has.
func (h *hider) placeholderOf(id *identity) string {
	for id.placeholder == "" {
		h.counts[id.kind]++
		if p := fmt.Sprintf("%s_%d", strings.ToUpper(id.kind), h.counts[id.kind]); !h.taken[p] {
			id.placeholder, h.byPlaceholder[p] = p, id
		}
	}
	return id.placeholder
}
