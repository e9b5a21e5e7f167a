package forest

import (
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/hash"
)

// Candidate is an entity with its depths: the number of entities above it,
// counting all, those with several mentions, and those with a name. Below
// Limits.MaxDepth the counts stop.
type Candidate struct {
	*Entity
	Depth, RecurringDepth, NamedDepth int
	// For and Against number the rules that require and that reject the entity, where those
	// are left to the scorer. Each is 0 for none.
	For, Against uint8
	// Keyed says that it shares a key with the mention.
	Keyed bool
	// Pruned counts the candidates above it that the scorer has pruned.
	Pruned Rivals
	// Similarity is the scorer's, of the mention to the entity's last mention and to its last description.
	Similarity [2]float32
}

// Rivals counts some candidates that agree with a mention, and some that have its head.
type Rivals struct{ Agreeing, Matching uint8 }

// Candidates appends the entities that m may be reduced with, from the top down.
func (f *Forest) Candidates(dst []Candidate, m *mention.Mention) []Candidate {
	f.searches++
	found, unseen := f.lookUp(m)
	l := &f.limits
	window, recurring, deepest, prune := l.Window, l.Recurring, l.MaxDepth, l.Prune
	if l.Window == 0 {
		window, deepest = math.MaxInt, math.MaxInt
	}
	if prune && introduces(m) && window >= nearby {
		window, recurring = nearby, 0
	}
	// Below the near entities, the search goes on only to find the depths of those that share a key.
	e, depth, recurringDepth, namedDepth := f.top, 0, 0, 0
	for ; e != nil && depth < deepest && (depth < window || recurringDepth < recurring || unseen > 0); e = e.deeper {
		several, listed := is(e.Size > 1), e.listed == f.searches
		if listed {
			e.listed, unseen = 0, unseen-1
		}
		if listed || is(depth < window)|several&is(recurringDepth < recurring) != 0 && (!prune || plausible(m, e, depth)) {
			dst = append(dst, Candidate{
				Entity: e, Depth: depth, RecurringDepth: recurringDepth, NamedDepth: namedDepth, Keyed: listed,
			})
		}
		depth, recurringDepth, namedDepth = depth+1, recurringDepth+several, namedDepth+is(e.HasKind(mention.Name))
	}
	if unseen == 0 {
		return dst
	}
	deep, c := len(dst), Candidate{Depth: depth, RecurringDepth: recurringDepth, NamedDepth: namedDepth, Keyed: true}
	for _, key := range found {
		for _, e := range f.index[key] {
			if c.Entity = e; e.listed == f.searches {
				dst, e.listed = append(dst, c), 0
			}
		}
	}
	slices.SortFunc(dst[deep:], func(a, b Candidate) int { return b.Last().Index - a.Last().Index })
	return dst
}

// lookUp marks the entities that share a key with m, and returns the keys and the number of those entities.
func (f *Forest) lookUp(m *mention.Mention) (keys []uint64, marked int) {
	if f.limits.PerKey == 0 {
		return nil, 0
	}
	f.keys = append(f.keys[:0], f.keysOf(m)...)
	switch {
	case m.Hears != 0 && m.Listener != 0:
		f.keys = append(f.keys, uint64(m.Listener))
	case m.Pronoun == grammar.He || m.Pronoun == grammar.She:
		f.keys = append(f.keys, personKey)
	}
	for _, key := range f.keys {
		for i, filed := 0, f.index[key]; i < len(filed); i++ {
			for filed[i].into != nil {
				filed[i] = filed[i].into
			}
			marked += is(filed[i].listed != f.searches)
			filed[i].listed = f.searches
		}
	}
	return f.keys, marked
}

// keysOf returns what appendKeys gives, until it is asked of another mention.
func (f *Forest) keysOf(m *mention.Mention) []uint64 {
	if f.keyed != m {
		f.keyed, f.own = m, appendKeys(f.own[:0], m)
	}
	return f.own
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}

var personKey = hash.String("<person>")

// termKey is 0 for no term, and is no word's.
func termKey(t mention.Term) uint64 { return uint64(t) << 32 }

// maxNameKeys is how many words of a name find it.
const maxNameKeys = 4

// appendKeys appends what a mention is likely to share with a distant antecedent.
func appendKeys(keys []uint64, m *mention.Mention) []uint64 {
	if m.Pronoun != grammar.NoPronoun {
		keys = append(keys, hash.Join(0, uint64(m.Pronoun)))
	} else {
		keys = append(keys, m.HeadLemma, m.Stem)
	}
	if m.Kind == mention.Name && m.Type == mention.TypePerson {
		keys = append(keys, personKey)
	}
	if m.Kind == mention.Name {
		keys = append(keys, m.Initials[0])
	}
	for _, key := range [...]uint64{m.FullName, m.AppositiveHead, m.Acronym, uint64(m.Speaks), uint64(m.Party)} {
		if key != 0 { // Most are, and are not worth sorting.
			keys = append(keys, key)
		}
	}
	keys = append(append(keys, termKey(m.Term)), m.Personal.FullForms()...)
	keys = append(keys, m.NameWords[:min(len(m.NameWords), maxNameKeys)]...)
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key uint64) bool { return key == 0 })
}
