package verbfile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/webster/verbs"
)

const (
	clusters = "0010\tsaid\t900\r\n0011\tinsists\t40\r\n110\tran\t70\r\n110\tSaid\t3\r\n"
	pairs    = "arrest\tcharge\t60\ncharge\tarrest\t7\n"
	schemas  = `
*****
score=12.5
Events: arrest charge  flee
Scores: 5.0 4.5 3
[ arrest-o charge-o flee-s flee-p ] ( suspect 8.1 man 7.7 )
[ arrest-s charge-s ] ( police 9.0)
[ flee-o ] ( )

`
	frames = `<?xml version="1.0" encoding="UTF-8"?>
<luIndex xmlns="http://framenet.icsi.berkeley.edu">
<lu numAnnotInstances="2" frameName="Attack" name="charge.v"/>
<lu numAnnotInstances="9" frameName="Notification_of_charges" name="charge.v"/>
<lu numAnnotInstances="5" frameName="Attack" name="bomb.v"/>
<lu numAnnotInstances="5" frameName="Attack" name="raid.n"/>
<lu numAnnotInstances="5" frameName="Arrest" name="arrest.v"/>
<lu numAnnotInstances="5" frameName="Arrest" name="nab.v"/>
<lu numAnnotInstances="5" frameName="Apply_heat" name="bake.v"/>
</luIndex>`
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, files map[string]string) *verbs.Sources {
	t.Helper()
	s, err := Read(folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRelations(t *testing.T) {
	compiled := read(t, map[string]string{
		"a": clusters, "b": pairs, "c": schemas, "d": frames, "README": "These are four files.",
	}).Compile()
	r := &modelfile.Reader{Sections: modelfile.Sections{}}
	compiled.Store(r.Sections)
	l := verbs.Open(r)
	if r.Err != nil {
		t.Fatal(r.Err)
	}
	as := func(argument mention.Argument) func(string) *mention.Predication {
		return func(verb string) *mention.Predication {
			return &mention.Predication{Lemma: hash.String(verb), Form: hash.String(verb), Argument: argument}
		}
	}
	s, o := as(mention.SubjectArgument), as(mention.ObjectArgument)
	ofSchemas, ofPairs := verbs.Resource{Kind: verbs.Schemas, Size: 3}, verbs.Resource{Kind: verbs.Pairs}
	for claim, holds := range map[string]bool{
		"siblings share 3 bits, and not 4": l.SamePrefix(3, s("said"), s("insists")) &&
			!l.SamePrefix(4, s("said"), s("insists")),
		"a long prefix is the whole path": l.SamePrefix(500, s("ran"), s("ran")) && !l.SamePrefix(500, s("ran"), s("said")),
		"unknown verbs are in no cluster": !l.SamePrefix(1, s("zap"), s("zip")),
		"any common frame will do":        l.SameFrame(s("charge"), s("bomb")) && !l.SameFrame(s("charge"), s("arrest")),
		"a noun is no predicate":          !l.Covers(verbs.Resource{Kind: verbs.FrameNet}, s("raid")),
		"the commonest frame comes first": l.FrameName(l.Frame(s("charge"))) == "Notification_of_charges",
		"a schema joins frames": l.SameFrameCluster(3, s("nab"), s("bomb")) &&
			!l.SameFrameCluster(3, s("nab"), s("bake")),
		"a frame is in its own cluster": l.SameFrameCluster(3, s("bake"), s("bake")),
		"a schema keeps its roles apart": l.SameSchema(3, o("arrest"), s("flee")) &&
			!l.SameSchema(3, s("arrest"), s("flee")),
		"a schema covers arguments": l.Covers(ofSchemas, o("flee")) && !l.Covers(ofSchemas, as(3)("flee")),
		"pairs are ordered": l.PairCount(s("arrest"), o("charge")) == 60 &&
			l.PairCount(s("charge"), s("arrest")) == 7,
		"a pair covers its verbs": l.Covers(ofPairs, s("charge")) && !l.Covers(ofPairs, s("flee")) && !l.Covers(ofPairs, nil),
		"another size is missing": l.Require(ofSchemas) == nil &&
			l.Require(verbs.Resource{Kind: verbs.Schemas, Size: 6}) != nil,
	} {
		if !holds {
			t.Errorf("it is not so that %s", claim)
		}
	}

	r.Sections["verbs/framenet"] = nil
	if verbs.Open(r); r.Err == nil {
		t.Error("a table opens without its lists")
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	want := read(t, map[string]string{"a": clusters, "b": pairs, "c": schemas})
	got := read(t, map[string]string{
		"a": string(Clusters(want.Clusters)), "b": string(Pairs(want.Pairs)), "c": string(Schemas(want.Schemas[3])),
	})
	if !reflect.DeepEqual(got, want) ||
		want.Schemas[3][0].Roles[1].Fillers[0] != (verbs.Scored{Word: "police", Score: 9}) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadFiles(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"a:5: want a path":                 {"a": clusters + "012\tcat\t1\n"},
		"a:3: want two verbs and a count":  {"a": pairs + "eat\tdrink\t-1\n"},
		`a:2: "high" is not a number`:      {"a": "*****\nscore=high\n"},
		"a:2: want score=":                 {"a": "*****\n[ eat-s\n"},
		"a:2: a schema may have at most":   {"a": "*****\nEvents:" + strings.Repeat(" eat", 33)},
		"a: no schema has events":          {"a": "*****\n"},
		"a:3: unexpected EOF":              {"a": frames[:150]},
		"a: no lexical unit is a verb":     {"a": "<luIndex/>"},
		"both hold verb-pairs":             {"a": pairs, "b": pairs},
		"its files are not Brown clusters": {"a": "Plain text.", "b": ""},
	} {
		if _, err := Read(folder(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
