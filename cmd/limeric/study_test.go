package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestEveryStudyReports(t *testing.T) {
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments, "dev.jsonl": strings.ReplaceAll(oddDocuments, "bought", "wanted"),
	})
	runEvaluation(t, exitDone, "", strings.Fields("train -o m.limeric --preset thesis-6 train.jsonl")...)
	const training = " --train train.jsonl --seeds 1 --annotation gold"
	for commandLine, want := range map[string]string{
		"alignment dev.jsonl":                             "alignment",
		"heads dev.jsonl":                                 "heads",
		"accessibility dev.jsonl --chart c.svg":           "ranks transitions trends",
		"depth dev.jsonl --model m.limeric --chart c.svg": "depth",
		"association dev.jsonl --chart c.svg":             "6.2 6.4 6.5 6.6 6.7",
		"resources dev.jsonl --chart c.svg":               "coverage links arguments overlap",
		"weights --model m.limeric --chart c.svg":         "classes extremes anaphoricity",
		"weights --model m.limeric --feature pair.head-match+*": "pair.head-match+size pair.head-match+specific " +
			"pair.head-match+genre pair.head-match+head-text",
		"ablation --dev dev.jsonl --chart c.svg" + training:         "4.4",
		"thesis --test dev.jsonl --chart c.svg" + training:          "7.11",
		"thesis --dev dev.jsonl --table 5.5 --table 7.7" + training: "5.5 7.7",
	} {
		os.Remove("c.svg")
		got := invoke(t, "", "study "+commandLine+" --json")
		var report struct{ Tables []struct{ Name string } }
		var names []string
		err := json.Unmarshal([]byte(got.out), &report)
		for _, table := range report.Tables {
			names = append(names, table.Name)
		}
		if err != nil || got.status != exitDone || strings.Join(names, " ") != want {
			t.Errorf("%s: got the tables %q from %+v", commandLine, names, got)
		}
		chart, _ := os.ReadFile("c.svg")
		if strings.Contains(commandLine, "--chart") != strings.Contains(string(chart), "<text") {
			t.Errorf("%s draws %q", commandLine, chart)
		}
	}
	if got := invoke(t, "", "study heads dev.jsonl dev.jsonl"); !strings.Contains(got.err, "2 of the 4 documents repeat") {
		t.Errorf("got %+v", got)
	}
	got := invoke(t, "", "study thesis --test train.jsonl"+training)
	if !strings.Contains(got.err, "2 of the 2 test documents are trained on") || !strings.Contains(got.out, "thesis-7") {
		t.Errorf("got %+v", got)
	}
}

func TestStudiesRefuse(t *testing.T) {
	workIn(t, map[string]string{"a.jsonl": oddDocuments, "plain.txt": "Ana left."})
	for commandLine, want := range map[string]outcome{
		"heads": {
			status: exitUsage, err: "give either annotated documents, or --data",
		},
		"heads plain.txt":                               {status: exitFailed, err: "nothing to study"},
		"heads --data absent":                           {status: exitFailed, err: "splits.md"},
		"heads a.jsonl -o a.jsonl":                      {status: exitUsage, err: "would overwrite an input"},
		"heads a.jsonl -o absent/out.txt":               {status: exitFailed, err: "its folder does not exist"},
		"depth a.jsonl --chart c.png":                   {status: exitUsage, err: "must end in .svg"},
		"weights --model fast":                          {status: exitUsage, err: "needs one of thesis-4 to thesis-7"},
		"association a.jsonl --feature pair.depth":      {status: exitUsage, err: "two different features"},
		"association a.jsonl --feature pair.depth,none": {status: exitUsage, err: `"none" cannot be counted`},
		"resources --winograd a.jsonl":                  {status: exitFailed, err: "not a collection of Winograd schemas"},
		"resources a.jsonl --resources plain.txt":       {status: exitFailed, err: "plain.txt: not Brown clusters"},
		"thesis --train a.jsonl":                        {status: exitUsage, err: "give --test"},
		"thesis --data d --table 9.9":                   {status: exitUsage, err: `unknown table "9.9"`},
		"thesis --data d --seeds 0":                     {status: exitUsage, err: "--seeds must be"},
		"thesis --train a.jsonl --dev a.jsonl --table 7.5": {
			status: exitUsage, err: "needs FrameNet's luIndex.xml: name the files with --resources",
		},
		"ablation --data d --preset fast":     {status: exitUsage, err: "fast is not one of the thesis's presets"},
		"ablation --data d --preset pair-all": {status: exitUsage, err: "pair-all is not one of the thesis's presets"},
	} {
		got := invoke(t, "", "study "+commandLine)
		if got.status != want.status || !strings.Contains(got.err, want.err) || got.out != "" {
			t.Errorf("%s: got %+v, want %+v", commandLine, got, want)
		}
	}
	fileHolds(t, "a.jsonl", oddDocuments)
}

func TestInduceThenTrain(t *testing.T) {
	story := strings.Repeat("Ana opened the door. She closed it.\n\n", 6)
	workIn(t, map[string]string{"texts/a.txt": story, "texts/b.txt": story, "train.jsonl": oddDocuments, "empty.txt": ""})
	got := invoke(t, "", "induce -o out --clusters 4 texts")
	if got.status != exitDone || !strings.Contains(got.err, "too little text for any schemas") {
		t.Fatalf("got %+v", got)
	}
	pairs, _ := os.ReadFile("out/verb-pair-orders")
	clusters, _ := os.ReadFile("out/brown.paths")
	if !strings.Contains(string(pairs), "open\tclose\t") || !strings.Contains(string(clusters), "\tdoor\t12\n") {
		t.Errorf("got\n%s%s", pairs, clusters)
	}
	// A document that cannot be read fails the command, and costs the others nothing.
	got = invoke(t, "", "induce -o again --clusters 4 --jobs 1 texts absent.txt")
	if got.status != exitFailed || !strings.Contains(got.err, "absent.txt") {
		t.Errorf("got %+v", got)
	}
	fileHolds(t, "again/brown.paths", string(clusters))
	got = invoke(t, "", "train -o m.limeric --preset thesis-7 --resources out train.jsonl")
	if got.status != exitDone || strings.Contains(got.err, "warning") {
		t.Errorf("got %+v", got)
	}
	for commandLine, want := range map[string]outcome{
		"induce -o out empty.txt":           {status: exitFailed, err: "no text"},
		"induce -o out --clusters 1 texts":  {status: exitUsage, err: "--clusters must be"},
		"induce -o out out/brown.paths":     {status: exitUsage, err: "would overwrite an input"},
		"induce -o train.jsonl texts/a.txt": {status: exitFailed, err: "train.jsonl"},
	} {
		if got := invoke(t, "", commandLine); got.status != want.status || !strings.Contains(got.err, want.err) {
			t.Errorf("%s: got %+v, want %+v", commandLine, got, want)
		}
	}
	fileHolds(t, "out/brown.paths", string(clusters))
}

func TestAblationTakesAResourceThatIsNamedTwice(t *testing.T) {
	const features = `"features": ["pair.head-match", "pair.same-verb-pair-1.dense"]`
	workIn(t, map[string]string{
		"train.jsonl": oddDocuments, "dev.jsonl": strings.ReplaceAll(oddDocuments, "bought", "wanted"),
		"pairs": "buy\tsell\t3\n", "copy": "buy\tsell\t3\n",
		"with.json": `{` + features + `, "resources": ["pairs"]}`, "without.json": `{` + features + `}`,
	})
	ablation := func(flags string) outcome {
		return invoke(t, "", "study ablation --train train.jsonl --dev dev.jsonl --seeds 1 --annotation gold "+flags)
	}
	once := ablation("--config with.json")
	if once.status != exitDone || !strings.Contains(once.out, "without frame-semantics") {
		t.Fatalf("got %+v", once)
	}
	ablation("--config with.json --resources ./pairs").mustBe(t, once)
	// The resource is needed, and another file of its kind is refused.
	for flags, want := range map[string]string{
		"--config without.json": "needs verb pairs", "--config with.json --resources copy": "copy",
	} {
		if got := ablation(flags); got.status == exitDone || !strings.Contains(got.err, want) {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
}
