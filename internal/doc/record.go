package doc

// Record is a step in the stream of a document's results. One of its fields is set.
//
// Records name entities by ids, which never change and are not consecutive. That
// holds for Reference.Entity and Decision.Entity too, which may name an entity that
// never gets a mention record.
type Record struct {
	Mention   *MentionRecord
	Entity    *EntityRecord
	Merge     *Merge
	Quotation *Quotation
	Group     *Group
	Decision  *Decision
	Flush     *Flush
	// Section comes once the section has ended.
	Section *Section
}

// Flush says that the text before End has all been resolved.
type Flush struct{ End int }

// MentionRecord gives an entity a mention.
type MentionRecord struct {
	Entity int
	Mention
	// Text is the mention's. Alias is the name in it with its title, or empty.
	Text, Alias string
}

// EntityRecord describes an entity, in place of any earlier description. Its
// Mentions and Aliases are nil.
type EntityRecord struct {
	ID int
	Entity
}

// Merge says that two entities are one, which goes on as Into. Of their two first
// mentions, the later now has Confidence.
type Merge struct {
	From, Into int
	Confidence float64
}
