package jsonl

import (
	"slices"

	"limeric/internal/doc"
)

// counter converts an offset in bytes to the output's unit.
type counter func(int) int

type span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

func (c counter) span(s doc.Span) span { return span{c(s.Start), c(s.End)} }

func (c counter) optional(s doc.Span) *span {
	if s.Len() == 0 {
		return nil
	}
	return new(c.span(s))
}

type reference struct {
	Entity  *int    `json:"entity"`
	Name    *string `json:"name"`
	Mention *span   `json:"mention"`
}

func orUnreported(entity int) *int {
	if entity == doc.Unreported {
		return nil
	}
	return &entity
}

func (c counter) reference(r *doc.Reference) *reference {
	if r == nil {
		return nil
	}
	return &reference{orUnreported(r.Entity), orNull(r.Name), c.optional(r.Span)}
}

type quotation struct {
	span
	Text       string     `json:"text"`
	Speaker    *reference `json:"speaker"`
	Addressee  *reference `json:"addressee"`
	Confidence float64    `json:"confidence,omitempty"`
	Chapter    *int       `json:"chapter,omitempty"`
}

func (c counter) quotation(q *doc.Quotation) quotation {
	return quotation{
		span: c.span(q.Span), Text: q.Text, Speaker: c.reference(q.Speaker), Addressee: c.reference(q.Addressee),
		Confidence: q.Confidence,
	}
}

type group struct {
	span
	Text       string       `json:"text"`
	Members    []*reference `json:"members"`
	Confidence float64      `json:"confidence"`
}

func (c counter) group(g *doc.Group) group {
	return group{c.span(g.Span), g.Text, each(g.Members, c.reference), g.Confidence}
}

type decision struct {
	span
	Text     string      `json:"text"`
	Kind     doc.Kind    `json:"kind"`
	Move     string      `json:"move"`
	Chain    int         `json:"chain"`
	Entity   *int        `json:"entity"`
	Merged   []int       `json:"merged,omitempty"`
	Summary  string      `json:"summary"`
	Rule     *string     `json:"rule"`
	Reasons  []reason    `json:"reasons"`
	Rivals   []rival     `json:"rivals"`
	RuledOut []exclusion `json:"ruled_out"`
}

type chain struct {
	Chain  int    `json:"chain"`
	Name   string `json:"name"`
	Latest *span  `json:"latest"`
}

type rival struct {
	chain
	Score       float64  `json:"score"`
	Probability float64  `json:"probability"`
	Reasons     []reason `json:"reasons"`
}

type exclusion struct {
	chain
	Rule string `json:"rule"`
}

type reason struct {
	Feature string  `json:"feature"`
	Text    string  `json:"text"`
	Weight  float64 `json:"weight"`
}

func (c counter) decision(d *doc.Decision) decision {
	reasons := func(all []doc.Reason) []reason { return each(all, func(r *doc.Reason) reason { return reason(*r) }) }
	named := func(e doc.Chain) chain { return chain{e.ID, e.Name, c.optional(e.Latest)} }
	out := decision{
		span: c.span(d.Span), Text: d.Text, Kind: d.Kind, Move: "reduce", Chain: d.Chain, Entity: orUnreported(d.Entity),
		Merged: d.Merged, Summary: d.Summary, Rule: orNull(d.Rule), Reasons: reasons(d.Reasons),
		Rivals: each(d.Rivals, func(r *doc.Rival) rival {
			return rival{named(r.Chain), r.Score, r.Probability, reasons(r.Reasons)}
		}),
		RuledOut: each(d.RuledOut, func(e *doc.Exclusion) exclusion { return exclusion{named(e.Chain), e.Rule} }),
	}
	if d.Shift {
		out.Move = "shift"
	}
	return out
}

// each never returns nil, so that an empty list is written as one.
func each[T, U any](items []T, convert func(*T) U) []U {
	out := make([]U, len(items))
	for i := range items {
		out[i] = convert(&items[i])
	}
	return out
}

func (c counter) findings(out *object, d *doc.Document) {
	if len(d.Quotations) > 0 {
		out.add("quotations", deferList(slices.Values(d.Quotations), func(q *doc.Quotation) quotation {
			written := c.quotation(q)
			written.Chapter = orNoChapter(d.ChapterAt(q.Start))
			return written
		}))
	}
	c.sections(out, d)
	if len(d.Groups) > 0 {
		out.add("split_antecedents", deferList(slices.Values(d.Groups), c.group))
	}
	if d.Network != nil {
		out.add("network", each(d.Network, func(e *doc.Edge) edge { return edge(*e) }))
	}
	if d.Decisions != nil {
		out.add("decisions", deferList(d.Decisions, c.decision))
	}
}
