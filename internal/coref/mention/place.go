package mention

import "limeric/internal/doc"

// Depths says at which depths of syntax a Locator places mentions. Each costs time.
type Depths struct {
	Tags        bool `json:"tags,omitempty"`
	Trees       bool `json:"trees,omitempty"`
	FStructures bool `json:"fstructures,omitempty"`
}

// Locator is the part of a model that analyses syntax further than extraction does, for
// features of its own.
type Locator interface {
	// Locate sets the Places of a sentence's mentions.
	Locate(s *doc.Sentence, mentions []*Mention, depths Depths)
}
