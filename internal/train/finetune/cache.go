package finetune

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/text/window"
)

// cache is an encoder that keeps its output in a folder, at four bytes a number.
type cache struct {
	pipeline.WindowEncoder
	folder string
}

// newCache names its folder for the weights, so that it never holds another encoder's output.
func (r *Run) newCache(e pipeline.WindowEncoder, layers int, weights modelfile.Sections) (*cache, error) {
	digest := sha256.New()
	weights = weights.Under(encoder.Prefix)
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		digest.Write(weights[name])
	}
	c := &cache{e, filepath.Join(r.path("cache"), fmt.Sprintf("%d-%x", layers, digest.Sum(nil)[:8]))}
	return c, os.MkdirAll(c.folder, 0o777)
}

// frozen returns the frozen layers, of which there is at least one.
func (r *Run) frozen(s *start) (*cache, error) {
	return r.newCache(s.encoder.Slice(0, r.Encoder.Frozen), r.Encoder.Frozen, s.sections)
}

func (c *cache) Begin() encoder.Extender {
	return &cachedWindow{cache: c, inner: c.WindowEncoder.Begin()}
}

type cachedWindow struct {
	*cache
	inner  encoder.Extender
	tokens []window.Token
	// encoded is how many of the tokens inner has seen.
	encoded int
}

func (w *cachedWindow) Extend(tokens []window.Token) []float32 {
	w.tokens = append(w.tokens, tokens...)
	path := filepath.Join(w.folder, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, w.tokens, len(tokens)))))
	vectors := make([]float32, len(tokens)*w.Width())
	if data, err := os.ReadFile(path); err == nil && len(data) == 4*len(vectors) {
		copy(modelfile.Bytes(vectors), data)
		return vectors
	}
	all := w.inner.Extend(w.tokens[w.encoded:])
	w.encoded, vectors = len(w.tokens), all[len(all)-len(vectors):]
	_ = os.WriteFile(path, modelfile.Bytes(vectors), 0o666) // A file that is cut short then costs only time.
	return vectors
}

func (w *cachedWindow) ExtendAt(tokens []window.Token, at []int, last bool) []float32 {
	return encoder.ExtendAndPick(w, tokens, at, last)
}

func (w *cachedWindow) Release() { w.inner.Release() }

// stacked is frozen layers with tuned ones above them.
type stacked struct {
	pipeline.WindowEncoder
	upper *encoder.Encoder
}

func (s stacked) Begin() encoder.Extender {
	return stackedWindow{s.WindowEncoder.Begin(), s.upper.NewWindow()}
}

type stackedWindow struct {
	lower encoder.Extender
	upper *encoder.Window
}

func (w stackedWindow) Extend(tokens []window.Token) []float32 {
	return w.upper.Transform(w.lower.Extend(tokens), tokens)
}

func (w stackedWindow) ExtendAt(tokens []window.Token, at []int, last bool) []float32 {
	return encoder.ExtendAndPick(w, tokens, at, last)
}

func (w stackedWindow) Release() {
	w.lower.Release()
	w.upper.Release()
}
