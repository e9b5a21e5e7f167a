package quote_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/testutil/proptest"
	"limeric/internal/text/quote"
)

// TestQuotationsAreWellFormed holds for any marks, and for trees with cycles.
func TestQuotationsAreWellFormed(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		`"`, ` "`, `" `, "'", " '", "“", "”", "‘", "’", "«", "»", ",", ". ", "? ", ":", " ", "\n\n", "\nBob: ",
		" Tom", " Ana", " she", " I", " said", " told", " heard", " the", " voice", " of", " to", " according to", " boys",
	})
	relations := rapid.SampledFrom([]string{"", "nsubj", "nsubj:pass", "conj", "acl", "flat", "vocative", "nmod:poss"})
	proptest.Check(t, func(t *rapid.T) {
		sentences := parse(strings.Join(rapid.SliceOfN(pieces, 40, 200).Draw(t, "pieces"), ""))
		for _, s := range sentences {
			for i := range s.Words {
				s.Words[i].Head = rapid.IntRange(-1, len(s.Words)-1).Draw(t, "head")
				s.Words[i].Deprel = relations.Draw(t, "relation")
			}
		}
		exists := func(p quote.Position) bool {
			return 0 <= p.Sentence && p.Sentence < len(sentences) && sentences[p.Sentence].All().Has(p.Word)
		}
		var around []quote.Quotation
		for _, q := range track(sentences, rapid.IntRange(1, 6).Draw(t, "limit")) {
			if !exists(q.First) || !exists(q.Last) || q.Last.Before(q.First) {
				t.Fatalf("bad extent: %+v", q)
			}
			around = slices.DeleteFunc(around, func(outer quote.Quotation) bool { return outer.Last.Before(q.First) })
			if q.Depth != len(around) ||
				q.Depth > 0 && (!around[q.Depth-1].Contains(q.First) || !around[q.Depth-1].Contains(q.Last)) {
				t.Fatalf("%+v does not nest in %+v", q, around)
			}
			around = append(around, q)
			if exists(q.Speaker) != (q.Cue != quote.NoCue) || exists(q.Addressee) != (q.AddresseeCue != quote.NoCue) {
				t.Fatalf("a party and its cue disagree: %+v", q)
			}
			if q.Speech != (q.Voice > 0) || q.Speech && q.Answers == q.Voice || !q.Speech && q.Speaker != quote.Nobody {
				t.Fatalf("bad voice: %+v", q)
			}
		}
	})
}
