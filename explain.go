package limeric

import "limeric/internal/doc"

// Decision is what the resolver did with one mention, and why.
type Decision struct {
	// Text is the bytes of the span.
	Text string
	Span
	// Chain numbers the entity that the mention joined, or started if New is set.
	// Entity is the index in Document.Entities that it ended in, or [Unreported].
	Chain, Entity int
	New           bool
	// Merged are the chains that the mention showed to be one with Chain.
	Merged []int
	// Summary tells the decision in a sentence or two of everyday words.
	Summary string
	// Rule is the constraint or hint that forced the move, in words, or empty.
	Rule string
	// Reasons are what spoke for the move against the next best. Where the mention
	// started an entity, they describe its best rival.
	Reasons []Reason
	// Rivals are the entities that competed, the best first.
	Rivals []Rival
	// RuledOut are the nearest entities that a constraint kept from competing.
	RuledOut []Exclusion
}

// Rival is an entity that a mention could have joined, as it was then.
type Rival struct {
	Chain int
	Name  string
	// Score is the log odds against starting a new entity.
	Score, Probability float64
	// Reasons are what moved Score most, either way.
	Reasons []Reason
}

// Exclusion is an entity that a mention could not join, with the rule in words.
type Exclusion struct {
	Chain      int
	Name, Rule string
}

// Reason is one feature's part in a score.
type Reason struct {
	// Feature is its name in the model, and Text says its value in words.
	Feature, Text string
	// Weight is in log odds: positive for, negative against.
	Weight float64
}

func newDecision(d *doc.Decision) Decision {
	reasons := func(all []doc.Reason) []Reason { return each(all, func(r *doc.Reason) Reason { return Reason(*r) }) }
	return Decision{
		Text: d.Text, Span: newSpan(d.Span), Chain: d.Chain, Entity: d.Entity, New: d.Shift, Merged: d.Merged,
		Summary: d.Summary, Rule: d.Rule, Reasons: reasons(d.Reasons),
		Rivals: each(d.Rivals, func(r *doc.Rival) Rival {
			return Rival{r.ID, r.Name, r.Score, r.Probability, reasons(r.Reasons)}
		}),
		RuledOut: each(d.RuledOut, func(e *doc.Exclusion) Exclusion { return Exclusion{e.ID, e.Name, e.Rule} }),
	}
}
