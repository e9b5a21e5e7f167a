package pipeline

import (
	"bytes"
	"encoding/json"

	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/window"
)

// ManifestSection is the name of the section that holds a Manifest.
const ManifestSection = "manifest"

// The kinds of scorer that a file may name. The linear and the pair scorer are the papers'.
const (
	LinearScorer  = "linear"
	NetworkScorer = "network"
	PairScorer    = "pair"
	EncoderScorer = "encoder"
)

// Design is every choice that a resolver must be run with as it was trained.
type Design struct {
	Scorer     string             `json:"scorer"`
	Features   []string           `json:"features"`
	Prefixes   []string           `json:"prefixes,omitzero"`
	Mentions   mention.Config     `json:"mentions"`
	Candidates shiftreduce.Config `json:"candidates"`
	Report     result.Config      `json:"report"`
	// Coarse reads with annotate.Annotator.Coarse.
	Coarse bool `json:"coarse,omitempty"`
	// Pairs stands in for Features where the scorer is PairScorer.
	Pairs PairDesign `json:"pairs,omitzero"`
	// Spans is for a network that finds the mentions.
	Spans finder.Config `json:"spans,omitzero"`
	// The rest is for EncoderScorer. Scheme is followed where the caller names none.
	Windows window.Config `json:"windows,omitzero"`
	Scheme  scorer.Scheme `json:"scheme,omitempty"`
	// Ensemble adds the scores of the network whose annotator it has.
	Ensemble bool `json:"ensemble,omitempty"`
}

// PairDesign is the choices that a mention-pair model is run with.
type PairDesign struct {
	Features []string `json:"features"`
	// BestFirst takes the likeliest antecedent above one half, and not the closest.
	BestFirst bool `json:"best_first"`
	// Window is how many mentions back an antecedent is sought. With 0 it is sought in all.
	Window int `json:"window"`
}

// Summary says what a model is.
type Summary struct {
	Preset string `json:"preset"`
	Seed   uint64 `json:"seed"`
	// Encoder names the pretrained one that training began with.
	Encoder string `json:"encoder,omitempty"`
	Design
}

// Manifest also says what a model was made from.
type Manifest struct {
	Summary
	// AnnotatorData and ResolverData are what each part was trained on. They come last, for readSummary.
	AnnotatorData []Corpus `json:"annotator_data"`
	ResolverData  []Corpus `json:"resolver_data"`
}

// readSummary stops before the ids of the training documents, which are nearly all of a manifest, and would take
// a fifth of the time in which the program starts.
func readSummary(r *modelfile.Reader, into *Summary) {
	section := r.Sections[ManifestSection]
	if end := bytes.Index(section, []byte(`,"annotator_data":`)); end < 0 ||
		json.Unmarshal(append(section[:end:end], '}'), into) != nil {
		r.JSON(ManifestSection, into)
	}
}

// Manifest returns that of a model that was opened, with its Summary as it is now.
func (m *Model) Manifest() (whole Manifest, err error) {
	r := &modelfile.Reader{Sections: modelfile.Sections{ManifestSection: m.manifest}}
	r.JSON(ManifestSection, &whole)
	whole.Summary = m.Summary
	return whole, r.Err
}

// ReadManifest returns that of a model file or of a trained part, and opens no more of it.
func ReadManifest(file []byte) (m Manifest, err error) {
	r := &modelfile.Reader{}
	if r.Sections, err = modelfile.Decode(file); err != nil {
		return m, err
	}
	r.JSON(ManifestSection, &m)
	return m, r.Err
}

// Corpus is training documents from one source.
type Corpus struct {
	Name      string   `json:"name"`
	Documents []string `json:"documents"`
}

// NewCorpus records the ids of docs.
func NewCorpus(name string, docs []*doc.Document) Corpus {
	c := Corpus{Name: name}
	for _, d := range docs {
		c.Documents = append(c.Documents, d.ID)
	}
	return c
}
