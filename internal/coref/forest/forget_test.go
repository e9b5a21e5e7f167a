package forest

import (
	"slices"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
)

var capped = Limits{Window: 4, Recurring: 2, MaxDepth: 8, PerKey: 2, Mentions: 4, Entities: 32}

func TestMinorEntitiesAreForgottenFirst(t *testing.T) {
	f, q := New(capped), &queue{}
	hinted := q.word(mention.Nominal, 1)
	hinted.Hint = &mention.Hint{Entity: &doc.EntityHint{}}
	kept := []*Entity{f.Shift(hinted), f.Shift(q.word(mention.Name, 2)), f.Shift(q.word(mention.Nominal, 3))}
	f.Reduce(q.word(mention.Nominal, 3), kept[2])
	minor := f.Shift(q.word(mention.Nominal, 4))
	for word := range uint64(1000) {
		if f.Shift(q.word(mention.Nominal, 100+word)); f.size > capped.Entities+1 {
			t.Fatalf("%d entities", f.size)
		}
	}
	for i, e := range append(kept, minor) {
		found := slices.Contains(ids(f.Candidates(nil, q.word(mention.Nominal, uint64(1+i)))), e.ID)
		if found == (e == minor) || found == e.Removed() {
			t.Errorf("entity %d is found: %v", i, found)
		}
	}
}

func TestNewEntitiesFindRoomAmongOldCharacters(t *testing.T) {
	f, q := New(capped), &queue{}
	for word := range uint64(100) {
		f.Shift(q.word(mention.Name, 1+word))
	}
	for word := range uint64(100) {
		if e := f.Shift(q.word(mention.Nominal, 1000+word)); e.Removed() || e.deeper.Removed() {
			t.Fatal("the latest entities were forgotten")
		}
	}
}

func TestIndexIsBounded(t *testing.T) {
	f, q := New(capped), &queue{}
	e := f.Shift(q.word(mention.Name, 1))
	for word := range uint64(5000) {
		if f.Reduce(q.word(mention.Nominal, 2+word), e); len(f.index) > keysPerEntity*capped.Entities {
			t.Fatalf("%d keys", len(f.index))
		}
	}
}

func TestMergedEntityIsFoundByTheKeysOfBoth(t *testing.T) {
	f, q := New(capped), &queue{}
	small, large := f.Shift(q.word(mention.Name, 1)), f.Shift(q.word(mention.Nominal, 2))
	f.Reduce(q.word(mention.Nominal, 2), large)
	into, from := f.Merge(small, large)
	if into != large || !from.Removed() || into.Size != 3 || !into.HasKind(mention.Name) ||
		into.First().HeadLemma != 1 || f.size != 1 {
		t.Fatalf("got %+v", into)
	}
	for word := range uint64(20) {
		f.Shift(q.word(mention.Nominal, 100+word))
	}
	for _, word := range []uint64{1, 2} {
		got := ids(f.Candidates(nil, q.word(mention.Nominal, word)))
		if got[len(got)-1] != into.ID || slices.Contains(got, from.ID) {
			t.Errorf("word %d finds %v", word, got)
		}
	}
}
