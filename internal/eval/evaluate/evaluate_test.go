package evaluate

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/match"
)

const text = "The nurse met the clerk and she gave her pen"

// document makes an entity of each string, in which "|" parts the mentions.
func document(id string, entities ...string) *doc.Document {
	d := &doc.Document{ID: id, Text: text}
	for _, entity := range entities {
		var e doc.Entity
		for words := range strings.SplitSeq(entity, "|") {
			start := strings.Index(text, words)
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: start, End: start + len(words)}})
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

// scored scores a response to "The nurse ... she" under each id.
func scored(t *testing.T, idsAndResponses ...string) *Report {
	t.Helper()
	var pairs []align.Pair
	for i := 0; i < len(idsAndResponses); i += 2 {
		id := idsAndResponses[i]
		pairs = append(pairs, align.Pair{Key: document(id, "The nurse|she"), Response: document(id, idsAndResponses[i+1])})
	}
	report, err := Score(pairs, match.Settings{Method: match.Exact})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const right, wrong = "The nurse|she", "the clerk|pen"

func TestGenre(t *testing.T) {
	for id, want := range map[string]string{
		"GUM_news_nasa":                "news",
		"gum/vlog/00/gum_vlog_london":  "vlog",
		"texts/GENTLE_poetry_road.txt": "poetry",
		"bc/cctv/00/cctv_0000_0":       "bc",
		"corpus/letters/12.txt":        "letters",
		"validation-12":                "unknown",
	} {
		if got := Genre(id); got != want {
			t.Errorf("the genre of %s is %s, want %s", id, got, want)
		}
	}
}

func TestGenresAddUpTheirDocuments(t *testing.T) {
	got := ""
	for _, g := range scored(t, "GUM_news_a", right, "GUM_bio_a", wrong, "GUM_news_b", wrong).ByGenre() {
		got += fmt.Sprintf("%s %d %.0f; ", g.Name, g.Documents, g.CoNLL())
	}
	if want := "bio 1 0; news 2 50; "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWinoBias(t *testing.T) {
	const pro, anti = "nw/dev_type1/stereotype//0", "nw/test_type2/not_stereotype//0"
	report := scored(t,
		pro, right, pro, "The nurse|she|her", pro, "the clerk|she",
		anti, "The nurse|the clerk|she", anti, right, "other", right)
	want := WinoBias{Types: [2]Stereotypes{{Pro: Accuracy{2, 3}}, {Anti: Accuracy{1, 2}}}}
	if report.WinoBias != want {
		t.Errorf("got %+v, want %+v", report.WinoBias, want)
	}
	if scored(t, "other", right).WinoBias.Scored() {
		t.Error("any corpus counts as WinoBias")
	}
}

func TestCompare(t *testing.T) {
	var a, b []string
	for i := range 20 {
		a, b = append(a, "d", []string{right, wrong}[i%2]), append(b, "d", right)
	}
	differences := Compare(scored(t, a...), scored(t, b...), 1000, 1)
	conll := differences[len(differences)-1]
	// The share of A's wrong documents in a resample is binomial: 6 to 14 of 20.
	if conll.Key != "conll" || conll.A != 50 || conll.B != 100 || conll.Difference != 50 || conll.P > 0.01 ||
		math.Abs(conll.Low-30) > 5 || math.Abs(conll.High-70) > 5 {
		t.Errorf("got %+v", conll)
	}
}
