package syntax_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/format/ptb"
	"limeric/internal/format/source"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/proptest"
)

// example3 is example (3) of Denis and Kuhn (2006).
const example3 = `He/PRP/2/nsubj knew/VBD/0/root Brosius/NNP/5/nsubj was/VBD/5/aux ` +
	`coming/VBG/2/ccomp off/IN/9/case a/DT/9/det
	bad/JJ/9/amod year/NN/5/obl ,/,/13/punct and/CC/13/cc he/PRP/13/nsubj knew/VBD/2/conj ` +
	`Brosius/NNP/18/nsubj would/MD/18/aux
	be/VB/18/cop in/IN/18/case line/NN/13/ccomp to/TO/20/mark make/VB/18/acl a/DT/23/det ` +
	`decent/JJ/23/amod salary/NN/20/obj ././2/punct`

// locate finds words first to last, counted from 1.
func locate(s *doc.Sentence, depth syntax.Depth, first, last int) *syntax.Place {
	words, head := doc.Range{First: first - 1, End: last}, last-1
	if s.Parsed() {
		head = s.HeadOf(words)
	}
	p := syntax.Analyse(s, depth).Locate(words, head)
	return &p
}

func describe(p *syntax.Place) string {
	path := p.Path
	slices.Reverse(path[:])
	return fmt.Sprintf("%v %v %d", p.Function, path[syntax.Suffix-min(p.Length, syntax.Suffix):], p.Length)
}

func TestExampleOfThePaper(t *testing.T) {
	s := modeltest.Parsed(t, example3).Sentences[0]
	for _, c := range []struct {
		first, last int
		want        [syntax.Depths]string
	}{
		{1, 1, [...]string{"SUBJ [] 0", "SUBJ [S S] 2", "SUBJ [SUBJ] 1"}},
		{3, 3, [...]string{"SUBJ [] 0", "SUBJ [VP SBAR S] 5", "SUBJ [COMP SUBJ] 2"}},
		{7, 9, [...]string{"OBL [] 0", "OBL [VP VP PP] 8", "OBL [COMP OBL OBJ] 3"}},
		{12, 12, [...]string{"SUBJ [] 0", "SUBJ [S S] 2", "SUBJ [SUBJ] 1"}},
		{14, 14, [...]string{"SUBJ [] 0", "SUBJ [VP SBAR S] 5", "SUBJ [COMP SUBJ] 2"}},
	} {
		for depth := range syntax.Depths {
			if got := describe(locate(s, depth, c.first, c.last)); got != c.want[depth] {
				t.Errorf("word %d at depth %d: got %s, want %s", c.last, depth, got, c.want[depth])
			}
		}
	}
	// Each "he" commands the "Brosius" of its own conjunct, and nothing else commands.
	for depth := range syntax.Depths {
		for _, a := range []int{1, 3, 12, 14} {
			for _, b := range []int{1, 3, 12, 14} {
				want := depth != syntax.Tags && b == a+2
				if got := locate(s, depth, a, a).Commands(locate(s, depth, b, b)); got != want {
					t.Errorf("depth %d: word %d commands word %d: %v", depth, a, b, got)
				}
			}
		}
	}
}

// These are the paper's examples of what each depth gets wrong (section 3.2).
func TestDeeperAnalysesMendShallowerOnes(t *testing.T) {
	s := modeltest.Parsed(t,
		`Friends/NNS/4/nsubj of/IN/3/case Ana/NNP/1/nmod gave/VBD/0/root Leo/NNP/4/iobj keys/NNS/4/obj`).Sentences[0]
	for word, want := range map[int]string{3: "SUBJ OBL ADJUNCT", 6: "other OBJ OBJ-TH"} {
		got := fmt.Sprint(locate(s, syntax.Tags, word, word).Function, locate(s, syntax.Tree, word, word).Function,
			locate(s, syntax.FStructure, word, word).Function)
		if got != want {
			t.Errorf("%s: got %s, want %s", s.Words[word-1].Form, got, want)
		}
	}
}

func TestSharedValuesAndCoordination(t *testing.T) {
	s := modeltest.Parsed(t,
		`Ana/NNP/5/nsubj and/CC/4/cc her/PRP$/4/nmod:poss son/NN/1/conj told/VBD/0/root Leo/NNP/5/iobj to/TO/8/mark
		look/VB/5/xcomp at/IN/10/case him/PRP/8/obl`).Sentences[0]
	at := func(first, last int) *syntax.Place { return locate(s, syntax.FStructure, first, last) }
	both, ana, her, son, leo, him := at(1, 4), at(1, 1), at(3, 3), at(3, 4), at(6, 6), at(10, 10)
	for claim, holds := range map[string]bool{
		"a conjunct has the whole's function":   ana.Function == syntax.Subj && both.Function == syntax.Subj,
		"the whole commands the objects":        both.Commands(leo) && both.Commands(him),
		"a conjunct commands only its fellows":  ana.Commands(her) && !ana.Commands(leo),
		"nothing commands its parts or holders": !both.Commands(ana) && !ana.Commands(both) && !her.Commands(son),
		"a controller is shared":                leo.Shared && !both.Shared,
		"control makes a coargument":            leo.Coargument(him) && leo.Coargument(both) && !both.Coargument(him),
	} {
		if !holds {
			t.Errorf("not so: %s", claim)
		}
	}
}

func TestTheInputsOwnTreeIsUsed(t *testing.T) {
	f, _ := source.Options{}.New("t",
		strings.NewReader(
			`( (S (NP-TMP (NN Today)) (NP-SBJ (NP (NNP Ana) (POS 's)) (NN son)) (VP (VBD met) (NP (PRP$ her) (NN vet)))))`))
	d, err := ptb.Read(f)
	if err != nil {
		t.Fatal(err)
	}
	at := func(first, last int) *syntax.Place { return locate(d.Sentences[0], syntax.Tree, first, last) }
	got := []string{describe(at(1, 1)), describe(at(2, 4)), describe(at(2, 3)), describe(at(6, 6)), describe(at(6, 7))}
	want := []string{"other [S] 1", "SUBJ [S] 1", "POSS [S NP] 2", "POSS [S VP NP] 3", "OBJ [S VP] 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !at(2, 4).Commands(at(6, 6)) || at(2, 3).Commands(at(6, 6)) || at(6, 6).Commands(at(6, 7)) {
		t.Error("only the whole subject c-commands the object's possessor")
	}
}

var taggedWord = regexp.MustCompile(`\([^ ()]+ ([^ ()]+)\)`)

func TestDerive(t *testing.T) {
	for parse, want := range map[string]string{
		example3: "(ROOT (S (S (NP He) (VP knew (SBAR (S (NP Brosius) (VP was (VP coming (PP off (NP a bad " +
			"year)))))))) , and " +
			"(S (NP he) (VP knew (SBAR (S (NP Brosius) (VP would (VP be (PP in (NP (NP line) (S (VP to (VP make (NP a decent " +
			"salary))))))))))))) .)",
		"men/NNS/0/root who/WP/3/nsubj sing/VBP/1/acl:relcl and/CC/5/cc dance/VBP/3/conj": "(ROOT (NP (NP men) (SBAR (NP " +
			"who) (S (VP (VP sing) and (VP dance))))))",
		// The arc from "man" to "Rome" crosses the root.
		"A/DT/2/det man/NN/3/nsubj came/VBD/0/root from/IN/5/case Rome/NNP/2/nmod": "(ROOT (S (NP A man) (VP came (PP from " +
			"(NP Rome)))))",
	} {
		d := modeltest.Parsed(t, parse)
		d.Sentences[0].Tree = syntax.Derive(d.Sentences[0])
		text, _ := ptb.Encode(d)
		if got := taggedWord.ReplaceAllString(strings.TrimSpace(string(text)), "$1"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnyTreeGivesNestedPhrases(t *testing.T) {
	relations := strings.Fields(
		"nsubj obj obl ccomp acl:relcl cop aux mark case conj cc nmod flat det amod punct advmod parataxis")
	tags := strings.Fields("NN PRP$ VBD WDT IN POS TO")
	proptest.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(r, "words")
		s, attached := &doc.Sentence{Words: make([]doc.Word, n)}, []int{doc.Root}
		for len(attached) <= n {
			word := rapid.IntRange(0, n-1).Draw(r, "word")
			for slices.Contains(attached, word) {
				word = (word + 1) % n
			}
			s.Words[word] = doc.Word{
				XPOS: rapid.SampledFrom(tags).Draw(r, "tag"), Head: rapid.SampledFrom(attached).Draw(r, "head"),
				Deprel: rapid.SampledFrom(relations).Draw(r, "relation"),
			}
			attached = append(attached, word)
		}
		var check func(p *doc.Phrase)
		check = func(p *doc.Phrase) {
			next := p.First
			for _, child := range p.Children {
				if child.First < next || child.End > p.End || child.Len() <= 0 || child.Label == "" {
					r.Fatalf("%+v does not fit in %+v", child, p)
				}
				next = child.End
				check(child)
			}
		}
		check(syntax.Derive(s))
		for depth := range syntax.Depths {
			for word := 1; word <= n; word++ {
				if p := locate(s, depth, word, word); p.Commands(p) {
					r.Fatalf("word %d commands itself at depth %d", word, depth)
				}
			}
		}
	})
}
