package rewrite

import (
	"cmp"
	"sort"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// inferred is the confidence given to an "I" or "you" that only its place in a conversation
// names. Where the resolver gives none for it, the default lets it through.
const inferred = DefaultConfidence

// addParties names each "I" and "you" that the resolver found no name for. A turn's "I"
// goes first, since it lends its speaker's name to a "you" that is linked to it.
func (r *rewriter) addParties(entities []*referent) {
	speakers := map[string]*referent{}
	for _, s := range r.Sentences {
		if s.Speaker != "" && speakers[s.Speaker] == nil {
			speakers[s.Speaker] = &referent{entity: doc.Unreported, called: s.Speaker, verbatim: true}
		}
	}
	for _, pronoun := range [...]grammar.Nominative{grammar.I, grammar.You} {
		for _, s := range r.Sentences {
			for i := range s.Words {
				if w := (word{s, i}); english.NominativeOf(w.form()) == pronoun && strings.HasPrefix(w.tag(), "PRP") {
					r.addParty(w, speakers, entities)
				}
			}
		}
	}
}

func (r *rewriter) addParty(w word, speakers map[string]*referent, entities []*referent) {
	var party *referent
	speaks, confidence := english.NominativeOf(w.form()) == grammar.I, inferred
	switch q := r.quotationAt(w.span()); {
	case q != nil && speaks && q.Speaker != nil:
		party, confidence = referentOf(*q.Speaker, entities), cmp.Or(q.Confidence, inferred)
	case q != nil && !speaks && q.Addressee != nil:
		party, confidence = referentOf(*q.Addressee, entities), min(cmp.Or(q.Confidence, inferred), inferred)
	case q != nil || w.s.Speaker == "":
	case speaks:
		party, confidence = speakers[w.s.Speaker], 1
	case len(speakers) == 2 && w.s.Mail == nil:
		for name, other := range speakers {
			if name != w.s.Speaker {
				party = other
			}
		}
	}
	switch known := r.pronouns[w.span().Start]; {
	case party == nil:
	case known == nil:
		r.add(w.span(), doc.KindPronoun, party, confidence)
	case confidence == 1 && r.quotationAt(w.span()) == nil && cmp.Or(known.called, party.called) == party.called:
		known.called, known.verbatim, known.confidence = party.called, true, 1
	case known.called == "":
		known.referent, known.confidence = party, confidence
	}
}

// nest returns the index of the quotation around each one, or -1.
func nest(quotations []doc.Quotation) []int {
	around := make([]int, len(quotations))
	for i, q := range quotations {
		around[i] = i - 1
		for around[i] >= 0 && !quotations[around[i]].Contains(q.Span) {
			around[i] = around[around[i]]
		}
	}
	return around
}

// quotationAt returns the innermost quotation that holds span, or nil.
func (r *rewriter) quotationAt(span doc.Span) *doc.Quotation {
	i := sort.Search(len(r.Quotations), func(i int) bool { return r.Quotations[i].Start > span.Start })
	for i--; i >= 0; i = r.around[i] {
		if r.Quotations[i].Contains(span) {
			return &r.Quotations[i]
		}
	}
	return nil
}

// voice is who utters some words. The zero value is the narrator.
type voice struct {
	speaker string
	// quotation is set where the speaker is quoted, and has no name.
	quotation *doc.Quotation
}

func (r *rewriter) voiceAt(w word) voice {
	q := r.quotationAt(w.span())
	switch {
	case q == nil:
		return voice{speaker: w.s.Speaker}
	case q.Speaker != nil && q.Speaker.Name != "":
		return voice{speaker: q.Speaker.Name}
	}
	return voice{quotation: q}
}
