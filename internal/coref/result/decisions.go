package result

import "limeric/internal/doc"

// blockSize is where a block of decisions ends, so that none is copied as the text goes on.
const blockSize = 64 << 10

// decisions holds those of a document, packed.
type decisions struct {
	blocks []packed
	// wordings has each reason's words once, with no weight, and numbers their places there.
	wordings []doc.Reason
	numbers  map[wording]int
}

type wording struct{ feature, text string }

func (all *decisions) add(d *doc.Decision) {
	if n := len(all.blocks); n == 0 || len(all.blocks[n-1]) >= blockSize {
		all.blocks = append(all.blocks, nil)
	}
	p := &all.blocks[len(all.blocks)-1]
	reason := func(r *doc.Reason) {
		p.putInt(all.number(r))
		p.putFloat(r.Weight)
	}
	chain := func(c *doc.Chain) {
		p.putInt(c.ID)
		p.putString(c.Name)
		p.putSpan(c.Latest, d.Start)
	}
	shift := 0
	if d.Shift {
		shift = 1
	}
	p.putSpan(d.Span, 0)
	p.putString(d.Text)
	p.putKind(d.Kind)
	p.putInt(d.Chain)
	p.putInt(d.Entity)
	p.putInt(shift)
	putList(p, d.Merged, func(id *int) { p.putInt(*id) })
	p.putString(d.Summary)
	p.putString(d.Rule)
	putList(p, d.Reasons, reason)
	putList(p, d.Rivals, func(r *doc.Rival) {
		chain(&r.Chain)
		p.putFloat(r.Score)
		p.putFloat(r.Probability)
		putList(p, r.Reasons, reason)
	})
	putList(p, d.RuledOut, func(e *doc.Exclusion) {
		chain(&e.Chain)
		p.putString(e.Rule)
	})
}

func (all *decisions) number(r *doc.Reason) int {
	n, known := all.numbers[wording{r.Feature, r.Text}]
	if !known {
		if n = len(all.wordings); n == 0 {
			all.numbers = map[wording]int{}
		}
		all.numbers[wording{r.Feature, r.Text}] = n
		all.wordings = append(all.wordings, doc.Reason{Feature: r.Feature, Text: r.Text})
	}
	return n
}

// each yields the decisions in order.
func (all *decisions) each(yield func(doc.Decision) bool) {
	for _, block := range all.blocks {
		for len(block) > 0 {
			if !yield(all.next(&block)) {
				return
			}
		}
	}
}

func (all *decisions) next(p *packed) doc.Decision {
	at := p.span(0)
	reason := func() doc.Reason {
		r := all.wordings[p.int()]
		r.Weight = p.float()
		return r
	}
	chain := func() doc.Chain { return doc.Chain{ID: p.int(), Name: p.string(), Latest: p.span(at.Start)} }
	return doc.Decision{
		Span: at, Text: p.string(), Kind: p.kind(), Chain: p.int(), Entity: p.int(), Shift: p.int() == 1,
		Merged: list(p, p.int), Summary: p.string(), Rule: p.string(), Reasons: list(p, reason),
		Rivals: list(p, func() doc.Rival {
			return doc.Rival{Chain: chain(), Score: p.float(), Probability: p.float(), Reasons: list(p, reason)}
		}),
		RuledOut: list(p, func() doc.Exclusion { return doc.Exclusion{Chain: chain(), Rule: p.string()} }),
	}
}
