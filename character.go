package limeric

import "limeric/internal/doc"

// ProfileWord is a word that the text uses of an entity, and how often.
type ProfileWord struct {
	// Role is "agent" for what the entity does, "patient" for what is done to it, "possession" for what it has
	// and "modifier" for how it is described.
	Role string
	// Word is a lemma, with any particle and negation: "say", "give up", "not handsome".
	Word  string
	Count int
}

// Edge leads from one character to another. A character is a single person with a name or a hint, or any entity
// that speaks or is spoken to.
type Edge struct {
	// Source and Target are indices in Document.Entities.
	Source, Target int
	// Quotations counts those that the source speaks to the target.
	Quotations int
	// Paragraphs counts those that mention both, so the opposite edge has as many.
	Paragraphs int
}

func newProfileWord(w *doc.ProfileWord) ProfileWord {
	return ProfileWord{string(w.Role), w.Word, w.Count}
}
