package match

import (
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/headword"
)

// ErrNoHeads is the failure of head or partial matching where a head is unknown.
var ErrNoHeads = errors.New("its annotation names no head, and neither side has trees to find one in")

// head is a word, or an empty node.
type head struct {
	word doc.Span
	zero node
}

// findHeads gives the mentions their heads where the method needs them. It reports
// whether any head came from a tree.
//
// Heads that are found by different rules differ even on equal mentions. So the
// response's own heads count only against a key that names its heads too, and a
// response without heads borrows that of an equal mention in the key.
func findHeads(finder *headword.Finder, key, response *side, method Method) (derived bool, err error) {
	stated := func(m *mention) bool {
		if m.Zero != nil {
			m.head = head{zero: nodeOf(m.Zero)}
			return true
		}
		r, ok := finder.Cover(m.Head)
		if ok = ok && m.Head.Len() > 0; ok {
			m.head = head{word: finder.Index[r.End-1]}
		}
		return ok
	}
	derive := func(m *mention, s *side, name string) error {
		if len(m.words) == 0 {
			m.head = head{word: m.Span}
			return nil
		}
		n, ok := finder.Highest(m.words...)
		if !ok {
			return fmt.Errorf("%s matching needs the head of the %s's %.60q: %w", method, name,
				s.text[m.Start:m.End], ErrNoHeads)
		}
		m.head, derived = head{word: finder.Index[n]}, derived || m.size() > 1
		return nil
	}

	for _, k := range key.mentions {
		if !stated(k) {
			if err := derive(k, key, "key"); err != nil {
				return false, err
			}
		}
	}
	if method != Head {
		return derived, nil
	}
	keyNamesHeads := !derived
	for _, r := range response.mentions {
		if (keyNamesHeads || r.Zero != nil) && stated(r) {
			continue
		}
		if k := key.byExtent[r.extent]; k != nil {
			r.head = k.head
		} else if err := derive(r, response, "response"); err != nil {
			return false, err
		}
	}
	return derived, nil
}

// size is the number of a mention's words, with its empty nodes.
func (m *mention) size() int { return m.common(m) }

// common is the number of words that two mentions share.
func (m *mention) common(other *mention) int {
	n := 0
	for _, a := range m.words {
		for _, b := range other.words {
			n += max(0, min(a.End, b.End)-max(a.First, b.First))
		}
	}
	for _, empty := range m.empty {
		if slices.Contains(other.empty, empty) {
			n++
		}
	}
	return n
}

// sharedWords is the share of the key's words that the response has.
func sharedWords(k, r *mention) float64 {
	return float64(k.common(r)) / float64(max(k.size(), 1))
}

func sameHead(response *side) func(*mention) []*mention {
	byHead := map[head][]*mention{}
	for _, r := range response.mentions {
		byHead[r.head] = append(byHead[r.head], r)
	}
	return func(k *mention) []*mention { return byHead[k.head] }
}

// holdingHead finds the responses that lie within a key and hold its head.
func holdingHead(response *side) func(*mention) []*mention {
	overlapping := overlapping(response)
	return func(k *mention) (found []*mention) {
		for _, r := range overlapping(k) {
			if r.common(k) == r.size() && r.holds(k.head) {
				found = append(found, r)
			}
		}
		return found
	}
}

func (m *mention) holds(h head) bool {
	if h.zero != (node{}) {
		return slices.Contains(m.empty, h.zero)
	}
	return slices.ContainsFunc(m.pieces(), h.word.Overlaps)
}
