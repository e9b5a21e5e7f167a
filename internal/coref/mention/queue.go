package mention

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/text/quote"
)

// subjectsFirst moves a clause's subject ahead of the first third-person pronoun that precedes it
// in any dependent of the same verb, so that cataphora is resolved as anaphora is. The pronoun must
// have the same speaker, and be no dummy. The subject's possessor goes with it.
func subjectsFirst(mentions []*Mention) {
	for i, m := range mentions {
		if m.Kind == Pronoun || m.Host > PassiveSubject || !m.IsSubject() && m.Role != Possessor {
			continue
		}
		verb := m.Ancestors[0]
		if m.Role == Possessor {
			verb = m.Ancestors[1]
		}
		front := i
		for j := i - 1; j >= 0 && mentions[j].Sentence == m.Sentence; j-- {
			p := mentions[j]
			fronted := p.End <= m.Start && p.Speaker == m.Speaker && slices.Contains(p.Ancestors[1:], verb) &&
				(p.Host > PassiveSubject || p.Clause != int(verb))
			if p.Pronoun.Third() && p.Role != Expletive && verb != doc.Root && fronted {
				front = j
			}
		}
		advance(mentions, i, front)
	}
}

// speakersFirst moves the mentions that name a quotation's speaker and addressee
// ahead of it, so that they are known by the time of its "I" and "you".
func speakersFirst(mentions []*Mention, quotations []quote.Quotation) {
	for _, q := range quotations {
		if !q.Speech {
			continue
		}
		front := slices.IndexFunc(mentions, func(m *Mention) bool { return q.Contains(m.Position()) })
		for _, party := range [...]quote.Position{q.Speaker, q.Addressee} {
			if i := headedAt(mentions, party); front >= 0 && i > front && !q.Contains(party) {
				advance(mentions, i, front)
				front++
			}
		}
	}
}

// advance moves a mention forward in the queue, and keeps the order of the rest.
func advance(mentions []*Mention, from, to int) {
	m := mentions[from]
	copy(mentions[to+1:], mentions[to:from])
	mentions[to] = m
}
