// Package corpus finds the splits of the public corpora in a data folder that
// is laid out as docs/research/data.md describes.
package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format"
)

// Folder is the path of the data folder.
type Folder string

// Split is a part of a corpus.
type Split string

// The splits.
const (
	Train Split = "train"
	Dev   Split = "dev"
	Test  Split = "test"
)

// Path is the path of a file in the folder.
func (f Folder) Path(elem ...string) string { return filepath.Join(string(f), filepath.Join(elem...)) }

// Read returns every document of the files, or the first error.
func Read(opts format.ReadOptions, paths ...string) ([]*doc.Document, error) {
	var docs []*doc.Document
	for d, err := range format.Documents(paths, opts) {
		if err != nil {
			return nil, err
		}
		docs = append(docs, d)
	}
	return docs, nil
}

// EWT is a split of the English Web Treebank.
func (f Folder) EWT(split Split) ([]*doc.Document, error) {
	return Read(format.ReadOptions{}, f.Path("UD_English-EWT", "en_ewt-ud-"+string(split)+".conllu"))
}

// GUM is a split of GUM with its own scheme of coreference.
func (f Folder) GUM(split Split) ([]*doc.Document, error) { return f.gumLayer(split, "dep") }

// OntoGUM is a split of GUM with OntoNotes' scheme of coreference.
func (f Folder) OntoGUM(split Split) ([]*doc.Document, error) {
	return f.gumLayer(split, "coref/ontogum/conllu")
}

// gumNames lists the documents of a split. Reddit's are left out, because GUM
// is published without their text.
func (f Folder) gumNames(split Split) ([]string, error) {
	path := f.Path("gum", "splits.md")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var names []string
	section := ""
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			section = heading
		} else if name, ok := strings.CutPrefix(line, "* "); ok && section == string(split) &&
			!strings.Contains(name, "_reddit_") {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s: no documents under %q", path, split)
	}
	return names, nil
}

func (f Folder) gumLayer(split Split, layer string) ([]*doc.Document, error) {
	paths, err := f.gumNames(split)
	if err != nil {
		return nil, err
	}
	for i, name := range paths {
		paths[i] = f.Path("gum", layer, name+".conllu")
	}
	return Read(format.ReadOptions{}, paths...)
}

// LitBank is a split of LitBank's fold 0.
func (f Folder) LitBank(split Split) ([]*doc.Document, error) {
	return f.litBank(split, func(id string) string { return f.Path("litbank", "coref", "conll", id+"_brat.conll") })
}

// Novels is the whole books that a split of LitBank's fold 0 is taken from.
func (f Folder) Novels(split Split) ([]*doc.Document, error) {
	novels, err := f.litBank(split, func(id string) string {
		path := f.Path("litbank", "original", id+".txt")
		if _, err := os.Stat(path + ".gz"); err == nil {
			return path + ".gz"
		}
		return path
	})
	for _, d := range novels {
		d.ID, _, _ = strings.Cut(filepath.Base(d.ID), ".txt")
	}
	return novels, err
}

func (f Folder) litBank(split Split, pathOf func(id string) string) ([]*doc.Document, error) {
	ids, err := os.ReadFile(f.Path("lrec2020-coref", "data", "litbank_tenfold_splits", "0", string(split)+".ids"))
	if err != nil {
		return nil, err
	}
	paths := strings.Fields(string(ids))
	for i, id := range paths {
		paths[i] = pathOf(strings.TrimSuffix(id, "_brat.tsv"))
	}
	return Read(format.ReadOptions{}, paths...)
}

// GAP is the part of GAP that may be trained on, or the part for measuring.
func (f Folder) GAP(split Split) ([]*doc.Document, error) {
	name := "validation"
	if split == Train {
		name = "development"
	}
	return Read(format.ReadOptions{}, f.Path("gap-coreference", "gap-"+name+".tsv"))
}

// OntoGUMText is OntoGUM's dev or test split as running text.
func (f Folder) OntoGUMText(split Split) ([]*doc.Document, error) {
	return Read(format.ReadOptions{}, f.Path("ontogum-text", string(split)+".jsonl"))
}
