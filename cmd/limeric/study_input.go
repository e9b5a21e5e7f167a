package main

import (
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/gap"
	"limeric/internal/train/corpus"
)

// splitInput is where a split comes from, and where it goes.
type splitInput struct {
	split     corpus.Split
	paths     []string
	documents *[]*doc.Document
}

// readSplit reads the paths, or without any that split of OntoGUM in the data folder. The
// documents must be annotated in full.
func (f *studyFlags) readSplit(
	std *streams, paths []string, data string, split corpus.Split,
) (docs []*doc.Document, err error) {
	if len(paths) == 0 {
		return corpus.Folder(data).OntoGUM(split)
	}
	if docs, err = f.read(std, paths...); err != nil {
		return nil, err
	}
	linked, texts := false, map[string]bool{}
	for _, d := range docs {
		texts[d.Text] = true
		if _, ok := gap.RowOf(d); ok {
			return nil, fmt.Errorf("%s: GAP marks one pronoun in a text, and a study needs every entity", d.ID)
		}
		linked = linked || slices.ContainsFunc(d.Entities, func(e doc.Entity) bool { return len(e.Mentions) > 1 })
	}
	if !linked {
		return nil, fmt.Errorf("%s: nothing to study: no document has an entity with two mentions", paths[0])
	}
	// A folder of CoNLL-2012 has each text with gold layers, and again with automatic ones.
	if len(texts) < len(docs) {
		std.warnf("warning: %s: %d of the %d documents repeat another's text", paths[0], len(docs)-len(texts), len(docs))
	}
	return docs, nil
}

func warnOfOverlap(std *streams, train, scored []*doc.Document, split corpus.Split) {
	seen, n := map[string]bool{}, 0
	for _, d := range train {
		seen[d.Text] = true
	}
	for _, d := range scored {
		if seen[d.Text] {
			n++
		}
	}
	if n > 0 {
		std.warnf("warning: %d of the %d %s documents are trained on, so the scores will be too high", n, len(scored), split)
	}
}
