package main

import (
	"fmt"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/eval/evaluate"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/model/large"
)

// warnOfTraining tells where the key has documents that a model was trained on. A response does not say what made
// it, so without --model this holds the key to every named model.
func (f *evaluationFlags) warnOfTraining(std *streams, path string, keys []*doc.Document) error {
	names := []string{f.Model}
	if f.Model == "" {
		names = modelNames()
	}
	var models, seen []string
	for _, name := range names {
		trainedOn, err := trainingDocuments(name)
		if err != nil {
			return err
		}
		if ids := evaluate.Seen(keys, trainedOn); ids != nil {
			models, seen = append(models, name), append(seen, ids...)
		}
	}
	if seen != nil {
		count := len(slices.Compact(slices.Sorted(slices.Values(seen))))
		std.warnf("%s: %d of the key's %d documents, such as %s, are in the training data of %s: "+
			"a response from such a model scores higher on them than it would on new text",
			path, count, len(keys), seen[0], strings.Join(models, " and "))
	}
	return nil
}

// trainingDocuments reads the ids in a model's manifest, and opens no more of it.
func trainingDocuments(model string) (ids []string, err error) {
	var file []byte
	if i := slices.IndexFunc(builtInModels, func(m builtInModel) bool { return m.name == model }); i >= 0 {
		file = builtInModels[i].file
	} else if model == largeModel {
		file = large.Trained()
	} else if file, err = modelfile.ReadFile(model); err != nil {
		return nil, err
	}
	manifest, err := pipeline.ReadManifest(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model, err)
	}
	for _, corpus := range slices.Concat(manifest.AnnotatorData, manifest.ResolverData) {
		ids = append(ids, corpus.Documents...)
	}
	return ids, nil
}
