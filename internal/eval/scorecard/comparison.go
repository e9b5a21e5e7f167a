package scorecard

import (
	"fmt"
	"slices"

	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/headword"
	"limeric/internal/eval/match"
)

// Comparison is the report on two responses to one key.
type Comparison struct {
	Key       string
	Responses [2]Response
	Reports   [2]*evaluate.Report
	Settings  match.Settings

	Resamples   int
	Seed        uint64
	Differences []evaluate.Difference
}

// The two levels of significance that are marked.
const (
	significant       = 0.05
	highlySignificant = 0.01
)

// fewDocuments is the size below which resamples say little of a population.
const fewDocuments = 10

// Text returns the report as a table, with a verdict on its main figure.
func (r Comparison) Text() []byte {
	var c card
	documents := r.Reports[0].Documents
	c.fact("Key", fmt.Sprintf("%s (%s)", r.Key, plural(documents, "document")))
	c.fact("A", r.Responses[0].Name)
	c.fact("B", r.Responses[1].Name)
	if r.Reports[0].GAP.Scored() {
		c.fact("Settings", gapSettings)
	} else {
		c.fact("Settings", describeMatching(r.Settings, r.heads()))
	}
	c.fact("Test",
		fmt.Sprintf("paired bootstrap over documents, two-sided, %s, seed %d", plural(r.Resamples, "resample"), r.Seed))
	for i, name := range []string{"A", "B"} {
		if trouble := r.Responses[i].trouble(); trouble != "" {
			c.fact("Warning", name+": "+trouble)
		}
	}
	if documents < fewDocuments {
		c.fact("Warning", fmt.Sprintf("with fewer than %d documents the intervals are too narrow", fewDocuments))
	}

	rows := [][]string{{"F1", "A", "B", "B - A", "95% interval", "p"}}
	for _, d := range r.Differences {
		stars := ""
		switch {
		case d.P < highlySignificant:
			stars = "**"
		case d.P < significant:
			stars = "*"
		}
		rows = append(rows, []string{
			d.Name, figure(d.A), figure(d.B), signed(d.Difference),
			signed(d.Low) + " to " + signed(d.High), fmt.Sprintf("%.4f", d.P), stars,
		})
	}
	c.table(len(rows[0]), rows...)

	switch d := r.headline(); {
	case d.P >= significant:
		fmt.Fprintf(&c, "\nA and B do not differ significantly in %s F1.", d.Name)
	case d.Difference > 0:
		fmt.Fprintf(&c, "\nB is significantly better than A in %s F1.", d.Name)
	default:
		fmt.Fprintf(&c, "\nA is significantly better than B in %s F1.", d.Name)
	}
	fmt.Fprintf(&c, " (* p < %v, ** p < %v)\n", significant, highlySignificant)
	return c.Bytes()
}

func signed(x float64) string { return fmt.Sprintf("%+.2f", rounded(x, 2)) }

// headline is the CoNLL score, or the first figure where there is none.
func (r Comparison) headline() evaluate.Difference {
	return r.Differences[max(0, slices.IndexFunc(r.Differences, isCoNLL))]
}

func isCoNLL(d evaluate.Difference) bool { return d.Key == "conll" }

func (r Comparison) heads() []headword.Source {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Reports[0].Heads, r.Reports[1].Heads))))
}

// JSON returns the report as one line, shaped like that of [Scores].
func (r Comparison) JSON() ([]byte, error) {
	var metrics, o object
	for _, d := range r.Differences {
		result := object{
			{"a", rounded(d.A, 2)}, {"b", rounded(d.B, 2)}, {"difference", rounded(d.Difference, 2)},
			{"interval", []float64{rounded(d.Low, 2), rounded(d.High, 2)}}, {"p", rounded(d.P, 6)},
		}
		if isCoNLL(d) {
			o.add(d.Key, result)
		} else {
			metrics.add(d.Key, result)
		}
	}
	o = append(object{{"metrics", metrics}}, o...)
	o.add("documents", r.Reports[0].Documents)
	o.add("settings", append(matchingJSON(r.Settings, r.heads()), object{{"resamples", r.Resamples}, {"seed", r.Seed}}...))
	o.add("problems", object{{"a", r.Responses[0].problemsJSON()}, {"b", r.Responses[1].problemsJSON()}})
	return o.line()
}
