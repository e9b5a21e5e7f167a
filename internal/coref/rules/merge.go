package rules

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// MergePrecision is the confidence of a merge. It is an estimate: the corpora have no
// texts that are long enough to fit it.
const MergePrecision = 0.8

// Same returns the entity that m, in joining e, shows to be one with it, or nil. The
// narrator may be nil.
func Same(m *mention.Mention, e *forest.Entity, candidates []forest.Candidate, narrator *forest.Entity) *forest.Entity {
	if narrator != nil && narrator != e && !e.Hint.OfCast() && namesNarrator(m, e, candidates) &&
		compatible(m, e, narrator) {
		return narrator
	}
	var found *forest.Entity
	for _, c := range candidates {
		if c.Entity != e && doubles(m, e, c.Entity) && compatible(m, e, c.Entity) && (c.Size > 1 || !bound(e, c.Entity)) {
			return c.Entity
		}
		if c.Entity != e && (bridges(m, e, c.Entity) || sharesVoice(m, c.Entity)) && compatible(m, e, c.Entity) &&
			!apart(e, c.Entity) && !bound(e, c.Entity) {
			if found != nil {
				return nil
			}
			found = c.Entity
		}
	}
	return found
}

// doubles holds for two people who both go by m's name, where one has no names of its own.
// Two sisters may both have been "Miss Hale".
func doubles(m *mention.Mention, a, b *forest.Entity) bool {
	if !singleName(m) || !person(a) || !person(b) || len(a.Aliases) == 0 || len(b.Aliases) == 0 ||
		b.Size == 1 && b.Last().Role == mention.Appositive {
		return false
	}
	if a.Narrates && b.Told() || b.Narrates && a.Told() || !goesBy(&m.Personal, a) || !goesBy(&m.Personal, b) {
		return false
	}
	for _, x := range a.Aliases {
		for _, y := range b.Aliases {
			if usual(&x, a) && usual(&y, b) && (conflict(&x.PersonalName, &y) || conflict(&y.PersonalName, &x)) {
				return false
			}
		}
	}
	return covers(a, b) || covers(b, a)
}

// covers reports whether every usual name of b would do for a.
func covers(a, b *forest.Entity) bool {
	return !slices.ContainsFunc(b.Aliases, func(n forest.Alias) bool {
		return usual(&n, b) && kin(&n.PersonalName, a) <= related
	})
}

// bridges holds where a full name joins someone who had only its first name with someone
// who had only its surname: Jane and Miss Eyre, at "Jane Eyre". "Miss Jane Eyre" shows
// no such thing, since a younger sister was called so to tell her from Miss Eyre.
func bridges(m *mention.Mention, a, b *forest.Entity) bool {
	n := &m.Personal
	if !personalName(m) || n.Single() || n.Style == grammar.Miss || !person(b) || len(b.Aliases) == 0 ||
		kin(n, b) == strangers {
		return false
	}
	only := func(e *forest.Entity, word uint64) bool {
		return len(e.Aliases) > 0 && !slices.ContainsFunc(e.Aliases, func(a forest.Alias) bool {
			return !a.Single() || a.First != word ||
				word == n.Last && a.Style != n.Style && (a.Style == grammar.Missus || a.Style == grammar.Lady)
		})
	}
	return only(a, n.First) && only(b, n.Last) || only(a, n.Last) && only(b, n.First)
}

// sharesVoice holds where the speaker of a turn is named only after its "I".
func sharesVoice(m *mention.Mention, e *forest.Entity) bool {
	return m.Speaks > mention.Narrator && m.Speaks != m.Speaker && e.Described == nil && !e.Narrates &&
		slices.Contains(e.Speaks, m.Speaks)
}

// namesNarrator holds for a name by which others keep answering the narrator, and which
// the narration does not use.
func namesNarrator(m *mention.Mention, e *forest.Entity, candidates []forest.Candidate) bool {
	if m.Personal.Key == 0 || e.CalledAsNarrator < established || 4*e.CalledAsNarrator < e.Called {
		return false
	}
	narrated := 0
	for _, c := range candidates {
		if !c.Narrates && goesBy(&m.Personal, c.Entity) {
			narrated += c.Narrated
		}
	}
	return 2*max(narrated, e.Narrated) <= e.CalledAsNarrator
}

func apart(a, b *forest.Entity) bool {
	return slices.ContainsFunc(a.Aliases, func(n forest.Alias) bool { return slices.Contains(b.Apart, n.Key) })
}

// bound reports whether syntax keeps a mention of one entity from the other.
func bound(a, b *forest.Entity) bool {
	return anyMention(a, b, syntaxForbids) || anyMention(b, a, syntaxForbids)
}

// compatible reports whether genders and hints let b be one with a, which m is about to
// join. An "I" that has taken a gender has it from a wrong link.
func compatible(m *mention.Mention, a, b *forest.Entity) bool {
	return (a.Hint == nil || b.Hint == nil) && (a.Party == 0 || b.Party == 0) && (a.Term == 0 || b.Term == 0) &&
		HintForbids(m, b) == "" &&
		(!genderClash(a.ShownGender, b.ShownGender) || a.Narrates || b.Narrates) &&
		!anyMention(a, b, HintForbids) && !anyMention(b, a, HintForbids)
}

func anyMention(of, e *forest.Entity, forbids func(*mention.Mention, *forest.Entity) Rule) bool {
	return slices.ContainsFunc(of.Mentions, func(m *mention.Mention) bool { return forbids(m, e) != "" })
}
