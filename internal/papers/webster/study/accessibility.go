package study

import (
	"context"
	"fmt"
	"strings"

	"limeric/internal/coref/mention"
	"limeric/internal/papers/figure/chart"
	"limeric/internal/papers/figure/table"
)

const ranks = mention.Accessibilities

// Accessibility is section 5.3: the ranks of extracted mentions, and the transitions
// between those of gold ones.
func (c Corpus) Accessibility(ctx context.Context) (*table.Report, error) {
	texts, err := c.texts(ctx)
	if err != nil {
		return nil, err
	}
	var x transitions
	for _, t := range texts {
		x.count(t)
	}
	distribution, matrix := rankTable(texts), x.matrix()
	heat := matrix.HeatMap(3, len(matrix.Columns))
	heat.ColumnLabel = "anaphor"
	return &table.Report{
		Tables: []*table.Table{distribution, matrix, x.trends()},
		Charts: []chart.Chart{
			heat, chart.Bars{
				Title: distribution.Title, XLabel: "percent", Labels: distribution.Labels(0), Series: distribution.Series(2, 4),
			},
		},
	}, nil
}

func rankName(rank mention.Accessibility) string { return fmt.Sprintf("%d %v", rank, rank) }

func rankTable(texts []*text) *table.Table {
	const examples, longestExample = 3, 24
	var singletons [ranks]share
	var wordings [ranks]map[string]int
	for rank := range wordings {
		wordings[rank] = map[string]int{}
	}
	total := 0
	for _, t := range texts {
		for i, m := range t.queue {
			singletons[m.Accessibility].add(t.labels[i] == none || len(t.Entities[t.labels[i]].Mentions) == 1)
			wordings[m.Accessibility][strings.Join(strings.Fields(t.Slice(m.Span)), " ")]++
		}
		total += len(t.queue)
	}
	t := &table.Table{
		Name: "ranks", Title: "Extracted mentions by accessibility rank (as Tables 5.1, 5.2 and 5.4)",
		Columns: table.Columns(1, "rank", "mentions", "share", "singletons", "commonest"),
		Note:    "share is the percentage of all mentions, and singletons that of the rank's which corefer with nothing.",
	}
	for rank := mention.ModifiedName; rank < ranks; rank++ {
		words := commonest(wordings[rank], examples)
		for i, word := range words {
			if letters := []rune(word); len(letters) > longestExample {
				words[i] = string(letters[:longestExample-1]) + "…"
			}
		}
		t.Add(rankName(rank), singletons[rank].whole, percent(singletons[rank].whole, total), singletons[rank].percent(),
			strings.Join(words, "; "))
	}
	return t
}

// transitions counts each gold mention with its three closest antecedents.
type transitions struct {
	// pairs is by the antecedent's rank, and then by the anaphor's.
	pairs    [ranks][ranks]int
	first    [ranks]int
	entities int
	// sameHead and sameWords are of the pairs in which a rank is kept.
	sameHead, sameWords [ranks]share
}

func (x *transitions) count(t *text) {
	const antecedents = 3
	chains := make([][]*mention.Mention, len(t.Entities))
	for i, m := range t.gold {
		chain := chains[t.goldLabels[i]]
		if len(chain) == 1 {
			x.first[chain[0].Accessibility]++
			x.entities++
		}
		for _, earlier := range chain[max(0, len(chain)-antecedents):] {
			if x.pairs[earlier.Accessibility][m.Accessibility]++; earlier.Accessibility == m.Accessibility {
				x.sameHead[m.Accessibility].add(earlier.HeadText == m.HeadText)
				x.sameWords[m.Accessibility].add(earlier.Relaxed == m.Relaxed)
			}
		}
		chains[t.goldLabels[i]] = append(chain, m)
	}
}

func (x *transitions) matrix() *table.Table {
	t := &table.Table{
		Name: "transitions", Title: "Transitions between ranks (as Table 5.3)",
		Columns: table.Columns(0, "antecedent", "first", "pairs"),
		Note: "first is the percentage of entities that start with the rank. The numbered columns share out a row's\n" +
			"pairs by the anaphor's rank, in percent. A mention is paired with its three closest antecedents.",
	}
	for from := mention.ModifiedName; from < ranks; from++ {
		t.Columns = append(t.Columns, table.Column{Name: fmt.Sprint(int(from))})
		total := 0
		for _, n := range x.pairs[from] {
			total += n
		}
		row := []any{rankName(from), percent(x.first[from], x.entities), total}
		for _, n := range x.pairs[from][mention.ModifiedName:] {
			row = append(row, percent(n, total))
		}
		t.Add(row...)
	}
	return t
}

func (x *transitions) trends() *table.Table {
	var rises, falls, total int
	for from, row := range x.pairs {
		for to, n := range row {
			if total += n; to > from {
				rises += n
			} else if to < from {
				falls += n
			}
		}
	}
	t := &table.Table{
		Name: "trends", Title: "Trends in the transitions (as section 5.3.1)",
		Columns: table.Columns(1, "trend", "percent", "pairs"),
	}
	add := func(trend string, s share) { t.Add(trend, s.percent(), s.whole) }
	add("the rank rises", share{rises, total})
	add("the rank falls", share{falls, total})
	add("the rank stays", share{total - rises - falls, total})
	for _, rank := range [...]mention.Accessibility{mention.ShortDefinite, mention.LongDefinite} {
		add(fmt.Sprintf("two %vs have the same head", rank), x.sameHead[rank])
		add(fmt.Sprintf("two %vs have the same words", rank), x.sameWords[rank])
	}
	return t
}
