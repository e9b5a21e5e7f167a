package main

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

func TestNarrowCoNLL(t *testing.T) {
	for _, rows := range []string{
		"tale 0 Mia (4)\ntale 1 sold -\ntale 2 her (4)\ntale 3 bike -\n",
		"tale 0 Mia (4)\ntale 0 sold -\ntale 0 her (4)\ntale 0 bike -\n",
		"1\tMia\t(4)\n2\tsold\t-\n3\ther\t(4)\n4\tbike\t-\n",
		"tale Mia (4)\ntale sold -\ntale her (4)\ntale bike -\n",
		"Mia (4)\nsold -\nher (4)\nbike -\n",
	} {
		file := "#begin document (tale); part 000\n" + rows + "\n#end document\n"
		if got := invoke(
			t,
			file,
			"convert --to jsonl",
		); !strings.Contains(got.out, `"Mia sold her bike"`) ||
			!strings.Contains(got.out, `"text":"her"`) {
			t.Errorf("%q: got %s%s", rows, got.out, got.err)
		}
		invoke(t, file, "convert --to conll").mustBe(t, outcome{out: file})
		if got := invoke(
			t,
			file,
			"resolve --to conll",
		); !strings.Contains(got.out, "\ntale\t0\t2\ther\t") ||
			strings.Count(got.out, "\t(0)\n") != 2 {
			t.Errorf("%q: got %s%s", rows, got.out, got.err)
		}
	}
}

// conlluRows makes a row of each word, which may have its MISC column after a slash.
func conlluRows(words string) string {
	var b strings.Builder
	for i, word := range strings.Fields(words) {
		form, misc, _ := strings.Cut(word, "/")
		fmt.Fprintf(&b, "%d\t%s\t_\t_\t_\t_\t_\t_\t_\t%s\n", i+1, form, cmp.Or(misc, "_"))
	}
	return b.String() + "\n"
}

func TestCommentsComeOutAsTheyWentIn(t *testing.T) {
	const layout = "# global.Entity = eid-etype-head-other\n"
	for _, opening := range []string{"", "# newdoc\n", "# source = a diary\n# newdoc id=d1\n"} {
		const sentence = "# sent_id = s1\n"
		got := invoke(t, opening+sentence+conlluRows("Mia sold her bike"), "resolve --from conllu --to conllu")
		if !strings.HasPrefix(got.out, opening+layout+sentence+"1\t") {
			t.Errorf("%q: got %s%s", opening, got.out, got.err)
		}
	}
}

func TestAGivenMentionKeepsItsParts(t *testing.T) {
	file := "# newdoc id = d\n" + conlluRows(
		"A/Entity=(e1[1/2]--2 man/Entity=e1[1/2]) came who/Entity=(e1[2/2]--2 sang/Entity=e1[2/2])",
	)
	got := invoke(t, file, "resolve --mentions given --singletons --to conllu")
	lines := strings.Split(got.out, "\n")
	for i, want := range []string{"=(e1[1/2]-person-2", "=e1[1/2])", "\t_", "=(e1[2/2]-person-2", "=e1[2/2])"} {
		if len(lines) < 7 || !strings.HasSuffix(lines[2+i], want) {
			t.Fatalf("got %s%s", got.out, got.err)
		}
	}
}
