package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster/verbs"
)

// Resources is Tables 7.1 to 7.4: how much of the corpus each resource covers, how well it
// tells coreferent mentions from others, and how far the resources agree. With winograd,
// the documents are ReadWinograd's, and only their pronouns are taken for anaphors.
func (c Corpus) Resources(ctx context.Context, library *verbs.Library, winograd bool) (*table.Report, error) {
	texts, err := c.texts(ctx)
	if err != nil {
		return nil, err
	}
	s := survey{Library: library, resources: []verbs.Resource{{Kind: verbs.Brown}}}
	for _, r := range library.Given() {
		if r.Kind != verbs.Brown && r.Kind != verbs.FrameClusters {
			s.resources = append(s.resources, r)
		}
	}
	coverage := &table.Table{
		Name: "coverage", Title: "Mentions whose predicate a resource covers, in percent (as Table 7.1)",
		Columns: table.Columns(1, "resource"), Rows: [][]any{{"(mentions)"}, {"(any predicate)"}},
	}
	for _, r := range s.resources {
		coverage.Add(r.String())
	}
	byTree := texts
	if hasArguments(texts) {
		s.cover(coverage, "arguments", texts)
		if byTree, err = c.withoutArguments().texts(ctx); err != nil {
			return nil, err
		}
	}
	s.cover(coverage, "dependencies", byTree)
	links, arguments := s.links(texts, winograd)
	overlap := s.overlap(c.predicates(texts))
	return &table.Report{
		Tables: []*table.Table{coverage, links, arguments, overlap},
		Charts: []chart.Chart{
			chart.Bars{
				Title: links.Title, XLabel: "percent", Labels: links.Labels(0),
				Series: slices.Concat(links.Series(2, 3), links.Series(4, 5)),
			},
			overlap.HeatMap(1, len(overlap.Columns)),
		},
	}, nil
}

func hasArguments(texts []*text) bool {
	return slices.ContainsFunc(texts, func(t *text) bool {
		return slices.ContainsFunc(t.Sentences, func(s *doc.Sentence) bool { return len(s.Predicates) > 0 })
	})
}

func (c Corpus) withoutArguments() Corpus {
	c.Documents = Gold.Copies(c.Documents)
	for _, d := range c.Documents {
		for _, s := range d.Sentences {
			s.Predicates = nil
		}
	}
	return c
}

type survey struct {
	*verbs.Library
	resources []verbs.Resource
}

// cover adds a column for the gold mentions, and one for the extracted.
func (s survey) cover(t *table.Table, source string, texts []*text) {
	var gold, extracted []*mention.Mention
	for _, text := range texts {
		gold, extracted = append(gold, text.gold...), append(extracted, text.queue...)
	}
	t.Columns = append(t.Columns, table.Columns(1, "gold by "+source, "extracted by "+source)...)
	for _, mentions := range [...][]*mention.Mention{gold, extracted} {
		shares := make([]share, 1+len(s.resources))
		for _, m := range mentions {
			shares[0].add(m.Predication != nil)
			for i, r := range s.resources {
				shares[1+i].add(s.Covers(r, m.Predication))
			}
		}
		t.Rows[0] = append(t.Rows[0], len(mentions))
		for i, covered := range shares {
			t.Rows[1+i] = append(t.Rows[1+i], covered.percent())
		}
	}
}

// linkCounts is what one resource says of the gold mentions that it covers.
type linkCounts struct {
	coreferent, other share
	// arguments is by those of the anaphor and of its closest related antecedent.
	arguments [mention.Arguments][mention.Arguments]int
}

func (s survey) countLinks(r verbs.Resource, texts []*text, pronounsOnly bool) (n linkCounts) {
	for _, t := range texts {
		var covered []int
		for i, m := range t.gold {
			if !s.Covers(r, m.Predication) {
				continue
			}
			if !pronounsOnly || m.Span == t.Entities[0].Mentions[0].Span {
				n.add(t, i, covered, func(j int) bool { return s.Related(r, m.Predication, t.gold[j].Predication) })
			}
			covered = append(covered, i)
		}
	}
	return n
}

// add compares gold mention i with all the earlier ones of its entity, and with the closest
// of another.
func (n *linkCounts) add(t *text, i int, earlier []int, related func(j int) bool) {
	var hasAntecedent, linked, hasOther bool
	for _, j := range slices.Backward(earlier) {
		switch same := t.goldLabels[j] == t.goldLabels[i]; {
		case !same && !hasOther:
			hasOther = true
			n.other.add(related(j))
		case same && !linked:
			if hasAntecedent, linked = true, related(j); linked {
				n.arguments[t.gold[i].Predication.Argument][t.gold[j].Predication.Argument]++
			}
		}
	}
	if hasAntecedent {
		n.coreferent.add(linked)
	}
}

func (s survey) links(texts []*text, pronounsOnly bool) (links, arguments *table.Table) {
	links = &table.Table{
		Name: "links", Title: "Gold mentions whose predicates a resource relates (as Table 7.2)",
		Columns: table.Columns(1, "resource", "coreferent", "coreferent related", "other", "other related"),
		Note: "coreferent counts the covered mentions that have a covered antecedent, and the percentage that are related\n" +
			"to any. other does the same for the closest covered mention of another entity.",
	}
	arguments = &table.Table{
		Name: "arguments", Title: "Subjects and objects in the related coreferent pairs (as Table 7.3)",
		Columns: table.Columns(0, "resource", "ss", "oo", "so", "os"), Note: "The anaphor's argument comes first.",
	}
	for _, r := range s.resources {
		const subject, object = mention.SubjectArgument, mention.ObjectArgument
		n := s.countLinks(r, texts, pronounsOnly)
		links.Add(r.String(), n.coreferent.whole, n.coreferent.percent(), n.other.whole, n.other.percent())
		arguments.Add(r.String(), n.arguments[subject][subject], n.arguments[object][object], n.arguments[subject][object],
			n.arguments[object][subject])
	}
	return links, arguments
}

// predicate is a lemma with a subject, and with an object.
type predicate [2]*mention.Predication

// predicates lists the commonest in the corpus.
func (c Corpus) predicates(texts []*text) (all []predicate) {
	const most = 1000
	uses := map[string]int{}
	for _, t := range texts {
		for _, m := range t.queue {
			if m.Predication != nil {
				uses[strings.ToLower(t.Sentences[m.Sentence].Words[m.Verb].Lemma)]++
			}
		}
	}
	for _, lemma := range commonest(uses, most) {
		subject := mention.Predication{
			Lemma: hash.String(lemma), Form: hash.String(lemma), Argument: mention.SubjectArgument,
			Cluster: c.Model.Lexicon.Cluster(lemma),
		}
		object := subject
		object.Argument = mention.ObjectArgument
		all = append(all, predicate{&subject, &object})
	}
	return all
}

// relates reports whether r relates any argument of a to any of b.
func (s survey) relates(r verbs.Resource, a, b predicate) bool {
	return s.Related(r, a[0], b[0]) ||
		r.Kind == verbs.Schemas && (s.Related(r, a[0], b[1]) || s.Related(r, a[1], b[0]) || s.Related(r, a[1], b[1]))
}

func (s survey) overlap(predicates []predicate) *table.Table {
	n := len(s.resources)
	shares, related := make([]share, n*n), make([]bool, n)
	for i, a := range predicates {
		for _, b := range predicates[:i] {
			for k, r := range s.resources {
				related[k] = s.relates(r, a, b)
			}
			for cell := range shares {
				if row, column := cell/n, cell%n; related[column] && row != column {
					shares[cell].add(related[row])
				}
			}
		}
	}
	t := &table.Table{
		Name: "overlap", Title: "Overlap between the resources (as Table 7.4)", Columns: table.Columns(1, "resource"),
		Note: fmt.Sprintf("The percentage of the column's related pairs that the row relates too, among the corpus's %d "+
			"commonest predicates.", len(predicates)),
	}
	for row, r := range s.resources {
		t.Columns = append(t.Columns, table.Column{Name: r.String(), Places: 1})
		cells := []any{r.String()}
		for _, both := range shares[row*n:][:n] {
			cells = append(cells, both.percent())
		}
		t.Add(cells...)
	}
	return t
}
