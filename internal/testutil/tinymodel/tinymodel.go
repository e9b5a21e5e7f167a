// Package tinymodel makes a model of the large one's shape with random weights, by the code
// that packs the real one.
package tinymodel

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"limeric/internal/coref/finder"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/pretrained"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/window"
	"limeric/internal/train/finetune"
)

// The encoder's place at a hub.
const (
	Name     = "tests/tiny"
	Revision = "0123456789abcdef0123456789abcdef01234567"
)

const width, inner, positions, rank = 64, 128, 66, 4

// Model is the files of one.
type Model struct {
	// Folder has the pretrained encoder.
	Folder string
	// Part is the trained part, and Whole the model file.
	Part, Whole []byte
}

const story = `{"text": "Ana met Ben. She thanked him.", "entities": [` +
	`{"mentions": [{"start": 0, "end": 3}, {"start": 13, "end": 16}]}]}`

// New gives the same bytes each time.
func New(tb testing.TB) *Model {
	tb.Helper()
	must := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	m, r := &Model{Folder: Pretrained(tb)}, &finetune.Run{Name: "large", Work: tb.TempDir()}
	r.Encoder.Source = pretrained.Source{
		Name: Name, Revision: Revision, Selection: pretrained.Selection{Layers: 2, WordBits: 8},
	}
	r.Encoder.Folder, r.Encoder.Frozen, r.Encoder.Rank = m.Folder, 1, rank
	for _, file := range encoderFiles() {
		sum := sha256.Sum256(file.content)
		r.Encoder.Files = append(r.Encoder.Files,
			pretrained.File{Name: file.name, Size: int64(len(file.content)), SHA256: hex.EncodeToString(sum[:])})
	}
	r.Design.Features, r.Design.Windows = []string{"pair.rule-for", "pair.rule-against"},
		window.Config{Size: positions - 2, Overlap: 8}
	r.Design.Candidates, r.Design.Finder = modeltest.Fast(tb).Candidates,
		finder.Config{TreeEdge: [...]float32{4, 4, 4}, Types: true}
	r.Design.Candidates.Soft, r.Design.Ensemble = rules.All, [...]float32{0.25, 0.25, 0.25}
	at := func(name string) string { return filepath.Join(r.Work, name) }
	r.Corpora = []finetune.CorpusSpec{{Name: "story", Train: []string{at("story.jsonl")}}}
	must(os.WriteFile(at("story.jsonl"), []byte(`{"id": "story", `+story[1:]), 0o666))
	must(r.Start())
	feed, err := r.OpenFeed(modeltest.Fast(tb))
	must(err)
	must(os.WriteFile(at("weights"), Trained(feed.Rows()).Encode(), 0o666))
	packed, err := r.Pack(at("weights"), modeltest.Fast(tb))
	must(err)
	must(packed.Fit(tb.Context()))
	must(packed.Write(at("model")))
	m.Whole, err = os.ReadFile(at("model"))
	must(err)
	m.Part, err = os.ReadFile(at(finetune.TrainedPart))
	must(err)
	return m
}

// Pretrained writes the encoder's files, and returns their folder.
func Pretrained(tb testing.TB) string {
	tb.Helper()
	folder := tb.TempDir()
	for _, file := range encoderFiles() {
		if err := os.WriteFile(filepath.Join(folder, file.name), file.content, 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

// random fills a set with numbers that are the same on every processor.
type random struct {
	safetensors.Set
	rng *rand.Rand
}

func newRandom() random { return random{safetensors.Set{}, rand.New(rand.NewPCG(1, 1))} }

func (r random) add(name string, mean int, shape ...int) {
	size := 1
	for _, n := range shape {
		size *= n
	}
	values := make([]float32, size)
	for i := range values {
		values[i] = float32(mean*1024+r.rng.IntN(257)-128) / 1024
	}
	r.Set[name] = safetensors.Of(values, shape[1:]...)
}

func (r random) linear(name string, in, out int) {
	r.add(name+".weight", 0, out, in)
	r.add(name+".bias", 0, out)
}

func (r random) norm(name string) {
	r.add(name+".weight", 1, width)
	r.add(name+".bias", 0, width)
}

type file struct {
	name    string
	content []byte
}

func encoderFiles() []file {
	ids := map[string]int{}
	for _, piece := range []string{"<s>", "<pad>", "</s>", "<unk>", "<mask>", "he", "Ġt", "Ġthe"} {
		ids[piece] = len(ids)
	}
	for _, r := range subword.ByteAlphabet() {
		ids[string(r)] = len(ids)
	}
	vocabulary, _ := json.Marshal(ids) // It is plain data.
	r := newRandom()
	r.add("roberta.embeddings.word_embeddings.weight", 0, len(ids), width)
	r.add("roberta.embeddings.position_embeddings.weight", 0, positions, width)
	r.add("roberta.embeddings.token_type_embeddings.weight", 0, 1, width)
	r.norm("roberta.embeddings.LayerNorm")
	for i := range 3 {
		layer := fmt.Sprintf("roberta.encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			r.linear(layer+"attention."+name, width, width)
		}
		r.linear(layer+"intermediate.dense", width, inner)
		r.linear(layer+"output.dense", inner, width)
		r.norm(layer + "attention.output.LayerNorm")
		r.norm(layer + "output.LayerNorm")
	}
	config := fmt.Appendf(nil, `{"model_type": "roberta", "hidden_act": "gelu", "hidden_size": %d, "intermediate_size": %d,
		"num_attention_heads": 1, "num_hidden_layers": 3, "max_position_embeddings": %d, "pad_token_id": 1}`, width,
		inner, positions)
	return []file{
		{"config.json", config}, {"vocab.json", vocabulary},
		{"merges.txt", []byte("#version: 0.2\nh e\nĠ t\nĠt he\n")}, {"model.safetensors", r.Encode()},
	}
}

// Trained is what training might write, for a scorer with that many rows of features.
func Trained(rows int) safetensors.Set {
	const finderHidden, hidden, distances = 256, 128, 101
	r := newRandom()
	r.add("encoder.layers.1.up.lora_a", 0, rank, width)
	r.add("encoder.layers.1.up.lora_b", 0, inner, rank)
	r.add("encoder.layers.1.up.centre", 0, width)
	r.add("encoder.layers.1.up.gain", 1, width)
	r.norm("encoder.layers.1.output_norm")
	r.linear("finder.hidden", width, finderHidden)
	r.linear("finder.output", finderHidden, finder.Outputs)
	r.linear("finder.types", width, len(doc.Types))
	r.add("finder.schemes", 0, finder.Schemes, finderHidden)
	r.add("finder.distances", 0, finder.Schemes, 2, distances)
	r.linear("scorer.context", 3*width, scorer.EncodedContext)
	r.linear("scorer.similarity", 3*width, 2*scorer.Similarities*scorer.KeySize)
	r.add("scorer.project.weight", 0, scorer.Contexts*hidden, scorer.EncodedContext)
	r.add("scorer.shift", 0, rows, hidden)
	r.add("scorer.reduce", 0, rows, hidden)
	r.add("scorer.output", 0, 2+scorer.Similarities, hidden)
	return r.Set
}
