package compile

import (
	"math"
	"slices"
	"strings"
	"testing"

	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

func sources() Sources {
	return Sources{
		Brown: "testdata/brown.paths", BergsmaLin: []string{"testdata/usage.txt"}, FirstNames: "testdata/names.tsv",
		WordNet: "testdata/wordnet",
	}
}

func compiled(t *testing.T) *lexicon.Lexicon {
	t.Helper()
	sections, err := Lexicon(sources())
	if err != nil {
		t.Fatal(err)
	}
	lex, err := lexicon.Open(sections)
	if err != nil {
		t.Fatal(err)
	}
	return lex
}

func TestClusters(t *testing.T) {
	lex := compiled(t)
	dog, cat := lex.Cluster("dog"), lex.Cluster("cat")
	if dog.Prefix(4) != 0b1_0110 || dog.Prefix(3) != cat.Prefix(3) || dog == cat {
		t.Errorf("dog is %b and cat %b", dog, cat)
	}
	if lex.Cluster("Ana") == 0 || lex.Cluster("ana") != 0 {
		t.Error("case does not count")
	}
}

func TestUsageAndFirstNames(t *testing.T) {
	lex := compiled(t)
	for phrase, want := range map[string]lexicon.Usage{
		"dog": {26, 0, 230, 0, 7}, "ana !": {0, 255, 0, 0, 5}, "rare": {}, "red dog": {},
	} {
		if got := lex.Usage(phrase); got != want {
			t.Errorf("Usage(%q) = %v, want %v", phrase, got, want)
		}
	}
	for name, want := range map[string]grammar.Gender{
		"zoe": grammar.Feminine, "zoë": grammar.Feminine, "robin": 0, "zzyx": 0,
	} {
		if got := lex.FirstName(name).Gender(); got != want {
			t.Errorf("gender of %q = %v, want %v", name, got, want)
		}
	}
	if got := lex.CommonNames(); !slices.Equal(got, []string{"Zoe"}) {
		t.Errorf("CommonNames = %q", got)
	}
}

func TestWordNet(t *testing.T) {
	lex := compiled(t)
	first := func(lemma string) lexicon.Synset {
		_, senses := lex.WordNet(lemma)
		return senses[0]
	}
	classes, senses := lex.WordNet("dog")
	if classes != lexicon.Noun|lexicon.Verb || len(senses) != 2 || senses[1] != first("person") {
		t.Errorf("dog: %v, %v", classes, senses)
	}
	if lex.Class(first("aunt")) != lexicon.Female || lex.Class(first("person")) != lexicon.Person ||
		lex.Supersense(first("cat")) != 5 {
		t.Error("wrong class or supersense")
	}
	dog, cat, aunt := lex.Lineage(nil, first("dog")), lex.Lineage(nil, first("cat")), lex.Lineage(nil, first("aunt"))
	if !aunt.Under(lex.Lineage(nil, first("female person"))) || dog.Under(cat) {
		t.Error("wrong hypernyms")
	}
	// With one added to each of 7 synsets there are 24 uses: dog has 4, cat 1 and animal 6.
	want := 2 * math.Log(24.0/6) / (math.Log(24.0/4) + math.Log(24.0/1))
	if got := float64(lexicon.Lin(dog, cat)); math.Abs(got-want) > 1e-3 {
		t.Errorf("Lin(dog, cat) = %v, want %v", got, want)
	}
	if lexicon.Lin(dog, dog) != 1 || lexicon.Lin(dog, aunt) != 0 || lexicon.Lin(dog, nil) != 0 {
		t.Error("Lin is wrong at its extremes")
	}
}

func TestIrregulars(t *testing.T) {
	got, err := Irregulars(sources().WordNet)
	if err != nil || len(got) != 4 || got[0] != (Irregular{"mice", "mouse", lexicon.Noun}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestErrorNamesTheLine(t *testing.T) {
	src := sources()
	src.FirstNames = "testdata/usage.txt"
	_, err := Lexicon(src)
	if err == nil || !strings.Contains(err.Error(), "testdata/usage.txt:1: 4 counts after the tab, want 2") {
		t.Errorf("got %v", err)
	}
}
