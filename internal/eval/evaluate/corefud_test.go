package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/match"
	"limeric/internal/eval/metric"
	"limeric/internal/format"
)

// annotated is a sentence of eight words, with an empty node after the fifth and the seventh. Each mark is a
// node's id and its Entity attribute, as in "5.1=(e1--1)".
func annotated(t *testing.T, marks string) *doc.Document {
	t.Helper()
	file := "# newdoc id = d\n# global.Entity = eid-etype-head-other\n"
	for id := range strings.FieldsSeq("1 2 3 4 5 5.1 6 7 7.1 8") {
		misc := "_"
		for mark := range strings.FieldsSeq(marks) {
			if entity, ok := strings.CutPrefix(mark, id+"="); ok {
				misc = "Entity=" + entity
			}
		}
		file += fmt.Sprintf("%s\tw\t_\t_\t_\t_\t_\t_\t_\t%s\n", id, misc)
	}
	for d, err := range format.Documents(nil, format.ReadOptions{Stdin: strings.NewReader(file + "\n")}) {
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	return nil
}

func scoreMarks(t *testing.T, method match.Method, key, response string) *Report {
	t.Helper()
	pair := align.Pair{Key: annotated(t, key), Response: annotated(t, response)}
	report, err := Score([]align.Pair{pair}, match.Settings{Method: method, Singletons: true})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEmptyNodesAreWordsOfTheirMentions(t *testing.T) {
	const zeroHead, wordHead = "5=(e1--2 7=e1)", "5=(e1--1 7=e1)"
	for _, c := range []struct {
		name, key, response string
		matchedBy           []match.Method
	}{
		{"another head", zeroHead, wordHead, []match.Method{match.Exact, match.Partial}},
		{"the key's empty head at the edge", zeroHead, "5=(e1--1 5.1=e1)", []match.Method{match.Partial}},
		{"the response's empty head", wordHead, "5=(e1--2 5.1=e1)", []match.Method{match.Partial}},
		{"without the empty head", zeroHead, "5=(e1--1)", nil},
		{"without an empty node", "5=(e1--1 5.1=e1)", "5=(e1--1)", []match.Method{match.Head, match.Partial}},
		{"with one too many", "5=(e1--1)", "5=(e1--1 5.1=e1)", []match.Method{match.Head}},
	} {
		for _, method := range []match.Method{match.Exact, match.Head, match.Partial} {
			got := scoreMarks(t, method, c.key, c.response).Score(metric.Mentions).F1 == 100
			if got != slices.Contains(c.matchedBy, method) {
				t.Errorf("%s, %s: matched is %v", c.name, method, got)
			}
		}
	}
}

func TestMentionOverlapRatio(t *testing.T) {
	for _, c := range []struct {
		name, key, response string
		want                metric.Counts
	}{
		{"nested in crossing", "1=(e1--1(e2--1 2=e2) 4=e1)", "2=(e1--1 3=(e2--1 4=e1) 5=e2)", metric.Counts{Correct: 3,
			Key: 6, Response: 6}},
		{"one to one", "1=(e1--1 4=e1)", "1=(e1--1) 2=(e2--1 4=e2)", metric.Counts{Correct: 3, Key: 4, Response: 4}},
		{"empty nodes", "5=(e1--1 6=e1) 7.1=(e2--1)", "5.1=(e1--1) 7.1=(e1--1)", metric.Counts{Correct: 2, Key: 4,
			Response: 2}},
		{"a gap", "1=(e1[1/2]--1) 4=(e1[2/2]--1)", "1=(e1--1 4=e1)", metric.Counts{Correct: 2, Key: 2, Response: 4}},
	} {
		for _, method := range []match.Method{match.Exact, match.Head, match.Partial} {
			if got := scoreMarks(t, method, c.key, c.response).Overlap; got != c.want {
				t.Errorf("%s, %s: got %+v, want %+v", c.name, method, got, c.want)
			}
		}
	}
}

func TestZeroAnaphors(t *testing.T) {
	const key = "1=(e1--1) 2=(e2--1) 5.1=(e1--1)"
	for _, c := range []struct {
		name, response string
		want           metric.Counts
	}{
		{"right", "1=(e1--1) 5.1=(e1--1)", metric.Counts{Correct: 1, Key: 1, Response: 1}},
		{"a wrong link", "2=(e1--1) 5.1=(e1--1)", metric.Counts{Key: 1, Response: 1}},
		{"first in its entity", "5.1=(e1--1) 8=(e1--1)", metric.Counts{Key: 1}},
		{"missing", "1=(e1--1)", metric.Counts{Key: 1}},
		{"one too many", "1=(e1--1) 5.1=(e1--1) 7.1=(e1--1)", metric.Counts{Correct: 1, Key: 1, Response: 2}},
	} {
		if got := scoreMarks(t, match.Head, key, c.response).Zeros; got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestBLANCWhereOnlyTheResponseHasLinks(t *testing.T) {
	// Two of the key's three non-links are found, and none is wrong.
	const nonLinks = 80.0
	corefUD := scoreMarks(t, match.Exact, "1=(e1--1) 2=(e2--1) 3=(e3--1)", "1=(e1--1) 2=(e1--1) 3=(e3--1)")
	pair := align.Pair{Key: document("d", "nurse", "clerk", "she"), Response: document("d", "nurse|clerk", "she")}
	reference, err := Score([]align.Pair{pair}, match.Settings{Method: match.Exact, Singletons: true})
	if err != nil {
		t.Fatal(err)
	}
	a, b := corefUD.Score(metric.BLANC).F1, reference.Score(metric.BLANC).F1
	if math.Abs(a-nonLinks/2) > 1e-9 || math.Abs(b-nonLinks) > 1e-9 {
		t.Errorf("got %v for CoNLL-U and %v for the rest", a, b)
	}
}

func TestSeen(t *testing.T) {
	trainedOn := []string{"12_a_tale_brat", "GUM_news_fire", "7", "train/a.txt", "notes.jsonl:3"}
	for id, want := range map[string]bool{
		"12_a_tale": true, "12_a_tale_brat_0": true, "litbank/12_a_tale_brat.conll": true, "12_a_tale_too": false,
		"gum/news/00/gum_news_fire": true, "GUM_news_flood": false,
		"7": false, "train/a.txt": true, "test/a.txt": false, "notes.jsonl:3": true, "test/notes.jsonl:3": false,
	} {
		if got := Seen([]*doc.Document{{ID: id}}, trainedOn) != nil; got != want {
			t.Errorf("%s: seen is %v", id, got)
		}
	}
}
