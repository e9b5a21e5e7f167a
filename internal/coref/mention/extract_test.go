package mention_test

import (
	"slices"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/lang/grammar"
	"limeric/internal/testutil/modeltest"
)

func mustList(t *testing.T, q modeltest.Queue, want string) {
	t.Helper()
	if got := strings.Join(q.Texts(), " | "); got != want {
		t.Errorf("%s\ngot  %s\nwant %s", q.Text, got, want)
	}
}

func TestFromDependencies(t *testing.T) {
	for sentence, want := range map[string]string{
		// The queue runs left to right, and the longer mention first.
		"His/PRP$/2/nmod:poss wife/NN/3/nsubj sat/VBD/0/root in/IN/6/case the/DT/6/det car/NN/3/obl " +
			"././3/punct": "His wife | His | the car",

		"Ana/NNP/3/nmod:poss 's/POS/1/case dog/NN/0/root":                                   "Ana 's dog | Ana 's",
		"both/CC/2/cc:preconj Ana/NNP/0/root and/CC/4/cc Leo/NNP/2/conj":                    "both Ana and Leo | Ana | Leo",
		"She/PRP/4/nsubj is/VBZ/4/cop a/DT/4/det judge/NN/0/root now/RB/4/advmod":           "She | a judge",
		"the/DT/2/det man/NN/0/root who/WP/4/nsubj left/VBD/2/acl:relcl":                    "the man who left",
		"Leo/NNP/6/nsubj ,/,/4/punct a/DT/4/det vet/NN/1/appos ,/,/4/punct left/VBD/0/root": "Leo , a vet | a vet",
		"the/DT/2/det bank/NN/0/root (/-LRB-/4/punct ECB/NNP/2/appos )/-RRB-/4/punct":       "the bank ( ECB ) | ECB",
		"a/DT/3/det Paris/NNP/3/compound hotel/NN/0/root":                                   "a Paris hotel | Paris",
		"a/DT/3/det city/NN/3/compound hotel/NN/0/root":                                     "a city hotel",
		"There/EX/2/expl is/VBZ/0/root hope/NN/2/nsubj":                                     "hope",
		"Leo/NNP/0/root ,/,/3/punct he/PRP/1/appos":                                         "Leo | he",
		"tea/NN/0/root and/CC/4/cc she/PRP/4/nsubj left/VBD/1/conj":                         "tea | she",
		"A/DT/2/det man/NN/3/nsubj came/VBD/0/root who/WP/5/nsubj sang/VBD/2/acl:relcl":     "A man",
		"31/CD/0/root May/NNP/1/nmod:unmarked 1950/CD/1/nmod:unmarked":                      "31 May 1950 | May 1950 | 1950",
		"Mr./NNP/2/nmod:desc Leo/NNP/4/nsubj Roth/NNP/2/flat saw/VBD/0/root that/DT/4/obj":  "Mr. Leo Roth | that",
		"the/DT/2/det rich/JJ/3/nsubj like/VBP/0/root two/CD/5/nummod things/NNS/3/obj":     "the rich | two things",
	} {
		mustList(t, modeltest.Extract(t, modeltest.Parsed(t, sentence), mention.Config{}), want)
	}
}

func bracketed(t *testing.T, tree string) *doc.Document {
	t.Helper()
	for d, err := range format.Documents(nil, format.ReadOptions{From: "ptb", Stdin: strings.NewReader(tree)}) {
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	t.Fatal("no tree")
	return nil
}

func TestFromConstituents(t *testing.T) {
	for tree, want := range map[string]string{
		// Of noun phrases with one head, only the largest is a mention.
		"(NP (NP (DT the) (NN roof)) (PP (IN of) (NP (PRP$ his) (NN house))))": "the roof of his house | " +
			"his house | his",
		"(NP (NP (NNP Ana)) (CC and) (NP (NNP Leo)))":                                 "Ana and Leo | Ana | Leo",
		"(NP (NP (NNP Ana) (POS 's)) (NN dog))":                                       "Ana 's dog | Ana 's",
		"(NP (DT a) (NML (NNP New) (NNP York)) (NN hotel))":                           "a New York hotel | New York",
		"(S (NP-SBJ (NP (NNP Leo)) (, ,) (NP (DT a) (NN vet))) (VP (VBD left)))":      "Leo , a vet | a vet",
		"(NP (NP (DT the) (NN man)) (SBAR (S (NP (PRP she)) (VP (VBD met)))))":        "the man she met | she",
		"(NP (NP (NP (DT the) (NN key)) (PP (IN to) (NP (PRP it)))) (VP (VBN lost)))": "the key to it lost | it",
	} {
		d := bracketed(t, tree)
		got := modeltest.Extract(t, d, mention.Config{}).Texts()
		if squeeze := strings.NewReplacer(" ", ""); squeeze.Replace(strings.Join(got, "|")) != squeeze.Replace(want) {
			t.Errorf("%s\ngot  %q\nwant %s", tree, got, want)
		}
	}
}

func TestNamesAsTheThesisTakesThem(t *testing.T) {
	d := bracketed(t, "(S (NP (NNP Mr.) (NNP Roth)) (VP (VBD sold) (NP (CD five) (NNP Acme) (NNS vans))))")
	d.Sentences[0].Names = []doc.Name{
		{Range: doc.Range{First: 1, End: 2}, Type: "PERSON"}, {Range: doc.Range{First: 3, End: 4}, Type: "CARDINAL"},
		{Range: doc.Range{First: 4, End: 5}, Type: "ORG"},
	}
	q := modeltest.Extract(t, d, mention.Config{NestedNames: true})
	mustList(t, q, "Mr. Roth | five Acme vans | Acme")
	if m := q.Find(t, "Acme"); m.Kind != mention.Name || m.Type != mention.TypeOrganization {
		t.Errorf("Acme has kind %d and type %d", m.Kind, m.Type)
	}
}

func TestGivenSpansAreKeptExactly(t *testing.T) {
	d := &doc.Document{Text: "Ana sang well. She left."}
	q := modeltest.Extract(t, d, mention.Config{}, doc.Span{Start: 15, End: 18}, doc.Span{Start: 4, End: 8},
		doc.Span{Start: 0, End: 2},
		doc.Span{Start: 4, End: 8}, doc.Span{Start: 9, End: 18}, doc.Span{Start: 3, End: 4})
	mustList(t, q, "An | sang | well. She | She")
}

func TestCore(t *testing.T) {
	for sentence, want := range map[string]string{
		"Leo/NNP/0/root ,/,/4/punct a/DT/4/det vet/NN/1/appos":                        "Leo",
		"the/DT/2/det man/NN/0/root who/WP/4/nsubj left/VBD/2/acl:relcl":              "the man",
		"the/DT/2/det mayor/NN/0/root of/IN/4/case Leeds/NNP/2/nmod":                  "the mayor of Leeds",
		"Leo/NNP/0/root (/-LRB-/3/punct born/VBN/1/acl 1931/CD/3/obl )/-RRB-/3/punct": "Leo",
		"Leo/NNP/0/root 's/POS/1/case":                                                "Leo",
	} {
		q := modeltest.Extract(t, modeltest.Parsed(t, sentence), mention.Config{})
		if got := q.Slice(q.Mentions[0].Core); got != want {
			t.Errorf("%s: got %q, want %q", q.Text, got, want)
		}
	}
}

func TestAttributes(t *testing.T) {
	q := modeltest.Extract(t, &doc.Document{Text: "Mrs. Hale thanked the nurse. Her brothers met Fatima Aziz. " +
		"Mr. Kelly sold a table. The cook and the driver hurt themselves."}, mention.Config{})
	type attributes struct {
		kind        mention.Kind
		shown, name grammar.Gender
		number      grammar.Number
		animacy     mention.Animacy
		determiner  grammar.Determiner
		conjuncts   int
	}
	for text, want := range map[string]attributes{
		"Mrs. Hale": {mention.Name, grammar.Feminine, 0, grammar.Singular, mention.Animate, grammar.Bare, 0},
		"the nurse": {mention.Nominal, 0, 0, grammar.Singular, mention.Animate, grammar.Definite, 0},
		"Her brothers": {
			mention.Nominal, grammar.Masculine, 0, grammar.Plural, mention.Animate, grammar.Possessed, 0,
		},
		"Fatima Aziz":             {mention.Name, 0, grammar.Feminine, grammar.Singular, mention.Animate, grammar.Bare, 0},
		"Mr. Kelly":               {mention.Name, grammar.Masculine, 0, grammar.Singular, mention.Animate, grammar.Bare, 0},
		"a table":                 {mention.Nominal, 0, 0, grammar.Singular, mention.Inanimate, grammar.Indefinite, 0},
		"The cook and the driver": {mention.Nominal, 0, 0, grammar.Plural, mention.Animate, grammar.Definite, 2},
	} {
		m := q.Find(t, text)
		got := (attributes{m.Kind, m.ShownGender, m.NameGender, m.Number, m.Animacy, m.Determiner, m.Conjuncts})
		if got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
	if m := q.Find(t, "themselves"); m.Kind != mention.Pronoun || m.Pronoun != grammar.They || !m.Reflexive {
		t.Errorf("themselves: got %+v", m.Attributes)
	}
}

func TestArgumentsComeFromPredicatesWhereGiven(t *testing.T) {
	d := modeltest.Parsed(t, "It/PRP/2/nsubj broke/VBD/0/root")
	if m := modeltest.Extract(t, d, mention.Config{}).Mentions[0]; m.Argument != 1 || m.Verb != 1 {
		t.Errorf("from the tree: argument %d of word %d", m.Argument, m.Verb)
	}
	d.Sentences[0].Predicates = []doc.Predicate{
		{Word: 1, Arguments: []doc.Argument{{Range: doc.Range{End: 1}, Role: "ARG1"}}},
	}
	if m := modeltest.Extract(t, d, mention.Config{}).Mentions[0]; m.Argument != 2 {
		t.Errorf("from the predicate: argument %d", m.Argument)
	}
}

func TestQuotationsGiveVoices(t *testing.T) {
	text := `"I trust you," Nadia told Omar.`
	mustList(t, modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{}), "I | you | Nadia | Omar")
	q := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{SpeakersFirst: true})
	mustList(t, q, "Nadia | Omar | I | you")
	i, you := q.Find(t, "I"), q.Find(t, "you")
	if !i.Quoted || i.Speaks == mention.Narrator || i.Speaks != q.Find(t, "Nadia").Speaks ||
		you.Hears != q.Find(t, "Omar").Hears || you.Hears != i.Speaks {
		t.Errorf("I: %+v; you: %+v", i.Voice, you.Voice)
	}
}

func TestTurnsGiveVoices(t *testing.T) {
	q := modeltest.Extract(t, &doc.Document{Text: "Nadia: I am late.\nOmar: I can drive you."}, mention.Config{})
	nadia, omar := q.Find(t, "Nadia"), q.Find(t, "Omar")
	got := []mention.VoiceID{q.Find(t, "I").Speaks, q.Find(t, "I#2").Speaks, q.Find(t, "you").Listener}
	if !nadia.Label || nadia.Speaks == omar.Speaks ||
		!slices.Equal(got, []mention.VoiceID{nadia.Speaks, omar.Speaks, nadia.Speaks}) {
		t.Errorf("Nadia is %v and Omar %v, but got %v", nadia.Speaks, omar.Speaks, got)
	}
}

func TestATailIsAsLongHoweverItIsTypeset(t *testing.T) {
	for _, marker := range []string{" '", " ’", "\u00a0'", "\r\n'"} {
		text := "She paid the servants" + marker + " wages."
		span := doc.Span{Start: len("She paid "), End: strings.Index(text, " wages")}
		if m := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{}, span).Mentions[0]; m.Tail != 2 {
			t.Errorf("%q has a tail of %d", text, m.Tail)
		}
	}
}
