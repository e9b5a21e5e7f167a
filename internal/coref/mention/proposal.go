package mention

import (
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/annotate"
)

// LongestCompared is the most words of a sentence whose phrases are compared with each other, which takes
// more than linear time. Only an input that gives its own sentences can have a longer one.
const LongestCompared = 500

// Anchor is the word that stands for the mention r. It is the head, but for a coordination,
// whose head is also its first conjunct's, the last conjunction (D'Oosterlinck et al. 2023).
func Anchor(s *doc.Sentence, r doc.Range) int {
	if r.Len() == 1 {
		return r.First
	}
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
		} else if w := &s.Words[p.head]; w.Head > p.head && p.Has(w.Head) && s.proper(w.Head) && !s.proper(p.head) &&
			(w.Deprel == "nmod:desc" || w.Deprel == "compound") {
			p.head = w.Head // "Coach Ana Roth" is a name, and has the name's place in its clause.
		}
		phrases = append(phrases, p)
	}
	return phrases
}

func (s *sentence) treeHead(p phrase) int {
	if p.proposal == nil || p.Len() == 1 {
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

// phraseFinders are extractors that serve only Phrases.
var phraseFinders = sync.Pool{New: func() any { return new(Extractor) }}

// Phrases returns what the tree alone takes for the mentions of a sentence without proposals.
func Phrases(a annotate.Sentence, config Config) (found []annotate.Proposal) {
	x := phraseFinders.Get().(*Extractor)
	defer phraseFinders.Put(x)
	x.config, x.sentence.fixParseErrors = config, config.FixParseErrors
	x.sentence.readTree(a)
	x.phrases = x.find(x.phrases[:0])
	found = slices.Grow(found, len(x.phrases))
	for i := range x.phrases {
		r := x.phrases[i].Range
		found = append(found, annotate.Proposal{Range: r, Anchor: Anchor(a.Sentence, r)})
	}
	x.sentence.Sentence = annotate.Sentence{}
	return found
}

// WithPronouns returns a sentence's proposals with every "he" and "she" among them, as one word. A
// network may overlook one in strange company, and nothing else is so surely a mention.
func WithPronouns(s *annotate.Sentence) []annotate.Proposal {
	proposals := s.Proposals
	for i := range s.Words {
		if s.Words[i].UPOS != "PRON" {
			continue
		}
		if pronoun := english.NominativeOf(s.Tokens[i].Folded); pronoun != grammar.He && pronoun != grammar.She {
			continue
		}
		word := doc.Range{First: i, End: i + 1}
		at := slices.IndexFunc(proposals, func(p annotate.Proposal) bool { return p.Anchor == i })
		switch {
		case slices.ContainsFunc(proposals, func(p annotate.Proposal) bool { return p.Range == word }):
		case at < 0:
			proposals = append(proposals, annotate.Proposal{Range: word, Anchor: i, Probability: 0.5})
		case proposals[at].First == i && s.Words[i+1].UPOS != "PRON": // "he who" and "she herself" stay whole
			proposals[at].Range = word
		}
	}
	return proposals
}

// overlooked is the probability of a name that a network has not proposed.
const overlooked = 0.2

// WithNames returns a sentence's proposals, and one for each name of the tree that anchors none: its
// phrase or, where that crosses a proposal, the name alone.
func WithNames(s *annotate.Sentence, tree []annotate.Proposal) []annotate.Proposal {
	proposals := s.Proposals
	if len(s.Words) > LongestCompared {
		return proposals
	}
	for _, name := range s.Names {
		stands := func(p annotate.Proposal) bool { return name.Has(p.Anchor) || p.Range == name.Range }
		at := slices.IndexFunc(tree, stands)
		if at < 0 || slices.ContainsFunc(proposals, stands) {
			continue
		}
		for _, r := range [...]doc.Range{tree[at].Range, name.Range} {
			if !slices.ContainsFunc(proposals, func(p annotate.Proposal) bool { return p.Range == r || p.Crosses(r) }) {
				proposals = append(proposals, annotate.Proposal{Range: r, Anchor: tree[at].Anchor, Probability: overlooked})
				break
			}
		}
	}
	return proposals
}
