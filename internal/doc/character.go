package doc

// Role is how a word bears on an entity.
type Role string

// The roles, in the order of a profile.
const (
	// Agent marks what it does, and Patient what is done to it.
	Agent   Role = "agent"
	Patient Role = "patient"
	// Possession marks what it has, and Modifier how it is described.
	Possession Role = "possession"
	Modifier   Role = "modifier"
)

// ProfileWord is a lemma that the text uses of an entity, and how often.
type ProfileWord struct {
	Role  Role
	Word  string
	Count int
}

// Edge leads from one character to another. Both are indices in Document.Entities.
type Edge struct {
	Source, Target int
	// Quotations counts those that the source speaks to the target.
	Quotations int
	// Paragraphs counts those that mention both, so the opposite edge has as many.
	Paragraphs int
}
