package xle_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/ptb"
	"limeric/internal/format/source"
	"limeric/internal/format/xle"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/text/lfg"
	"limeric/internal/text/segment"
)

// packed returns the fixture with some of its text replaced.
func packed(t *testing.T, oldNew ...string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/packed.pl")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(string(data), oldNew[i]) {
			t.Fatalf("the fixture has no %q", oldNew[i])
		}
	}
	return strings.NewReplacer(oldNew...).Replace(string(data))
}

func read(text string) (*doc.Document, error) {
	f, err := source.Options{}.New("s.pl", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return xle.Read(f)
}

func mustRead(t *testing.T, text string) *doc.Document {
	t.Helper()
	d, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// paths lists each word with the path to its matrix.
func paths(s *doc.Sentence) string {
	var words []string
	for i, w := range s.Words {
		if f := s.FStructure; len(f.Matrices) > 0 && f.Phi[i] != doc.NoMatrix {
			w.Form += ":" + strings.Join(lfg.NewGraph(f).Path(nil, f.Phi[i]), ".")
		}
		words = append(words, w.Form)
	}
	return strings.Join(words, " ")
}

const (
	firstReading  = "Zoë:SUBJ.POSS 's:SUBJ.POSS son:SUBJ hit: it:OBJ with:ADJUNCT oars:ADJUNCT.OBJ .:"
	secondReading = "Zoë:SUBJ.POSS 's:SUBJ.POSS son:SUBJ hit: it:OBJ with:OBJ.ADJUNCT oars:OBJ.ADJUNCT.OBJ .:"
	definition    = "define(CV_001, or(A1,A2))"
)

func TestEveryLayer(t *testing.T) {
	d := mustRead(t, packed(t))
	s := d.Sentences[0]
	want := `[PRED 'hit<SUBJ, OBJ>', PERF -
  SUBJ [PRED 'son', NUM sg
    SPEC [
      POSS [PRED 'Zoë', GEND-SEM female]]]
  OBJ [PRED 'it']
  ADJUNCT {
    [PRED 'with<OBJ>', PTYPE sem
      OBJ [PRED 'oar']]}]`
	if got := lfg.Format(s.FStructure); got != want || s.FStructure.Fragments {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	tree, _ := ptb.Encode(d)
	want = "(ROOT (S[fin] (NP (NPposs (XX Zoë) (XX 's)) (XX son)) (VPv[fin] (XX hit) (NP (XX it)) (PP (XX with) (NP (XX " +
		"oars))))) (XX .))\n"
	if string(tree) != want {
		t.Errorf("got %s, want %s", tree, want)
	}
	zoe, oars := s.Words[0], s.Words[6]
	got := fmt.Sprintln(d.Text, zoe.UPOS, zoe.Feats, d.Slice(oars.Span), oars.Lemma, oars.UPOS)
	if got != "Zoë's son hit it with oars. PROPN Gender=Fem oars oar NOUN\n" {
		t.Errorf("got %s", got)
	}
}

func TestAMentionHasItsMaximalFStructure(t *testing.T) {
	s := mustRead(t, packed(t)).Sentences[0]
	for _, depth := range []syntax.Depth{syntax.Tree, syntax.FStructure} {
		a := syntax.Analyse(s, depth)
		// The head is wrong on purpose: the highest of the words' matrices counts.
		subject, object := a.Locate(doc.Range{End: 3}, 0), a.Locate(doc.Range{First: 4, End: 5}, 4)
		possessor := a.Locate(doc.Range{End: 2}, 0)
		if subject.Function != syntax.Subj || object.Function != syntax.Obj || !subject.Commands(&object) ||
			possessor.Commands(&object) {
			t.Errorf("depth %d: got %+v, %+v and %+v", depth, subject, possessor, object)
		}
	}
}

func TestWhichReading(t *testing.T) {
	inBytes := packed(t, "1,4))", "1,5))", "4,6))", "5,7))", "7,10))", "8,11))", "11,14", "12,15", "15,17", "16,18",
		"18,22", "19,23", "23,27", "24,28", "27,28", "28,29")
	for name, c := range map[string]struct{ text, want string }{
		"the first":    {packed(t), firstReading},
		"the selected": {packed(t, definition, definition+", select(A2, 1)"), secondReading},
		"what a selection implies": {
			packed(t, "choice([A1,A2], 1)", "choice([A1,A2], 1), choice([B1,B2], A2)", definition, definition+", select(B2, 1)"),
			secondReading,
		},
		"the first consistent": {packed(t, "cf(CV_001,", "cf(A1,eq(var(11),'pl')), cf(CV_001,"), secondReading},
		"a cycle through an adjunct": {
			packed(t, "cf(CV_001,", "cf(1,eq(attr(var(6),'COMP'),var(0))), cf(CV_001,"), firstReading,
		},
		"two cycles made one": {
			packed(t, "cf(CV_001,", "cf(1,eq(attr(var(30),'NEXT'),var(30))), cf(1,eq(var(31),var(30))), cf(CV_001,"),
			firstReading,
		},
		"offsets in bytes": {inBytes, firstReading},
		"Latin-1":          {packed(t, "utf-8", "iso-8859-1", "ë", "\xeb"), firstReading},
		"CRLF":             {packed(t, "\n", "\r\n"), firstReading},
		"prose at the end": {packed(t) + "\nMade by a web service, 2021\n", firstReading},
	} {
		d, err := read(c.text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := paths(d.Sentences[0]); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

const (
	failed    = `fstructure('No parse, alas.', ['statistics'('0 solutions')], [], [], [], []).`
	fragments = `fstructure('New York the', [], [], [],
		[cf(1,eq(attr(var(0),'FIRST'),var(1))), cf(1,eq(attr(var(1),'PRED'),semform('New York',0,[],[]))),
		 cf(1,eq(attr(var(0),'REST'),var(2))), cf(1,eq(attr(var(2),'FIRST'),var(3))), cf(1,eq(attr(var(3),'TOKEN'),'the'))],
		[cf(1,terminal(5,'New York',[1])), cf(1,phi(5,var(1))), cf(1,terminal(6,'the',[2])), cf(1,phi(6,var(3))),
		 cf(1,surfaceform(1,'New York',1,9)), cf(1,surfaceform(2,'the',10,13))]).`
)

func TestFailuresAndFragments(t *testing.T) {
	d := mustRead(t, failed+"\n"+fragments)
	none, parts := d.Sentences[0], d.Sentences[1]
	if paths(none) != "No parse , alas ." || len(none.FStructure.Matrices) > 0 || none.FStructure.Fragments {
		t.Errorf("the failure is %s", paths(none))
	}
	if paths(parts) != "New: York: the:" || !parts.FStructure.Fragments || d.Slice(parts.Words[1].Span) != "York" {
		t.Errorf("the fragments are %s", paths(parts))
	}
	a := syntax.Analyse(parts, syntax.FStructure)
	if first, second := a.Locate(doc.Range{End: 2}, 0), a.Locate(doc.Range{First: 2, End: 3}, 2); first.Commands(&second) {
		t.Error("one fragment commands another")
	}
}

func TestErrors(t *testing.T) {
	for want, text := range map[string]string{
		"s.pl:22: the f-structure is cyclic: this COMP": packed(t, "cf(1,eq(var(9),var(1)))",
			"cf(1,eq(attr(var(9),'COMP'),var(0)))"),
		"s.pl:36: the f-structure is cyclic: this member": packed(t, "in_set(var(6),var(5))", "in_set(var(5),var(5))"),
		"s.pl:61: the c-structure is cyclic: subtree 100": packed(t, "subtree(121,'PP',-,55)",
			"subtree(121,'PP',-,100)"),
		"s.pl:16: the choices are cyclic":                  packed(t, "choice([A1,A2], 1)", "choice([A1,A2], CV_001)"),
		"s.pl:28: no choice or definition has the name Q7": packed(t, "cf(CV_001,", "cf(Q7,"),
		`s.pl:28: the constraints clash: one value is both "pl"`: packed(t, "cf(CV_001,",
			"cf(1,eq(var(11),'pl')), cf(CV_001,"),
		"s.pl:16: the selected choice A1 is in no reading": packed(t, definition, definition+", select(A1,1), select(A2,1)"),
		"s.pl:90: the offsets 27 and 99 are outside":       packed(t, "27,28", "27,99"),
		`s.pl:90: "x" stands where a number should`:        packed(t, "27,28", "27,x"),
		`s.pl:23: "cf(1,eq(attr(var(0)," stands where a comma`: packed(t, "cf(1,eq(var(9),var(1))),",
			"cf(1,eq(var(9),var(1)))"),
		"s.pl:1: this is not XLE's output":      "likes(ana, leo).",
		"s.pl:1: the nesting is over the limit": strings.Repeat("f(", 5000),
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	text := strings.ReplaceAll(strings.TrimSpace(packed(t)), "ë", "e")
	for end := 1; end < len(text); end += 1 + end/400 {
		_, err := read(text[:end])
		if e, ok := errors.AsType[*fault.Error](err); !ok || e.Line == 0 || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("after %d bytes: %v", end, err)
		}
	}
}

func TestRealOutput(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(corpustest.Path(t, "xle"), "*.pl"))
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, path := range files {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		s := mustRead(t, string(data)).Sentences[0]
		if len(s.Words) != strings.Count(string(data), "surfaceform(") || s.Tree == nil ||
			slices.Contains(s.FStructure.Phi, doc.NoMatrix) ||
			!strings.Contains(paths(s), ":SUBJ") {
			t.Errorf("%s: %s", path, paths(s))
		}
	}
}

func TestLayer(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"story/b.pl": packed(t), "story/a.pl": failed, "story/empty.pl": "", "story/notes.txt": "(",
		"one.pl": failed + fragments, "broken/1.pl": packed(t)[:400],
	} {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	attach := func(id, text string) (all []string, err error) {
		d := &doc.Document{ID: id, Text: text}
		segment.Document(d)
		if err = xle.Layer(folder).Attach(d); err != nil {
			return nil, err
		}
		for _, s := range d.Sentences {
			all = append(all, paths(s))
		}
		return all, nil
	}
	got, err := attach("texts/story.txt",
		"No parse, alas. Zoë’s son hit it with oars! It had no file. ZOË'S son hit it with oars.")
	want := []string{
		"No parse , alas .", "Zoë:SUBJ.POSS ’s:SUBJ.POSS son:SUBJ hit: it:OBJ with:ADJUNCT oars:ADJUNCT.OBJ !",
		"It had no file .",
		"ZOË:SUBJ.POSS 'S:SUBJ.POSS son:SUBJ hit: it:OBJ with:ADJUNCT oars:ADJUNCT.OBJ .",
	}
	if !slices.Equal(got, want) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := attach("one", "No parse, alas. In New York the end came."); err != nil ||
		got[1] != "In New: York: the: end came ." {
		t.Errorf("from one file: %q, %v", got, err)
	}
	for id, want := range map[string]string{
		"story":  `b.pl: its sentence "Zoë's son hit it with oars." is not in the document story`,
		"broken": "1.pl:20: the file is cut short",
		"other":  `has no folder "other"`, "../" + filepath.Base(folder) + "/story/..": "no parses",
	} {
		if _, err := attach(id, "No parse, alas."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", id, err, want)
		}
	}
}
