package doc

// Decision is what the resolver did with one mention, and why.
//
// Decisions come in the order in which they were made, and include the mentions
// that ended in no entity. Replaying them gives the forest: each puts its Chain on top.
type Decision struct {
	Span
	Text string
	Kind Kind
	// Chain numbers the forest's entity that the mention joined, or started if Shift
	// is set. Entity is the index in Document.Entities that it ended in, or Unreported.
	Chain, Entity int
	Shift         bool
	// Merged are the chains that this mention showed to be one with Chain.
	Merged []int
	// Summary tells the decision in a sentence or two of everyday words.
	Summary string
	// Rule is the constraint or hint that forced the move, in words, or empty.
	Rule string
	// Reasons are what spoke for the move that was made, against the next best.
	Reasons []Reason
	// Rivals are the entities that competed, the best first. After a reduction, the
	// first is the one that was chosen.
	Rivals []Rival
	// RuledOut are the nearest entities that a constraint kept from competing.
	RuledOut []Exclusion
}

// Chain is an entity of the forest, as it was when a mention was read.
type Chain struct {
	ID int
	// Name is its best mention so far, or its latest where all are pronouns.
	Name string
	// Latest is its latest mention. It is empty where that lies in the context.
	Latest Span
}

// Rival is an entity that a mention could have joined.
type Rival struct {
	Chain
	// Score is the log odds against starting a new entity.
	Score, Probability float64
	// Reasons are what moved Score most, either way.
	Reasons []Reason
}

// Exclusion is an entity that a mention could not join.
type Exclusion struct {
	Chain
	Rule string
}

// Reason is one feature's part in a score.
type Reason struct {
	// Feature is its name in the model, and Text says its value in words.
	Feature, Text string
	// Weight is in log odds: positive for, negative against.
	Weight float64
}
