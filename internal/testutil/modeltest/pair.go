package modeltest

import (
	"slices"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
)

// Pair returns a mention of text with an entity that is made of the earlier ones named, or with none.
// Every other mention before it is an entity of its own.
func Pair(tb testing.TB, text, anaphor string, entity ...string) (p feature.Pair) {
	tb.Helper()
	q, f := Extract(tb, &doc.Document{Text: text}, mention.Config{}), forest.New(forest.Limits{})
	m := q.Find(tb, anaphor)
	var e *forest.Entity
	for _, earlier := range q.Mentions[:m.Index] {
		switch member := slices.ContainsFunc(entity, func(text string) bool { return q.Find(tb, text) == earlier }); {
		case member && e != nil:
			f.Reduce(earlier, e)
		case member:
			e = f.Shift(earlier)
		default:
			f.Shift(earlier)
		}
	}
	p.Start(m)
	for _, c := range f.Candidates(nil, m) {
		if p.Entity == e {
			break
		}
		p.Next(c)
	}
	return p
}

// Ask returns the value of a feature for that Pair.
func Ask(tb testing.TB, f *feature.Feature, text, anaphor string, entity ...string) int {
	tb.Helper()
	switch p := Pair(tb, text, anaphor, entity...); {
	case f.Anaphor != nil:
		return int(f.Anaphor(p.Anaphor))
	case f.Antecedent != nil:
		return int(f.Antecedent(p.Entity))
	default:
		return f.Pair(&p)
	}
}
