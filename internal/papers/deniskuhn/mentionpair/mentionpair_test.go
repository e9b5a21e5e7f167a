package mentionpair_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/testutil/modeltest"
)

var (
	everyDepth = mention.Config{
		Depths: mention.Depths{Tags: true, Trees: true, FStructures: true}, Locator: syntax.Locator{},
	}
	everyFeature = mentionpair.Features(syntax.Tags, syntax.Tree, syntax.FStructure)

	_ scorer.Explainer = (*mentionpair.Scorer)(nil)
)

// eachPair visits every pair of the queue, each anaphor's from the closest back.
func eachPair(queue []*mention.Mention, visit func(*mentionpair.Pair)) {
	var reader mentionpair.Reader
	for i, m := range queue {
		reader.Next(m)
		for _, earlier := range slices.Backward(queue[:i]) {
			visit(reader.With(earlier))
		}
	}
}

// modelOf has a weight for each value that the queue shows.
func modelOf(
	t testing.TB, config mentionpair.Config, queue []*mention.Mention, weight func() float32,
) *mentionpair.Model {
	t.Helper()
	set, err := mentionpair.Select(config.Features)
	if err != nil {
		t.Fatal(err)
	}
	keys := map[uint64]bool{}
	eachPair(queue, func(p *mentionpair.Pair) {
		for _, v := range set.Values(nil, p) {
			keys[v.Key] = true
		}
	})
	m, err := mentionpair.New(config, slices.Collect(maps.Keys(keys)))
	if err != nil {
		t.Fatal(err)
	}
	for i := range m.Weights {
		m.Weights[i] = weight()
	}
	return m
}

// said returns what each feature says of a pair, by its name.
func said(t *testing.T, q modeltest.Queue, anaphor, antecedent string) map[string]string {
	t.Helper()
	s := modelOf(t, mentionpair.Config{Features: everyFeature}, q.Mentions, func() float32 { return -0.01 }).NewScorer()
	machine, m := shiftreduce.New(shiftreduce.Config{}, s), q.Find(t, anaphor)
	for _, earlier := range q.Mentions[:m.Index] {
		machine.Classify(earlier)
		machine.Apply(shiftreduce.Shift)
	}
	words := map[string]string{}
	for _, reason := range s.Explain(m, machine.Classify(m).Candidates, m.Index-q.Find(t, antecedent).Index) {
		words[reason.Feature] = reason.Text
	}
	return words
}

func TestFeatures(t *testing.T) {
	q := modeltest.Extract(t, modeltest.Parsed(t,
		"The/DT/3/det Red/NNP/3/compound Cross/NNP/4/nsubj hired/VBD/0/root Ana/NNP/4/obj ,/,/8/punct a/DT/8/det "+
			"nurse/NN/5/appos",
		"She/PRP/2/nsubj said/VBD/0/root the/DT/4/det RC/NNP/5/nsubj paid/VBD/2/ccomp her/PRP/5/obj",
		`"/`+"``"+`/3/punct I/PRP/3/nsubj paid/VBD/9/ccomp for/IN/5/case myself/PRP/3/obl ,/,/3/punct "/''/3/punct `+
			`he/PRP/9/nsubj said/VBD/0/root`,
	), everyDepth)
	for pair, want := range map[[2]string]map[string]string{
		{"a nurse", "Ana , a nurse"}: {
			"APPOSITION": "they are in apposition", "ANTE_PN": "the earlier mention is a name", "ANA_DEF": "",
		},
		{"a nurse", "The Red Cross"}: {
			"APPOSITION": "", "ANTE_DEF": `the earlier mention starts with "the"`,
			"NP_DIST": "they have 1 to 2 mentions between them",
		},
		{"the RC", "The Red Cross"}: {
			"ACRONYM": "one is an acronym of the other", "STR_MATCH": "",
			"lfg.BOTH_SUBJ": "both are subjects by the f-structure", "lfg.COMMAND": "",
		},
		{"he", "her"}: {
			"GEN_AGR": "they differ in gender", "NUM_AGR": "they agree in number", "NE_AGR": "they agree in entity type",
			"tags.SAME_GR": "",
		},
		{"he", "I"}: {
			"GEN_AGR": "", "PERS_AGR": "they differ in person", "ANA_IN_QUOTES": "",
			"ANTE_IN_QUOTES": "the earlier mention is in a quotation",
		},
		{"her", "She"}: {
			"STR_MATCH": "their words match", "ANA_M_CT": "the mention's words have occurred 1 time", "ANA_SPEECH_PRO": "",
			"ANTE_NE_ANA_GEN":        "the earlier mention is of the type person, and the mention feminine",
			"tags.ANA_OBJ":           "the mention is an object by the tags",
			"tree.ANTE_SUBJ":         "the earlier mention is a subject by the tree",
			"S_DIST&tree.COMMAND":    "they are 0 sentences apart and the earlier mention c-commands the mention",
			"lfg.COMMAND":            "the earlier mention f-commands the mention",
			"lfg.ANA_PATH_SUFFIX_3":  "the path to the mention in the f-structure ends in ROOT COMP OBJ",
			"tree.ANA_PATH_SUFFIX_2": "the path to the mention in the tree ends in S VP",
			"ANA_TYPE&lfg.ANTE_PATH_LN": "the mention is a third-person pronoun and the earlier mention is 1 step from the " +
				"root of the f-structure",
		},
		{"myself", "I"}: {
			"ANA_REFL_PRO": "the mention is a reflexive", "ANA_SPEECH_PRO": "the mention is a first- or second-person pronoun",
			"lfg.ANA_OBL": "the mention is an oblique by the f-structure",
		},
	} {
		got := said(t, q, pair[0], pair[1])
		for feature, text := range want {
			if got[feature] != text || !slices.Contains(everyFeature, feature) {
				t.Errorf("%s of %q: got %q, want %q", feature, pair, got[feature], text)
			}
		}
	}
}

func TestASentenceWithNoParseHasNoDeepFeatures(t *testing.T) {
	d := modeltest.Parsed(t, "She/PRP/2/nsubj saw/VBD/0/root her/PRP/2/obj")
	d.Sentences[0].FStructure = &doc.FStructure{}
	words := said(t, modeltest.Extract(t, d, everyDepth), "her", "She")
	for feature := range words {
		if strings.Contains(feature, "lfg.") {
			t.Errorf("it has %s", feature)
		}
	}
	if words["tree.COMMAND"] == "" {
		t.Error("it lost the tree's features too")
	}
}

// The scorer caches sums and reads mentions through their entities. This does neither.
func TestLinkingFollowsThePaper(t *testing.T) {
	queue := modeltest.Extract(t, &doc.Document{Text: strings.Join(modeltest.Examples(t), "\n\n")}, everyDepth).Mentions
	for _, config := range []mentionpair.Config{{}, {BestFirst: true}, {Window: 3}, {BestFirst: true, Window: 7}} {
		config.Features = everyFeature
		random := rand.New(rand.NewPCG(1, 1))
		// Sixteenths add up exactly in any order.
		stored := modelOf(t, config, queue, func() float32 { return float32(random.IntN(32)-17) / 16 })
		sections := modelfile.Sections{}
		stored.Store(sections)
		model, err := mentionpair.Open(sections, config)
		if err != nil {
			t.Fatal(err)
		}
		want, odds := map[*mention.Mention]*mention.Mention{}, map[*mention.Mention]float64{}
		eachPair(queue, func(p *mentionpair.Pair) {
			sum := 0.0
			for _, v := range model.Set.Values(nil, p) {
				sum += float64(model.Weights[model.Find(v.Key)])
			}
			within := config.Window == 0 || p.Anaphor.Index-p.Antecedent.Index <= config.Window
			if within && sum > odds[p.Anaphor] && (config.BestFirst || want[p.Anaphor] == nil) {
				want[p.Anaphor], odds[p.Anaphor] = p.Antecedent, sum
			}
		})
		if len(want) < 10 || len(want) == len(queue)-1 {
			t.Fatalf("%d of %d mentions are linked, which tests little", len(want), len(queue))
		}
		s := model.NewScorer()
		machine := shiftreduce.New(config.Candidates(), s)
		for _, m := range queue {
			choice := machine.Classify(m)
			if config.Window > 0 && len(choice.Candidates) > config.Window {
				t.Fatalf("mention %d has %d candidates for a window of %d", m.Index, len(choice.Candidates), config.Window)
			}
			move := choice.Best()
			if s.Antecedent != want[m] || (move == shiftreduce.Shift) != (want[m] == nil) {
				t.Fatalf("mention %d makes move %d to %v, want %v", m.Index, move, s.Antecedent, want[m])
			}
			if p := 1 / (1 + math.Exp(-odds[m])); want[m] != nil && math.Abs(choice.Probability(move)-p) > 1e-4 {
				t.Errorf("mention %d has probability %v, and its pair %v", m.Index, choice.Probability(move), p)
			}
			for rival := 1; rival < min(4, len(choice.Scores)); rival++ {
				sum := 0.0
				for _, reason := range s.Explain(m, choice.Candidates, rival) {
					sum += reason.Weight
				}
				if math.Abs(sum-float64(choice.Scores[rival])) > 1e-4 {
					t.Errorf("mention %d: the reasons for a score of %v add up to %v", m.Index, choice.Scores[rival], sum)
				}
			}
			if e := machine.Apply(move); want[m] != nil && !slices.Contains(e.Mentions, want[m]) {
				t.Fatalf("mention %d is not in its antecedent's entity", m.Index)
			}
		}
	}
}

func TestEvenOddsMakeNoLink(t *testing.T) {
	queue := modeltest.Extract(t, &doc.Document{Text: "She saw her."}, everyDepth).Mentions
	machine := shiftreduce.New(shiftreduce.Config{},
		modelOf(t, mentionpair.Config{Features: []string{"BIAS"}}, queue, func() float32 { return 0 }).NewScorer())
	for _, m := range queue {
		if e := machine.Apply(machine.Classify(m).Best()); e.Size > 1 {
			t.Error("a probability of one half is not above one half")
		}
	}
}

func TestSelect(t *testing.T) {
	set, err := mentionpair.Select([]string{"STR_MATCH", "S_DIST&lfg.COMMAND"})
	if err != nil || set.Depths != (mention.Depths{FStructures: true}) {
		t.Errorf("got %+v, %v", set, err)
	}
	if _, err := mentionpair.Select([]string{"S_DIST&tags.COMMAND"}); err == nil ||
		!strings.Contains(err.Error(), `"tags.COMMAND"`) {
		t.Errorf("tags tell nothing of command, but: %v", err)
	}
}
