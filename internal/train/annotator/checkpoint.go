package annotator

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"limeric/internal/base/atomicfile"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
)

// run is what a checkpoint must share with the training that takes it up.
type run struct {
	Settings string
	Data     uint64
}

func (t *trainer) describe(c Config) run {
	return run{
		Settings: fmt.Sprint(c.Embedding, c.Hidden, c.Layers, c.Epochs, c.ShardsPerEpoch, t.data.shards, c.Seed, t.noise),
		Data:     hash.Join(hash.String(string(t.data.vocabulary)), uint64(len(t.data.examples))),
	}
}

func (t *trainer) state() map[string][]float32 {
	return map[string][]float32{
		"dense": t.dense.Values, "dense.mean": t.dense.Mean, "dense.variance": t.dense.Variance,
		"embeddings": t.embeddings.Values, "embeddings.mean": t.embeddings.Mean, "embeddings.variance": t.embeddings.Variance,
	}
}

func (t *trainer) save(c Config, epochs int) error {
	if c.Checkpoint == "" {
		return nil
	}
	s := modelfile.Sections{}
	s.SetJSON("run", t.describe(c))
	s.SetJSON("epochs", epochs)
	for name, values := range t.state() {
		s[name] = modelfile.Bytes(values)
	}
	return atomicfile.WriteFile(c.Checkpoint, s.Encode())
}

// restore takes up the checkpoint, and returns the epochs that it has done.
func (t *trainer) restore(c Config) (epochs int, err error) {
	data, err := os.ReadFile(c.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	r := &modelfile.Reader{}
	r.Sections, r.Err = modelfile.Decode(data)
	var saved run
	r.JSON("run", &saved)
	r.JSON("epochs", &epochs)
	if r.Err == nil && saved != t.describe(c) {
		r.Err = errors.New("it is from other data or settings")
	}
	for name, values := range t.state() {
		copy(values, modelfile.Array[float32](r, name, len(values)))
	}
	if r.Err != nil {
		return 0, fmt.Errorf("%s: %w; delete it to start again", c.Checkpoint, r.Err)
	}
	return epochs, nil
}
