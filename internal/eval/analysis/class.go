package analysis

// Class is a kind of error.
type Class int

// The classes. Three harm precision, three harm recall, and a span error both.
const (
	SpanError Class = iota
	ConflatedEntities
	ExtraMention
	ExtraEntity
	DividedEntity
	MissingMention
	MissingEntity
)

// Classes lists them in Kummerfeld and Klein's order.
var Classes = [...]Class{
	SpanError, ConflatedEntities, ExtraMention, ExtraEntity, DividedEntity, MissingMention, MissingEntity,
}

var descriptions = [len(Classes)]struct{ key, name, meaning, relation string }{
	SpanError: {"span", "Span error", "the right mention with the wrong boundaries", "should be"},
	ConflatedEntities: {
		"conflated_entities", "Conflated entities", "mentions of one entity are joined to another", "wrongly joined to",
	},
	ExtraMention: {"extra_mention", "Extra mention", "an entity has a mention that the key lacks", "wrongly joined to"},
	ExtraEntity:  {"extra_entity", "Extra entity", "an entity that the key lacks", ""},
	DividedEntity: {
		"divided_entity", "Divided entity", "mentions are found, but kept apart from their entity", "should be joined to",
	},
	MissingMention: {
		"missing_mention", "Missing mention", "an entity lacks a mention that the key has", "should be joined to",
	},
	MissingEntity: {"missing_entity", "Missing entity", "an entity that the response lacks", ""},
}

// Key is the class's name in JSON, such as "extra_mention".
func (c Class) Key() string { return descriptions[c].key }

// String is the class's name for people.
func (c Class) String() string { return descriptions[c].name }

// Meaning explains the class in a phrase.
func (c Class) Meaning() string { return descriptions[c].meaning }

// Relation is the words that lead from an error's mentions to its anchor.
func (c Class) Relation() string { return descriptions[c].relation }

// OfRecall reports whether the class's mentions are the key's.
func (c Class) OfRecall() bool { return c >= DividedEntity }
