package study

import (
	"context"
	"fmt"
	"math"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster"
)

// The variants of section 6.2.1, by the reductions that they count.
const (
	allVariant = iota // every right one
	divVariant        // a right one, where the model shifted
	conVariant        // the model's, where it was wrong
	variants
)

// chiSquared is Pearson's statistic for two events among n cases, with the sign of their
// correlation. It is NaN where it is not significant at 0.05, or a cell expects under 5.
func chiSquared(both, first, second, n int) float64 {
	const critical, leastExpected = 3.841, 5
	x, y, total := float64(first), float64(second), float64(n)
	if n == 0 || min(x, total-x)*min(y, total-y) < leastExpected*total {
		return math.NaN()
	}
	excess := float64(both)*total - x*y
	statistic := total * excess * excess / (x * y * (total - x) * (total - y))
	if statistic < critical {
		return math.NaN()
	}
	return math.Copysign(statistic, excess)
}

// Associable returns the named features, which must be those of chapter 4 or the secondary
// ones, and need no training.
func Associable(names ...string) (features []*webster.Feature, err error) {
	for _, name := range names {
		f := webster.Find(name)
		if f == nil || f.LinearOnly() || f.Class != webster.Secondary && !slices.Contains(webster.Thesis4(), name) {
			return nil, fmt.Errorf(
				"%q cannot be counted: choose one of the features of thesis-4 but pair.lifespan, such as pair.head-match", name)
		}
		features = append(features, f)
	}
	return features, nil
}

// outcome is a value of a feature.
type outcome struct {
	feature string
	value   uint64
}

// grid is outcomes that are each tested against each of some others.
type grid struct {
	name, title   string
	rows, columns []outcome
}

func outcomes(name string, values ...uint64) (all []outcome) {
	for _, value := range values {
		all = append(all, outcome{name, value})
	}
	return all
}

func thesisGrids() []grid {
	const agree, disagree = 1, 2
	attributes := func(value uint64) (all []outcome) {
		for _, name := range [...]string{"class", "gender", "number", "animacy"} {
			all = append(all, outcome{"pair." + name + "-agreement", value})
		}
		return all
	}
	tags := outcomes("anaphor.head-tag", hash.String("NNP"), hash.String("NNPS"), hash.String("NN"), hash.String("NNS"))
	surface := []outcome{{"pair.exact-match", 1}, {"pair.relaxed-match", 1}, {"pair.head-match", 1}}
	proximity := slices.Concat(outcomes("pair.sentence-distance", 0, 1, 2, 3), outcomes("pair.depth", 0, 1, 2, 3))
	sizes := outcomes("entity.size", 1, 2, 3, 4, 5)
	return []grid{
		{"6.2", "Head match and the head's tag (as Table 6.2)", outcomes("pair.head-match", 1, 2, 3, 4, 5), tags},
		{"6.4", "Surface cohesion, proximity and size (as Table 6.4)", slices.Concat(proximity, sizes[:1]), surface},
		{"6.5", "Pairs of attributes (as Table 6.5)", slices.Concat(attributes(agree), attributes(disagree)),
			attributes(agree)},
		{"6.6", "Attributes and proximity (as Table 6.6)", proximity, attributes(agree)},
		{"6.7", "Attributes and size (as Table 6.7)", sizes, attributes(agree)},
	}
}

// instances has each feature's value in each reduction of each variant.
type instances map[string]*[variants][]uint64

func (in instances) add(variant int, features []*webster.Feature, m move, candidate int) {
	var p feature.Pair
	p.Start(m.mention)
	p.Next(m.candidates[candidate])
	for _, f := range features {
		var value uint64
		switch {
		case f.Anaphor != nil:
			value = f.Anaphor(m.mention)
		case f.Antecedent != nil:
			value = f.Antecedent(p.Entity)
		default:
			value = uint64(f.Pair(&p))
		}
		in[f.Name][variant] = append(in[f.Name][variant], value)
	}
}

func (in instances) test(variant int, a, b outcome) (together int, statistic float64) {
	var first, second int
	for i, value := range in[a.feature][variant] {
		hasA, hasB := value == a.value, in[b.feature][variant][i] == b.value
		if hasA {
			first++
		}
		if hasB {
			second++
		}
		if hasA && hasB {
			together++
		}
	}
	return together, chiSquared(together, first, second, len(in[a.feature][variant]))
}

// outcomes lists the commonest values of a feature, those of a closed one in order.
func (in instances) outcomes(f *webster.Feature) []outcome {
	const most = 20
	uses := map[uint64]int{}
	for _, value := range in[f.Name][allVariant] {
		uses[value]++
	}
	values := commonest(uses, most)
	if f.Values != feature.Open {
		slices.Sort(values)
	}
	return outcomes(f.Name, values...)
}

// Association is section 6.2: which values of features go together, as the model reads the
// corpus. It tests those of two features, or with none the thesis's pairs.
func (c Corpus) Association(ctx context.Context, chosen []*webster.Feature) (*table.Report, error) {
	features, grids, in := chosen, thesisGrids(), instances{}
	for _, g := range grids {
		for _, o := range slices.Concat(g.rows, g.columns) {
			if f := webster.Find(o.feature); len(chosen) == 0 && !slices.Contains(features, f) {
				features = append(features, f)
			}
		}
	}
	for _, f := range features {
		in[f.Name] = new([variants][]uint64)
	}
	texts, chains, err := c.predicted(ctx)
	if err != nil {
		return nil, err
	}
	var docs []*doc.Document
	for i, t := range texts {
		docs = append(docs, t.Document)
		t.replay(chains[i], func(m move) {
			if m.right != none {
				in.add(allVariant, features, m, m.right)
			}
			if m.made == none && m.right != none {
				in.add(divVariant, features, m, m.right)
			} else if m.made != m.right {
				in.add(conVariant, features, m, m.made)
			}
		})
	}
	if len(chosen) > 0 {
		grids = []grid{
			{"association", chosen[0].Name + " and " + chosen[1].Name, in.outcomes(chosen[0]), in.outcomes(chosen[1])},
		}
	}
	report, glossary := &table.Report{}, webster.NewGlossary(docs, nil)
	for _, g := range grids {
		t, heat := in.tabulate(g, glossary)
		report.Tables, report.Charts = append(report.Tables, t), append(report.Charts, heat)
	}
	n := in[features[0].Name]
	report.Tables[len(grids)-1].Note = fmt.Sprintf(
		"Chi-squared among the right reductions (all: %d), those missed by a shift (div: %d), and the model's\n"+
			"wrong ones (con: %d). It is negative where the two avoid each other, and left out where p is over 0.05\n"+
			"or a cell expects under 5 cases. together counts the right reductions that have both.", len(n[allVariant]),
		len(n[divVariant]), len(n[conVariant]))
	return report, nil
}

func (in instances) tabulate(g grid, glossary webster.Glossary) (*table.Table, chart.HeatMap) {
	say := func(o outcome) string { return webster.Find(o.feature).Spell(o.value, glossary) }
	t := &table.Table{
		Name: g.name, Title: g.title, Columns: table.Columns(0, "first", "second", "together", "all", "div", "con"),
	}
	heat := chart.HeatMap{Title: g.title + ": chi-squared among the right reductions"}
	for _, b := range g.columns {
		heat.Columns = append(heat.Columns, say(b))
	}
	listed := map[[2]outcome]bool{}
	for _, a := range g.rows {
		cells := slices.Repeat([]float64{math.NaN()}, len(g.columns))
		for j, b := range g.columns {
			if a.feature == b.feature || listed[[2]outcome{b, a}] {
				continue
			}
			together, all := in.test(allVariant, a, b)
			_, div := in.test(divVariant, a, b)
			_, con := in.test(conVariant, a, b)
			if cells[j], listed[[2]outcome{a, b}] = all, true; !math.IsNaN(all) || !math.IsNaN(div) || !math.IsNaN(con) {
				t.Add(say(a), say(b), together, all, div, con)
			}
		}
		heat.Rows, heat.Values = append(heat.Rows, say(a)), append(heat.Values, cells)
	}
	return t, heat
}
