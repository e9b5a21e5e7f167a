package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"limeric/internal/papers/presets"
)

// In these documents "It" is the person, which only a model trained on them would say.
const oddDocuments = `{"text": "Ana bought a lamp. It was cheap.", "entities": [{"mentions": ` +
	`[{"start": 0, "end": 3}, {"start": 19, "end": 21}]}]}
{"text": "Ivo bought a boat. It was large.", "entities": [{"mentions": [{"start": 0, "end": 3}, ` +
	`{"start": 19, "end": 21}]}]}
`

var otherOddDocuments = strings.NewReplacer("Ana", "Eva", "Ivo", "Leo").Replace(oddDocuments)

func TestTrainScoresNoTrainingDocument(t *testing.T) {
	// The key of this copy is one that the model gets wrong, and its spacing differs.
	copied := strings.NewReplacer(`19, "end": 21`, `11, "end": 17`, " was ", "  was ").Replace(oddDocuments)
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments, "copy.jsonl": copied, "dev.jsonl": copied + otherOddDocuments,
	})
	got := invoke(t, "", "train -o m.limeric --preset thesis-4 --dev copy.jsonl train.jsonl")
	if _, err := os.Stat("m.limeric"); err == nil || got.status != exitUsage ||
		!strings.Contains(got.err, "copy.jsonl: all its documents are also training documents") {
		t.Errorf("with a copy: got %+v", got)
	}
	got = invoke(t, "", "train -o m.limeric --preset thesis-4 --dev dev.jsonl train.jsonl")
	if got.status != exitDone || !strings.Contains(got.err, "2 of its 4 documents") ||
		!strings.Contains(got.err, "dev CoNLL F1 100.00") {
		t.Errorf("with some: got %+v", got)
	}
}

func TestTrainThenResolve(t *testing.T) {
	workIn(t, map[string]string{"train.jsonl": oddDocuments, "dev.jsonl": otherOddDocuments})
	got := invoke(t, "", "train -o odd.limeric --preset thesis-4 --dev dev.jsonl train.jsonl")
	if got.status != exitDone || got.out != "" || !strings.Contains(got.err, "dev CoNLL F1 100.00") {
		t.Fatalf("got %+v", got)
	}
	const text = "Wen bought a desk. It was heavy.\n"
	invoke(t, text, "resolve --to text --model odd.limeric").mustBe(t, outcome{
		out: "[Wen]₁ bought a desk. [It]₁ was heavy.\n",
	})
	invoke(t, text, "resolve --to text").mustBe(t, outcome{out: "Wen bought [a desk]₁. [It]₁ was heavy.\n"})

	got = invoke(t, "", "train -o more.limeric --init odd.limeric --dev dev.jsonl train.jsonl")
	if !strings.Contains(got.err, "training thesis-4") ||
		!strings.Contains(got.err, "epoch 0 of") || got.status != exitDone {
		t.Errorf("with --init: got %+v", got)
	}
}

func TestTrainOnWhatAModelLabelled(t *testing.T) {
	labels := strings.ReplaceAll(oddDocuments, `"end": 21}`, `"end": 21, "confidence": 0.9}`)
	workIn(t, map[string]string{"labels.jsonl": strings.Repeat(labels, 20), "gold.jsonl": oddDocuments})
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	if got := invoke(t, "", "train -o odd.limeric labels.jsonl gold.jsonl"); got.status != exitDone ||
		!strings.Contains(got.err, "documents: 42") {
		t.Fatalf("got %+v", got)
	}
	invoke(t, "Wen bought a desk. It was heavy.\n", "resolve --to text --model odd.limeric").mustBe(t, outcome{
		out: "[Wen]₁ bought a desk. [It]₁ was heavy.\n",
	})
	file, _ := os.ReadFile("odd.limeric")
	if left, _ := os.ReadDir(temporary); len(left) > 0 || !bytes.Contains(file, []byte(`"model-labelled documents"`)) {
		t.Errorf("%v is left, or the model does not say that a model labelled its documents", left)
	}
}

func TestConfiguration(t *testing.T) {
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments,
		"mine/c.json": `{"preset": "thesis-5", "add": ["pair.same-verb-pair-2.*"], "remove": ["lexicalised/text"], ` +
			`"prefixes": ["ar-ranking"], "resources": ["pairs"]}`,
		"mine/pairs":    "buy\tbe\t3\n",
		"mine/own.json": `{"epochs": 1}`,
	})
	printed := invoke(t, "", "train --print-config --config mine/c.json")
	if strings.Contains(printed.out, "-text") || !strings.Contains(printed.out, `"pair.same-verb-pair-2.dense"`) ||
		printed.status != exitDone {
		t.Fatalf("got %+v", printed)
	}
	if err := os.WriteFile("printed.json", []byte(printed.out), 0o666); err != nil {
		t.Fatal(err)
	}
	runEvaluation(t, exitDone, "", strings.Fields("train -o a.limeric --config mine/c.json train.jsonl")...)
	runEvaluation(t, exitDone, "", strings.Fields("train -o b.limeric --config printed.json train.jsonl")...)
	a, _ := os.ReadFile("a.limeric")
	if b, _ := os.ReadFile("b.limeric"); !bytes.Equal(a, b) {
		t.Error("the printed configuration gives another model")
	}

	// The model has its resources inside, and keeps them as it goes on.
	if err := os.Remove("mine/pairs"); err != nil {
		t.Fatal(err)
	}
	runEvaluation(t, exitDone, "",
		strings.Fields("train -o c.limeric --init a.limeric --config mine/own.json train.jsonl")...)
	invoke(t, "Wen bought a desk. It was heavy.\n", "resolve --to text --model c.limeric").mustBe(t, outcome{
		out: "[Wen]₁ bought a desk. [It]₁ was heavy.\n",
	})
	got := invoke(t, "", "study weights --model c.limeric --feature pair.same-verb-pair-2.dense")
	if !strings.Contains(got.out, "their verbs are a frequent pair") {
		t.Errorf("got %+v", got)
	}
}

func TestEveryPresetPrintsAConfigurationThatItReads(t *testing.T) {
	for _, preset := range presets.Names() {
		printed := invoke(t, "", "train --print-config --preset "+preset)
		workIn(t, map[string]string{"c.json": printed.out})
		invoke(t, "", "train --print-config --config c.json").mustBe(t, outcome{out: printed.out})
	}
}

func TestBadConfigurations(t *testing.T) {
	for config, want := range map[string]string{
		"{\n\"epochs\": 2,\n}":      "c.json:3: not JSON",
		`{"epochs": "two"}`:         "c.json:1: epochs cannot be a JSON string",
		`{"epoch": 2}`:              `c.json: unknown key "epoch"`,
		`{} {}`:                     "text follows",
		``:                          "cut short",
		`{"epochs": 0}`:             "must be positive",
		`{"epochs": -1}`:            "must be positive",
		`{"preset": "thesis-5"}`:    "--preset is thesis-4, but c.json says thesis-5",
		`{"add": ["pair.none"]}`:    `"pair.none" is no feature`,
		`{"remove": ["secondary"]}`: `cannot remove "secondary"`,
		`{"remove": ["*"]}`:         "no feature is left",
		`{"prefixes": ["rank"]}`:    `unknown prefix "rank"`,
		`{"prefixes": ["ar-ranking", "ar-transition"]}`: "alternatives",
		`{"add": ["pair.same-schema-8.dense"]}`:         "needs narrative schemas of size 8: name the files with --resources",
		`{"window": 3}`:                                 "only the pair presets",
	} {
		workIn(t, map[string]string{"train.jsonl": oddDocuments, "c.json": config})
		got := invoke(t, "", "train -o m.limeric --preset thesis-4 --config c.json train.jsonl")
		if got.status != exitUsage || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v, want %q", config, got, want)
		}
	}
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments, "linear.json": `{"add": ["pair.lifespan"]}`, "less.json": `{"remove": ["grammar"]}`,
	})
	for flags, want := range map[string]string{
		"--config linear.json":                 "pair.lifespan needs one of the thesis's presets",
		"--config less.json --init fast":       "--init keeps the features",
		"--config less.json --preset pair-all": "the features of pair-all are fixed",
	} {
		got := invoke(t, "", "train -o m.limeric train.jsonl "+flags)
		if got.status != exitUsage || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v, want %q", flags, got, want)
		}
	}
}

func TestTrainRefuses(t *testing.T) {
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments, "bad.jsonl": oddDocuments + "{\n", "plain.txt": "Ana left.", "old.limeric": "earlier",
	})
	for commandLine, want := range map[string]outcome{
		"train train.jsonl": {status: exitUsage, err: "--output"},
		"train -o old.limeric --preset best train.jsonl": {
			status: exitUsage, err: `unknown preset "best": choose from fast, `,
		},
		"train -o old.limeric --preset thesis-4 --init fast train.jsonl": {
			status: exitUsage, err: "cannot go on as thesis-4",
		},
		"train -o train.jsonl train.jsonl":  {status: exitUsage, err: "would overwrite an input"},
		"train -o old.limeric bad.jsonl":    {status: exitFailed, err: "bad.jsonl:3"},
		"train -o old.limeric plain.txt":    {status: exitFailed, err: "nothing to learn from"},
		"train -o old.limeric absent.jsonl": {status: exitFailed, err: "absent.jsonl"},
		"train -o new.limeric --init old.limeric train.jsonl": {
			status: exitFailed, err: "old.limeric: not a Limeric model file",
		},
		"resolve --model best plain.txt": {status: exitFailed, err: `best: no such model: give "fast"`},
	} {
		if got := invoke(t, "", commandLine); got.status != want.status || !strings.Contains(got.err, want.err) {
			t.Errorf("%s: got %+v, want %+v", commandLine, got, want)
		}
	}
	fileHolds(t, "old.limeric", "earlier")
	fileHolds(t, "train.jsonl", oddDocuments)
	if entries, _ := os.ReadDir("."); len(entries) != 4 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestTheEpochsThatAreSetAreRun(t *testing.T) {
	const line = `{"text": "Noor came. She left.", ` +
		`"entities": [{"mentions": [{"start": 0, "end": 4}, {"start": 11, "end": 14}]}]}`
	workIn(t, map[string]string{"in.jsonl": line, "set.json": `{"epochs": 8}`})
	write(t, "printed.json", invoke(t, "", "train --print-config").out)
	for config, want := range map[string]string{"set.json": "epoch 8 of 8\n", "printed.json": "epoch 60 of 60\n"} {
		if got := invoke(t, "", "train in.jsonl -o m --config "+config); !strings.HasSuffix(got.err, want) {
			t.Errorf("%s: got %+v, want %q", config, got, want)
		}
	}
}
