package evaluate

import (
	"limeric/internal/eval/bootstrap"
	"limeric/internal/eval/metric"
)

// Figure is one number that sums up a system, from 0 to 100.
type Figure struct {
	// Key names it in JSON, and Name to people.
	Key, Name string
	Of        func(*Totals) float64
}

// Figures lists those that mean something for the corpus that t adds up. GAP
// marks three mentions in a text, so the metrics of whole entities do not.
func (t *Totals) Figures() (figures []Figure) {
	if t.GAP.Scored() {
		return []Figure{
			{"gap", "GAP", func(t *Totals) float64 { return t.GAP.Overall().Score().F1 }},
			{"masculine", "Masculine", func(t *Totals) float64 { return t.GAP.Masculine.Score().F1 }},
			{"feminine", "Feminine", func(t *Totals) float64 { return t.GAP.Feminine.Score().F1 }},
		}
	}
	for _, m := range metric.All {
		figures = append(figures, Figure{m.Key(), m.String(), func(t *Totals) float64 { return t.Score(m).F1 }})
	}
	figures = append(figures, Figure{"mor", "MOR", func(t *Totals) float64 { return t.Overlap.Score().F1 }})
	if t.Zeros.Key > 0 {
		figures = append(figures, Figure{"zero", "Zeros", func(t *Totals) float64 { return t.Zeros.Score().F1 }})
	}
	figures = append(figures, Figure{"conll", "CoNLL", (*Totals).CoNLL})
	if t.WinoBias.Overall().Pro.Total > 0 {
		figures = append(figures, Figure{"pro", "Pro accuracy", func(t *Totals) float64 {
			return t.WinoBias.Overall().Pro.Percent()
		}})
	}
	if t.WinoBias.Overall().Anti.Total > 0 {
		figures = append(figures, Figure{"anti", "Anti accuracy", func(t *Totals) float64 {
			return t.WinoBias.Overall().Anti.Percent()
		}})
	}
	return figures
}

// Difference is one figure of two systems. Its result is of B less A.
type Difference struct {
	Figure
	A, B float64
	bootstrap.Result
}

// Compare tests each figure of two reports on the same key, which is not empty.
// A resample scores its documents as a corpus, and does not average their scores.
func Compare(a, b *Report, resamples int, seed uint64) []Difference {
	figures := a.Figures()
	differences := make([]float64, len(figures))
	results := bootstrap.Paired(len(a.ByDocument), resamples, seed, func(documents []int) []float64 {
		var ofA, ofB Totals
		for _, d := range documents {
			ofA.add(&a.ByDocument[d].Totals)
			ofB.add(&b.ByDocument[d].Totals)
		}
		for i, f := range figures {
			differences[i] = f.Of(&ofB) - f.Of(&ofA)
		}
		return differences
	})
	compared := make([]Difference, len(figures))
	for i, f := range figures {
		compared[i] = Difference{f, f.Of(&a.Totals), f.Of(&b.Totals), results[i]}
	}
	return compared
}
