package perceptron

import (
	"math"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/webster"
	"limeric/internal/train/example"
)

// fitLifespan fits the logistic regression of Recasens et al. (2013), from a
// mention's indicators to its being a singleton. It takes Newton steps, one
// coefficient at a time, under a weak Gaussian prior.
func fitLifespan(examples []*example.Example) webster.Lifespan {
	const intercept, sweeps, precision = mention.IndicatorCount, 40, 1.0
	type observation struct {
		indicators uint64
		singleton  float64
		logit      float64
	}
	var data []observation
	for _, e := range examples {
		sizes := map[int]int{}
		for _, label := range e.Labels {
			sizes[label]++
		}
		for i, m := range e.Queue {
			o := observation{indicators: uint64(m.Indicators) | 1<<intercept}
			if e.Labels[i] == example.Spurious || sizes[e.Labels[i]] == 1 {
				o.singleton = 1
			}
			data = append(data, o)
		}
	}
	var coefficients [intercept + 1]float64
	for range sweeps {
		for bit := intercept; bit >= 0; bit-- {
			slope, curvature := -precision*coefficients[bit], precision
			for _, o := range data {
				if o.indicators>>bit&1 == 1 {
					p := 1 / (1 + math.Exp(-o.logit))
					slope, curvature = slope+o.singleton-p, curvature+p*(1-p)
				}
			}
			step := max(-1, min(slope/curvature, 1))
			coefficients[bit] += step
			for i := range data {
				data[i].logit += step * float64(data[i].indicators>>bit&1)
			}
		}
	}
	var lifespan webster.Lifespan
	for bit := range lifespan {
		lifespan[bit] = int32(math.Round(coefficients[bit] * webster.LifespanUnit))
	}
	return lifespan
}
