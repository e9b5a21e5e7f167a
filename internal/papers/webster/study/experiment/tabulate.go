package experiment

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"limeric/internal/eval/bootstrap"
	"limeric/internal/eval/metric"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
)

// resultGrid is the results of one comparison, by annotation and then by system.
type resultGrid [][]result

func (r result) everyDocument() []int {
	documents := make([]int, len(r[0]))
	for i := range documents {
		documents[i] = i
	}
	return documents
}

// scores has a figure for each seed, of the documents as one corpus.
func (r result) scores(figure func(*metric.Tally) float64, documents []int) []float64 {
	scores := make([]float64, len(r))
	for seed, tallies := range r {
		var total metric.Tally
		for _, d := range documents {
			total.Merge(&tallies[d])
		}
		scores[seed] = figure(&total)
	}
	return scores
}

func (r result) mean(figure func(*metric.Tally) float64, documents []int) float64 {
	return stat.Mean(r.scores(figure, documents), nil)
}

// against tests the difference in CoNLL F1, averaged over the seeds.
func (r result) against(baseline result) bootstrap.Result {
	return bootstrap.Paired(len(r[0]), bootstrap.Resamples, 1, func(documents []int) []float64 {
		return []float64{r.mean((*metric.Tally).CoNLL, documents) - baseline.mean((*metric.Tally).CoNLL, documents)}
	})[0]
}

func (p *Plan) tabulate(c Comparison, results resultGrid) (*table.Table, chart.Chart) {
	split, documents := "dev", len(p.Dev)
	t := &table.Table{
		Name:    c.Name,
		Columns: table.Columns(2, "annotation", "system", "muc", "bcub", "ceafe", "conll", "sd", "change", "low", "high"),
	}
	t.Columns = append(t.Columns, table.Column{Name: "p", Places: 4})
	t.Note = fmt.Sprintf("F1 is the mean over the seeds (%d), and sd is conll's standard deviation among them.\n"+
		"change is from the first system, with its 95%% interval and p by a paired bootstrap over documents.", p.Seeds)
	if c.OnTest {
		split, documents = "test", len(p.Test)
		t.Columns = append(t.Columns, table.Column{Name: "step", Places: 2}, table.Column{Name: "step p", Places: 4})
		t.Note += "\nstep is the change from the system that it builds on."
	}
	t.Title = fmt.Sprintf("%s (as Table %s). Documents: %d to train on, %d in %s", c.Title, c.Name, len(p.Train),
		documents, split)
	bars := chart.Bars{
		Title: fmt.Sprintf("%s, on %s", c.Title, split), XLabel: "change in CoNLL F1 from " + c.Systems[0].Name,
	}
	for _, s := range c.Systems[1:] {
		bars.Labels = append(bars.Labels, s.Name)
	}
	for a, annotation := range p.Annotations {
		changes := chart.Series{Name: string(annotation)}
		for i, r := range results[a] {
			row := []any{string(annotation), c.Systems[i].Name}
			for _, m := range [...]metric.Metric{metric.MUC, metric.BCubed, metric.CEAFe} {
				row = append(row, r.mean(func(t *metric.Tally) float64 { return t.Score(m).F1 }, r.everyDocument()))
			}
			conll, deviation := stat.MeanStdDev(r.scores((*metric.Tally).CoNLL, r.everyDocument()), nil)
			if row = append(row, conll, deviation); i > 0 {
				change := r.against(results[a][0])
				row = append(row, change.Difference, change.Low, change.High, change.P)
				changes.Values = append(changes.Values, change.Difference)
			}
			if c.OnTest && i > 0 {
				before := i - 1
				if c.Systems[before].alternative {
					before--
				}
				step := r.against(results[a][before])
				row = append(row, step.Difference, step.P)
			}
			t.Add(row...)
		}
		bars.Series = append(bars.Series, changes)
	}
	return t, bars
}
