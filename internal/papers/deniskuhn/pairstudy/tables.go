package pairstudy

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/eval/bootstrap"
	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/metric"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
)

func (s *Study) report(systems []system, lumped *outcome, sizes []int) *table.Report {
	all, byGenre := make([]int, len(s.Test)), map[string][]int{}
	for i, d := range s.Test {
		genre := evaluate.Genre(d.ID)
		all[i], byGenre[genre] = i, append(byGenre[genre], i)
	}
	scores := slices.Concat(table.Columns(2, "system", "muc_recall", "muc_precision", "muc_f1", "conll_f1"),
		table.Columns(4, "p_recall", "p_precision", "p_f1"))
	overall := &table.Table{
		Name: "overall", Title: "Scores of the five systems (Figure 5)", Columns: scores,
		Note: "Each p is for the difference in MUC from pair-baseline, by a paired bootstrap over the test documents.\n" +
			"The last row puts all of a document's mentions in one entity: MUC alone does not show how bad that is.",
	}
	for _, sys := range systems {
		overall.Add(s.scores(sys.name, sys.final(), systems[0].final(), all)...)
	}
	overall.Add(s.scores("one entity", lumped, lumped, all)...)

	genres := &table.Table{
		Name: "genres", Title: "Scores by genre (Figure 5)",
		Columns: slices.Concat(table.Columns(0, "genre", "documents"), scores),
		Note:    "Each system is trained once, on all genres. No difference can reach p < 0.05 on fewer than 6 documents.",
	}
	for _, genre := range slices.Sorted(maps.Keys(byGenre)) {
		for _, sys := range systems {
			genres.Add(append([]any{genre, len(byGenre[genre])},
				s.scores(sys.name, sys.final(), systems[0].final(), byGenre[genre])...)...)
		}
	}

	report := &table.Report{Tables: []*table.Table{overall, genres}}
	for _, curve := range []*table.Table{
		curves("curves_muc", "MUC F1", systems, sizes, func(o *outcome) float64 { return o.total(all).Score(metric.MUC).F1 }),
		curves("curves_conll", "CoNLL F1", systems, sizes, func(o *outcome) float64 { return o.total(all).CoNLL() }),
	} {
		report.Tables = append(report.Tables, curve)
		report.Charts = append(report.Charts, chart.Lines{
			Title: curve.Title, XLabel: "training documents", YLabel: "F1", X: curve.Series(0, 1)[0].Values,
			Series: curve.Series(1, len(curve.Columns)),
		})
	}
	report.Tables = append(report.Tables, linkScores(systems), errorKinds(systems))
	if parses := s.parses(); parses != nil {
		report.Tables = append(report.Tables, parses)
	}
	return report
}

// scores is a row for some of the documents, with the significance of its differences from baseline.
func (s *Study) scores(name string, o, baseline *outcome, documents []int) []any {
	total := o.total(documents)
	muc := total.Score(metric.MUC)
	row := []any{name, muc.Recall, muc.Precision, muc.F1, total.CoNLL()}
	if o == baseline {
		return row
	}
	drawn := make([]int, len(documents))
	for _, result := range bootstrap.Paired(len(documents), bootstrap.Resamples, s.Seed, func(draw []int) []float64 {
		for i, d := range draw {
			drawn[i] = documents[d]
		}
		a, b := baseline.total(drawn).Score(metric.MUC), o.total(drawn).Score(metric.MUC)
		return []float64{b.Recall - a.Recall, b.Precision - a.Precision, b.F1 - a.F1}
	}) {
		row = append(row, result.P)
	}
	return row
}

func curves(name, figure string, systems []system, sizes []int, of func(*outcome) float64) *table.Table {
	t := &table.Table{
		Name: name, Title: "Learning curves: " + figure + " (Figure 6)", Columns: table.Columns(0, "documents"),
	}
	for _, sys := range systems {
		t.Columns = append(t.Columns, table.Columns(2, sys.name)...)
	}
	for i, size := range sizes {
		row := []any{size}
		for _, sys := range systems {
			score := math.NaN()
			if sys.outcomes[i] != nil {
				score = of(sys.outcomes[i])
			}
			row = append(row, score)
		}
		t.Add(row...)
	}
	return t
}

func linkScores(systems []system) *table.Table {
	t := &table.Table{
		Name: "links", Title: "Link scores by kind of mention (Figure 7)",
		Columns: table.Columns(2, "kind", "system", "recall", "precision", "f1"),
		Note: "A link is right if its two mentions are in one gold entity. Recall is over the mentions that have an\n" +
			"antecedent among those that were given or found, and precision over those that were linked.",
	}
	for _, kind := range []struct {
		mention.Kind
		name doc.Kind
	}{{mention.Pronoun, doc.KindPronoun}, {mention.Name, doc.KindName}, {mention.Nominal, doc.KindNominal}} {
		for _, sys := range systems {
			score := sys.final().byKind[kind.Kind].score()
			t.Add(string(kind.name), sys.name, score.Recall, score.Precision, score.F1)
		}
	}
	return t
}

func errorKinds(systems []system) *table.Table {
	t := &table.Table{
		Name: "errors", Title: "Errors",
		Columns: table.Columns(1, "system", "right", "missing", "spurious", "wrongly_resolved", "missing_share",
			"spurious_share"),
		Note: "A missing mention has an antecedent and was not linked. A spurious one has none and was linked. The shares\n" +
			"are percentages of the errors of recall and of precision, which both include the wrongly resolved.",
	}
	for _, sys := range systems {
		var l links
		for _, ofKind := range sys.final().byKind {
			l.add(ofKind)
		}
		t.Add(sys.name, l.right, l.missing, l.spurious, l.wrong,
			metric.Percent(float64(l.missing), float64(l.missing+l.wrong)),
			metric.Percent(float64(l.spurious), float64(l.spurious+l.wrong)))
	}
	return t
}

// parses is nil where no sentence has been through XLE.
func (s *Study) parses() *table.Table {
	t := &table.Table{
		Name: "parses", Title: "XLE's parses (section 3.2)",
		Columns: table.Columns(1, "split", "genre", "sentences", "failed_share", "fragment_share"),
		Note: "failed_share is a percentage of the sentences, and fragment_share of those that have a parse. A sentence\n" +
			"with no file counts as failed.",
	}
	for i, docs := range [...][]*doc.Document{s.Train, s.Test} {
		const everyGenre = ""
		counts := map[string]struct{ sentences, failed, fragments float64 }{}
		for _, d := range docs {
			for _, sentence := range d.Sentences {
				f := sentence.FStructure
				if f == nil {
					continue
				}
				for _, genre := range [...]string{everyGenre, evaluate.Genre(d.ID)} {
					c := counts[genre]
					if c.sentences++; len(f.Matrices) == 0 {
						c.failed++
					} else if f.Fragments {
						c.fragments++
					}
					counts[genre] = c
				}
			}
		}
		for _, genre := range slices.Sorted(maps.Keys(counts)) {
			if c := counts[genre]; genre == everyGenre || len(counts) > 2 {
				t.Add([...]string{"train", "test"}[i], cmp.Or(genre, "all"), int(c.sentences),
					metric.Percent(c.failed, c.sentences), metric.Percent(c.fragments, c.sentences-c.failed))
			}
		}
	}
	if t.Rows == nil {
		return nil
	}
	return t
}
