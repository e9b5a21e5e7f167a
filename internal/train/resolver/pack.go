package resolver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/pipeline"
	"limeric/internal/text/window"
)

// Packing is what goes into the file of a model that the PyTorch recipe has trained.
type Packing struct {
	Weights safetensors.Set
	// Vocabulary is the text of the encoder's vocab.txt.
	Vocabulary string
	// Base is the model whose annotator fed the training.
	Base *pipeline.Model
	// Encoder, Seed, Scheme and Data are for the manifest.
	Encoder string
	Seed    uint64
	Scheme  scorer.Scheme
	Data    []pipeline.Corpus
	// Samples is training documents, which set the scales of quantisation and what
	// explanations take for typical. Confidences are fitted to Held, unless that is nil.
	Samples, Held []*doc.Document
}

const encoderWeights = "encoder."

// Pack returns the bytes of a model file.
func Pack(ctx context.Context, p Packing) ([]byte, error) {
	recipe := accurateRecipe()
	manifest := pipeline.Manifest{
		Preset: recipe.Name, Seed: p.Seed, Encoder: p.Encoder, Design: recipe.Design, AnnotatorData: p.Base.AnnotatorData, ResolverData: p.Data,
	}
	manifest.Scheme = p.Scheme
	s, r := maps.Clone(p.Base.Sections), &safetensors.Reader{Set: p.Weights}
	s.SetJSON(pipeline.ManifestSection, manifest)
	if err := p.packEncoder(s, r, recipe.Windows); err != nil {
		return nil, err
	}
	width := r.Size(encoderWeights+"positions", 1)
	finder.Pack(s, r, width)
	network, err := packScorer(s, r, recipe, width)
	if err != nil {
		return nil, err
	}
	m, err := pipeline.Open(s.Encode())
	if err != nil {
		return nil, err
	}
	if p.Held != nil {
		manifest.Report.Calibration = (&trainer{Job: Job{Held: p.Held}}).calibrate(ctx, *m)
		s.SetJSON(pipeline.ManifestSection, manifest)
	}
	observe(ctx, *m, p.Samples).store(network)
	network.Store(s)
	return s.Encode(), ctx.Err()
}

func (p *Packing) packEncoder(s modelfile.Sections, r *safetensors.Reader, config window.Config) error {
	maps.Copy(s, subword.Compile(p.Vocabulary))
	vocabulary, err := subword.Open(s)
	if err != nil {
		return err
	}
	heads, weights := safetensors.Values[int32](r, "heads", 1), safetensors.Set{}
	if r.Err != nil {
		return r.Err
	}
	for name, t := range p.Weights {
		if inner, ok := strings.CutPrefix(name, encoderWeights); ok {
			weights[inner] = t
		}
	}
	packed, err := encoder.Pack(weights, int(heads[0]), firstWindows(p.Samples, config, vocabulary))
	maps.Copy(s, packed)
	return err
}

// firstWindows returns one window of each document.
func firstWindows(docs []*doc.Document, config window.Config, vocabulary *subword.Vocabulary) (windows [][]window.Token) {
	for _, d := range docs {
		if parts := window.New(config, vocabulary).Passage(slices.Collect(pipeline.Sentences(d))); len(parts) > 0 {
			windows = append(windows, parts[0].Tokens)
		}
	}
	return windows
}

func packScorer(s modelfile.Sections, r *safetensors.Reader, recipe Recipe, width int) (*scorer.Network, error) {
	features, err := feature.Select(recipe.Features)
	if err != nil {
		return nil, err
	}
	rows, err := closedRows(features)
	if err != nil {
		return nil, err
	}
	hidden := r.Size("scorer.output", 1)
	shift, reduce := safetensors.Values[float32](r, "scorer.shift", rows.Len(), hidden), safetensors.Values[float32](r, "scorer.reduce", rows.Len(), hidden)
	project := safetensors.Values[float32](r, "scorer.project.weight", scorer.Contexts*hidden, scorer.EncodedContext)
	output := safetensors.Values[float32](r, "scorer.output", 2+scorer.Ways, hidden)
	if r.Err != nil {
		return nil, r.Err
	}
	n := quantize(rows, shift, reduce, transposed(project, scorer.EncodedContext), output[:2*hidden], 1)
	n.ShiftBias = recipe.Network.ShiftBias
	newTypical(rows, n.Context).store(n)
	n.Store(s)
	gates := output[2*hidden:]
	step := largest(gates) / outputSteps
	scorer.PackLikeness(s, r, width, scorer.LikenessShape{GateUnit: n.Step * step, Doubt: recipe.Network.Doubt, Bias: recipe.Network.Bias}, inSteps[int16](gates, step))
	return n, r.Err
}

func transposed(values []float32, columns int) []float32 {
	out, rows := make([]float32, len(values)), len(values)/columns
	for i, v := range values {
		out[i%columns*rows+i/columns] = v
	}
	return out
}

// Unpack undoes Pack, up to its rounding, so that training can go on from a model file.
func Unpack(m *pipeline.Model) (weights safetensors.Set, vocabulary string, err error) {
	n, ok := m.Weights.(*scorer.Network)
	if !ok || m.Encoding == nil {
		return nil, "", errors.New(`the model has no encoder: go on from it with "limeric train --init"`)
	}
	if !slices.Equal(m.Features, accurateRecipe().Features) {
		return nil, "", errors.New("the model has other features than this recipe")
	}
	e := m.Encoding
	weights = safetensors.Set{
		"heads":        safetensors.Of([]int32{int32(e.Encoder.Heads())}),
		"scorer.shift": safetensors.Of(scaled(n.Shift, n.Step), n.Width), "scorer.reduce": safetensors.Of(scaled(n.Reduce, n.Step), n.Width),
		"scorer.project.weight": safetensors.Of(transposed(scaled(n.Project.Floats(), n.Step), scorer.Contexts*n.Width), n.Context),
		"scorer.output":         safetensors.Of(append(scaled(n.Output, n.Unit/n.Step), scaled(e.Likeness.Gates, e.Likeness.GateUnit/n.Step)...), n.Width),
	}
	for name, t := range e.Encoder.Unpack() {
		weights[encoderWeights+name] = t
	}
	e.Finder.Unpack(weights)
	e.Likeness.Unpack(weights)
	return weights, e.Vocabulary.List(), nil
}
