// Package pipeline joins the stages: it opens a model, and takes documents from
// text to entities.
package pipeline

import (
	"fmt"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/scorer"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/text/annotate"
)

// Base is the part of a model that reads text, on which resolvers are trained.
type Base struct {
	Lexicon   *lexicon.Lexicon
	Annotator *annotate.Annotator
	// Sections is those of the lexicon and the annotator.
	Sections modelfile.Sections
}

// OpenBase returns the lexicon and the annotator in a model's sections.
func OpenBase(s modelfile.Sections) (*Base, error) {
	b := &Base{Sections: s.Under(lexicon.Prefix, annotate.Prefix)}
	var err error
	if b.Lexicon, err = lexicon.Open(s); err != nil {
		return nil, err
	}
	if b.Annotator, err = annotate.Open(s, b.Lexicon); err != nil {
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
	Manifest
	Proposer Proposer
	Weights  scorer.Model
}

// Open returns the model in a file's bytes, which it uses in place.
func Open(data []byte) (*Model, error) {
	s, err := modelfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return OpenSections(s)
}

// OpenSections is Open for a file that is decoded already.
func OpenSections(s modelfile.Sections) (_ *Model, err error) {
	m, r := &Model{Proposer: Trees{}}, &modelfile.Reader{Sections: s}
	r.JSON(ManifestSection, &m.Manifest)
	if err := m.Candidates.Limits.Validate(); err != nil {
		r.Fail(ManifestSection, "%v", err)
	}
	if m.Scheme < 0 || m.Scheme >= finder.Schemes {
		r.Fail(ManifestSection, "there is no scheme %d", m.Scheme)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	if m.Base, err = OpenBase(s); err != nil {
		return nil, err
	}
	features, err := feature.Select(m.Features)
	if err != nil {
		return nil, err
	}
	switch m.Scorer {
	case LinearScorer:
		m.Weights, err = scorer.OpenLinear(s, features, m.Prefixes)
	case NetworkScorer:
		m.Weights, err = scorer.OpenNetwork(s, features, m.Annotator.ContextWidth())
	case EncoderScorer:
		var e *Encoding
		if e, err = OpenEncoding(s, &m.Design); err == nil {
			m.Proposer = e
			m.Weights, err = scorer.OpenSimilarityNetwork(s, features, e.Encoder.Width())
		}
	case PairScorer:
		m.Weights, err = mentionpair.Open(s, m.Pairs)
	default:
		err = fmt.Errorf("unknown scorer %q: the model may be from a newer Limeric", m.Scorer)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// OpenFile reads a model from disk. Its errors name the file.
func OpenFile(path string) (*Model, error) {
	data, err := modelfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}
