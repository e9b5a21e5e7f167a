package main

import (
	"strings"
	"testing"
)

func TestConvertSplitsWordsAndJoinsSentencesForMentions(t *testing.T) {
	const in = `{"id": "d", "text": "See EU/Ukraine. It waits. So there.", "entities": [
		{"mentions": [{"start": 7, "end": 10}, {"start": 16, "end": 28}]}]}`
	conll := invoke(t, strings.ReplaceAll(in, "\n", ""), "convert --to conll")
	got := invoke(t, conll.out, "convert --to pretty")
	if want := "[Ukr]₁ aine .\n[It waits . So]₁ there .\n"; !strings.Contains(got.out, want) {
		t.Errorf("got\n%s%s\nwant\n%s", got.out, got.err, want)
	}
}

func TestConvertReportsALossOnce(t *testing.T) {
	const line = `{"text": "Ana", "topic": 1, "entities": [{"type": "person", "mentions": [{"start": 0, "end": 3}]}]}` +
		"\n"
	got := invoke(t, line+line, "convert --to conll")
	want := "limeric: left out what conll cannot hold: entity types; other JSON keys\n"
	if got.err != want || got.status != exitDone {
		t.Errorf("got %+v, want %q", got, want)
	}
}

func TestConvertReportsWhatEntitiesLose(t *testing.T) {
	const lost = "limeric: left out what jsonl cannot hold: entities' own ids and keys\n"
	for entity, want := range map[string]string{
		`"id": 0, "mentions": [{"start": 0, "end": 3}]`:        "",
		`"id": "Q42", "mentions": [{"start": 0, "end": 3}]`:    lost,
		`"note": 1, "mentions": [{"start": 0, "end": 3}]`:      lost,
		`"mentions": [{"start": 0, "end": 3, "note": 1}]`:      lost,
		`"mentions": [{"start": 0, "end": 3, "kind": "name"}]`: lost,
	} {
		got := invoke(t, `{"text": "Ana", "entities": [{`+entity+`}]}`, "convert")
		if got.err != want || got.status != exitDone {
			t.Errorf("%s: got %+v, want %q", entity, got, want)
		}
	}
}

func TestJSONLinesHoldsMentionsThatCross(t *testing.T) {
	const clusters = `"clusters":[[[0,2],[1,3]]]`
	once := invoke(t, `{"sentences":[["a","b","c","d"]],`+clusters+`}`, "convert")
	if !strings.Contains(once.out, clusters) || !strings.Contains(once.out, `"text":"b c d"`) || once.err != "" {
		t.Errorf("got %+v", once)
	}
	invoke(t, once.out, "convert").mustBe(t, once)
	for _, to := range []string{"conll", "conllu"} {
		if got := invoke(t, once.out, "convert --to "+to); !strings.Contains(got.err, "mentions that cross") {
			t.Errorf("%s: got %+v", to, got)
		}
	}
}

func TestConvertRefusesWhatAFormatIsNotMadeFrom(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Hi"})
	invoke(t, "", "convert a.txt --to ptb").mustBe(t, outcome{
		exitFailed, "", "limeric: a.txt: the document has no phrase-structure trees to write\n",
	})
	invoke(t, "", "convert a.txt --to gap").mustBe(t, outcome{
		exitFailed, "", "limeric: a.txt: only a row of the GAP corpus has answers in GAP's form\n",
	})
}

func TestConvertToBratAndBack(t *testing.T) {
	workIn(t, nil)
	const entities = `"text": "Zoë ran. She fell.", "entities": [{"mentions": [{"start": 0, "end": 3}, {"start": 9, ` +
		`"end": 12}]}]}` + "\n"
	const annotation = "T1\tMention 0 3\tZoë\nT2\tMention 9 12\tShe\nR1\tCoreference Arg1:T2 Arg2:T1\n"
	in := `{"id": "../a", ` + entities + `{"id": "A", ` + entities
	invoke(t, in, "convert --to brat -o out").mustBe(t, outcome{})
	fileHolds(t, "out/a.ann", annotation)
	fileHolds(t, "out/A-2.txt", "Zoë ran. She fell.")
	got := invoke(t, "", "convert out --to pretty")
	if strings.Count(got.out, "[Zoë]₁ ran. [She]₁ fell.") != 2 || got.err != "" {
		t.Errorf("got %+v", got)
	}
	for _, commandLine := range []string{"convert out --to brat -o out", "convert out -o one.ann"} {
		if got := invoke(t, "", commandLine); got.status != exitUsage {
			t.Errorf("%s: got %+v", commandLine, got)
		}
	}
}
