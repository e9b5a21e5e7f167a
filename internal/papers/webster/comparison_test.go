package webster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/testutil/modeltest"
)

var library = (&verbs.Sources{
	Frames: map[string][]string{"arrest": {"Arrest"}, "nab": {"Arrest"}, "charge": {"Charge"}},
	Pairs:  map[[2]string]int{{"arrest", "charge"}: 60, {"charge", "arrest"}: 7},
	Schemas: map[int][]verbs.Schema{6: {{Roles: []verbs.Role{
		{Slots: []verbs.Slot{{Verb: "arrest", Argument: 2}, {Verb: "charge", Argument: 2}}},
		{Slots: []verbs.Slot{{Verb: "arrest", Argument: 1}, {Verb: "charge", Argument: 1}}},
	}}}},
}).Compile()

// said returns what a feature says of the last mention and each candidate, from the top
// down. Mentions with the same words are one entity.
func said(t *testing.T, d *doc.Document, name string) (all []string) {
	t.Helper()
	set, err := webster.Select([]string{name})
	if err != nil {
		t.Fatal(err)
	}
	q := modeltest.Extract(t, d, mention.Config{Predicates: true})
	trees, entities := forest.New(forest.Limits{}), map[uint64]*forest.Entity{}
	last := q.Mentions[len(q.Mentions)-1]
	for _, m := range q.Mentions[:last.Index] {
		if e := entities[m.Exact]; e != nil {
			trees.Reduce(m, e)
		} else {
			entities[m.Exact] = trees.Shift(m)
		}
	}
	var c webster.Comparison
	f, candidates, glossary := set.All()[0], trees.Candidates(nil, last), webster.NewGlossary([]*doc.Document{d}, library)
	set.Compare(&c, &webster.Pair{Verbs: library}, last, candidates)
	for i := range candidates {
		switch {
		case set.Pair != nil:
			all = append(all, f.Describe(uint64(c.Pair[0][i])))
		case f.Compatible != nil:
			all = append(all, fmt.Sprint(f.Competition.Place(i, int(c.First[0]))))
		default:
			if all = append(all, ""); slices.ContainsFunc(c.Sparse[0], func(h webster.Hit) bool { return h.Candidate == i }) {
				all[i], c.Sparse[0] = f.Spell(c.Sparse[0][0].Value, glossary), c.Sparse[0][1:]
			}
		}
	}
	return all
}

func checkSaid(t *testing.T, d *doc.Document, want map[string]string) {
	t.Helper()
	for name, want := range want {
		if got := strings.Join(said(t, d, name), " | "); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

func TestSecondaryFeaturesAndCompetition(t *testing.T) {
	d := modeltest.Parsed(t, "A/DT/2/det ship/NN/3/nsubj sank/VBD/0/root", "Men/NNS/2/nsubj swam/VBD/0/root",
		"The/DT/2/det ship/NN/3/nsubj burned/VBD/0/root", "Men/NNS/2/nsubj fled/VBD/0/root",
		"That/DT/2/det ship/NN/3/nsubj left/VBD/0/root")
	checkSaid(t, d, map[string]string{
		"pair.head-match+specific": "their heads differ, and they are not both specific | their heads match, and both are " +
			"specific | their heads match, and they are not both specific",
		"pair.head-match+size": "their heads differ, and the entity has 2 mentions | their heads match, and the entity has " +
			"1 mention | their heads match, and the entity has 1 mention",
		"pair.number+distance": "they differ in number, and they are within 2 sentences | they agree in number, and they " +
			"are within 2 sentences | they agree in number, and they are over 2 sentences apart",
		"pair.head-match+head-text": ` | their heads match, and the head or its tag is "ship" | their heads match, and the ` +
			`head or its tag is "ship"`,
		"pair.head-match+genre":   " |  | ",
		"stack-above.head-match":  "0 | 0 | 1",
		"stack-below.head-match":  "0 | 1 | 1",
		"stack-first.head-match":  "0 | 2 | 1",
		"stack-first.exact-match": "0 | 0 | 0",
	})
}

func TestSpecificGoesByTheHeadsDeterminer(t *testing.T) {
	for second, want := range map[string]string{
		"All/PDT/3/det:predet the/DT/3/det dogs/NNS/0/root":             "both are specific",
		"Her/PRP$/2/nmod:poss dogs/NNS/0/root":                          "both are specific",
		"The/DT/2/det man/NN/4/nmod:poss 's/POS/2/case dogs/NNS/0/root": "they are not both specific",
	} {
		got := said(t, modeltest.Parsed(t, second, "The/DT/2/det dogs/NNS/0/root"), "pair.head-match+specific")
		if want = "their heads match, and " + want; !slices.Contains(got, want) {
			t.Errorf("after %s: got %q, want %q", second, got, want)
		}
	}
}

// The thief's closest mention has a verb that no resource covers, so the one before counts.
func TestFrameSemantics(t *testing.T) {
	d := modeltest.Parsed(t, "Police/NNS/2/nsubj arrested/VBD/0/root Ivo/NNP/2/obj",
		"Ivo/NNP/2/nsubj wept/VBD/0/root in/IN/4/case Oslo/NNP/2/obl",
		"He/PRP/3/nsubj:pass was/VBD/3/aux:pass charged/VBN/0/root")
	unknown := func(relation string) string { return "it is unknown whether their verbs are " + relation + " | " }
	twice := func(relation string) string {
		return unknown(relation) + "their verbs are " + relation + " | their verbs are " + relation
	}
	checkSaid(t, d, map[string]string{
		"pair.same-frame.collapsed": unknown("in one frame") +
			"their verbs are not in one frame, and they are the same argument | their verbs are not in one frame, and they " +
			"are different arguments",
		"pair.same-schema-6.sparse": unknown("in one narrative schema") +
			"their verbs are in one narrative schema, and the mention is ARG1 after ARG1 | their verbs are not in one " +
			"narrative schema, and the mention is ARG1 after ARG0",
		"pair.frame-concatenation.dense": " | the frame Charge follows Arrest | the frame Charge follows Arrest",
		"pair.schema-clustering-6.dense": twice("in one cluster of frames"),
		"pair.verb-pair-order.dense":     twice("in their usual order"),
		"pair.same-verb-pair-50.dense":   twice("a frequent pair"),
		"pair.same-verb-pair-61.dense": unknown("a frequent pair") +
			"their verbs are not a frequent pair | their verbs are not a frequent pair",
	})
	d = modeltest.Parsed(t, "Ana/NNP/2/nsubj said/VBD/0/root", "Ivo/NNP/2/nsubj eating/VBG/0/root",
		"She/PRP/2/nsubj said/VBD/0/root")
	checkSaid(t, d, map[string]string{
		"pair.same-brown-12.dense": "their verbs are not in one Brown cluster to 12 bits | their verbs are in one Brown " +
			"cluster to 12 bits",
	})
}
