package mention_test

import (
	"slices"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/annotate"
)

func TestOnlyThePiecesOfANameAreDropped(t *testing.T) {
	const person, organization = mention.TypePerson, mention.TypeOrganization
	for _, c := range []struct {
		// The whole phrase is one proposal, and the word inner another.
		phrase, anchor, inner string
		kind                  uint8
		kept                  bool
	}{
		{"the Academy of Sciences", "Academy", "Sciences", organization, false},
		{"the Council for Arts and Letters", "Council", "Letters", organization, false},
		{"the Harbour Board (HB)", "Board", "HB", organization, false},
		{"Hale & Roth", "&", "Roth", organization, false},
		{"Hale & Roth", "&", "Roth", person, true},
		{"Hale and Roth", "and", "Roth", organization, true},
		{"the Duke of York", "Duke", "York", person, true},
		{"the Academy in York", "Academy", "York", organization, true},
		{"the mayor of York", "mayor", "York", organization, true},
		{"the Harbour Board (York)", "Board", "York", organization, true},
		{"Hale Foods, Inc.", "Foods", "Inc.", organization, false},
		{"Hale Foods", "Foods", "Hale", organization, false},
		{"Hale, Inc.", "Inc.", "Hale", organization, false},
		{`Edward "Ned" Hale`, "Edward", "Hale", person, false},
		{"her rival, Roth", "rival", "Roth", person, false},
		{"York's Academy", "Academy", "York", organization, true},
		{"the Office of Trade and Labour", "Office", "and", organization, false},
		{"the School of Painting, Music and Dance", "School", "Dance", organization, false},
		{"the Academy of York, England", "Academy", "England", mention.TypePlace, true},
		{"Task Force 12", "Force", "12", organization, false},
		{"the Union for Multi-party Democracy", "Union", "Democracy", organization, false},
		{"Olaf the Bold", "Olaf", "Bold", person, false},
		{"the Writers of America", "Writers", "America", person, false},
	} {
		d := &doc.Document{Text: "We wrote to " + c.phrase + " today."}
		s := slices.Collect(modeltest.Fast(t).Passages(t.Context(), pipeline.Sentences(d)))[0][0]
		at := func(form string) int {
			return slices.IndexFunc(s.Words, func(w doc.Word) bool { return w.Form == form })
		}
		for i := range s.Tokens {
			s.Tokens[i].Type = c.kind
		}
		s.Proposals = []annotate.Proposal{
			{Range: doc.Range{First: at("to") + 1, End: at("today")}, Anchor: at(c.anchor)},
			{Range: doc.Range{First: at(c.inner), End: at(c.inner) + 1}, Anchor: at(c.inner)},
		}
		if c.inner == "Letters" { // A tagger may take it for either kind of noun.
			s.Words[at(c.inner)].UPOS, s.Words[at(c.inner)].XPOS = "NOUN", "NNS"
		}
		if c.inner == "and" {
			s.Proposals[1].Range = doc.Range{First: at("and") - 1, End: at("today")}
		}
		if got := mention.WholeNames(&s); got[0] != s.Proposals[0] || len(got) == 2 != c.kept {
			t.Errorf("%s, of type %s: got %v", c.phrase, doc.Types[c.kind], got)
		}
	}
}

func TestAnOrganisationAfterOfTheKeepsItsMention(t *testing.T) {
	d := &doc.Document{Text: "He joined the Rovers of the Northern League."}
	s := slices.Collect(modeltest.Fast(t).Passages(t.Context(), pipeline.Sentences(d)))[0][0]
	s.Tokens[3].Type, s.Tokens[7].Type = mention.TypeOrganization, mention.TypeOrganization
	s.Proposals = []annotate.Proposal{
		{Range: doc.Range{First: 2, End: 8}, Anchor: 3}, {Range: doc.Range{First: 5, End: 8}, Anchor: 7},
	}
	if got := mention.WholeNames(&s); len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestANameThatIsOverlookedIsProposed(t *testing.T) {
	d := &doc.Document{Text: "Ana Roth wrote to the Harbour Board."}
	s := slices.Collect(modeltest.Fast(t).Passages(t.Context(), pipeline.Sentences(d)))[0][0]
	tree := mention.Phrases(s, mention.Config{})
	for _, c := range []struct{ other, want doc.Range }{
		{doc.Range{First: 2, End: 3}, doc.Range{First: 4, End: 7}},
		{doc.Range{First: 2, End: 5}, doc.Range{First: 5, End: 7}},
	} {
		s.Proposals = []annotate.Proposal{{Range: doc.Range{End: 2}}, {Range: c.other, Anchor: 2}}
		if got := mention.WithNames(&s, tree); len(got) != 3 || got[2].Range != c.want {
			t.Errorf("beside %v: got %v", c.other, got)
		}
	}
}

func TestANameHeadsItsDescription(t *testing.T) {
	d := modeltest.Parsed(t, "singer/NN/2/nmod:desc Roth/NNP/3/nsubj left/VBD/0/root")
	d.Sentences[0].Words[0].UPOS = "NOUN"
	s := annotate.Sentence{Sentence: d.Sentences[0], Tokens: make([]annotate.Token, 3), Proposals: []annotate.Proposal{
		{Range: doc.Range{First: 1, End: 2}, Anchor: 1}, {Range: doc.Range{End: 2}},
	}}
	if got := mention.WholeNames(&s); len(got) != 1 || got[0].Len() != 2 || got[0].Anchor != 1 {
		t.Errorf("got %v", got)
	}
}

func TestTheWordsOfAName(t *testing.T) {
	for _, c := range [][2]string{
		{"Ines_Duarte", "Ines Duarte"}, {"Mr_Karl_Weiss", "Mr. Karl Weiss"}, {"Nora Quill OBE", "Nora Quill"},
		{"Ostrel Foods, Inc.", "Ostrel Foods"},
	} {
		var names [2]uint64
		for i, name := range c {
			d := &doc.Document{Text: "Then " + name + " said so."}
			names[i] = modeltest.Extract(t, d, mention.Config{FixParseErrors: true}, doc.Span{Start: 5, End: 5 + len(name)}).
				Mentions[0].FullName
		}
		if names[0] != names[1] || names[0] == 0 {
			t.Errorf("%s and %s are not one name", c[0], c[1])
		}
	}
}

func TestAMentionThatIsAnchoredOnATitleIsAName(t *testing.T) {
	d := modeltest.Parsed(t, "coach/NN/2/nmod:desc Roth/NNP/3/nsubj left/VBD/0/root")
	passage := slices.Collect(modeltest.Fast(t).Passages(t.Context(), pipeline.Sentences(d)))[0]
	passage[0].Proposals = []annotate.Proposal{{Range: doc.Range{End: 2}}}
	m := mention.NewExtractor(modeltest.Fast(t).Lexicon, mention.Config{Anchors: true}).Passage(passage)[0]
	if m.Kind != mention.Name || !m.IsSubject() {
		t.Errorf("got the kind %v, and the role %v", m.Kind, m.Role)
	}
}
