package doc

import (
	"fmt"
	"slices"
	"strings"
)

// Types are GUM's ten entity types.
var Types = [...]string{
	"abstract", "animal", "event", "object", "organization",
	"person", "place", "plant", "substance", "time",
}

// CheckTypes has an error that follows the name of an option.
func CheckTypes(types []string) error {
	for _, t := range types {
		if !slices.Contains(Types[:], t) {
			return fmt.Errorf("takes the types %s, and not %q", strings.Join(Types[:], ", "), t)
		}
	}
	return nil
}

// Kind is the form of a mention.
type Kind string

// The kinds of mention.
const (
	KindName    Kind = "name"
	KindNominal Kind = "nominal"
	KindPronoun Kind = "pronoun"
)

// Mention is one reference to an entity. Only its span is always known.
type Mention struct {
	Span
	// Head is the head word, and is empty where it is unknown.
	Head Span
	// Core is the mention without its appositives, relative clauses and possessive
	// marker. Name is the proper name in it, without titles. Each is empty where it
	// is unknown, or there is none.
	Core, Name Span
	// Kind is empty where it is unknown, and then Sentence is unknown too.
	Kind Kind
	// Sentence is the index of the mention's sentence.
	Sentence int
	// Confidence is the probability that the mention belongs with the earlier
	// ones. It is zero on a first mention, and where it is unknown.
	Confidence float64
	// Parts are the pieces of a discontinuous mention, whose Span runs from the
	// first to the last. It is nil on any other mention.
	Parts []Span
	// Zero is set where the mention's head is a word that the text leaves out.
	// Span is empty unless the mention also has words that the text shows.
	Zero *EmptyNode
	// Empty are all the empty nodes in the mention, in order, where its source has such.
	Empty []*EmptyNode
}

// EmptyNode is a word that the text leaves out, such as a dropped subject.
type EmptyNode struct {
	// Sentence is the index of the node's sentence.
	Sentence int
	// ID is its place there, as CoNLL-U writes it: "8.1" follows word 8.
	ID string
	// Deps are its enhanced dependencies, such as "9:nsubj".
	Deps []string
}

// Entity is the mentions of one person or thing. Its strings are empty where
// they are unknown.
type Entity struct {
	// Name is the best mention, without appositives and relative clauses.
	Name string
	// Type is one of Types, or the source's own type.
	Type string
	// Gender is "masculine", "feminine" or "neuter".
	Gender string
	// Number is "singular" or "plural".
	Number string
	// Hint is the caller's hint that the entity stands for, or nil.
	Hint *EntityHint
	// Aliases are the names that the text calls it by, the most frequent first.
	Aliases  []Alias
	Mentions []Mention
	// Profile is nil unless it was asked for.
	Profile []ProfileWord
}

// Alias is a name with its title, and how many mentions have it.
type Alias struct {
	Name  string
	Count int
}

// EntitiesBySpan gives the index of each mention's entity. Where two have one span, it is the later.
func EntitiesBySpan(entities []Entity) map[Span]int {
	at := map[Span]int{}
	for i, e := range entities {
		for _, m := range e.Mentions {
			at[m.Span] = i
		}
	}
	return at
}

// SortEntities puts mentions in reading order, and entities in order of first
// mention. Every entity must have a mention.
func SortEntities(entities []Entity) {
	for _, e := range entities {
		slices.SortStableFunc(e.Mentions, func(a, b Mention) int { return a.Compare(b.Span) })
	}
	slices.SortStableFunc(entities, func(a, b Entity) int {
		return a.Mentions[0].Compare(b.Mentions[0].Span)
	})
}
