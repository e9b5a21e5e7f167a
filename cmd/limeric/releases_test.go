package main

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/papers/presets"
	"limeric/internal/pipeline"
	"limeric/internal/train/annotator"
	"limeric/internal/train/network"
	"limeric/internal/train/resolver"
)

var update = flag.Bool("update", false, "rewrite testdata/api.txt, and this release's folder in testdata/releases")

// Each release has a folder of what it wrote: an output of each format and a small model of
// each kind with its answer, all made from one text. Only this release's folder is ever rewritten.
var releases = filepath.Join(repository, "testdata", "releases")

const storedText = `Ana Reyes keeps a dog. She feeds it at dawn, and it follows her to the café.

"I like your dog," said Tom Hale. He knelt, and the dog licked his hand. Zoë laughed at him.
`

// storedOutputs names a file for each format whose entities are read again.
var storedOutputs = map[string]string{
	"jsonl": "output.jsonl", "conllu": "output.conllu", "conll": "output.conll", "brat": "output.ann",
}

// otherOutputs are the rest of the formats that are both written and read. Each has its
// command, which takes the text on standard input, and something that reading it must find.
var otherOutputs = map[string]struct {
	name    string
	command []string
	holds   string
}{
	"text": {"marked.txt", []string{"resolve"}, "Ana Reyes"},
	"csv":  {"output.csv", []string{"resolve"}, "Ana Reyes"},
	"html": {"output.html", []string{"resolve"}, "Entities"}, // The rest of the page is made by its script.
	"ptb": {
		"output.mrg", []string{"convert", filepath.Join(repository, "internal", "format", "testdata", "trees.mrg")}, "tried",
	},
	"gap": {
		"output.tsv",
		[]string{"resolve", filepath.Join(repository, "cmd", "limeric", "testdata", "scoring", "gap.tsv")}, "row-3",
	},
}

// storedModels has a configuration for each kind of scorer, with few features so that the files are small.
var storedModels = map[string]presets.Config{
	pipeline.NetworkScorer: {
		Preset: "fast", Features: []string{"pair.exact-match", "anaphor.length", "anaphor.head-text", "closest.head-text"},
	},
	pipeline.LinearScorer: {
		Preset: "thesis-6", Features: []string{
			"pair.exact-match", "pair.head-match", "anaphor.length", "anaphor.head-text", "closest.head-text",
			"competition/stack-first",
		},
	},
	pipeline.PairScorer: {Preset: "pair-all"},
}

func TestEveryReleasesFilesOpen(t *testing.T) {
	if *update {
		storeRelease(t, filepath.Join(releases, release))
	}
	folders, _ := filepath.Glob(filepath.Join(releases, "*"))
	if !slices.Contains(folders, filepath.Join(releases, release)) {
		t.Fatalf("release %s has no files yet: run this test with -update", release)
	}
	conll := func(key, response string) float64 {
		return decodeEvaluation[struct{ CoNLL float64 }](t, "score", key, response).CoNLL
	}
	for _, folder := range folders {
		key := filepath.Join(folder, storedOutputs["jsonl"])
		for _, name := range storedOutputs {
			if score := conll(key, filepath.Join(folder, name)); score != 100 {
				t.Errorf("%s/%s scores %.2f against the same entities in JSON", folder, name, score)
			}
		}
		for from, o := range otherOutputs {
			read, _ := runEvaluation(t, exitDone, "", "convert", "--from", from, filepath.Join(folder, o.name))
			if !strings.Contains(read, o.holds) {
				t.Errorf("%s/%s is read as\n%s", folder, o.name, read)
			}
		}
		// Rules may change between releases, but a model must still answer much as it did.
		models, _ := filepath.Glob(filepath.Join(folder, "*.limeric"))
		for _, model := range models {
			response := filepath.Join(t.TempDir(), "response.jsonl")
			runEvaluation(t, exitDone, "", "resolve", "--model", model, key, "-o", response)
			if score := conll(model+".jsonl", response); score < 80 {
				t.Errorf("%s scores %.2f against its own answer at the time", model, score)
			}
		}
		if len(models) < len(storedModels) {
			t.Errorf("%s has %d models", folder, len(models))
		}
	}
}

func TestEveryFormatThatIsReadAgainIsStored(t *testing.T) {
	for _, name := range format.Writable() {
		if slices.Contains(format.Readable(), name) && storedOutputs[name] == "" && otherOutputs[name].name == "" {
			t.Errorf("no release stores %s", name)
		}
	}
}

func storeRelease(t *testing.T, folder string) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(folder, 0o777))
	for to, name := range storedOutputs {
		runEvaluation(t, exitDone, storedText, "resolve", "--to", to, "-o", filepath.Join(folder, name))
	}
	for to, o := range otherOutputs {
		runEvaluation(t, exitDone, storedText, append(o.command, "--to", to, "-o", filepath.Join(folder, o.name))...)
	}
	// A word must be seen several times to be learned.
	var treebank []*doc.Document
	for d, err := range format.Documents(slices.Repeat([]string{filepath.Join(folder, storedOutputs["conllu"])}, 12),
		format.ReadOptions{}) {
		must(err)
		treebank = append(treebank, d)
	}
	sources := filepath.Join(repository, "internal", "lang", "lexicon", "compile", "testdata") + string(filepath.Separator)
	sections, err := compile.Lexicon(compile.Sources{
		Brown: sources + "brown.paths", BergsmaLin: []string{sources + "usage.txt"}, FirstNames: sources + "names.tsv",
		WordNet: sources + "wordnet",
	})
	must(err)
	lex, err := lexicon.Open(sections)
	must(err)
	trained, err := annotator.Train(t.Context(), annotator.Data{Lexicon: lex, Treebanks: treebank}, annotator.Config{
		Embedding: 64, Hidden: 64, Layers: 1, Epochs: 150, Seed: 1,
	})
	must(err)
	maps.Copy(sections, trained)
	base, err := pipeline.OpenBase(sections)
	must(err)
	for kind, config := range storedModels {
		recipe, err := config.Recipe()
		must(err)
		if method, ok := recipe.Method.(network.Method); ok {
			method.Members = 1
			recipe.Method = method
		}
		model, err := resolver.Train(t.Context(), resolver.Job{
			Recipe: recipe, Base: base, Corpora: corporaOf(treebank, nil), Seed: 1,
		})
		must(err)
		must(os.WriteFile(filepath.Join(folder, kind+".limeric"), model, 0o666))
	}
	// A kind that train cannot make is put in the folder beforehand.
	models, _ := filepath.Glob(filepath.Join(folder, "*.limeric"))
	for _, model := range models {
		runEvaluation(t, exitDone, storedText, "resolve", "--model", model, "-o", model+".jsonl")
	}
}
