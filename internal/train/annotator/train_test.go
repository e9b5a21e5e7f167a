package annotator

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/annotate"
	"limeric/internal/train/optimize/optimizetest"
)

func treebank(t *testing.T) []*doc.Document {
	t.Helper()
	var docs []*doc.Document
	for range minCount {
		d := modeltest.Parsed(t,
			"Ana/NNP/2/nsubj feeds/VBZ/0/root the/DT/4/det geese/NNS/2/obj ././2/punct",
			"The/DT/3/det old/JJ/3/amod dog/NN/4/nsubj sleeps/VBZ/0/root in/IN/7/case the/DT/7/det sun/NN/4/obl",
			"Run/VB/0/root")
		for _, s := range d.Sentences {
			for i := range s.Words {
				s.Words[i].UPOS = "X"
			}
		}
		d.Entities = []doc.Entity{{Type: "person", Mentions: []doc.Mention{{Span: d.Sentences[0].Words[0].Span}}}}
		docs = append(docs, d)
	}
	return docs
}

var small = Config{Embedding: 64, Hidden: 64, Layers: 2, Epochs: 60, Seed: 1}

// The slope of the loss along a random direction must be what the gradient says.
func TestGradient(t *testing.T) {
	data, err := newDataset(Data{Lexicon: modeltest.Fast(t).Lexicon, Treebanks: treebank(t)})
	if err != nil {
		t.Fatal(err)
	}
	tr := newTrainer(data, small)
	b := tr.batches[0]
	loss := func() float64 {
		b.rng = rand.New(rand.NewPCG(1, 2)) // the same dropout each time
		clear(b.gradient.flat)
		return b.run(data.examples[:3])
	}
	loss()
	embeddings := make([]float32, len(tr.embeddings.Values))
	for r, rows := range b.rows {
		for _, row := range rows {
			for i, g := range b.inputGradient.Row(r) {
				embeddings[int(row)*small.Embedding+i] += g
			}
		}
	}
	w, g := tr.weights, newParameters(&tr.layout, append([]float32(nil), b.gradient.flat...))
	for name, part := range map[string][2][]float32{
		"embeddings":         {tr.embeddings.Values, embeddings},
		"forward input":      {w.lstms[0].input.weights.Data, g.lstms[0].input.weights.Data},
		"forward recurrent":  {w.lstms[2].recurrent.Data, g.lstms[2].recurrent.Data},
		"backward recurrent": {w.lstms[1].recurrent.Data, g.lstms[1].recurrent.Data},
		"backward bias":      {w.lstms[3].input.bias, g.lstms[3].input.bias},
		"output":             {w.output.weights.Data, g.output.weights.Data},
		"relation":           {w.relation.weights.Data, g.relation.weights.Data},
	} {
		if got, want := optimizetest.Slopes(part[0], part[1], loss); math.Abs(got-want) > 0.02*want || want == 0 {
			t.Errorf("%s: the loss has slope %v, and the gradient says %v", name, got, want)
		}
	}
}

func TestLearnsATreebank(t *testing.T) {
	lex, docs := modeltest.Fast(t).Lexicon, treebank(t)
	sections, err := Train(t.Context(), Data{Lexicon: lex, Treebanks: docs}, small)
	if err != nil {
		t.Fatal(err)
	}
	a, err := annotate.Open(sections, lex)
	if err != nil {
		t.Fatal(err)
	}
	if got := Evaluate(a, docs); got.XPOS != 100 || got.LAS != 100 || got.Types != 100 {
		t.Errorf("got %v", got)
	}
}

func TestResumedTrainingGivesTheSameWeights(t *testing.T) {
	lex, docs, c := modeltest.Fast(t).Lexicon, treebank(t), small
	c.Epochs = 4
	whole, err := Train(t.Context(), Data{Lexicon: lex, Treebanks: docs}, c)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	c.Checkpoint, c.Report = filepath.Join(t.TempDir(), "checkpoint"), func(int, float64, *annotate.Annotator) { cancel() }
	if _, err := Train(ctx, Data{Lexicon: lex, Treebanks: docs}, c); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	epochs := 0
	c.Report = func(int, float64, *annotate.Annotator) { epochs++ }
	resumed, err := Train(t.Context(), Data{Lexicon: lex, Treebanks: docs}, c)
	if err != nil || epochs != 3 || !bytes.Equal(resumed.Encode(), whole.Encode()) {
		t.Errorf("after %d more epochs the weights differ (%v)", epochs, err)
	}
	c.Seed++
	if _, err := Train(t.Context(), Data{Lexicon: lex, Treebanks: docs}, c); err == nil ||
		!strings.Contains(err.Error(), "other data or settings") {
		t.Errorf("a checkpoint of another run gave %v", err)
	}
}
