package resolver

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/segment"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/example"
	"limeric/internal/train/optimize/optimizetest"
	"limeric/internal/train/pairs"
)

// marked makes a document of a text in which {0:words} is a mention of entity 0.
func marked(text string) *doc.Document {
	d := &doc.Document{ID: text}
	for {
		before, rest, ok := strings.Cut(text, "{")
		if d.Text += before; !ok {
			return d
		}
		entity := int(rest[0] - '0')
		words, after, _ := strings.Cut(rest[2:], "}")
		for len(d.Entities) <= entity {
			d.Entities = append(d.Entities, doc.Entity{})
		}
		span := doc.Span{Start: len(d.Text), End: len(d.Text) + len(words)}
		d.Entities[entity].Mentions = append(d.Entities[entity].Mentions, doc.Mention{Span: span})
		d.Text, text = d.Text+words, after
	}
}

// stories follow a convention that no real corpus does: "they" is the thing. Only a
// model that has learned from them can score well on them.
func stories(names ...string) (docs []*doc.Document) {
	for _, name := range names {
		for _, thing := range []string{"lamp", "chair", "boat"} {
			docs = append(docs, marked(fmt.Sprintf("{0:%s} bought {1:a %s}. {1:They} were cheap. Later {0:%[1]s} sold {1:the %[2]s} to a friend.", name, thing)))
		}
	}
	return docs
}

func job(t *testing.T, preset string) Job {
	t.Helper()
	recipe, err := Preset(preset)
	if err != nil {
		t.Fatal(err)
	}
	recipe.LeastWords, recipe.Epochs = 0, 60
	return Job{Recipe: recipe, Base: modeltest.Fast(t).Base, Seed: 1, Corpora: []corpus.Corpus{{Name: "stories", Documents: stories("Ana", "Omar", "Wen", "Ivo")}}}
}

func train(t *testing.T, j Job) (*pipeline.Model, []byte) {
	t.Helper()
	file, err := Train(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	m, err := pipeline.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return m, file
}

func score(t *testing.T, m *pipeline.Model) float64 {
	t.Helper()
	tally, err := evaluation.Evaluation{}.Run(t.Context(), m, stories("Nadia", "Felix"))
	if err != nil {
		t.Fatal(err)
	}
	return math.Round(tally.CoNLL())
}

func TestAFailedEvaluationDoesNotScoreTheKeyAgainstItself(t *testing.T) {
	if tally, err := (evaluation.Evaluation{Scheme: "gum"}).Run(t.Context(), modeltest.Fast(t), stories("Nadia", "Felix")); err == nil || tally.CoNLL() != 0 {
		t.Errorf("got %.2f and %v", tally.CoNLL(), err)
	}
}

func TestEveryPresetLearnsAndIsReproducible(t *testing.T) {
	if got := score(t, modeltest.Fast(t)); got == 100 {
		t.Fatal("the stories need no learning")
	}
	for _, preset := range Presets() {
		if slices.Contains(PairPresets[:], preset) {
			continue // They never learn from a mention with no antecedent: see pairs_test.go.
		}
		one, many := job(t, preset), job(t, preset)
		one.Jobs, many.Jobs = 1, 4
		m, file := train(t, one)
		if got := score(t, m); got != 100 {
			t.Errorf("%s scores %v", preset, got)
		}
		if m.Preset != preset || len(m.ResolverData[0].Documents) != 12 || !slices.Equal(m.Features, one.Features) {
			t.Errorf("%s records %+v", preset, m.Manifest)
		}
		if _, again := train(t, many); !bytes.Equal(file, again) {
			t.Errorf("%s depends on the number of cores", preset)
		}

		// Going on for no epochs must keep what was learned.
		next := job(t, preset)
		next.Init, next.Epochs = m, 0
		if resumed, _ := train(t, next); score(t, resumed) != 100 || len(resumed.ResolverData) != 2 {
			t.Errorf("%s loses its weights or its record with Init", preset)
		}
	}
}

func TestJudgeChoosesTheEpoch(t *testing.T) {
	short, long := job(t, "thesis-4"), job(t, "thesis-4")
	short.Epochs, long.Epochs = 1, 3
	long.Judge = func(p Progress) (float64, error) { return float64(p.Epochs - p.Epoch), nil }
	_, want := train(t, short)
	if _, got := train(t, long); !bytes.Equal(got, want) {
		t.Error("the first epoch was judged best, and another was kept")
	}
}

func TestNothingToLearn(t *testing.T) {
	j := job(t, DefaultPreset)
	j.Corpora = []corpus.Corpus{{Documents: []*doc.Document{marked("{0:Ana} left.")}}}
	if _, err := Train(t.Context(), j); err == nil || !strings.Contains(err.Error(), "no document has an entity with two mentions") {
		t.Errorf("got %v", err)
	}
}

func TestAlgorithm3(t *testing.T) {
	for _, c := range []struct {
		gold, predicted             int
		goldShifts, predictedShifts bool
		up, down                    float32
	}{{30, 50, false, false, 0.025, 0.025}, {60, 20, false, true, 0.025, 0.075}, {20, 60, true, false, 0.075, 0.025}} {
		up, down := miraSteps(2, c.gold, c.predicted, c.goldShifts, c.predictedShifts)
		if math.Abs(float64(up-c.up))+math.Abs(float64(down-c.down)) > 1e-6 {
			t.Errorf("%+v: got %v and %v", c, up, down)
		}
	}
}

func TestPerceptronAveragesItsWeights(t *testing.T) {
	// The second mention, in the second of three decisions, is the only one to learn from.
	j := job(t, "thesis-4")
	j.Corpora[0].Documents = []*doc.Document{marked("{0:Ana} sang. {0:She} left."), marked("{0:Ana} sang.")}
	tr, err := newTrainer(j)
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPerceptron(t.Context(), tr)
	if err != nil {
		t.Fatal(err)
	}
	for tr.random(0, 0).Perm(2)[0] != 0 {
		tr.Seed++
	}
	if err := p.epoch(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	last := slices.Max(p.model.Weights)
	if averaged := slices.Max(p.averaged()); last <= 0 || math.Abs(float64(averaged/last)-2.0/3) > 1e-5 {
		t.Errorf("a weight of %v for two decisions in three averages %v", last, averaged)
	}
}

func TestLifespanTellsSingletons(t *testing.T) {
	tr, err := newTrainer(job(t, "thesis-4"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []*example.Example
	for _, d := range stories("Ana", "Omar", "Wen") {
		examples = append(examples, tr.prepare(t.Context(), nil, d, false))
	}
	lifespan := fitLifespan(examples)
	set, _ := feature.Select([]string{"pair.lifespan"})
	of := func(i int) int {
		p := feature.Pair{Lifespan: &lifespan}
		p.Start(examples[0].Queue[i])
		return set.Pair[0].Pair(&p) - set.Pair[0].Values/2
	}
	if name, friend := of(0), of(len(examples[0].Queue)-1); name >= 0 || friend <= 0 {
		t.Errorf(`"Ana" scores %d, and "a friend" %d`, name, friend)
	}
}

func TestNetworkGradient(t *testing.T) {
	tr, err := newTrainer(job(t, DefaultPreset))
	if err != nil {
		t.Fatal(err)
	}
	n, err := newNetwork(t.Context(), tr)
	if err != nil {
		t.Fatal(err)
	}
	decisions := n.rollOut(n.quantize().NewScorer(scorer.OntoNotes), n.prepare(t.Context(), &tr.Corpora[0], stories("Ana")[0], false), reading{}, tr.random(0, 0))
	loss := func() float64 { return n.members[0].backpropagate(decisions, rand.New(rand.NewPCG(1, 2))) }
	loss()
	m := n.members[0]
	var shift, reduce []float32
	for row := range int32(n.rows.Len()) {
		shift, reduce = append(shift, m.shiftGradient.Row(row)...), append(reduce, m.reduceGradient.Row(row)...)
	}
	for name, part := range map[string][2][]float32{
		"shift": {m.shift.Values, shift}, "reduce": {m.reduce.Values, reduce}, "dense": {m.dense.Values, slices.Clone(m.denseGradient)},
	} {
		if got, want := optimizetest.Slopes(part[0], part[1], loss); math.Abs(got-want) > 0.03*want || want == 0 {
			t.Errorf("%s: the loss has slope %v, and the gradient says %v", name, got, want)
		}
	}
}

// varied lists a varied document's words, and then each entity's mentions.
func varied(t *testing.T, v example.Variation, d *doc.Document) string {
	t.Helper()
	segment.Document(d)
	c := v.Apply(d, example.NewNamePool(modeltest.Fast(t).Lexicon), rand.New(rand.NewPCG(1, 2)))[0]
	var out []string
	forms := func(s *doc.Sentence, r doc.Range) {
		for _, w := range s.Words[r.First:r.End] {
			out = append(out, w.Form)
		}
	}
	for _, s := range c.Sentences {
		forms(s, s.All())
	}
	for _, e := range c.Entities {
		out = append(out, "|")
		for _, m := range e.Mentions {
			i, words, _ := c.Locate(m.Span)
			forms(c.Sentences[i], words)
		}
	}
	return strings.Join(out, " ")
}

func TestVariations(t *testing.T) {
	const text = "{0:The nurse} met {1:a man}. {0:She} is sure {1:he} saw {0:her} car and {0:her}."
	for want, v := range map[string]example.Variation{
		"The nurse met a man . He is sure he saw his car and him . | The nurse He his him | a man he":            {Regender: 1},
		"The nurse met a man . They are sure he saw their car and them . | The nurse They their them | a man he": {SingularThey: 1},
		"the nurse met a man . she is sure he saw her car and her . | the nurse she her her | a man he":          {LowerCase: 1, Misname: 1},
	} {
		if got := varied(t, v, marked(text)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}

	words := strings.Fields(varied(t, example.Variation{Rename: 1}, marked("{0:Maria} sang. {0:She} left. {0:Maria} won.")))
	if words[0] == "Maria" || words[0] != words[6] || modeltest.Fast(t).Lexicon.FirstName(strings.ToLower(words[0])).Female < 128 {
		t.Errorf("renamed: %q", words)
	}

	d := marked("{0:I} left. {1:I} saw {0:you}.")
	d.Turns = []doc.Turn{{Span: doc.Span{End: 7}, Speaker: "AnaRoth"}, {Span: doc.Span{Start: 8, End: len(d.Text)}, Speaker: "Ivo"}}
	if got, want := varied(t, example.Variation{Labels: 1}, d), "Ana Roth : I left . Ivo : I saw you . | I you Ana Roth | I Ivo"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLinksBetweenMentionsThatAreNotFoundTeachNothing(t *testing.T) {
	for _, preset := range []string{DefaultPreset, "thesis-4", "pair-baseline"} {
		j := job(t, preset)
		j.Epochs, j.Corpora = 1, []corpus.Corpus{{Documents: []*doc.Document{marked("Ana {0:left} quickly. She {0:left} at noon.")}}}
		if _, err := Train(t.Context(), j); !errors.Is(err, pairs.ErrNoPairs) {
			t.Errorf("%s: got %v", preset, err)
		}
		j.GivenMentions = true
		train(t, j)
	}
}
