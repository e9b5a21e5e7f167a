package profile

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"limeric/internal/doc"
)

// parsed reads words such as "ran/run/VERB/VBD/0/root", whose heads count from 1. The form stands for an empty lemma.
func parsed(words string) *doc.Sentence {
	s, at := &doc.Sentence{}, 0
	for word := range strings.FieldsSeq(words) {
		f := strings.Split(word, "/")
		head, _ := strconv.Atoi(f[4])
		s.Words = append(s.Words, doc.Word{
			Span: doc.Span{Start: at, End: at + len(f[0])}, Form: f[0], Lemma: f[1], UPOS: f[2], XPOS: f[3],
			Head: head - 1, Deprel: f[5],
		})
		at += len(f[0]) // With no spaces, so that a hyphen joins its neighbours.
	}
	return s
}

func describe(words []doc.ProfileWord) string {
	var parts []string
	for _, w := range words {
		parts = append(parts, fmt.Sprintf("%s %s %d", w.Role, w.Word, w.Count))
	}
	return strings.Join(parts, ", ")
}

func TestWhatASentenceSaysOfAna(t *testing.T) {
	for words, want := range map[string]string{
		`Ana//PROPN/NNP/2/nsubj sat/sit/VERB/VBD/0/root down//ADP/RP/2/compound:prt and//CCONJ/CC/5/cc
		wept/weep/VERB/VBD/2/conj and//CCONJ/CC/8/cc Leo//PROPN/NNP/8/nsubj left/leave/VERB/VBD/2/conj`: "agent sit " +
			"down 1, agent weep 1",
		`Leo//PROPN/NNP/4/nsubj and//CCONJ/CC/3/cc Ana//PROPN/NNP/1/conj ran/run/VERB/VBD/0/root`: "agent run 1",
		`Ana//PROPN/NNP/3/nsubj:pass was/be/AUX/VBD/3/aux:pass seen/see/VERB/VBN/0/root and//CCONJ/CC/5/cc
		caught/catch/VERB/VBN/3/conj`: "patient catch 1, patient see 1",
		`Leo//PROPN/NNP/3/nsubj:pass was/be/AUX/VBD/3/aux:pass seen/see/VERB/VBN/0/root by//ADP/IN/5/case
		Ana//PROPN/NNP/3/obl`: "agent see 1",
		`Leo//PROPN/NNP/3/nsubj had/have/AUX/VBD/3/aux sat/sit/VERB/VBN/0/root by//ADP/IN/5/case
		Ana//PROPN/NNP/3/obl`: "",
		`It//PRON/PRP/2/nsubj made/make/VERB/VBD/0/root Ana//PROPN/NNP/2/obj
		happy//ADJ/JJ/2/xcomp`: "patient make 1, modifier happy 1",
		`Ana//PROPN/NNP/2/nmod:poss father//NOUN/NN/0/root and//CCONJ/CC/4/cc
		aunts/aunt/NOUN/NNS/2/conj`: "possession aunt 1, possession father 1",
		`Ana//PROPN/NNP/2/nsubj had/have/VERB/VBD/0/root money//NOUN/NN/2/obj`:                  "possession money 1",
		`Ana//PROPN/NNP/2/nsubj had/have/VERB/VBD/0/root no//DET/DT/4/det money//NOUN/NN/2/obj`: "",
		`Ana//PROPN/NNP/4/nsubj was/be/AUX/VBD/4/cop not//PART/RB/4/advmod rich//ADJ/JJ/0/root or//CCONJ/CC/6/cc
		vain//ADJ/JJ/4/conj but//CCONJ/CC/8/cc kind//ADJ/JJ/4/conj`: "modifier kind 1, modifier not rich 1, " +
			"modifier not vain 1",
		`Ana//PROPN/NNP/5/nsubj was/be/AUX/VBD/5/cop not//PART/RB/5/advmod only//ADV/RB/5/advmod
		kind//ADJ/JJ/0/root`: "modifier kind 1",
		`Ana//PROPN/NNP/4/nsubj was/be/AUX/VBD/4/cop in//ADP/IN/4/case town//NOUN/NN/0/root`: "",
		`Ana//PROPN/NNP/2/nsubj began/begin/VERB/VBD/0/root to//PART/TO/4/mark
		sing//VERB/VB/2/xcomp`: "agent begin 1, agent sing 1",
		`Ana//PROPN/NNP/2/nsubj wished/wish/VERB/VBD/0/root to//PART/TO/4/mark sing//VERB/VB/2/xcomp`: "agent wish 1",
		`said/say/VERB/VBD/0/root Ana//PROPN/NNP/1/nsubj
		smiling/smile/VERB/VBG/1/advcl`: "agent say 1, agent smile 1",
		`other//ADJ/JJ/5/amod good//ADJ/JJ/4/amod -//PUNCT/HYPH/4/punct natured//ADJ/JJ/5/amod Ana//PROPN/NNP/0/root
		vet//NOUN/NN/5/appos who//PRON/WP/8/nsubj limped/limp/VERB/VBD/5/acl:relcl`: "agent limp 1, " +
			"modifier good-natured 1, modifier vet 1",
	} {
		var c Collector
		s := parsed(words)
		entities := make([]doc.Entity, 1)
		for i, w := range s.Words {
			if w.Form == "Ana" {
				c.Add(w.Span, s, i, false)
				entities[0].Mentions = []doc.Mention{{Span: w.Span}}
			}
		}
		if c.Fill(entities); describe(entities[0].Profile) != want {
			t.Errorf("%s\ngot %q, want %q", words, describe(entities[0].Profile), want)
		}
	}
}

func TestWordsAreCountedOverAnEntitysMentions(t *testing.T) {
	var c Collector
	entities := make([]doc.Entity, 3)
	for i, verb := range []string{"run", "run", "ask", "hide", "run"} {
		m := doc.Mention{Span: doc.Span{Start: 100 - i, End: 200}}
		c.Add(m.Span, parsed("poor//ADJ/JJ/2/amod Ana//PROPN/NNP/3/nsubj "+verb+"//VERB/VBD/0/root"), 1, i%2 == 1)
		entities[i%2].Mentions = append(entities[i%2].Mentions, m)
	}
	c.Fill(entities)
	for i, want := range []string{"agent run 2, agent ask 1, modifier poor 3", "agent hide 1, agent run 1", ""} {
		if got := describe(entities[i].Profile); got != want || entities[i].Profile == nil {
			t.Errorf("entity %d: got %q, want %q", i, got, want)
		}
	}
}
