package induce

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers/webster/verbs/verbfile"
	"limeric/internal/testutil/modeltest"
)

var wordClasses = [][]string{
	{"the", "a", "my"}, {"cat", "dog", "cow", "hen"}, {"sees", "hears", "bites"}, {"men", "ducks", "bees"},
}

// babble has sentences of one word from each class, in which a word may be repeated.
func babble() *Counts {
	c, random, d := NewCounts(), rand.New(rand.NewPCG(1, 2)), &doc.Document{}
	for i := range 600 {
		s := &doc.Sentence{}
		for _, class := range wordClasses {
			s.Words = append(s.Words, doc.Word{Form: class[random.IntN(len(class))]})
		}
		if i%20 == 0 {
			s.Words = append(s.Words, s.Words[3], doc.Word{Form: fmt.Sprint("rare", i)})
		}
		d.Sentences = append(d.Sentences, s)
	}
	c.Add(d)
	return c
}

func TestClustersAreWordClasses(t *testing.T) {
	words, err := babble().Clusters(t.Context(), len(wordClasses), 5)
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string][]string{}
	for _, w := range words {
		byPath[w.Path] = append(byPath[w.Path], w.Word)
	}
	for _, class := range wordClasses {
		same := func(words []string) bool {
			return slices.Equal(slices.Sorted(slices.Values(words)), slices.Sorted(slices.Values(class)))
		}
		if !slices.ContainsFunc(slices.Collect(maps.Values(byPath)), same) {
			t.Errorf("%v is none of the clusters %v", class, byPath)
		}
	}
}

// With a cluster for each word, a class is one subtree.
func TestHierarchyJoinsLikeWordsFirst(t *testing.T) {
	words, _ := babble().Clusters(t.Context(), 1000, 5)
	for _, class := range wordClasses {
		var prefix *string
		for _, w := range words {
			for slices.Contains(class, w.Word) && (prefix == nil || !strings.HasPrefix(w.Path, *prefix)) {
				if prefix == nil {
					prefix = &w.Path
				} else {
					*prefix = (*prefix)[:len(*prefix)-1]
				}
			}
		}
		for _, w := range words {
			if strings.HasPrefix(w.Path, *prefix) != slices.Contains(class, w.Word) {
				t.Errorf("%v have the prefix %q, and %s is at %s", class, *prefix, w.Word, w.Path)
			}
		}
	}
}

func (k *classes) information() (sum float64) {
	for _, row := range k.before {
		for _, count := range row {
			sum += k.logs.of(count)
		}
	}
	for _, uses := range k.uses {
		sum -= 2 * k.logs.of(uses)
	}
	return sum
}

func TestShortcutsGiveTheTrueChange(t *testing.T) {
	c := babble()
	x := newExchange(c, []int{
		int(c.ids["the"]), int(c.ids["men"]), int(c.ids["cat"]), int(c.ids["sees"]), int(c.ids["bees"]),
	}, 3)
	left, right, gains := make([]int, 5), make([]int, 5), make([]float64, 3)
	for w := 2; w < 5; w++ {
		x.tally(left, w, x.left[w])
		repeats := x.tally(right, w, x.right[w])
		x.place(w, x.class[w], -1, left, right, repeats)
		x.weigh(gains, w, left, right, repeats)
		for class, gain := range gains {
			before := x.information()
			x.place(w, class, 1, left, right, repeats)
			if want := x.information() - before; math.Abs(gain-want) > 1e-6 {
				t.Errorf("word %d in class %d: got %v, want %v", w, class, gain, want)
			}
			x.place(w, class, -1, left, right, repeats)
		}
		x.place(w, 2, 1, left, right, repeats)
	}
	change, before := x.change(2, 1), x.information()
	x.merge(2, 1)
	x.uses[2] = 0
	if want := x.information() - before; math.Abs(change-want) > 1e-6 {
		t.Errorf("a merge: got %v, want %v", change, want)
	}
}

// story has a sentence "A verb B" for each verb, in which A and B are two entities.
func story(t *testing.T, a, b string, verbs ...string) *doc.Document {
	t.Helper()
	var sentences []string
	for _, verb := range verbs {
		sentences = append(sentences, fmt.Sprintf("%s/NN/2/nsubj %s/VB/0/root %s/NN/2/obj", a, verb, b))
	}
	return withEntities(modeltest.Parsed(t, sentences...))
}

// withEntities makes an entity of each noun.
func withEntities(d *doc.Document) *doc.Document {
	for _, s := range d.Sentences {
		for i := range s.Words {
			w := &s.Words[i]
			if w.Lemma, w.UPOS = w.Form, map[string]string{"NN": "NOUN", "VB": "VERB"}[w.XPOS]; w.UPOS != "NOUN" {
				continue
			}
			e := slices.IndexFunc(d.Entities, func(e doc.Entity) bool { return e.Name == w.Form })
			if e < 0 {
				e, d.Entities = len(d.Entities), append(d.Entities, doc.Entity{Name: w.Form})
			}
			d.Entities[e].Mentions = append(d.Entities[e].Mentions, doc.Mention{Span: w.Span})
		}
	}
	return d
}

func TestPairsFollowAnEntity(t *testing.T) {
	c := NewCounts()
	c.Add(withEntities(modeltest.Parsed(t,
		"cat/NN/2/nsubj wake/VB/0/root yawn/VB/2/conj dog/NN/5/nsubj bark/VB/2/conj",
		"cat/NN/2/nsubj:pass feed/VB/0/root")))
	if got, want := string(verbfile.Pairs(c.Pairs(1))), "wake\tfeed\t1\nwake\tyawn\t1\nyawn\tfeed\t1\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := c.Pairs(2); len(got) != 0 {
		t.Errorf("rare pairs: %v", got)
	}
}

func TestSchemasKeepStoriesAndRolesApart(t *testing.T) {
	c := NewCounts()
	for range 40 {
		c.Add(story(t, "police", "thief", "arrest", "charge", "convict"))
		c.Add(story(t, "cook", "cake", "mix", "bake", "serve"))
	}
	schemas := c.Schemas(5, 3, 4)
	text := string(verbfile.Schemas(schemas[3]))
	for _, want := range []string{
		"[ arrest-s charge-s convict-s ] ( police ", "[ arrest-o charge-o convict-o ] ( thief ",
		"[ bake-o mix-o serve-o ] ( cake ",
	} {
		if !strings.Contains(text, want) || len(schemas[3]) != 2 || len(schemas[4]) != 0 {
			t.Errorf("want two schemas, with %q, in\n%s", want, text)
		}
	}
}
