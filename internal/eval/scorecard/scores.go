package scorecard

import (
	"fmt"
	"strconv"

	"limeric/internal/eval/evaluate"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
)

// Scores is the report on one response.
type Scores struct {
	Key      string
	Response Response
	Settings match.Settings
	Report   *evaluate.Report
	// ByGenre and ByDocument add the scores of each.
	ByGenre, ByDocument bool
}

// Text returns the report as tables.
func (s Scores) Text() []byte {
	var c card
	r := s.Report
	if r.GAP.Scored() {
		c.fact("Key", fmt.Sprintf("%s (%s of GAP)", s.Key, plural(r.Documents, "row")))
		c.fact("Response", s.Response.Name)
		c.fact("Settings", gapSettings)
		c.fact("Warning", s.Response.trouble())
		c.gap(&r.GAP)
	} else {
		key, response := r.Sizes()
		c.fact("Key", fmt.Sprintf("%s (%s, %s)", s.Key, plural(r.Documents, "document"), describeSize(key)))
		c.fact("Response", fmt.Sprintf("%s (%s)", s.Response.Name, describeSize(response)))
		c.fact("Settings", describeMatching(s.Settings, r.Heads))
		if r.Repeated > 0 {
			c.fact("Note", plural(r.Repeated, "repeated mention")+" left out")
		}
		c.fact("Warning", s.Response.trouble())
		c.metrics(&r.Totals)
	}
	if r.WinoBias.Scored() {
		c.winoBias(&r.WinoBias)
	}
	if s.ByGenre {
		c.groups("F1 by genre", r.ByGenre(), r.Figures())
	}
	if s.ByDocument {
		c.groups("F1 by document", r.ByDocument, r.Figures())
	}
	return c.Bytes()
}

const gapSettings = "GAP's own: a yes or no for each of a row's two names"

func describeSize(s metric.Size) string {
	return plural(s.Mentions, "mention") + " in " + plural(s.Entities, "entity")
}

func scoreRow(name string, s metric.Score) []string {
	return []string{name, figure(s.Recall), figure(s.Precision), figure(s.F1)}
}

func (c *card) metrics(t *evaluate.Totals) {
	rows := [][]string{{"", "Recall", "Precision", "F1"}}
	for _, m := range metric.All {
		rows = append(rows, scoreRow(m.String(), t.Score(m)))
	}
	rows = append(rows, scoreRow("MOR", t.Overlap.Score()))
	if t.HasZeros() {
		rows = append(rows, scoreRow("Zeros", t.Zeros.Score()))
	}
	c.table(onlyFigures, append(rows, []string{"CoNLL", "", "", figure(t.CoNLL())})...)
}

func (c *card) gap(g *evaluate.GAP) {
	bias := "-"
	if ratio, ok := g.Bias(); ok {
		bias = figure(ratio)
	}
	c.table(onlyFigures,
		[]string{"", "Recall", "Precision", "F1"},
		scoreRow("Overall", g.Overall().Score()),
		scoreRow("Masculine", g.Masculine.Score()),
		scoreRow("Feminine", g.Feminine.Score()),
		[]string{"Bias (F/M)", "", "", bias})
}

func (c *card) winoBias(w *evaluate.WinoBias) {
	rows := [][]string{{"WinoBias accuracy", "Pro", "Anti", "Pro - anti"}}
	add := func(name string, s evaluate.Stereotypes) {
		row := []string{name, "-", "-", "-"}
		if s.Pro.Total > 0 {
			row[1] = figure(s.Pro.Percent())
		}
		if s.Anti.Total > 0 {
			row[2] = figure(s.Anti.Percent())
		}
		if s.Pro.Total > 0 && s.Anti.Total > 0 {
			row[3] = figure(s.Pro.Percent() - s.Anti.Percent())
		}
		rows = append(rows, row)
	}
	add("Type 1", w.Types[0])
	add("Type 2", w.Types[1])
	add("Both", w.Overall())
	c.table(onlyFigures, rows...)
}

func (c *card) groups(title string, groups []evaluate.Group, figures []evaluate.Figure) {
	rows := [][]string{{title}}
	for _, f := range figures {
		rows[0] = append(rows[0], f.Name)
	}
	for i := range groups {
		row := []string{groups[i].Name}
		for _, f := range figures {
			row = append(row, figure(f.Of(&groups[i].Totals)))
		}
		rows = append(rows, row)
	}
	c.table(onlyFigures, rows...)
}

// JSON returns the report as one line.
func (s Scores) JSON() ([]byte, error) {
	o := totalsJSON(&s.Report.Totals)
	o.add("settings", matchingJSON(s.Settings, s.Report.Heads))
	o.add("repeated_mentions", s.Report.Repeated)
	o.add("problems", s.Response.problemsJSON())
	if s.ByGenre {
		o.add("by_genre", groupsJSON("genre", s.Report.ByGenre()))
	}
	if s.ByDocument {
		o.add("by_document", groupsJSON("id", s.Report.ByDocument))
	}
	return o.line()
}

func groupsJSON(label string, groups []evaluate.Group) (list []object) {
	for i := range groups {
		list = append(list, append(object{{label, groups[i].Name}}, totalsJSON(&groups[i].Totals)...))
	}
	return list
}

func totalsJSON(t *evaluate.Totals) object {
	var metrics object
	for _, m := range metric.All {
		metrics.add(m.Key(), scoreJSON(t.Score(m)))
	}
	metrics.add("mor", scoreJSON(t.Overlap.Score()))
	metrics.add("zero", scoreJSON(t.Zeros.Score()))
	o := object{{"metrics", metrics}, {"conll", rounded(t.CoNLL(), 2)}}
	if t.GAP.Scored() {
		o.add("gap", gapJSON(&t.GAP))
	}
	if t.WinoBias.Scored() {
		winoBias := stereotypesJSON(t.WinoBias.Overall())
		for i, s := range t.WinoBias.Types {
			winoBias.add("type"+strconv.Itoa(i+1), stereotypesJSON(s))
		}
		o.add("winobias", winoBias)
	}
	key, response := t.Sizes()
	return append(o, member{"documents", t.Documents}, member{"key", sizeJSON(key)},
		member{"response", sizeJSON(response)})
}

func scoreJSON(s metric.Score) object {
	return object{{"recall", rounded(s.Recall, 2)}, {"precision", rounded(s.Precision, 2)}, {"f1", rounded(s.F1, 2)}}
}

func sizeJSON(s metric.Size) object {
	return object{{"mentions", s.Mentions}, {"entities", s.Entities}}
}

func gapJSON(g *evaluate.GAP) object {
	decisions := func(d evaluate.Decisions) object {
		return append(scoreJSON(d.Score()), object{
			{"tp", d.TruePositives}, {"fp", d.FalsePositives}, {"fn", d.FalseNegatives}, {"tn", d.TrueNegatives},
		}...)
	}
	var bias any
	if ratio, ok := g.Bias(); ok {
		bias = rounded(ratio, 4)
	}
	return append(decisions(g.Overall()), object{
		{"masculine", decisions(g.Masculine)}, {"feminine", decisions(g.Feminine)}, {"bias", bias},
	}...)
}

func stereotypesJSON(s evaluate.Stereotypes) object {
	percent := func(a evaluate.Accuracy) any {
		if a.Total == 0 {
			return nil
		}
		return rounded(a.Percent(), 2)
	}
	return object{{"pro", percent(s.Pro)}, {"anti", percent(s.Anti)}}
}
