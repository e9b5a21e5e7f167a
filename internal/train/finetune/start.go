package finetune

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/pretrained"
	"limeric/internal/nn/safetensors"
	"limeric/internal/nn/subword"
	"limeric/internal/pipeline"
	"limeric/internal/text/segment"
	"limeric/internal/text/window"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
	networktrainer "limeric/internal/train/network"
)

// The files that Start writes in the work folder. The first has the weights in floats, and the
// second the manifest, the vocabulary and, where some are frozen, the same weights in int8.
const (
	startWeights = "start.safetensors"
	startModel   = "start.limeric"
)

const encoderWeights = "encoder."

// Start writes what training begins with. It also reads every corpus, so that a bad document
// costs no training.
func (r *Run) Start() error {
	weights, sections, manifest := safetensors.Set{}, modelfile.Sections{}, pipeline.Manifest{}
	if r.Init != "" {
		if err := r.unpack(weights, sections, &manifest); err != nil {
			return err
		}
	} else {
		e, err := pretrained.Open(r.Encoder.Folder, r.Encoder.Selection)
		if err != nil {
			return err
		}
		defer e.Close()
		weights.Add(encoderWeights, e.Weights)
		sections = e.Vocabulary
		manifest.Summary = pipeline.Summary{Preset: r.Name, Encoder: r.Encoder.Name, Design: r.design()}
	}
	if positions := weights[encoderWeights+"positions"].Shape[0]; manifest.Windows.Validate(positions) != nil {
		return fmt.Errorf("the encoder has %d positions, and a window needs %d, of which at most half overlap",
			positions, manifest.Windows.Size)
	}
	samples, err := r.addData(&manifest)
	if err != nil {
		return err
	}
	if r.Encoder.Frozen > 0 || r.Encoder.Rank > 0 {
		windows, err := firstWindows(samples, manifest.Windows, sections)
		if err != nil {
			return err
		}
		packed, err := encoder.Pack(weights.Under(encoderWeights), encoder.Calibration{Samples: windows})
		if err != nil {
			return err
		}
		maps.Copy(sections, packed)
	}
	sections.SetJSON(pipeline.ManifestSection, manifest)
	if err := atomicfile.WriteFile(r.path(startWeights), weights.Encode()); err != nil {
		return err
	}
	return atomicfile.WriteFile(r.path(startModel), sections.Encode())
}

// unpack undoes Pack, up to its rounding, so that training can go on from a model file.
func (r *Run) unpack(weights safetensors.Set, vocabulary modelfile.Sections, manifest *pipeline.Manifest) error {
	data, err := os.ReadFile(r.Init)
	if err != nil {
		return err
	}
	sections, err := modelfile.Decode(data)
	var m *pipeline.Model
	if err == nil {
		m, err = pipeline.OpenSections(sections)
	}
	if err == nil && m.Scorer != pipeline.EncoderScorer {
		err = errors.New(`the model has no encoder: go on from it with "limeric train --init"`)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.Init, err)
	}
	e, err := encoder.Open(sections)
	if err != nil {
		return err
	}
	weights.Add(encoderWeights, e.Unpack())
	m.Proposer.(*pipeline.Encoding).Finder.Unpack(weights)
	network := m.Weights.(*scorer.SimilarityNetwork)
	networktrainer.UnpackScorer(weights, network)
	maps.Copy(vocabulary, sections.Under(subword.Prefixes...))
	if r.Design.ExtendFinder {
		m.Spans.Types, m.Spans.WholeNames = r.Design.Finder.Types, r.Design.Finder.WholeNames
	}
	vocabulary.SetJSON(constantsSection, constantsOf(m))
	*manifest, err = m.Manifest()
	return err
}

// addData records the training documents, and returns a few of them.
func (r *Run) addData(manifest *pipeline.Manifest) (_ []*doc.Document, err error) {
	if manifest.Seed = r.Seed; r.Scheme != "" {
		if manifest.Scheme, err = scorer.ParseScheme(r.Scheme); err != nil {
			return nil, err
		}
	}
	dev, err := r.read(corpus.Dev, manifest.Scheme)
	if err != nil {
		return nil, err
	}
	for _, d := range dev {
		if _, err := example.Sources([]corpus.Corpus{d.Corpus}); err != nil {
			return nil, fmt.Errorf(
				"nothing to measure on: no document of --dev, or of the dev set of %s, has an entity with two mentions", d.Name)
		}
	}
	train, err := r.read(corpus.Train, manifest.Scheme)
	for _, d := range train {
		manifest.ResolverData = append(manifest.ResolverData, pipeline.NewCorpus(d.Name, d.Documents))
	}
	if err == nil && train == nil {
		err = example.ErrNoLinks
	}
	if err != nil {
		return nil, err
	}
	labelled, err := r.labelled(false)
	for _, c := range labelled {
		manifest.ResolverData = append(manifest.ResolverData, pipeline.Corpus{Name: c.Name, Documents: c.IDs()})
		err = errors.Join(err, c.Labelled.Close())
	}
	return samplesOf(train[0].Documents), err
}

// samplesOf returns the beginnings of a few documents from all over a corpus.
func samplesOf(docs []*doc.Document) (samples []*doc.Document) {
	const about = 24
	for some := range slices.Chunk(docs, len(docs)/about+1) {
		d := some[0]
		if d.Sentences == nil {
			segment.Document(d)
		}
		samples = append(samples, &doc.Document{
			Text: d.Text, Turns: d.Turns, Sentences: d.Sentences[:min(len(d.Sentences), pipeline.MaxPassage)],
		})
	}
	return samples
}

// firstWindows returns one window of each document.
func firstWindows(
	docs []*doc.Document, config window.Config, s modelfile.Sections,
) (windows [][]window.Token, err error) {
	vocabulary, err := subword.Open(s)
	if err != nil {
		return nil, err
	}
	for _, d := range docs {
		if parts := window.New(config, vocabulary).Passage(d.Sentences); len(parts) > 0 {
			windows = append(windows, parts[0].Tokens)
		}
	}
	return windows, nil
}

// start is what Start wrote, but for the floats.
type start struct {
	sections   modelfile.Sections
	manifest   pipeline.Manifest
	vocabulary *subword.Vocabulary
	// encoder is nil where nothing is frozen.
	encoder *encoder.Encoder
}

func (r *Run) openStart() (*start, error) {
	data, err := os.ReadFile(r.path(startModel))
	if err != nil {
		return nil, err
	}
	s := &start{}
	if s.sections, err = modelfile.Decode(data); err != nil {
		return nil, err
	}
	reader := &modelfile.Reader{Sections: s.sections}
	if reader.JSON(pipeline.ManifestSection, &s.manifest); reader.Err != nil {
		return nil, reader.Err
	}
	s.manifest.Mentions.Definitions = s.manifest.Candidates.Constraints
	if s.vocabulary, err = subword.Open(s.sections); err != nil || r.Encoder.Frozen == 0 && r.Encoder.Rank == 0 {
		return s, err
	}
	if s.encoder, err = encoder.Open(s.sections); err == nil && r.Encoder.Frozen >= s.encoder.Layers() {
		err = fmt.Errorf("the encoder has %d layers, so %d cannot be frozen", s.encoder.Layers(), r.Encoder.Frozen)
	}
	return s, err
}

func readTensors(path string) (safetensors.Set, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	set, err := safetensors.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}
