// Package pipeline joins the stages: it opens a model, and takes documents from
// text to entities.
//
// It may import: base, coref, doc, lang, nn, text.
package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/speaker"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/mlp"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/annotate"
)

// Base is the part of a model that reads text, on which resolvers are trained.
type Base struct {
	Lexicon   *lexicon.Lexicon
	Annotator *annotate.Annotator
	Speakers  speaker.Model
	// Sections is those of all three.
	Sections modelfile.Sections
}

// OpenBase returns the lexicon, the annotator and the attribution of speakers in a model's sections.
func OpenBase(s modelfile.Sections) (*Base, error) {
	b := &Base{Sections: s.Under(lexicon.Prefix, annotate.Prefix, speaker.Prefix)}
	var err error
	if b.Lexicon, err = lexicon.Open(s); err != nil {
		return nil, err
	}
	if b.Annotator, err = annotate.Open(s, b.Lexicon); err != nil {
		return nil, err
	}
	if b.Speakers, err = speaker.Open(s); err != nil {
		return nil, err
	}
	return b, nil
}

// For returns the base as a resolver of that design reads with it.
func (b *Base) For(d *Design) *Base {
	if !d.Coarse {
		return b
	}
	coarse := *b
	coarse.Annotator = b.Annotator.Coarse()
	return &coarse
}

// Model is a whole resolver. It is immutable, and safe for concurrent use.
type Model struct {
	*Base
	Summary
	Proposer Proposer
	Weights  scorer.Model
	// Replacements tells whether a name is right for a pronoun. It is nil in a file that has none.
	Replacements *mlp.Classifier

	// lean says that the scorer has no feature of the papers' own.
	lean bool
	// manifest is that section.
	manifest []byte
}

// ReplacementsPrefix starts the names of the sections of Model.Replacements.
const ReplacementsPrefix = "replacements/"

// Parts is what a model file may name, beside the networks and the encoder.
type Parts struct {
	// Features finds a network's features by their names.
	Features func(names []string) (*feature.Set, error)
	// Scorers opens the other kinds of scorer, by their names.
	Scorers map[string]func(modelfile.Sections, *Design) (scorer.Model, error)
	// Locator serves a design that has depths of syntax.
	Locator mention.Locator
}

// builtIn is the parts of the built-in models. Package papers has those of every preset.
var builtIn = Parts{Features: feature.Select}

// Open is Parts.Open for the kinds of model that are built in.
func Open(data []byte) (*Model, error) { return builtIn.Open(data) }

// OpenBuiltIn is Open for a file that is part of the program. Tests verify the checksums of those.
func OpenBuiltIn(data []byte) (*Model, error) {
	s, err := modelfile.DecodeBuiltIn(data)
	if err != nil {
		return nil, err
	}
	return OpenSections(s)
}

// OpenSections is Open for a file that is decoded already.
func OpenSections(s modelfile.Sections) (*Model, error) { return builtIn.OpenSections(s) }

// OpenFile is Open for a file on disk.
func OpenFile(path string) (*Model, error) { return builtIn.OpenFile(path) }

// Open returns the model in a file's bytes, which it uses in place.
func (p Parts) Open(data []byte) (*Model, error) {
	s, err := modelfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return p.OpenSections(s)
}

// OpenSections is Open for a file that is decoded already.
func (p Parts) OpenSections(s modelfile.Sections) (_ *Model, err error) {
	m, r := &Model{Proposer: Trees{}, manifest: s[ManifestSection]}, &modelfile.Reader{Sections: s}
	readSummary(r, &m.Summary)
	if err := m.Candidates.Limits.Validate(); err != nil {
		r.Fail(ManifestSection, "%v", err)
	}
	if m.Scheme < 0 || m.Scheme >= finder.Schemes {
		r.Fail(ManifestSection, "there is no scheme %d", m.Scheme)
	}
	m.Replacements = mlp.Open(r, ReplacementsPrefix)
	if r.Err != nil {
		return nil, r.Err
	}
	if m.Base, err = OpenBase(s); err != nil {
		return nil, err
	}
	if m.Mentions.Definitions = m.Candidates.Constraints; m.Mentions.Depths != (mention.Depths{}) {
		m.Mentions.Locator = p.Locator
	}
	if m.Weights, err = p.openScorer(s, m); err != nil {
		return nil, err
	}
	return m, nil
}

// openScorer also gives m the Proposer that the scorer needs.
func (p Parts) openScorer(s modelfile.Sections, m *Model) (scorer.Model, error) {
	if open := p.Scorers[m.Scorer]; open != nil {
		return open(s, &m.Design)
	}
	if m.Scorer != NetworkScorer && m.Scorer != EncoderScorer {
		return nil, fmt.Errorf("unknown scorer %q: the model may be from a newer Limeric", m.Scorer)
	}
	features, err := p.Features(m.Features)
	if err != nil {
		return nil, err
	}
	m.lean = !slices.ContainsFunc(m.Features, func(name string) bool { return feature.Find(name) == nil })
	if m.Scorer == NetworkScorer {
		return m.openNetwork(s, features)
	}
	e, err := OpenEncoding(s, &m.Design)
	if err != nil {
		return nil, err
	}
	m.Proposer = e
	n, err := scorer.OpenSimilarityNetwork(s, features, e.Encoder.Width())
	if err == nil && m.Ensemble {
		n.Second, err = p.openSecond(s, m.Base)
	}
	return n, err
}

func (m *Model) openNetwork(s modelfile.Sections, features *feature.Set) (scorer.Model, error) {
	r := &modelfile.Reader{Sections: s}
	if r.Weights(ManifestSection, m.Spans.TreeEdge[:]...); m.Mentions.Anchors && !m.Annotator.FindsMentions() {
		r.Fail(ManifestSection, "its annotator finds no mentions")
	}
	n, err := scorer.OpenNetwork(s, features, m.Annotator.ContextWidth())
	if err = cmp.Or(r.Err, err); err != nil {
		return nil, err
	}
	m.Proposer = m.ProposerFor(&m.Design)
	return n.Linking(m.Annotator.Links()), nil
}

// OpenFile reads a model from disk. Its errors name the file.
func (p Parts) OpenFile(path string) (*Model, error) {
	data, err := modelfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := p.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
