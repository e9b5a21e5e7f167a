package mention_test

import (
	"reflect"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/nn/hash"
	"limeric/internal/testutil/modeltest"
)

// The phrases are those of Table 5.2 in Webster (2016). A word with a fifth part is
// in a name of that type.
func TestAccessibility(t *testing.T) {
	for phrase, want := range map[string]mention.Accessibility{
		"Mr./NNP/2/nmod:desc Keating/NNP/0/root/PERSON":                            1,
		"Mr./NNP/0/root/PERSON Clinton/NNP/1/flat/PERSON":                          1,
		"President/NNP/2/compound Bush/NNP/0/root/PERSON":                          1,
		"Israeli/JJ/2/amod/NORP Barak/NNP/0/root/PERSON":                           1,
		"Hong/NNP/2/compound/GPE Kong/NNP/0/root/GPE":                              2,
		"Hong/NNP/2/compound Kong/NNP/0/root":                                      2,
		"the/DT/3/det United/NNP/3/amod/GPE States/NNPS/0/root/GPE":                2,
		"last/JJ/2/amod/DATE year/NN/0/root/DATE":                                  2,
		"real/JJ/3/amod -/HYPH/1/punct estate/NN/0/root":                           3,
		"many/JJ/2/amod people/NNS/0/root":                                         3,
		"all/PDT/2/det:predet that/DT/0/root":                                      3, // as the prose has it
		"people/NNS/0/root":                                                        4,
		"anything/NN/0/root":                                                       4,
		"a/DT/2/det ship/NN/0/root":                                                4,
		"the/DT/3/det same/JJ/3/amod time/NN/0/root":                               5,
		"the/DT/3/det Bush/NNP/3/compound/PERSON administration/NN/0/root":         5,
		"our/PRP$/2/nmod:poss country/NN/4/nmod:poss 's/POS/2/case land/NN/0/root": 5,
		"the/DT/2/det world/NN/0/root":                                             6,
		"the/DT/2/det company/NN/0/root 's/POS/2/case":                             6,
		"Taiwan/NNP/0/root/GPE 's/POS/1/case":                                      7,
		"the/DT/2/det Clintons/NNPS/0/root/PERSON":                                 7,
		"today/NN/0/root/DATE":                                                     7,
		"those/DT/0/root responsible/JJ/1/amod":                                    8,
		"this/DT/0/root to/TO/3/mark say/VB/1/acl":                                 9,
		"that/DT/2/det time/NN/0/root":                                             10,
		"These/DT/2/det things/NNS/0/root":                                         11,
		"those/DT/0/root":                                                          12,
		"This/DT/0/root":                                                           13,
		"it/PRP/0/root":                                                            14,
		"their/PRP$/0/root":                                                        14,
	} {
		d := modeltest.Parsed(t, phrase)
		s := d.Sentences[0]
		s.Names = []doc.Name{}
		for i, word := range strings.Fields(phrase) {
			if parts := strings.Split(word, "/"); len(parts) == 5 {
				s.Names = append(s.Names, doc.Name{Range: doc.Range{First: i, End: i + 1}, Type: parts[4]})
			}
		}
		got := modeltest.Extract(t, d, mention.Config{Accessibility: true}, s.Span(s.All())).Mentions[0].Accessibility
		if got != want {
			t.Errorf("%s: got %d (%v), want %d", d.Text, got, got, want)
		}
	}
}

func TestPredication(t *testing.T) {
	d := modeltest.Parsed(t,
		"Ana/NNP/3/nsubj:pass was/VBD/3/aux:pass Seen/VBN/0/root by/IN/5/case Ivo/NNP/3/obl:agent in/IN/7/case "+
			"Oslo/NNP/3/obl")
	arguments := func(config mention.Config) (got [3]mention.Argument) {
		q := modeltest.Extract(t, d, config)
		for i, text := range []string{"Ana", "Ivo", "Oslo"} {
			if p := q.Find(t, text).Predication; p != nil {
				if got[i] = p.Argument; p.Lemma != hash.String("see") || p.Form != hash.String("seen") || p.Cluster == 0 {
					t.Errorf("%s: got %+v", text, p)
				}
			}
		}
		return got
	}
	if got := arguments(mention.Config{}); got != [3]mention.Argument{} {
		t.Errorf("unasked: got %v", got)
	}
	if got := arguments(mention.Config{Predicates: true}); got != [3]mention.Argument{2, 1, 0} {
		t.Errorf("from the tree: got %v", got)
	}
	d.Sentences[0].Predicates = []doc.Predicate{
		{Word: 2, Arguments: []doc.Argument{{Range: doc.Range{First: 5, End: 7}, Role: "ARG2"}}},
	}
	if got := arguments(mention.Config{Predicates: true}); got != [3]mention.Argument{0, 0, 3} {
		t.Errorf("from the argument columns: got %v", got)
	}
}

func TestLeanChangesNothingElse(t *testing.T) {
	const text = "Dr. Ana Roth did not buy the old lighthouse keeper's two boats. She sold her own."
	full := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{}).Mentions
	lean := modeltest.Extract(t, &doc.Document{Text: text}, mention.Config{Lean: true}).Mentions
	if len(lean) != len(full) || reflect.DeepEqual(lean, full) {
		t.Fatalf("got %d lean mentions for %d, or left nothing out", len(lean), len(full))
	}
	for i, want := range full {
		want.Indicators, want.Premodifiers, want.NounPhrase = 0, nil, 0
		for l, landmark := range want.Landmarks {
			want.Landmarks[l] = mention.Landmark{Text: landmark.Text}
		}
		if !reflect.DeepEqual(lean[i], want) {
			t.Errorf("got  %+v\nwant %+v", lean[i], want)
		}
	}
}
