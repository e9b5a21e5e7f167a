package pretrained

import (
	"fmt"
	"maps"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// The sections that stand in for an encoder and its vocabulary in the trained part of a model.
const (
	sourceSection = "pretrained/source"
	tunedSection  = "pretrained/tuned"
)

// Source is a pretrained encoder at Hugging Face.
type Source struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	Files    []File `json:"files"`
	Selection
}

// File is one that Open reads.
type File struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Refer makes s the trained part of a model, whose encoder is the source as Adapt changes it.
// tuned has the ranges of every linear layer.
func Refer(s modelfile.Sections, source Source, tuned safetensors.Set) {
	s.SetJSON(sourceSection, source)
	s[tunedSection] = tuned.Encode()
}

// SourceOf returns the encoder that a trained part was made for.
func SourceOf(part modelfile.Sections) (source Source, err error) {
	r := &modelfile.Reader{Sections: part}
	r.JSON(sourceSection, &source)
	return source, r.Err
}

// Complete returns a trained part with its encoder and vocabulary, which it makes from the
// source's files in a folder.
func Complete(part modelfile.Sections, folder string) (modelfile.Sections, error) {
	source, err := SourceOf(part)
	if err != nil {
		return nil, err
	}
	tuned, err := safetensors.Decode(part[tunedSection])
	if err != nil {
		return nil, fmt.Errorf("%w: section %q: %w", modelfile.ErrDamaged, tunedSection, err)
	}
	e, err := Open(folder, source.Selection)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	delete(e.Weights, "words")
	weights, err := Adapt(e.Weights, tuned)
	if err != nil {
		return nil, err
	}
	whole, err := encoder.Pack(weights, encoder.Calibration{})
	if err != nil {
		return nil, err
	}
	maps.Copy(whole, e.Vocabulary)
	maps.Copy(whole, part)
	delete(whole, sourceSection)
	delete(whole, tunedSection)
	return whole, nil
}
