package hint

import (
	"fmt"
	"strings"
	"testing"

	"limeric/internal/doc"
)

func roster(t testing.TB, entities ...doc.EntityHint) *Roster {
	r, err := NewRoster(entities)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func entity(id string, aliases ...string) doc.EntityHint {
	return doc.EntityHint{ID: id, Aliases: aliases}
}

func TestSharedAndOwnAliasesCompete(t *testing.T) {
	const text = "Ana Roth met ANA, Ana Ro and the Boss. The boss saw Ana."
	shared := roster(t, entity("ana", "Ana"), entity("boss", "the boss"))
	f, err := NewFinder(shared, doc.Hints{
		Entities: []doc.EntityHint{entity("roth", "Ana Roth"), entity("agency", "ANA"), entity("singer", "the Boss")},
	}, text)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range f.Next(doc.Excerpt{Text: text}, doc.Span{End: len(text)}) {
		got = append(got, r.Hint.Entity.ID+":"+text[r.Start:r.End])
	}
	if got, want := strings.Join(got, "|"),
		"roth:Ana Roth|agency:ANA|ana:Ana|singer:the Boss|boss:The boss|ana:Ana"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOwnHintsConflictWithShared(t *testing.T) {
	shared := roster(t, entity("a", "Ana Roth"))
	for want, own := range map[string]doc.EntityHint{
		`two entities have the id "a"`:            entity("a", "Leo"),
		`"a" and "b" both have the alias`:         entity("b", "Ana  Roth"),
		`cannot be a mention of both "b" and "a"`: {ID: "b", Mentions: []doc.Span{{End: 8}}},
	} {
		_, err := NewFinder(shared, doc.Hints{Entities: []doc.EntityHint{own}}, "Ana Roth left.")
		if !Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Every alias starts with the same word, as titles make them.
func BenchmarkRoster(b *testing.B) {
	const text = "Dr. Hale ran. She fell."
	entities := make([]doc.EntityHint, 100_000)
	for i := range entities {
		entities[i] = entity(fmt.Sprint(i), fmt.Sprint("Dr. Hale", i))
	}
	shared := roster(b, entities...)
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			roster(b, entities...)
		}
	})
	b.Run("document", func(b *testing.B) {
		for b.Loop() {
			f, _ := NewFinder(shared, doc.Hints{}, text)
			f.Next(doc.Excerpt{Text: text}, doc.Span{End: len(text)})
		}
	})
}
