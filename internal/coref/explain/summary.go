package explain

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
)

// A summary gives this many reasons for a link, and names a rival that is at least this likely.
const (
	summaryReasons = 2
	closeRival     = 0.1
)

// contender is a rival, with its weights summed by feature.Topics.
type contender struct {
	*doc.Rival
	pair    *feature.Pair
	weights []float64
}

func newContender(c *shiftreduce.Choice, move int, r *doc.Rival, reasons []doc.Reason, topics []int) *contender {
	own := &contender{r, &feature.Pair{}, make([]float64, len(feature.Topics))}
	own.pair.Start(c.Mention)
	own.pair.Next(c.Candidates[move-1])
	for i, topic := range topics {
		if topic >= 0 {
			own.weights[topic] += reasons[i].Weight
		}
	}
	return own
}

// name quotes the start of a long one.
func (c *contender) name() string {
	const longest = 10
	words := strings.Fields(c.Name)
	if len(words) > longest {
		words = append(words[:longest], "…")
	}
	return "“" + strings.Join(words, " ") + "”"
}

// says returns up to n true things about c, from the topics that weighed most for it, or with a sign of -1
// against it. Where other is not nil, that is in comparison with other.
func (c *contender) says(n int, sign float64, other *contender) []string {
	type said struct {
		topic  int
		weight float64
		text   string
	}
	var all []said
	for i, topic := range feature.Topics {
		weight, say, compared := c.weights[i], topic.For, (*feature.Pair)(nil)
		if other != nil {
			weight, compared = weight-other.weights[i], other.pair
		}
		if sign < 0 {
			say = topic.Against
		}
		if sign*weight < leastWeight {
			continue
		}
		if text := say(c.pair, compared); text != "" {
			if topic.Vague() {
				weight = 0
			}
			all = append(all, said{i, sign * weight, text})
		}
	}
	slices.SortStableFunc(all, func(a, b said) int { return cmp.Compare(b.weight, a.weight) })
	all = all[:min(len(all), n)]
	slices.SortFunc(all, func(a, b said) int { return a.topic - b.topic })
	var texts []string
	for _, s := range all {
		texts = append(texts, c.pair.Agreeing(s.text))
	}
	return texts
}

// summary tells a decision in everyday words. best and second are nil where there are too few rivals.
func summary(d *doc.Decision, m *mention.Mention, best, second *contender) string {
	if d.Shift {
		return unlinked(d, m, best)
	}
	text := "This refers to " + best.name()
	if best.pair.Described == nil {
		text = "This means the same as the earlier " + best.name()
	}
	if d.Rule != "" {
		return text + ", because " + d.Rule + "."
	}
	if second != nil && second.Probability < closeRival {
		second = nil
	}
	reasons := best.says(summaryReasons, 1, second)
	if reasons == nil {
		reasons = best.says(summaryReasons, 1, nil)
	}
	if reasons == nil && len(d.Rivals) == 1 {
		reasons = []string{best.pair.Agreeing("is the only candidate")}
	} else if reasons == nil {
		reasons = []string{best.pair.Agreeing("fits best on the whole")}
	}
	text += ", " + relative(best.pair.Entity) + " " + strings.Join(reasons, " and ") + "."
	if second == nil {
		return text
	}
	return text + " The next best guess was " + despite(second, best)
}

func unlinked(d *doc.Decision, m *mention.Mention, best *contender) string {
	text := "This is taken for something new"
	if m.Kind == mention.Pronoun {
		text = "This is not linked to any one thing before it"
	}
	switch {
	case d.Rule != "":
		return text + ", because " + d.Rule + "."
	case best == nil || best.Probability < closeRival:
		return text + ": nothing earlier fits it well."
	}
	return text + ". The best guess was " + despite(best, nil)
}

// despite names a rival that lost, to winner or else to a new entity.
func despite(c, winner *contender) string {
	if against := c.says(1, -1, winner); against != nil {
		return c.name() + ", " + relative(c.pair.Entity) + " " + against[0] + "."
	}
	if winner == nil {
		return c.name() + ", but too little spoke for it."
	}
	return c.name() + "."
}

func relative(e *forest.Entity) string {
	if doc.Types[e.Type()] == "person" {
		return "who"
	}
	return "which"
}

// Merged notes that the mention of d showed two entities to be one.
func Merged(d *doc.Decision, into, from *forest.Entity) {
	d.Chain, d.Merged = into.ID, []int{from.ID}
	d.Summary += " It also shows that two who seemed different are the same."
}
