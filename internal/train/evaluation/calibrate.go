package evaluation

import (
	"context"
	"math"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/pipeline"
)

// link is a reported mention that has a confidence.
type link struct {
	class      result.Class
	confidence float64
	right      bool
}

var kinds = map[doc.Kind]mention.Kind{
	doc.KindName: mention.Name, doc.KindNominal: mention.Nominal, doc.KindPronoun: mention.Pronoun,
}

// links judges a response. A mention belongs with the earlier ones if the key has its very
// span in one entity with the last of them, or with half of them.
func links(key, response *doc.Document) (all []link) {
	entityAt := map[doc.Span]int{}
	for i, e := range key.Entities {
		for _, m := range e.Mentions {
			entityAt[m.Span] = 1 + i
		}
	}
	for _, e := range response.Entities {
		earlier := map[int]int{}
		for i, m := range e.Mentions {
			gold := entityAt[m.Span]
			if i > 0 {
				right := gold != 0 && (entityAt[e.Mentions[i-1].Span] == gold || 2*earlier[gold] >= i)
				all = append(all, link{
					result.ClassOf(kinds[m.Kind], english.NominativeOf(response.Slice(m.Head))), m.Confidence, right,
				})
			}
			earlier[gold]++
		}
	}
	return all
}

func allLinks(keys, responses []*doc.Document) (all []link) {
	for i, response := range responses {
		all = append(all, links(keys[i], response)...)
	}
	return all
}

// CalibrationError is the expected calibration error of the confidences, over ten bins of
// equal width: the mean gap between a bin's confidence and its share of right links.
func CalibrationError(keys, responses []*doc.Document) float64 {
	all := allLinks(keys, responses)
	sum, gaps := 0.0, [10]float64{}
	for _, l := range all {
		gaps[min(int(l.confidence*10), len(gaps)-1)] += l.confidence - l.outcome()
	}
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(len(all), 1))
}

func (l link) outcome() float64 {
	if l.right {
		return 1
	}
	return 0
}

// Calibrate fits a model's confidences to documents that it was not trained on, read both
// as plain text and with their words and speakers.
func (e Evaluation) Calibrate(ctx context.Context, m pipeline.Model, held []*doc.Document) (c result.Calibration) {
	m.Report.Calibration = c
	var byClass [result.Classes][]link
	for _, e.Condition = range [...]Condition{PlainText, GivenWords} {
		// The model's own scheme fails only with ctx, which the caller looks at.
		responses, _ := e.Responses(ctx, &m, held)
		for _, l := range allLinks(held, responses) {
			byClass[l.class] = append(byClass[l.class], l)
		}
	}
	for class, links := range byClass {
		c[class] = fitCurve(links)
	}
	return c
}

// fitCurve is logistic regression by Newton's method. A prior holds a class with few links
// near the curve that changes nothing.
func fitCurve(links []link) result.Curve {
	const prior, steps, damping = 2, 60, 0.5
	c := result.Curve{Slope: 1}
	for range steps {
		// g is the gradient, and h the second derivatives.
		gSlope, gOffset, hSlope, hBoth, hOffset := prior*(c.Slope-1), prior*c.Offset, float64(prior), 0.0, float64(prior)
		for _, l := range links {
			x, p := result.LogOdds(l.confidence), c.Apply(l.confidence)
			miss, spread := p-l.outcome(), max(p*(1-p), 0.05)
			gSlope, gOffset = gSlope+miss*x, gOffset+miss
			hSlope, hBoth, hOffset = hSlope+spread*x*x, hBoth+spread*x, hOffset+spread
		}
		determinant := hSlope*hOffset - hBoth*hBoth
		c.Slope -= damping * (hOffset*gSlope - hBoth*gOffset) / determinant
		c.Offset -= damping * (hSlope*gOffset - hBoth*gSlope) / determinant
	}
	return result.Curve{Slope: math.Round(c.Slope*1000) / 1000, Offset: math.Round(c.Offset*1000) / 1000}
}
