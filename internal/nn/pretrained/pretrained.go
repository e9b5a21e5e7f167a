// Package pretrained reads a BERT or a RoBERTa in the files that Hugging Face keeps it in, and
// adds low-rank adapters to it. Every processor gives the same bits.
package pretrained

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/text/window"
)

// Selection is how much of an encoder is kept.
type Selection struct {
	// Layers is the number of the lowest layers, or 0 for all.
	Layers int `json:"layers"`
	// WordBits is 4 or 8, for each number in the table of words.
	WordBits int `json:"word_bits"`
}

// Encoder is a pretrained one.
type Encoder struct {
	// Weights is what encoder.Pack takes, and "words" as floats. It lasts until Close.
	Weights safetensors.Set
	// Vocabulary is what subword.Open takes.
	Vocabulary modelfile.Sections

	file *modelfile.Mapping
}

// Close lets go of the file of weights.
func (e *Encoder) Close() error { return e.file.Close() }

// config is what matters of config.json.
type config struct {
	Type       string `json:"model_type"`
	Activation string `json:"hidden_act"`
	Width      int    `json:"hidden_size"`
	Inner      int    `json:"intermediate_size"`
	Heads      int    `json:"num_attention_heads"`
	Layers     int    `json:"num_hidden_layers"`
	Positions  int    `json:"max_position_embeddings"`
	Padding    int    `json:"pad_token_id"`
}

// firstPosition is the row of a window's first token. RoBERTa counts from after its padding.
func (c *config) firstPosition() int {
	if c.Type == "roberta" {
		return c.Padding + 1
	}
	return 0
}

func (c *config) validate(keep Selection) error {
	switch {
	case c.Type != "bert" && c.Type != "roberta" || c.Activation != "gelu":
		return fmt.Errorf("it is a %q with %q, and no BERT or RoBERTa with GELU activations", c.Type, c.Activation)
	case min(c.Width, c.Inner, c.Heads) < 1 || c.Width%kernel.Block != 0 || c.Inner%kernel.Block != 0 ||
		c.Width%(kernel.HeadUnit*c.Heads) != 0:
		return fmt.Errorf("it has widths of %d and %d, and %d heads: the widths must be multiples of %d, and a head's of %d",
			c.Width, c.Inner, c.Heads, kernel.Block, kernel.HeadUnit)
	case c.Padding < 0 || c.Positions <= c.firstPosition():
		return fmt.Errorf("it has %d positions", c.Positions)
	case keep.Layers < 0 || keep.Layers > c.Layers:
		return fmt.Errorf("it has %d layers, so %d cannot be kept", c.Layers, keep.Layers)
	case keep.WordBits != 4 && keep.WordBits != 8:
		return fmt.Errorf("its words can be kept in 4 or 8 bits, and not in %d", keep.WordBits)
	}
	return nil
}

// Open reads config.json, model.safetensors, and vocab.txt or else vocab.json and merges.txt.
// Its errors name the file.
func Open(folder string, keep Selection) (*Encoder, error) {
	var c config
	path := filepath.Join(folder, "config.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err = json.Unmarshal(data, &c); err == nil {
		err = c.validate(keep)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if keep.Layers > 0 {
		c.Layers = keep.Layers
	}
	e := &Encoder{}
	if e.Vocabulary, err = ReadVocabulary(folder, c.Type); err != nil {
		return nil, err
	}
	path = filepath.Join(folder, "model.safetensors")
	if e.file, err = modelfile.Map(path); err != nil {
		return nil, err
	}
	source, err := safetensors.Decode(e.file.Bytes)
	if err == nil {
		source.Add("", source.Under(c.Type+"."))
		e.Weights, err = c.convert(source.Widened(), keep.WordBits)
	}
	if err != nil {
		_ = e.Close() // The error that matters is err.
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return e, nil
}

// ReadVocabulary returns what subword.Open takes, for a "bert" or a "roberta".
func ReadVocabulary(folder, kind string) (modelfile.Sections, error) {
	if kind == "bert" {
		list, err := os.ReadFile(filepath.Join(folder, "vocab.txt"))
		return subword.CompileWordPiece(string(list)), err
	}
	pieces, err := os.ReadFile(filepath.Join(folder, "vocab.json"))
	if err != nil {
		return nil, err
	}
	merges, err := os.ReadFile(filepath.Join(folder, "merges.txt"))
	if err != nil {
		return nil, err
	}
	return subword.CompileBPE(pieces, string(merges))
}

// convert gives the tensors our names.
func (c *config) convert(source safetensors.Set, wordBits int) (safetensors.Set, error) {
	r, weights := &safetensors.Reader{Set: source}, safetensors.Set{"heads": safetensors.Of([]int32{int32(c.Heads)})}
	c.embeddings(weights, r, wordBits)
	take := func(ours, theirs string) {
		r.Size(theirs+".weight", 0)
		weights[ours+".weight"], weights[ours+".bias"] = source[theirs+".weight"], source[theirs+".bias"]
	}
	take("norm", "embeddings.LayerNorm")
	for i := range c.Layers {
		ours, theirs := fmt.Sprintf("layers.%d.", i), fmt.Sprintf("encoder.layer.%d.", i)
		var weight, bias [3][]float32
		for j, part := range [...]string{"query", "key", "value"} {
			weight[j] = safetensors.Values[float32](r, theirs+"attention.self."+part+".weight", c.Width, c.Width)
			bias[j] = safetensors.Values[float32](r, theirs+"attention.self."+part+".bias", c.Width)
		}
		weights[ours+"qkv.weight"] = safetensors.Of(slices.Concat(weight[:]...), c.Width)
		weights[ours+"qkv.bias"] = safetensors.Of(slices.Concat(bias[:]...))
		take(ours+"projection", theirs+"attention.output.dense")
		take(ours+"attention_norm", theirs+"attention.output.LayerNorm")
		take(ours+"up", theirs+"intermediate.dense")
		take(ours+"down", theirs+"output.dense")
		take(ours+"output_norm", theirs+"output.LayerNorm")
	}
	return weights, r.Err
}

// embeddings moves what all words share to the positions, so that no bits are spent on it.
func (c *config) embeddings(weights safetensors.Set, r *safetensors.Reader, wordBits int) {
	rows := func(name string) []float32 {
		name = "embeddings." + name + "_embeddings.weight"
		return slices.Clone(safetensors.Values[float32](r, name, max(r.Size(name, 0), 1), c.Width))
	}
	words, positions, types := rows("word"), rows("position"), rows("token_type")
	if r.Err == nil && len(positions) != c.Positions*c.Width {
		r.Err = fmt.Errorf("it lacks the %d positions that config.json gives", c.Positions)
	}
	if r.Err != nil {
		return
	}
	positions = positions[c.firstPosition()*c.Width:]
	sums, mean := make([]float64, c.Width), make([]float32, c.Width)
	for row := range slices.Chunk(words, c.Width) {
		for i, v := range row {
			sums[i] += float64(v)
		}
	}
	for i, sum := range sums {
		mean[i] = float32(sum / float64(len(words)/c.Width))
	}
	for row := range slices.Chunk(words, c.Width) {
		kernel.Axpy(row, -1, mean)
	}
	for row := range slices.Chunk(positions, c.Width) {
		kernel.Axpy(row, 1, types)
		kernel.Axpy(row, 1, mean)
	}
	encoder.RoundWords(weights, words, c.Width, wordBits)
	weights["words"], weights["positions"] = safetensors.Of(words, c.Width), safetensors.Of(positions, c.Width)
	weights["shapes"] = safetensors.Of(make([]float32, window.Shapes*c.Width), c.Width)
}
