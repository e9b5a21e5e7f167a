package pairstudy

import (
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/pairs"
)

// links counts what became of the mentions of one kind.
type links struct {
	// A mention with an antecedent is right, wrong or missing. One without is spurious if it was linked.
	right, wrong, missing, spurious int
}

func (l *links) add(m links) {
	l.right, l.wrong, l.missing, l.spurious = l.right+m.right, l.wrong+m.wrong, l.missing+m.missing, l.spurious+m.spurious
}

func (l links) score() metric.Score {
	right := float64(l.right)
	return metric.NewScore(metric.Percent(right, float64(l.right+l.wrong+l.missing)),
		metric.Percent(right, float64(l.right+l.wrong+l.spurious)))
}

// outcome is how one model did on the test documents.
type outcome struct {
	byDocument []metric.Tally
	byKind     [mention.Kinds]links
}

// resolve adds a document, whose gold entities are key.
func (o *outcome) resolve(model *mentionpair.Model, d pairs.Document, key []doc.Entity) {
	scorer := model.NewScorer()
	machine := shiftreduce.New(model.Candidates(), scorer)
	var response []doc.Entity
	met := map[int]bool{}
	for i, m := range d.Queue {
		e := machine.Apply(machine.Classify(m).Best())
		if e.ID == len(response) {
			response = append(response, doc.Entity{})
		}
		response[e.ID].Mentions = append(response[e.ID].Mentions, doc.Mention{Span: m.Span})
		switch label, counts := d.Labels[i], &o.byKind[m.Kind]; {
		case !met[label] && scorer.Antecedent == nil:
		case !met[label]:
			counts.spurious++
		case scorer.Antecedent == nil:
			counts.missing++
		case d.Labels[scorer.Antecedent.Index] == label:
			counts.right++
		default:
			counts.wrong++
		}
		met[d.Labels[i]] = d.Labels[i] != mention.Unaligned
	}
	o.add(key, response)
}

// lump adds a document with all its mentions in one entity.
func (o *outcome) lump(d pairs.Document, key []doc.Entity) {
	var all doc.Entity
	for _, m := range d.Queue {
		all.Mentions = append(all.Mentions, doc.Mention{Span: m.Span})
	}
	o.add(key, []doc.Entity{all})
}

func (o *outcome) add(key, response []doc.Entity) {
	var t metric.Tally
	t.Add(metric.WithoutSingletons(key), metric.WithoutSingletons(response))
	o.byDocument = append(o.byDocument, t)
}

// total scores the documents with these indices as one corpus.
func (o *outcome) total(documents []int) *metric.Tally {
	total := new(metric.Tally)
	for _, i := range documents {
		total.Merge(&o.byDocument[i])
	}
	return total
}
