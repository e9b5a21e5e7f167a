package result

import (
	"math"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// Class is a sort of mention whose links are about equally overrated.
type Class uint8

// The classes. Model files store a curve for each.
const (
	Names Class = iota
	Nominals
	FirstPerson
	WeOrYou
	HeOrShe
	It
	They
	Demonstratives
	Classes
)

// ClassOf takes a mention's kind, and its pronoun if it is a personal one.
func ClassOf(kind mention.Kind, pronoun grammar.Nominative) Class {
	if kind != mention.Pronoun {
		return [...]Class{mention.Name: Names, mention.Nominal: Nominals}[kind]
	}
	return [grammar.Nominatives]Class{
		grammar.NoPronoun: Demonstratives, grammar.I: FirstPerson, grammar.We: WeOrYou, grammar.You: WeOrYou,
		grammar.He: HeOrShe, grammar.She: HeOrShe, grammar.It: It, grammar.They: They,
	}[pronoun]
}

// Curve takes a move's probability to the chance that the link is right, by Platt's (1999)
// scaling. A scorer knows nothing of wrong spans, or of its own earlier mistakes. The zero
// value changes nothing.
type Curve struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
}

// Calibration has a curve for each class.
type Calibration [Classes]Curve

// LogOdds is what a curve reads. It tells no more apart than a reported confidence does.
func LogOdds(probability float64) float64 {
	p := min(confidence(probability), 0.995)
	return math.Log(p / (1 - p))
}

// Apply returns the calibrated probability.
func (c Curve) Apply(probability float64) float64 {
	if c == (Curve{}) {
		return probability
	}
	return 1 / (1 + math.Exp(-float64(c.Slope*LogOdds(probability))-c.Offset))
}
