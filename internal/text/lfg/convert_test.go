package lfg_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/proptest"
	"limeric/internal/text/lfg"
)

var (
	symbols = regexp.MustCompile(
		`(, )?\b(PERS|NUM|GEND-SEM|CASE|PRON-TYPE|TENSE|DET|PTYPE|COMP-FORM|ADJUNCT-TYPE|COORD|COORD-FORM) ` +
			`[^\s,\]]+|PRED ('|\b)|'`)
	spaces = regexp.MustCompile(`\s+`)
)

// skeleton is an f-structure on one line, with its functions and few of its symbols.
func skeleton(f *doc.FStructure) string {
	text := symbols.ReplaceAllString(strings.ReplaceAll(lfg.Format(f), "XCOMP-PRED", "PREDLINK"), "")
	return strings.ReplaceAll(spaces.ReplaceAllString(text, " "), "{ ", "{")
}

func TestConvert(t *testing.T) {
	for name, c := range map[string]struct{ parse, want string }{
		"two objects": {
			"Ana/NNP/2/nsubj gave/VBD/0/root Leo/NNP/2/iobj her/PRP$/5/nmod:poss key/NN/2/obj",
			"[gave<SUBJ, OBJ, OBJ-TH> SUBJ [Ana] OBJ [Leo] OBJ-TH [key POSS [her]]]"},
		"one oblique, and adjuncts": {
			"In/IN/2/case May/NNP/4/obl Ana/NNP/4/nsubj sat/VBD/0/root on/IN/6/case it/PRP/4/obl with/IN/8/case Leo/NNP/4/obl",
			"[sat<SUBJ, OBL> SUBJ [Ana] OBL [on<OBJ> OBJ [it]] ADJUNCT {[with<OBJ> OBJ [Leo]] [In<OBJ> OBJ [May]]}]"},
		"object control": {
			"Ana/NNP/2/nsubj told/VBD/0/root Leo/NNP/2/iobj to/TO/5/mark go/VB/2/xcomp",
			"[told<SUBJ, OBJ, XCOMP> SUBJ [Ana] OBJ #1 [Leo] XCOMP [go<SUBJ> SUBJ #1]]"},
		"subject control": {
			"We/PRP/2/nsubj promise/VBP/0/root Leo/NNP/2/iobj to/TO/5/mark go/VB/2/xcomp",
			"[promise<SUBJ, OBJ, XCOMP> SUBJ #1 [We] OBJ [Leo] XCOMP [go<SUBJ> SUBJ #1]]"},
		"raising": {
			"They/PRP/2/nsubj seem/VBP/0/root to/TO/4/mark know/VB/2/xcomp",
			"[seem<XCOMP>SUBJ SUBJ #1 [They] XCOMP [know<SUBJ> SUBJ #1]]"},
		"passive": {
			"Leo/NNP/3/nsubj:pass was/VBD/3/aux:pass seen/VBN/0/root by/IN/5/case Ana/NNP/3/obl:agent",
			"[seen<OBL-AG, SUBJ>, PASSIVE + SUBJ [Leo] OBL-AG [by<OBJ> OBJ [Ana]]]"},
		"passive with no agent": {
			"Leo/NNP/3/nsubj:pass was/VBD/3/aux:pass seen/VBN/0/root",
			"[seen<NULL, SUBJ>, PASSIVE + SUBJ [Leo]]"},
		"copula": {
			"Ana/NNP/4/nsubj is/VBZ/4/cop a/DT/4/det vet/NN/0/root and/CC/6/cc sings/VBZ/4/conj",
			"{[is<PREDLINK>SUBJ SUBJ #1 [Ana] PREDLINK [vet<SUBJ> SUBJ #1]] [sings<SUBJ> SUBJ #1]}"},
		"a relative pronoun from a complement": {
			"books/NNS/0/root that/WDT/6/obj I/PRP/4/nsubj hope/VBP/1/acl:relcl to/TO/6/mark read/VB/4/xcomp",
			"[books ADJUNCT {[hope<SUBJ, XCOMP> SUBJ #1 [I] XCOMP [read<SUBJ, OBJ> SUBJ #1 OBJ #2 [that]] TOPIC-REL #2 " +
				"PRON-REL #2]}]"},
		"pied-piping": {
			"men/NNS/0/root whose/WP$/3/nmod:poss dogs/NNS/4/nsubj bark/VBP/1/acl:relcl",
			"[men ADJUNCT {[bark<SUBJ> SUBJ #1 [dogs POSS #2 [whose]] TOPIC-REL #1 PRON-REL #2]}]"},
		"no relative pronoun": {
			"men/NNS/0/root I/PRP/3/nsubj met/VBD/1/acl:relcl",
			"[men ADJUNCT {[met<SUBJ, OBJ> SUBJ [I] OBJ #1 [null_pro] TOPIC-REL #1 PRON-REL #1]}]"},
		"conjuncts under one preposition": {
			"in/IN/2/case Rome/NNP/0/root and/CC/4/cc Oslo/NNP/2/conj",
			"[in<OBJ> OBJ {[Rome] [Oslo]}]"},
		"conjuncts with their own": {
			"in/IN/2/case Rome/NNP/0/root and/CC/5/cc at/IN/5/case home/NN/2/conj",
			"{[in<OBJ> OBJ [Rome]] [at<OBJ> OBJ [home]]}"},
		"an expletive": {
			"It/PRP/2/expl helps/VBZ/0/root that/IN/5/mark we/PRP/5/nsubj left/VBD/2/csubj",
			"[helps<COMP>SUBJ SUBJ [It] COMP [left<SUBJ> SUBJ [we]]]"},
	} {
		if got := skeleton(lfg.Convert(modeltest.Parsed(t, c.parse).Sentences[0])); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAgreement(t *testing.T) {
	s := modeltest.Parsed(t,
		"My/PRP$/2/nmod:poss sister/NN/5/nsubj and/CC/4/cc I/PRP/2/conj saw/VBD/0/root him/PRP/5/obj").Sentences[0]
	want := `[PRED 'saw<SUBJ, OBJ>', TENSE past
  SUBJ {COORD +, COORD-FORM and, PERS 1, NUM pl, CASE nom
    [PRED 'sister', PERS 3, NUM sg, GEND-SEM female, CASE nom
      POSS [PRED 'My', PRON-TYPE pers, PERS 1, NUM sg, CASE gen]]
    [PRED 'I', PRON-TYPE pers, PERS 1, NUM sg, CASE nom]}
  OBJ [PRED 'him', PRON-TYPE pers, PERS 3, NUM sg, GEND-SEM male, CASE obl]]`
	if got := lfg.Format(lfg.Convert(s)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// Parsers make trees that no grammar would.
func TestAnyTreeGivesAnFStructure(t *testing.T) {
	relations := strings.Fields(`nsubj nsubj:pass csubj expl obj iobj obl obl:agent ccomp xcomp advcl acl acl:relcl cop aux
		mark case conj cc nmod nmod:poss compound flat det amod appos punct`)
	tags := strings.Fields("NN NNS PRP VBD VBN WDT IN POS JJ")
	proptest.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(r, "words")
		s, order := &doc.Sentence{Words: make([]doc.Word, n)}, rapid.Permutation(upTo(n)).Draw(r, "order")
		for i, word := range order {
			w := doc.Word{
				Form: fmt.Sprint("w", word), XPOS: rapid.SampledFrom(tags).Draw(r, "tag"), Head: doc.Root,
				Deprel: rapid.SampledFrom(relations).Draw(r, "relation"),
			}
			if head := rapid.IntRange(-1, i-1).Draw(r, "head"); head >= 0 {
				w.Head = order[head]
			}
			s.Words[word] = w
		}
		f := lfg.Convert(s)
		g := lfg.NewGraph(f)
		for word, matrix := range f.Phi {
			if matrix != doc.NoMatrix && g.Maximal(doc.Range{First: word, End: word + 1}, word) != matrix {
				r.Fatalf("no path leads to word %d in\n%s", word, lfg.Format(f))
			}
		}
		for _, m := range f.Matrices {
			seen := map[string]bool{}
			for _, a := range m.Attributes {
				if seen[a.Name] {
					r.Fatalf("%s has two values in\n%s", a.Name, lfg.Format(f))
				}
				seen[a.Name] = true
			}
		}
	})
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
