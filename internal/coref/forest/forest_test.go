package forest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// queue numbers the mentions that a test makes.
type queue struct{ next int }

func (q *queue) word(kind mention.Kind, head uint64) *mention.Mention {
	q.next++
	m := &mention.Mention{Index: q.next, Kind: kind}
	m.HeadLemma, m.Relaxed, m.All = head, head, []uint64{head}
	return m
}

func (q *queue) pronoun(n grammar.Nominative) *mention.Mention {
	m := q.word(mention.Pronoun, 1000+uint64(n))
	m.Pronoun, m.ShownGender, m.Number = n, n.Gender(), n.Number()
	return m
}

func ids(candidates []Candidate) []int {
	var all []int
	for _, c := range candidates {
		all = append(all, c.ID)
	}
	return all
}

func TestOrderIsRecency(t *testing.T) {
	rng, f, q := rand.New(rand.NewPCG(1, 2)), New(Limits{}), &queue{}
	var want []int
	for range 500 {
		m := q.word(mention.Nominal, 1)
		candidates := f.Candidates(nil, m)
		if !slices.Equal(ids(candidates), want) {
			t.Fatalf("got %v, want %v", ids(candidates), want)
		}
		if i := rng.IntN(len(want) + 3); i < len(want) {
			f.Reduce(m, candidates[i].Entity)
			want = slices.Insert(slices.Delete(want, i, i+1), 0, candidates[i].ID)
		} else {
			want = slices.Insert(want, 0, f.Shift(m).ID)
		}
	}
}

func TestThreeDepths(t *testing.T) {
	f, q := New(Limits{}), &queue{}
	f.Shift(q.word(mention.Nominal, 1))
	f.Reduce(q.pronoun(grammar.It), f.Shift(q.word(mention.Nominal, 2)))
	f.Shift(q.word(mention.Name, 3))
	f.Reduce(q.pronoun(grammar.She), f.Shift(q.word(mention.Name, 4)))
	var got [][3]int
	for _, c := range f.Candidates(nil, q.pronoun(grammar.It)) {
		got = append(got, [3]int{c.Depth, c.RecurringDepth, c.NamedDepth})
	}
	if want := [][3]int{{0, 0, 0}, {1, 1, 1}, {2, 1, 2}, {3, 2, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLimitsKeepTheLikelyCandidates(t *testing.T) {
	f, q := New(Limits{Window: 2, Recurring: 1, MaxDepth: 10, PerKey: 2, Mentions: 4}), &queue{}
	for range 3 {
		f.Shift(q.word(mention.Nominal, 7)) // 0 to 2 share a head with the anaphor
	}
	for i := range uint64(30) {
		e := f.Shift(q.word(mention.Nominal, 100+i))
		if e.ID == 25 || e.ID == 27 {
			f.Reduce(q.pronoun(grammar.It), e)
		}
	}
	if got, want := ids(f.Candidates(nil, q.word(mention.Nominal, 7))), []int{32, 31, 27, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBoundedEntityKeepsItsVariety(t *testing.T) {
	f, q := New(Limits{Mentions: 6}), &queue{}
	first, alias := q.word(mention.Name, 1), q.word(mention.Name, 2)
	e := f.Shift(first)
	f.Reduce(alias, e)
	for i := range uint64(1000) {
		m := q.pronoun(grammar.She)
		m.All = []uint64{5000 + i}
		f.Reduce(m, e)
	}
	if e.Size != 1002 || len(e.Mentions) != 6 || len(e.Words) > 6*wordsPerMention {
		t.Errorf("size %d, with %d mentions and %d words", e.Size, len(e.Mentions), len(e.Words))
	}
	if e.First() != first || e.Mentions[1] != alias || e.Last().Index != q.next {
		t.Error("lost its first mention, its alias or its last mention")
	}
}

func TestPronounOverrulesNameAndStereotype(t *testing.T) {
	f, q := New(Limits{}), &queue{}
	nurse, name := q.word(mention.Nominal, 1), q.word(mention.Name, 2)
	nurse.UsageGender, name.NameGender = grammar.Feminine, grammar.Feminine
	e := f.Shift(nurse)
	f.Reduce(name, e)
	if e.Gender() != grammar.Feminine || e.ShownGender != 0 {
		t.Errorf("before a pronoun: %v, shown %v", e.Gender(), e.ShownGender)
	}
	if f.Reduce(q.pronoun(grammar.He), e); e.Gender() != grammar.Masculine {
		t.Errorf("after he: %v", e.Gender())
	}
}

func TestSingularThey(t *testing.T) {
	f, q := New(Limits{}), &queue{}
	e := f.Shift(q.pronoun(grammar.They))
	if e.Plurality() != grammar.Plural {
		t.Errorf("they alone: %v", e.Plurality())
	}
	name := q.word(mention.Name, 1)
	name.Number = grammar.Singular
	if f.Reduce(name, e); e.Plurality() != grammar.Singular {
		t.Errorf("with a name: %v", e.Plurality())
	}
}
