package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
)

// NamedModel is a linear model that has labels, by the name that the user gave it.
type NamedModel struct {
	Name string
	*linear.Model
}

// labelled is one value of a feature, with its weights by slot.
type labelled struct {
	linear.Label
	weights []float32
}

func (m NamedModel) rows() (all []labelled) {
	for i, label := range m.Labels() {
		all = append(all, labelled{label, m.Weights[i*m.Prefixes.Slots():][:m.Prefixes.Slots()]})
	}
	return all
}

// Weights is Figure 4.4 and Tables 5.6 to 5.9 and 6.15: the weights of each class of
// features, the n highest and lowest, and those of anaphoricity competition.
func Weights(models []NamedModel, n int) *table.Report {
	classes, bars := byClass(models)
	report := &table.Report{Tables: []*table.Table{classes}, Charts: []chart.Chart{bars}}
	for _, m := range models {
		report.Tables = append(report.Tables, m.extremes(n))
		if t := m.anaphoricity(); len(t.Rows) > 0 {
			report.Tables = append(report.Tables, t)
		}
	}
	return report
}

// magnitude sums the weights that are not zero.
type magnitude struct {
	n   int
	sum float64
}

func (m magnitude) mean() float64 { return m.sum / float64(m.n) }

func groupsOf(f *webster.Feature) []string {
	if f.Subclass == "" {
		return []string{string(f.Class)}
	}
	return []string{string(f.Class), string(f.Class) + "/" + f.Subclass}
}

func (m NamedModel) magnitudes() map[string]magnitude {
	byName, byGroup := map[string]magnitude{}, map[string]magnitude{}
	for _, row := range m.rows() {
		total := byName[row.Feature]
		for _, w := range row.weights {
			if w != 0 {
				total = magnitude{total.n + 1, total.sum + math.Abs(float64(w))}
			}
		}
		byName[row.Feature] = total
	}
	for _, f := range m.Features.All() {
		for _, group := range groupsOf(f) {
			byGroup[group] = magnitude{byGroup[group].n + byName[f.Name].n, byGroup[group].sum + byName[f.Name].sum}
		}
	}
	return byGroup
}

func byClass(models []NamedModel) (*table.Table, chart.Bars) {
	t := &table.Table{
		Name: "classes", Title: "Weights by class of features (as Figure 4.4, and Tables 5.6 and 5.9)",
		Columns: append(table.Columns(0, "model", "class", "weights"), table.Column{Name: "mean", Places: 3}),
		Note:    "weights counts those that are not zero, under every prefix, and mean is their mean magnitude.",
	}
	if len(models) > 1 {
		t.Columns = append(t.Columns, table.Columns(2, "weights ratio", "mean ratio")...)
		t.Note += "\nThe ratios are to the first model."
	}
	bars := chart.Bars{Title: "Mean magnitude of a weight, by class"}
	for _, m := range models {
		for _, f := range m.Features.All() {
			bars.Labels = append(bars.Labels, groupsOf(f)...)
		}
	}
	slices.Sort(bars.Labels)
	bars.Labels = slices.Compact(bars.Labels)
	first := models[0].magnitudes()
	for i, m := range models {
		totals, series := m.magnitudes(), chart.Series{Name: m.Name}
		for _, group := range bars.Labels {
			total, has := totals[group]
			row := []any{m.Name, group, total.n, total.mean()}
			if i > 0 {
				row = append(row, float64(total.n)/float64(first[group].n), total.mean()/first[group].mean())
			}
			if series.Values = append(series.Values, total.mean()); has {
				t.Add(row...)
			}
		}
		bars.Series = append(bars.Series, series)
	}
	return t, bars
}

// ends keeps the first n and the last n.
func ends[T any](sorted []T, n int) []T {
	if len(sorted)-n > n {
		return slices.Delete(sorted, n, len(sorted)-n)
	}
	return sorted
}

// extremes lists the n highest weights and the n lowest. In a model with an accessibility
// prefix, they are among those of that prefix.
func (m NamedModel) extremes(n int) *table.Table {
	type entry struct {
		linear.Label
		slot   int
		weight float32
	}
	var entries []entry
	for _, row := range m.rows() {
		for slot, w := range row.weights {
			if w != 0 && (slot >= linear.RankSlot || !m.Prefixes.Ranked()) {
				entries = append(entries, entry{row.Label, slot, w})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.weight, a.weight) })
	t := &table.Table{
		Name: "extremes", Title: m.Name + ": the highest and lowest weights (as Tables 5.7 and 5.8)",
		Columns: table.Columns(2, "prefix", "weight", "feature", "value"),
	}
	for _, e := range ends(entries, n) {
		t.Add(m.Prefixes.SlotName(e.slot), float64(e.weight), e.Feature, e.Text)
	}
	return t
}

func (m NamedModel) anaphoricity() *table.Table {
	t := &table.Table{
		Name: "anaphoricity", Title: m.Name + ": shift's unprefixed weights for anaphoricity competition (as Table 6.15)",
		Columns: table.Columns(2, "feature", "true", "false", "difference"),
		Note:    "true is where some entity is compatible. The greater the difference, the more that speaks for a link.",
	}
	for _, f := range m.Features.Competing {
		if f.Competition == webster.Anaphoricity {
			yes, no := float64(m.Row(f, 1)[linear.ShiftSlot]), float64(m.Row(f, 0)[linear.ShiftSlot])
			t.Add(f.Name, yes, no, no-yes)
		}
	}
	slices.SortStableFunc(t.Rows, func(a, b []any) int { return cmp.Compare(b[3].(float64), a[3].(float64)) })
	return t
}

// FeatureWeights is Tables 6.10 to 6.13: the weights of each value of the features that the
// patterns select. An open feature shows its n highest and lowest.
func FeatureWeights(models []NamedModel, patterns []string, n int) (*table.Report, error) {
	report := &table.Report{}
	for _, pattern := range patterns {
		before := len(report.Tables)
		for _, m := range models {
			for _, f := range m.Features.All() {
				if f.Matches(pattern) {
					t := m.weightsOf(f, n)
					report.Tables, report.Charts = append(report.Tables, t), append(report.Charts, t.HeatMap(1, len(t.Columns)))
				}
			}
		}
		if len(report.Tables) == before {
			return nil, fmt.Errorf("%q is no feature or class of features in the model", pattern)
		}
	}
	return report, nil
}

func (m NamedModel) weightsOf(f *webster.Feature, n int) *table.Table {
	onlyShift := f.Compatible != nil && f.Competition == webster.Anaphoricity
	first, end := linear.ReduceSlot, linear.TransitionSlot
	if f.Anaphor != nil || f.AlsoShift || onlyShift {
		first = linear.ShiftSlot
	}
	if onlyShift {
		end = linear.ReduceSlot
	}
	var rows []labelled
	for v := range uint64(f.Values) {
		rows = append(rows, labelled{linear.Label{Text: f.Describe(v)}, m.Row(f, v)})
	}
	if f.Values == feature.Open {
		lead := func(l labelled) float32 { return l.weights[linear.ReduceSlot] - l.weights[linear.ShiftSlot] }
		rows = slices.DeleteFunc(m.rows(), func(l labelled) bool { return l.Feature != f.Name })
		slices.SortStableFunc(rows, func(a, b labelled) int { return cmp.Compare(lead(b), lead(a)) })
		rows = ends(rows, n)
	}
	t := &table.Table{
		Name: f.Name, Title: m.Name + ": " + f.Name + ", unprefixed and by the anaphor's kind",
		Columns: table.Columns(0, "value"),
	}
	for slot := first; slot < end; slot++ {
		t.Columns = append(t.Columns, table.Column{Name: m.Prefixes.SlotName(slot), Places: 2})
	}
	for _, l := range rows {
		row := []any{l.Text}
		for _, w := range l.weights[first:end] {
			row = append(row, float64(w))
		}
		if slices.ContainsFunc(l.weights, func(w float32) bool { return w != 0 }) {
			t.Add(row...)
		}
	}
	return t
}
