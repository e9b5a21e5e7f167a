// Package finetune is the Go half of the PyTorch recipe under training/, which fine-tunes an
// encoder with its finder and scorer. It feeds that with examples, runs the frozen weights in
// int8, fits the constants on dev, and turns weights into a model file and back.
package finetune

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/format"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/pretrained"
	"limeric/internal/pipeline"
	"limeric/internal/text/window"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
	"limeric/internal/train/example"
)

// Run is a run file with the command's flags applied. docs/research/fine-tuning.md describes
// each setting.
type Run struct {
	Name string `json:"name"`
	Seed uint64 `json:"seed"`
	// Data is the folder of the public corpora, and Init a model file to go on from, or "".
	Data corpus.Folder `json:"data"`
	Init string        `json:"init"`
	// Weights is a file of an earlier run's work folder, from which PyTorch begins.
	Weights string `json:"weights"`
	// Scheme is the one that the model follows by default, or "" for that of Init.
	Scheme  string `json:"scheme"`
	Encoder struct {
		pretrained.Source
		// Folder has its files.
		Folder string `json:"folder"`
		Frozen int    `json:"frozen"`
		Rank   int    `json:"rank"`
	} `json:"encoder"`
	Design struct {
		// Features are beside those of feature.Accurate.
		Features   []string           `json:"features"`
		Candidates shiftreduce.Config `json:"candidates"`
		Windows    window.Config      `json:"windows"`
		Finder     finder.Config      `json:"finder"`
		// Ensemble is the starting value of scorer.SimilarityShape.SecondWeights. With zeros there is no ensemble.
		Ensemble [mention.Kinds]float32 `json:"ensemble"`
		// ExtendFinder gives the finder of Init the Types and WholeNames of Finder.
		ExtendFinder bool `json:"extend_finder"`
	} `json:"design"`
	Examples Examples     `json:"examples"`
	Corpora  []CorpusSpec `json:"corpus"`
	// Training is PyTorch's.
	Training json.RawMessage `json:"training"`

	// Work is the folder of the run's files.
	Work string `json:"-"`
}

// Examples is how documents become examples.
type Examples struct {
	// These are chances, as in network.Method.
	OwnMoves     float32 `json:"own_moves"`
	Paired       float32 `json:"paired"`
	SkipDangling float32 `json:"skip_dangling"`
	example.Variation
	// Mask is the mean share of a text's words that the encoder does not see. The features do, so the
	// scorer learns to use them on texts that the encoder knows by heart.
	Mask float32 `json:"mask"`
	// Overlap, unless it is 0, is that of the windows in training, where a short one saves time.
	Overlap int `json:"overlap"`
}

// CorpusSpec names a public corpus, or the paths of a user's own.
type CorpusSpec struct {
	Name string `json:"name"`
	// Scheme is for Train and Dev.
	Train  []string `json:"train"`
	Dev    []string `json:"dev"`
	Scheme string   `json:"scheme"`
	// Labels is a folder that internal/cmd/label wrote.
	Labels distil.Folder `json:"labels"`
	// Exclude has patterns for the ids of training documents.
	Exclude []string `json:"exclude"`
	// Fit says that a public corpus's dev set chooses the checkpoint and the constants.
	Fit bool `json:"fit"`
	// The rest is PyTorch's.
	Share    float64 `json:"share"`
	Weight   float64 `json:"weight"`
	Variants int     `json:"variants"`
	Until    float64 `json:"until"`
}

// ReadRun reads the run.json of a work folder.
func ReadRun(work string) (*Run, error) {
	r := &Run{Work: work}
	data, err := os.ReadFile(r.path("run.json"))
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(r); err != nil {
		return nil, fmt.Errorf("the run file: %w", err)
	}
	return r, nil
}

func (r *Run) path(name string) string { return filepath.Join(r.Work, name) }

// design is that of a new model.
func (r *Run) design() pipeline.Design {
	return pipeline.Design{
		Scorer: pipeline.EncoderScorer, Features: append(feature.Accurate(), r.Design.Features...), Coarse: true,
		Mentions: mention.Config{
			SpeakersFirst: true, SubjectsFirst: true, LookAhead: true, FixParseErrors: true, Accessibility: true, Anchors: true,
		},
		Candidates: r.Design.Candidates, Windows: r.Design.Windows, Spans: r.Design.Finder,
		Ensemble: r.Design.Ensemble != [mention.Kinds]float32{},
	}
}

// dataset is a split of a corpus.
type dataset struct {
	corpus.Corpus
	// words says that words and sentences are given in measuring.
	words bool
}

// read returns the corpora that have the split, but for a teacher's labels.
// A user's own is in the scheme given, unless it names one.
func (r *Run) read(split corpus.Split, scheme scorer.Scheme) (all []dataset, err error) {
	for _, spec := range r.Corpora {
		d := dataset{corpus.Corpus{Name: spec.Name, Scheme: scheme}, true}
		switch {
		case spec.Labels != "":
		case spec.Train != nil || spec.Dev != nil:
			err = spec.readOwn(&d.Corpus, split)
		case split == corpus.Train || spec.Fit:
			err = spec.readPublic(&d, r.Data, split)
		}
		if err != nil {
			return nil, err
		}
		if split == corpus.Train {
			d.Documents = corpus.Without(d.Documents, spec.Exclude)
		}
		if len(d.Documents) > 0 {
			all = append(all, d)
		}
	}
	return all, nil
}

func (s *CorpusSpec) readOwn(c *corpus.Corpus, split corpus.Split) (err error) {
	paths := map[corpus.Split][]string{corpus.Train: s.Train, corpus.Dev: s.Dev}[split]
	if s.Scheme != "" {
		c.Scheme, err = scorer.ParseScheme(s.Scheme)
	}
	if err == nil && len(paths) > 0 {
		c.Documents, err = corpus.Read(format.ReadOptions{}, paths...)
	}
	return err
}

func (s *CorpusSpec) readPublic(d *dataset, data corpus.Folder, split corpus.Split) error {
	public, err := corpus.Named(s.Name)
	if err != nil {
		return fmt.Errorf("%w, or give the paths of your own as train", err)
	}
	if data == "" {
		return fmt.Errorf("%s is a public corpus: name their folder with --data", s.Name)
	}
	d.Corpus, err = public.Read(data, split)
	d.Name, d.words = s.Name, public.Tokenised
	return err
}

// closedRows numbers features that are no words, so that every mention has a row for each.
func closedRows(names []string) (*feature.Set, *scorer.Rows, error) {
	features, err := feature.Select(names)
	if err != nil {
		return nil, nil, err
	}
	var keys []uint64
	for _, f := range slices.Concat(features.Anaphor, features.Antecedent) {
		for value := range uint64(1 << 8) {
			if f.Values == feature.Open {
				keys = append(keys, f.Key(value))
			}
		}
	}
	rows, err := scorer.NewRows(features, hash.BuildIndex(keys))
	return features, rows, err
}
