package finetune

import (
	"context"
	"maps"
	"os"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/pretrained"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	networktrainer "limeric/internal/train/network"
)

// TrainedPart is the file of the work folder that holds all of a model with adapters but its
// pretrained encoder and what it takes from the fast model.
const TrainedPart = "trained.limeric"

// Packed is trained weights as a model.
type Packed struct {
	// Jobs is the number of cores to use, and Log takes a line of progress.
	Jobs int
	Log  func(string)

	run      *Run
	model    *pipeline.Model
	sections modelfile.Sections
	// weights is what training made, and tuned the encoder's part of it.
	weights, tuned safetensors.Set
	samples        []*doc.Document
	dev            []dataset
	// cached is the folder of the whole encoder's output, which Fit asks for many times.
	cached string
}

// Pack quantises the weights in a file that training wrote. base is the model whose annotator fed that.
func (r *Run) Pack(path string, base *pipeline.Model) (*Packed, error) {
	s, err := r.openStart()
	if err != nil {
		return nil, err
	}
	weights, err := readTensors(path)
	if err != nil {
		return nil, err
	}
	train, err := r.read(corpus.Train, s.manifest.Scheme)
	if err != nil {
		return nil, err
	}
	p := &Packed{
		run: r, weights: weights, sections: base.SectionsFor(&s.manifest.Design), tuned: weights.Under(encoderWeights),
		samples: samplesOf(train[0].Documents),
	}
	if p.dev, err = r.read(corpus.Dev, s.manifest.Scheme); err != nil {
		return nil, err
	}
	fed, err := base.Manifest()
	if err != nil {
		return nil, err
	}
	s.manifest.AnnotatorData = fed.AnnotatorData
	p.sections.SetJSON(pipeline.ManifestSection, s.manifest)
	e, err := p.packEncoder(s)
	if err != nil {
		return nil, err
	}
	if err := p.packHeads(s, &safetensors.Reader{Set: weights}, e.Width()); err != nil {
		return nil, err
	}
	var reading pipeline.WindowEncoder = e
	if r.Encoder.Frozen > 0 {
		frozen, err := r.frozen(s)
		if err != nil {
			return nil, err
		}
		reading = stacked{frozen, e.Slice(r.Encoder.Frozen, e.Layers())}
	}
	p.model.Proposer.(*pipeline.Encoding).Encoder = reading
	return p, nil
}

// packEncoder rounds frozen weights as training saw them, and as they are rounded for anyone
// who completes the trained part. Where all were trained, it can do better.
func (p *Packed) packEncoder(s *start) (*encoder.Encoder, error) {
	original, err := modelfile.Map(p.run.path(startWeights))
	if err != nil {
		return nil, err
	}
	defer original.Close()
	weights, err := safetensors.Decode(original.Bytes)
	if err != nil {
		return nil, err
	}
	c := encoder.Calibration{Feedback: s.encoder == nil}
	if s.encoder != nil {
		maps.Copy(p.tuned, s.encoder.Ranges())
	} else if c.Samples, err = firstWindows(p.samples, s.manifest.Windows, s.sections); err != nil {
		return nil, err
	}
	if weights, err = pretrained.Adapt(weights.Under(encoderWeights), p.tuned); err != nil {
		return nil, err
	}
	packed, err := encoder.Pack(weights, c)
	if err != nil {
		return nil, err
	}
	maps.Copy(p.sections, packed)
	maps.Copy(p.sections, s.sections.Under(subword.Prefixes...))
	return encoder.Open(packed)
}

func (p *Packed) packHeads(s *start, r *safetensors.Reader, width int) error {
	_, rows, err := closedRows(s.manifest.Features)
	if err != nil {
		return err
	}
	finder.Pack(p.sections, r, s.manifest.Spans, width)
	if err := networktrainer.PackScorer(p.sections, r, rows, width); err != nil {
		return err
	}
	if p.model, err = pipeline.OpenSections(p.sections); err != nil {
		return err
	}
	if p.run.Init == "" {
		p.network().SecondWeights = p.run.Design.Ensemble
		return nil
	}
	var inherited constants
	stored := &modelfile.Reader{Sections: s.sections}
	stored.JSON(constantsSection, &inherited)
	inherited.set(p.model)
	return stored.Err
}

func (p *Packed) network() *scorer.SimilarityNetwork {
	return p.model.Weights.(*scorer.SimilarityNetwork)
}

// Score returns the mean F1 of the dev sets, or 0 without any.
func (p *Packed) Score(ctx context.Context) (mean float64, err error) {
	scores, err := scoreAll(ctx, p.model, p.dev, p.Jobs)
	for _, score := range scores {
		mean += score / float64(len(scores))
	}
	if err == nil && len(scores) > 0 {
		p.Log(describe(p.dev, scores))
	}
	return mean, err
}

// Fit fits the constants and the confidences to dev, and explanations to the training documents.
func (p *Packed) Fit(ctx context.Context) error {
	encoding := p.model.Proposer.(*pipeline.Encoding)
	cached, err := p.run.newCache(encoding.Encoder, 0, p.sections)
	if err != nil {
		return err
	}
	encoding.Encoder, p.cached = cached, cached.folder
	if len(p.dev) > 0 {
		if err := fit(ctx, p.model, p.dev, p.Jobs, p.Log); err != nil {
			return err
		}
		if _, err := p.Score(ctx); err != nil {
			return err
		}
		p.model.Report.Calibration = evaluation.Evaluation{Jobs: p.Jobs}.Calibrate(ctx, *p.model, p.dev[0].Documents)
	}
	networktrainer.FitTypical(ctx, *p.model, p.network(), p.samples)
	return ctx.Err()
}

// Close removes what Fit has cached.
func (p *Packed) Close() error { return os.RemoveAll(p.cached) }

// Write writes the model file and, for adapters on a pretrained encoder, the TrainedPart.
func (p *Packed) Write(path string) error {
	network := p.network()
	network.Network.Store(p.sections)
	network.SimilarityShape.Store(p.sections)
	manifest, err := p.model.Manifest()
	if err != nil {
		return err
	}
	p.sections.SetJSON(pipeline.ManifestSection, manifest)
	if p.run.Encoder.Rank > 0 && p.run.Init == "" {
		part := p.sections.Under(pipeline.ManifestSection, finder.Prefix, scorer.Prefix)
		pretrained.Refer(part, p.run.Encoder.Source, p.tuned)
		if err := atomicfile.WriteFile(p.run.path(TrainedPart), part.Encode()); err != nil {
			return err
		}
	}
	return atomicfile.WriteFile(path, p.sections.Encode())
}
