package webster

import (
	"fmt"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
)

// Lifespan has a regression coefficient, in units of LifespanUnit, for each sign
// that a mention is a singleton (Recasens et al. 2013).
type Lifespan [mention.IndicatorCount]int32

// LifespanUnit is the integer that stands for a coefficient of 1.
const LifespanUnit = 1024

// lifespan is the floor of the summed coefficients of the anaphor and of every
// mention of the entity.
func lifespan(p *Pair) int {
	var sum int64
	for bit, coefficient := range p.Lifespan {
		shown := int64(p.Anaphor.Indicators >> bit & 1)
		if p.Entity != nil {
			shown += int64(p.Indicators[bit])
		}
		sum += shown * int64(coefficient)
	}
	if sum < 0 {
		sum -= LifespanUnit - 1
	}
	return int(sum / LifespanUnit)
}

func lifespanScore() *Feature {
	f := feature.New("pair.lifespan", feature.Discourse, 2*maxCount+1).
		Tells(func(value int) string { return fmt.Sprintf("the signs of a singleton score %d", value-maxCount) })
	f.Subclass = "lifespan"
	return &Feature{Feature: f, AlsoShift: true, WithModel: func(p *Pair) int {
		return maxCount + max(-maxCount, min(lifespan(p), maxCount))
	}}
}
