package annotator

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/tinymodel"
	"limeric/internal/text/annotate"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
	"limeric/internal/train/optimize/optimizetest"
)

// labelled is the treebank, with a shard that a tiny teacher has labelled.
func labelled(t *testing.T) Data {
	t.Helper()
	m, err := pipeline.Open(tinymodel.New(t).Whole)
	d := Data{Lexicon: modeltest.Fast(t).Lexicon, Treebanks: treebank(t), Labels: distil.Folder(t.TempDir()), Shards: 1}
	if err == nil {
		texts := []corpus.Text{{ID: "a", Text: "Ana gave the t to a man. She thanked him. Then the man kept the t."}}
		err = distil.Teacher{Model: m, ShardSize: 1}.Label(t.Context(), d.Labels, texts, 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestGradientOnLabels(t *testing.T) {
	d := labelled(t)
	data, err := newDataset(d)
	passages, other := d.Labels.Passages(0)
	if err != nil || other != nil {
		t.Fatal(err, other)
	}
	tr, examples := newTrainer(data, small), data.labelledExamples(passages[0])
	for _, e := range examples { // The tiny teacher's links are chance, and may be none.
		for i := range e.mentions {
			m := &e.mentions[i]
			m.Entity, m.Probability, m.Confidence = m.order%2, 0.4, float32(min(m.order/2, 1))*0.7
		}
	}
	b := tr.batches[0]
	loss := func() float64 {
		b.rng = rand.New(rand.NewPCG(1, 2))
		clear(b.gradient.flat)
		return b.run(examples)
	}
	loss()
	w, g := tr.weights, newParameters(&tr.layout, slices.Clone(b.gradient.flat))
	for name, part := range map[string][2][]float32{
		"pretrained": {w.pretrained.Data, g.pretrained.Data},
		"input":      {w.lstms[3].input.weights.Data, g.lstms[3].input.weights.Data},
		"types":      {w.output.weights.Data, g.output.weights.Data},
		"mentions":   {w.mentions.weights.Data, g.mentions.weights.Data},
		"links":      {w.links.weights.Data, g.links.weights.Data},
		"priors":     {w.priors, g.priors},
		"vectors":    {w.vectors.weights.Data, g.vectors.weights.Data},
	} {
		if got, want := optimizetest.Slopes(part[0], part[1], loss); math.Abs(got-want) > 0.02*want || want == 0 {
			t.Errorf("%s: the loss has slope %v, and the gradient says %v", name, got, want)
		}
	}
}

func TestLearnsMentions(t *testing.T) {
	d, c := labelled(t), small
	d.Mentions, c.ShardsPerEpoch = MentionsOf(d.Treebanks, d.Treebanks), 1
	sections, err := Train(t.Context(), d, c)
	if err != nil {
		t.Fatal(err)
	}
	a, err := annotate.Open(sections, d.Lexicon)
	if err != nil {
		t.Fatal(err)
	}
	var scores annotate.MentionScores
	s := a.Annotate(d.Treebanks[0].Sentences[1].Bare())
	a.ScoreMentions(&scores, &s)
	scores.Follow([]int{0, 2})
	// "The old dog sleeps in the sun"
	first, last := make([]float32, 3), make([]float32, 5)
	scores.Edges(first, 2, 0)
	scores.Edges(last, 2, 1)
	if scores.Anchor(2) < 0 || scores.Anchor(3) > 0 || first[2] < first[1] || last[0] < last[4] {
		t.Errorf(`"dog" has the odds %v, and "sleeps" %v`, scores.Anchor(2), scores.Anchor(3))
	}
}

func TestAnExampleWithoutArticlesKeepsItsTargets(t *testing.T) {
	docs := treebank(t)
	data, err := newDataset(Data{Lexicon: modeltest.Fast(t).Lexicon, Treebanks: docs, Mentions: MentionsOf(docs, docs)})
	if err != nil {
		t.Fatal(err)
	}
	e := data.examples[1].withoutArticles() // "old dog sleeps in sun"
	want := []annotate.Proposal{
		{Range: doc.Range{End: 2}, Anchor: 1, Probability: 1},
		{Range: doc.Range{First: 4, End: 5}, Anchor: 4, Probability: 1},
	}
	if !slices.Equal(e.heads, []int{1, 2, 2, 4, 2}) || len(e.inputs[1]) != 5 ||
		!slices.EqualFunc(e.mentions, want, func(m target, p annotate.Proposal) bool { return m.Proposal == p }) {
		t.Errorf("got the heads %v, and %+v", e.heads, e.mentions)
	}
}
