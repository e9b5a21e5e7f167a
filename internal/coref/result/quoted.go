package result

import (
	"cmp"
	"math"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/quote"
)

// quotedPronoun is an "I" or a "you" in a quotation. The loop links it before later turns have shown who speaks,
// so its record waits for the quotation's.
type quotedPronoun struct {
	// party has the entity that the loop chose.
	party
	position quote.Position
	you      bool
	record   doc.MentionRecord
	decision *doc.Decision
}

// maxMoved is how many pronouns follow looks back over.
const maxMoved = 256

// hold reports whether the record of m, which e has just gained, is to wait for its quotation's.
func (s *speech) hold(m *mention.Mention, e *entity, record *doc.MentionRecord) bool {
	if !m.Quoted || m.Pronoun != grammar.I && m.Pronoun != grammar.You || m.Hint.Identified() || !s.learned {
		return false
	}
	p := &quotedPronoun{party: party{e, e.latest}, position: m.Position(), you: m.Pronoun == grammar.You}
	s.pronouns = append(s.pronouns, p)
	p.record = *record
	e.size--
	return true
}

// await gives each pronoun of the passage to the innermost quotation that has it.
func (s *speech) await(quotations []mention.Quotation) {
	first := len(s.awaited)
	s.awaited = append(s.awaited, make([][]*quotedPronoun, len(quotations))...)
	slices.SortStableFunc(s.pronouns, func(a, b *quotedPronoun) int { return a.span.Compare(b.span) })
	for _, p := range s.pronouns {
		for i := range slices.Backward(quotations) {
			if quotations[i].Contains(p.position) {
				s.awaited[first+i] = append(s.awaited[first+i], p)
				break
			}
		}
	}
	s.pronouns = nil
}

// firstHeld returns where the earliest pronoun that waits starts.
func (s *speech) firstHeld() int {
	first := math.MaxInt
	for _, pronouns := range s.awaited {
		if len(pronouns) > 0 {
			first = min(first, pronouns[0].span.Start)
		}
	}
	return first
}

// settle makes the pronouns of the next quotation agree with its parties, and returns those.
func (r *Recorder) settle(a speaker.Attribution) (by, to party) {
	s := &r.speech
	pronouns := s.awaited[0]
	s.awaited[0], s.awaited = nil, s.awaited[1:]
	by, to = s.follow(partyOf(a.Speaker), a.Quotation), s.follow(partyOf(a.Addressee), a.Quotation)
	for _, p := range pronouns {
		e, meant := p.entity.current(), by
		if p.you {
			meant = to
		}
		// A quotation has one addressee, who is too few for a plural "you".
		if meant.entity != nil && !p.is(meant) && (!p.you || a.Settled && e.number != numbers[grammar.Plural]) {
			e, p.record.Confidence = meant.entity.current(), 0
			s.moved = append(s.moved[max(0, len(s.moved)+1-maxMoved):], party{e, p.span})
			p.explain(e)
		}
		p.record.Confidence = cmp.Or(p.record.Confidence, confidence(a.Confidence))
		e.size, e.firm, e.pending = e.size+1, p.span, append(e.pending, p.record)
		if r.touch(e); p.decision != nil {
			p.decision.Entity, e.shown = e.id, true
		}
	}
	return by, to
}

// follow mends a party whose mention is a pronoun that has moved. The "said I" of a quotation within another
// goes with it.
func (s *speech) follow(p party, q *speaker.Quotation) party {
	i := slices.IndexFunc(s.moved, func(m party) bool { return m.span == p.span })
	switch {
	case i < 0 || p.is(s.moved[i]):
		return p
	case q.Depth > 0:
		return s.moved[i]
	}
	return party{p.entity, p.entity.current().firm}
}

// explain tells in the pronoun's decision that it has moved to e.
func (p *quotedPronoun) explain(e *entity) {
	if p.decision == nil {
		return
	}
	who, role := "whoever", "speaks"
	if e.name != "" {
		who = "“" + e.name + "”, who"
	}
	if p.you {
		role = "is spoken to"
	}
	p.decision.Summary = "This refers to " + who + " " + role + " here, to judge by the turns around it. " +
		"The candidates are from before that was settled."
}
