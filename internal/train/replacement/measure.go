package replacement

import (
	"context"
	"math"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/eval/naming"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
)

// Outcome is a pronoun's replacement, judged.
type Outcome struct {
	Confidence float64
	Right      bool
}

// Score is the replacements at one least confidence.
type Score struct {
	Outcomes []Outcome
	// Nameable counts the key's pronouns that have a name.
	Nameable int
}

// Measure rewrites the keys' texts, and returns a score for each least confidence.
func Measure(ctx context.Context, m *pipeline.Model, keys []*doc.Document, least []float64, jobs int) ([]Score, error) {
	each := make([][]Score, len(keys))
	err := parallel.Try(ctx, jobs, len(keys), func(i int) error {
		d, trace, err := resolve(ctx, m, keys[i], whole(keys[i]))
		if err != nil {
			return err
		}
		key := naming.NewKey(keys[i])
		for _, confidence := range least {
			score, opts := Score{Nameable: key.Nameable()}, rewrite.Options{Trace: trace, Classifier: m.Replacements}
			opts.MinConfidence = confidence
			for _, e := range rewrite.Document(d, m.Annotator, opts).Edits {
				if e.Kind == rewrite.Pronoun {
					score.Outcomes = append(score.Outcomes, Outcome{e.Confidence, key.Right(e.Span, e.Replacement)})
				}
			}
			each[i] = append(each[i], score)
		}
		return nil
	})
	total := make([]Score, len(least))
	for _, scores := range each {
		for i, s := range scores {
			total[i] = Score{append(total[i].Outcomes, s.Outcomes...), total[i].Nameable + s.Nameable}
		}
	}
	return total, err
}

func (s Score) right() (n float64) {
	for _, o := range s.Outcomes {
		if o.Right {
			n++
		}
	}
	return n
}

// Precision is the percentage of the replacements that are right.
func (s Score) Precision() float64 { return metric.Percent(s.right(), float64(len(s.Outcomes))) }

// Coverage is the right replacements as a percentage of the pronouns that have a name.
func (s Score) Coverage() float64 { return metric.Percent(s.right(), float64(s.Nameable)) }

// Promised is the precision that the confidences promise.
func (s Score) Promised() float64 {
	sum := 0.0
	for _, o := range s.Outcomes {
		sum += o.Confidence
	}
	return metric.Percent(sum, float64(len(s.Outcomes)))
}

// CalibrationError is the mean gap, in points, between the confidence and the precision of ten bins of equal width.
func (s Score) CalibrationError() float64 {
	sum, gaps := 0.0, [10]float64{}
	for _, o := range s.Outcomes {
		bin := &gaps[min(int(o.Confidence*10), len(gaps)-1)]
		if *bin += o.Confidence; o.Right {
			*bin--
		}
	}
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return metric.Percent(sum, float64(len(s.Outcomes)))
}
