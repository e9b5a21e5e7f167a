package webster_test

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/papers/webster"
	"limeric/internal/testutil/modeltest"
)

// ask returns a feature's value for what modeltest.Pair makes of the same arguments.
func ask(t *testing.T, text, name, anaphor string, entity ...string) int {
	t.Helper()
	f := webster.Find(name)
	if f.WithModel == nil {
		return modeltest.Ask(t, f.Feature, text, anaphor, entity...)
	}
	// Each mention is a pronoun, a name or neither, and this counts them: -0.75, 0.5 or 0.
	lifespan := webster.Lifespan{-3 * webster.LifespanUnit / 4, webster.LifespanUnit / 2}
	return f.WithModel(&webster.Pair{Pair: modeltest.Pair(t, text, anaphor, entity...), Lifespan: &lifespan})
}

type question struct {
	feature string
	// mentions is the anaphor, then the entity's mentions.
	mentions string
	want     int
}

func check(t *testing.T, text string, questions ...question) {
	t.Helper()
	for _, q := range questions {
		mentions := strings.Split(q.mentions, " | ")
		if got := ask(t, text, q.feature, mentions[0], mentions[1:]...); got != q.want {
			t.Errorf("%s of %s: got %d, want %d", q.feature, q.mentions, got, q.want)
		}
	}
}

func TestGrammar(t *testing.T) {
	check(t, "The owner of the dog gave it a bone. She smiled.",
		question{"anaphor.argument", "a bone", 2},
		question{"anaphor.argument", "the dog", 0},
		question{"pair.subject-object", "a bone | The owner of the dog", 1},
		question{"pair.subject-object", "a bone | the dog", 0},
		question{"pair.common-noun-phrase", "the dog | The owner of the dog", 1},
		question{"pair.common-noun-phrase", "it | the dog", 0},
		question{"pair.span-overlap", "the dog | The owner of the dog", 1},
		question{"pair.span-overlap", "She | The owner of the dog", 0},
	)
}

func TestSurfaceCohesion(t *testing.T) {
	check(t, "The old ship sank. We saw the old ship. They raised the old ship. The ship's crew bought a warship. She "+
		"sold the Danish ship.",
		question{"pair.exact-match", "the old ship | The old ship", 0},
		question{"pair.relaxed-match", "the old ship | The old ship", 1},
		question{"pair.exact-match", "the old ship#2 | The old ship | the old ship", 1},
		question{"pair.head-match", "The ship's | The old ship | the old ship | the old ship#2", 3},
		question{"pair.substring-match", "The ship's | The ship's crew", 1},
		question{"pair.substring-match", "The ship's | The old ship", 0},
		question{"pair.head-substring-match", "a warship | The old ship", 1},
		question{"pair.head-edit-distance", "a warship | We | the old ship", 3},
		question{"pair.head-edit-distance", "a warship | We", 5},
		question{"pair.shared-words", "the Danish ship | The old ship", 2},
		question{"pair.shared-premodifiers", "the old ship | The old ship", 1},
		question{"pair.shared-premodifiers", "the Danish ship | The old ship", 0},
		question{"pair.same-length", "the Danish ship | The old ship", 1},
		question{"pair.same-length", "a warship | The old ship", 0},
	)
	check(t, "The Department of Justice sued a bank. The DOJ fined the Oslo bank. The FBI left.",
		question{"pair.acronym", "The DOJ | The Department of Justice", 1},
		question{"pair.acronym", "The FBI | The Department of Justice", 0},
		question{"pair.new-proper-modifier", "the Oslo bank | a bank", 1},
		question{"pair.new-proper-modifier", "a bank | The Department of Justice", 0},
	)
}

func TestAttributeCohesion(t *testing.T) {
	const unknown, agree, disagree = 0, 1, 2
	check(t, "A woman bought a table. She paid. The men and the boys left. He stayed. They sang.",
		question{"pair.gender-agreement", "She | A woman", agree},
		question{"pair.gender-agreement", "He | A woman", disagree},
		question{"pair.gender-agreement", "They | A woman", unknown},
		question{"pair.animacy-agreement", "She | a table", disagree},
		question{"pair.class-agreement", "She | A woman", agree},
		question{"pair.class-agreement", "the boys | A woman", disagree},
		question{"pair.number-agreement", "They | The men and the boys", agree},
		question{"pair.number-agreement", "They | a table", disagree},
		question{"pair.pronoun-agreement", "He | A woman | She", disagree},
		question{"pair.pronoun-agreement", "He | A woman", unknown},
		question{"anaphor.conjunction", "The men and the boys", 1},
		question{"anaphor.conjuncts", "The men and the boys", 2},
		question{"pair.conjuncts-disagree", "the boys | The men and the boys", 1},
		question{"anaphor.length", "The men and the boys", 5},
	)
}

func TestLexicalCohesion(t *testing.T) {
	check(t, "A car stopped. An idea came. The automobile left. A truck followed it.",
		question{"pair.synonyms", "The automobile | A car", 1},
		question{"pair.synonyms", "A truck | A car", 0},
		question{"pair.first-shared-sense", "The automobile | A car", 10},
		question{"pair.first-shared-sense", "A truck | A car", 0},
		question{"pair.lin-similarity", "The automobile | An idea", 1},
		question{"pair.lin-similarity", "The automobile | A car | An idea", 4},
		question{"pair.lin-similarity", "it | A car", 0},
	)
}

func TestProximityAndDiscourse(t *testing.T) {
	check(t, "Nadia sang. She bowed. Omar sold a cat, a dog, a hen and a cow to a boy. He left.",
		question{"pair.sentence-distance", "He | Nadia | She", 2},
		question{"pair.mention-distance", "He | Nadia | She", 8},
		question{"pair.depth", "He | a boy", 0},
		question{"pair.depth", "He | a cat", 1},
		question{"pair.depth", "He | Nadia | She", 2},
		question{"pair.recurring-depth", "He | Nadia | She", 0},
		question{"pair.named-depth", "He | Nadia | She", 1},
		question{"anaphor.indefinite", "a boy", 1},
		question{"entity.size", "He | Nadia | She", 2},
		question{"pair.lifespan", "He", 10 - 1},
		question{"pair.lifespan", "Omar | Nadia", 10 + 1},
		question{"pair.lifespan", "He | Nadia | She", 10 - 1},
	)
}

func TestThesisHasEveryRowOfItsTable(t *testing.T) {
	set, err := webster.Select(webster.Thesis4())
	if err != nil {
		t.Fatal(err)
	}
	rows := map[feature.Class]int{}
	for _, f := range slices.Concat(set.Anaphor, set.Antecedent, set.Pair) {
		rows[f.Class]++
	}
	for class, want := range map[feature.Class]int{
		feature.Grammar: 5, feature.SurfaceCohesion: 11, feature.AttributeCohesion: 9, feature.LexicalCohesion: 3,
		feature.Proximity: 5, feature.Discourse: 3, feature.Lexicalised: 2 * 15,
	} {
		if rows[class] != want {
			t.Errorf("%s has %d features, want %d", class, rows[class], want)
		}
	}
}

// A value at or above Values would be read as another feature's row.
func TestValuesStayInRange(t *testing.T) {
	set, err := webster.Select(slices.Concat(webster.Thesis4(), feature.Fast()))
	if err != nil {
		t.Fatal(err)
	}
	inRange := func(f *webster.Feature, value uint64) {
		if f.Values != feature.Open && value >= uint64(f.Values) {
			t.Fatalf("%s gave %d, and has %d values", f.Name, int64(value), f.Values)
		}
	}
	for _, text := range modeltest.Examples(t) {
		f, p := forest.New(forest.Limits{}), webster.Pair{Lifespan: &webster.Lifespan{}}
		for _, m := range modeltest.Extract(t, &doc.Document{Text: strings.Repeat(text+"\n\n", 3)},
			mention.Config{SpeakersFirst: true}).Mentions {
			for _, each := range set.Anaphor {
				inRange(each, each.Anaphor(m))
			}
			p.Start(m)
			candidates := f.Candidates(nil, m)
			for _, c := range candidates {
				p.Next(c)
				for _, each := range set.Pair {
					if each.WithModel != nil {
						inRange(each, uint64(each.WithModel(&p)))
					} else {
						inRange(each, uint64(each.Pair(&p.Pair)))
					}
				}
				for _, each := range set.Antecedent {
					inRange(each, each.Antecedent(c.Entity))
				}
			}
			// Arbitrary links make entities of every mixture.
			if i := m.Index * 7 % 23; i < len(candidates) && i < 12 {
				f.Reduce(m, candidates[i].Entity)
			} else {
				f.Shift(m)
			}
		}
	}
}
