package mention

import (
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// Anchor is the word that stands for the mention r. It is the head, but for a coordination,
// whose head is also its first conjunct's, the last conjunction (D'Oosterlinck et al. 2023).
func Anchor(s *doc.Sentence, r doc.Range) int {
	head := s.HeadOf(r)
	for i := r.End - 1; i > head; i-- {
		w := &s.Words[i]
		if w.Deprel == "cc" && r.Has(w.Head) && s.Words[w.Head].Head == head && s.Words[w.Head].Deprel == "conj" {
			return i
		}
	}
	return head
}

// fromProposals trusts the encoder over the tree for what the head is.
func (s *sentence) fromProposals(phrases []phrase) []phrase {
	for i, proposal := range s.Proposals {
		p := phrase{Range: proposal.Range, head: proposal.Anchor, proposal: &s.Proposals[i]}
		if s.Words[p.head].UPOS == "CCONJ" && p.head > p.First {
			p.head = s.HeadOf(doc.Range{First: p.First, End: p.head})
			p.conjuncts = max(s.conjuncts(p), 2)
		}
		phrases = append(phrases, p)
	}
	return phrases
}

func (s *sentence) treeHead(p phrase) int {
	if p.proposal == nil {
		return p.head
	}
	return s.HeadOf(p.Range)
}

func (s *sentence) anchorOf(p phrase) int {
	if p.proposal == nil {
		return Anchor(s.Sentence.Sentence, p.Range)
	}
	return p.proposal.Anchor
}

// Phrases returns what the tree alone takes for the mentions of a sentence without proposals.
func Phrases(a annotate.Sentence, config Config) (found []annotate.Proposal) {
	x := NewExtractor(nil, config)
	x.sentence.reset(a)
	for _, p := range x.find(nil) {
		found = append(found, annotate.Proposal{Range: p.Range, Anchor: Anchor(a.Sentence, p.Range)})
	}
	return found
}
