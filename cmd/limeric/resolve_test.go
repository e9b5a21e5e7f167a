package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/text/segment"
)

// capitals is a resolver that joins the capitalised words, or the given
// mentions, and names the entity for what it was shown.
type capitals struct{ service.Resolver }

func (capitals) Resolve(_ context.Context, d *doc.Document, opts pipeline.Options) error {
	if strings.Contains(d.Text, "panic") {
		panic("asked to")
	}
	if opts.KeepLayers && d.Sentences == nil {
		segment.Document(d)
	}
	e := doc.Entity{Name: fmt.Sprintf("given=%d singletons=%t context=%s", len(d.Entities), opts.Singletons, d.Context)}
	for _, given := range d.Entities {
		e.Type += given.Type
		e.Mentions = append(e.Mentions, given.Mentions...)
	}
	if !opts.GivenMentions {
		for _, at := range regexp.MustCompile(`\p{Lu}\pL*`).FindAllStringIndex(d.Text, -1) {
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: at[0], End: at[1]}})
		}
	}
	if d.Entities = nil; e.Mentions != nil {
		d.Entities = []doc.Entity{e}
	}
	return nil
}

func useCapitals(t *testing.T) {
	t.Cleanup(useResolver(capitals{modeltest.Fast(t)}))
}

func useResolver(r service.Resolver) (undo func()) {
	open := openResolver
	openResolver = func(string) (service.Model, error) { return service.Model{Resolver: r}, nil }
	return func() { openResolver = open }
}

func TestResolveShowsTheModelNoCoreference(t *testing.T) {
	useCapitals(t)
	const marked = `{"text": "Ana hid it", "entities": [{"type": "object", "mentions": [{"start": 8, "end": 10}, ` +
		`{"start": 4, "end": 7}]}]`
	for _, c := range []struct{ flags, keys, want string }{
		{"", "", `"name":"given=0 singletons=false context=","type":null`},
		{"--mentions given --singletons", "", `"name":"given=2 singletons=true context=","type":null`},
		{"", `, "context": "Hi", "options": {"mentions": "given", "singletons": true}`,
			`"name":"given=2 singletons=true context=Hi","type":null`},
		{"--mentions given --singletons", `, "options": {"mentions": "predicted", "singletons": false}`,
			`"name":"given=0 singletons=false context="`},
	} {
		if got := invoke(t, marked+c.keys+"}", "resolve "+c.flags); !strings.Contains(got.out, c.want) {
			t.Errorf("%s%s: got %+v, want %s", c.flags, c.keys, got, c.want)
		}
	}
}

func TestResolveAnswersAlikeWhateverTheInputsCoreference(t *testing.T) {
	useCapitals(t)
	for to, c := range map[string]struct {
		template    string
		bare, marks []any
	}{
		"conllu": {
			"# newdoc id = d\n%s1\tAna\t_\t_\t_\t_\t_\t_\t_\t%s\n", []any{"", "_"},
			[]any{"# global.Entity = GRP\n# transition = null\n", "Bridge=1<2|Entity=(9"},
		},
		"conll": {"#begin document (d); part 000\nd 0 0 Ana %s\n#end document\n", []any{"-"}, []any{"(9"}},
		"jsonl": {
			`{"doc_key": "d", %s"sentences": [["Ana"]]}`, []any{""},
			[]any{`"clusters": [[[5, 9]]], "entities": [{"mentions": [{"start": 9, "end": 1}]}], `},
		},
	} {
		want := invoke(t, fmt.Sprintf(c.template, c.bare...), "resolve --to "+to)
		if want.status != exitDone || !strings.Contains(want.out, "Ana") {
			t.Fatalf("%s: got %+v", to, want)
		}
		invoke(t, fmt.Sprintf(c.template, c.marks...), "resolve --to "+to).mustBe(t, want)
	}
}

func TestResolveSurvivesAPanic(t *testing.T) {
	useCapitals(t)
	got := invoke(t, `{"id": 1, "text": "panic"}`+"\n"+`{"id": 2, "text": ""}`, "resolve")
	got.mustBe(t, outcome{exitFailed, `{"id":1,"error":{"code":"internal","message":"1: internal error: asked to"}}
{"id":2,"text":"","entities":[]}
`, "limeric: 1: internal error: asked to\nlimeric: 1 of 2 documents failed\n"})
}

func TestResolveToTextMarksTheMentions(t *testing.T) {
	useCapitals(t)
	workIn(t, map[string]string{"a.txt": "Ana ran. She fell."})
	invoke(t, "", "resolve a.txt -o out.txt").mustBe(t, outcome{})
	fileHolds(t, "out.txt", "[Ana]₁ ran. [She]₁ fell.\n")
	// brat's text is the input itself, which stays as it is.
	invoke(t, "", "resolve a.txt -o a.ann").mustBe(t, outcome{})
	fileHolds(t, "a.ann", "T1\tMention 0 3\tAna\nT2\tMention 9 12\tShe\nR1\tCoreference Arg1:T2 Arg2:T1\n")
}

func TestResolveWithTheBuiltInModel(t *testing.T) {
	const text = "Priya parked outside her office."
	invoke(t, text, "resolve --to text").mustBe(t, outcome{out: "[Priya]₁ parked outside [her]₁ office.\n"})
	invoke(t, "", "resolve").mustBe(t, outcome{})

	batch := strings.Repeat(`{"text": "`+text+`"}`+"\n", 20)
	invoke(t, batch, "resolve --jobs 4").mustBe(t, invoke(t, batch, "resolve --jobs 1"))
}

func TestADocumentChoosesItsModelAndScheme(t *testing.T) {
	const flags = "--model accurate --scheme gum"
	for options, want := range map[string]string{
		``:                      "[Mara Quinn]₁ is [a judge]₁. [She]₁ left.\n",
		`"scheme": "ontonotes"`: "[Mara Quinn]₁ is a judge. [She]₁ left.\n",
		`"model": "accurate"`:   "[Mara Quinn]₁ is [a judge]₁. [She]₁ left.\n",
		`"model": "fast"`:       "[Mara Quinn]₁ is a judge. [She]₁ left.\n",
	} {
		invoke(t, `{"text": "Mara Quinn is a judge. She left.", "options": {`+options+`}}`, "resolve --to text "+flags).
			mustBe(t, outcome{out: want})
	}
	got := invoke(t, `{"text": "", "options": {"model": "fast", "scheme": "gum"}}`, "resolve "+flags)
	if !strings.Contains(got.out, `"invalid_option"`) {
		t.Errorf("got %+v", got)
	}
}
