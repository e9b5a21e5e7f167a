package pretrained_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/pretrained"
	"limeric/internal/nn/safetensors"
	"limeric/internal/testutil/tinymodel"
)

// training/tests compares the weights that Open gives with the reference implementation's.

func TestCompletedIsTheSameOnEveryProcessor(t *testing.T) {
	part, source := modelfile.Sections{}, pretrained.Source{Selection: pretrained.Selection{Layers: 2, WordBits: 8}}
	pretrained.Refer(part, source, tinymodel.Trained(1).Under("encoder."))
	whole, err := pretrained.Complete(part, tinymodel.Pretrained(t))
	if err != nil {
		t.Fatal(err)
	}
	if sum := sha256.Sum256(whole.Encode()); fmt.Sprintf("%x", sum[:8]) != "bf1a7fd7c8d3ba3c" {
		t.Errorf("got %x, so a pulled model is no longer the one that was measured", sum[:8])
	}
}

func TestAdaptAddsTheProductAndLeavesTheOriginal(t *testing.T) {
	weights := safetensors.Set{
		"l.weight": safetensors.Of([]float32{1, 2, 3, 4}, 2), "l.bias": safetensors.Of([]float32{5, 6}),
	}
	tuned := safetensors.Set{
		"l.lora_a": safetensors.Of([]float32{1, 10}, 2), "l.bias": safetensors.Of([]float32{7, 8}),
		"l.lora_b": {Type: "F16", Shape: []int{2, 1}, Data: []byte{0, 0x40, 0, 0xbc}}, // 2 and -1
	}
	adapted, err := pretrained.Adapt(weights, tuned)
	values := func(s safetensors.Set, name string) []float32 {
		return safetensors.Values[float32](&safetensors.Reader{Set: s}, name, s[name].Shape...)
	}
	got := slices.Concat(values(adapted, "l.weight"), values(adapted, "l.bias"), values(weights, "l.weight"))
	if err != nil || !slices.Equal(got, []float32{3, 22, 2, -6, 7, 8, 1, 2, 3, 4}) {
		t.Errorf("got %v, %v", got, err)
	}
	delete(tuned, "l.lora_b")
	if _, err := pretrained.Adapt(weights, tuned); err == nil {
		t.Error("half an adapter was taken")
	}
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{"config.json", "roberta", "gpt2", "config.json: it is a \"gpt2\""},
		{"config.json", `layers": 3`, `layers": 1`, "it has 1 layers, so 2 cannot be kept"},
		{"config.json", "66", "99", "model.safetensors: it lacks the 99 positions"},
		{"model.safetensors", "1.output.dense.weight", "1.output.dense.wright", "layer.1.output.dense.weight"},
		{"vocab.json", "mask", "task", `lacks the piece "<mask>"`},
	} {
		path := filepath.Join(tinymodel.Pretrained(t), c.file)
		content, _ := os.ReadFile(path)
		if err := os.WriteFile(path, []byte(strings.Replace(string(content), c.old, c.replacement, 1)), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := pretrained.Open(filepath.Dir(path), pretrained.Selection{Layers: 2, WordBits: 8})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
