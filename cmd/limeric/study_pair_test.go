package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// pairCorpus has documents of two genres, in which a name and its pronouns are one entity and a thing another.
func pairCorpus(names ...string) string {
	var lines strings.Builder
	for i, name := range names {
		fmt.Fprintf(&lines,
			`{"doc_key": "GUM_%s_%s", "sentences": [[%[2]q, "saw", "a", "boat", "."], ["She", "bought", "the", "boat", "."], `+
				`["Then", "she", "sold", "it", "."]],`+
				`"clusters": [[[0, 0], [5, 5], [11, 11]], [[2, 3], [7, 8], [13, 13]]]}`+"\n", []string{"bio", "news"}[i%2], name)
	}
	return lines.String()
}

// sheBought is a parse in XLE's form.
const sheBought = `fstructure('She bought the boat.', [], [], [],
	[cf(1,eq(attr(var(0),'FIRST'),var(1))), cf(1,eq(attr(var(1),'PRED'),semform('she',0,[],[])))],
	[cf(1,terminal(2,'she',[1])), cf(1,phi(2,var(1))), cf(1,surfaceform(1,'^ she',1,4))]).`

func TestPairStudy(t *testing.T) {
	files := map[string]string{
		"train.jsonl": pairCorpus("Ana", "Eva", "Ida", "Mia"), "test.jsonl": pairCorpus("Lea", "Noor"),
	}
	for _, id := range strings.Fields("bio_Ana news_Eva bio_Ida news_Mia bio_Lea news_Noor") {
		files["parses/GUM_"+id+"/2.pl"] = sheBought
	}
	workIn(t, files)
	report := decodeEvaluation[struct {
		Tables []struct {
			Name string
			Rows []json.RawMessage
		}
	}](t, strings.Fields("study pair --train train.jsonl --test test.jsonl --xle parses --steps 2 --chart curves.svg")...)
	rows := map[string][]json.RawMessage{}
	for _, table := range report.Tables {
		rows[table.Name] = table.Rows
	}
	for _, c := range []struct {
		table     string
		row, rows int
		want      string
	}{
		{"overall", 5, 6, `{"system":"one entity","muc_recall":100.00,"muc_precision":80.00,"muc_f1":88.89,`},
		{"genres", 6, 10, `{"genre":"news","documents":1,"system":"pair-tagger","muc_recall":100.00,`},
		{"curves_muc", 0, 2, `{"documents":2,"pair-baseline":`},
		{"curves_conll", 1, 2, `{"documents":4,"pair-baseline":`},
		{"links", 0, 15, `{"kind":"pronoun","system":"pair-baseline","recall":100.00,"precision":100.00,`},
		{"errors", 0, 5, `{"system":"pair-baseline","right":8,"missing":0,`},
		{"parses", 0, 6, `{"split":"train","genre":"all","sentences":12,"failed_share":66.7,"fragment_share":100.0}`},
	} {
		if got := rows[c.table]; len(got) != c.rows || !strings.HasPrefix(string(got[c.row]), c.want) {
			t.Errorf("%s: got %s, want %d rows with %s", c.table, got, c.rows, c.want)
		}
	}
	if svg, err := os.ReadFile("curves.svg"); err != nil || !strings.Contains(string(svg), "pair-lfg") {
		t.Errorf("the chart is %.40q, %v", svg, err)
	}

	// The study's last system is the model that train writes and resolve runs.
	for _, command := range []string{
		"train -o pair.limeric --preset pair-all --mentions given --xle parses train.jsonl",
		"resolve --model pair.limeric --mentions given --xle parses test.jsonl -o response.jsonl",
	} {
		runEvaluation(t, exitDone, "", strings.Fields(command)...)
	}
	score := decodeEvaluation[struct{ CoNLL float64 }](t, "score", "test.jsonl", "response.jsonl")
	if want := fmt.Sprintf(`"conll_f1":%.2f,`, score.CoNLL); !strings.Contains(string(rows["overall"][4]), want) {
		t.Errorf("the study has %s, and score gives %s", rows["overall"][4], want)
	}
}

func TestXLEAndFStructures(t *testing.T) {
	workIn(t, map[string]string{
		"story.txt": "She bought the boat. It sank.", "parses/story/1.pl": sheBought, "other.txt": "She left.",
	})
	for command, want := range map[string]outcome{
		"resolve --xle parses --to fstructure story.txt": {
			out: "sentence 1: She bought the boat.\n[\n  FIRST [PRED 'she']]\n\n# story.txt, sentence 2: It sank.\nno parse\n",
		},
		"resolve --to fstructure other.txt":     {out: "SUBJ [PRED 'she', PRON-TYPE pers"},
		"convert --to conllu parses/story/1.pl": {out: "1\tShe\tshe\t_\t_\t_\t_\t_\t_\tFPath=ROOT\n2\tbought\t"},
		"convert --to fstructure other.txt":     {status: exitFailed, err: "use resolve"},
		"resolve --xle parses other.txt": {
			status: exitFailed, out: `{"id":"other.txt","error"`, err: `parses has no folder "other"`,
		},
		"resolve --xle nowhere story.txt":            {status: exitUsage, err: "--xle nowhere: no such folder"},
		"resolve --xle parses --stream story.txt":    {status: exitUsage, err: "--stream"},
		"study pair --train a --test b --variance 0": {status: exitUsage, err: "--variance"},
	} {
		got := invoke(t, "", command)
		if got.status != want.status || !strings.Contains(got.out, want.out) || !strings.Contains(got.err, want.err) {
			t.Errorf("%s: got %+v, want %+v", command, got, want)
		}
	}
}
