package jsonl

import (
	"encoding/json"
	"slices"

	"limeric/internal/doc"
)

// profile is nil where none was asked for.
type profile []profileWord

type profileWord struct {
	Role  doc.Role `json:"role"`
	Word  string   `json:"word"`
	Count int      `json:"count"`
}

func newProfile(words []doc.ProfileWord) profile {
	if words == nil {
		return nil
	}
	return each(words, func(w *doc.ProfileWord) profileWord { return profileWord(*w) })
}

func (p profile) words() []doc.ProfileWord {
	if p == nil {
		return nil
	}
	return each(p, func(w *profileWord) doc.ProfileWord { return doc.ProfileWord(*w) })
}

// UnmarshalJSON passes over whatever else an input calls a profile.
func (p *profile) UnmarshalJSON(data []byte) error {
	var words []profileWord
	foreign := func(w profileWord) bool { return w.Role == "" }
	if json.Unmarshal(data, &words) == nil && !slices.ContainsFunc(words, foreign) {
		*p = words
	}
	return nil
}

type edge struct {
	Source     int `json:"source"`
	Target     int `json:"target"`
	Quotations int `json:"quotations"`
	Paragraphs int `json:"paragraphs"`
}

// isNetwork tells ours from a user's value under the same key. An empty list may be either, and stays.
func isNetwork(value json.RawMessage) bool {
	var edges []struct{ Source, Target, Quotations, Paragraphs *int }
	return json.Unmarshal(value, &edges) == nil && len(edges) > 0 &&
		!slices.Contains([]*int{edges[0].Source, edges[0].Target, edges[0].Quotations, edges[0].Paragraphs}, nil)
}
