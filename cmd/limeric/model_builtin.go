package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"limeric/internal/app/modelcache"
	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/model/accurate"
	"limeric/model/fast"
)

// builtInModels is those whose files are in the binary.
var builtInModels = []builtInModel{
	builtIn("fast", fast.Bytes()),
	builtIn("accurate", accurate.Bytes()),
}

type builtInModel struct {
	name string
	file []byte
	// open does its work when it is first called. Until then no page of the file is read.
	open func() (*pipeline.Model, error)
}

func builtIn(name string, file []byte) builtInModel {
	open := func() (*pipeline.Model, error) { return pipeline.OpenBuiltIn(file) }
	return builtInModel{name, file, sync.OnceValues(open)}
}

// largeModel is the name of the model that "limeric pull" makes a file of.
const largeModel = "large"

// modelNames is all that --model takes in place of a file.
func modelNames() (names []string) {
	for _, m := range builtInModels {
		names = append(names, m.name)
	}
	return append(names, largeModel)
}

// modelFile returns the file that loadModel would read, or "" for a built-in model.
func modelFile(name string) string {
	if name == largeModel {
		path, _ := modelcache.Path() // Loading it says why there is none.
		return path
	}
	if slices.Contains(modelNames(), name) {
		return ""
	}
	return name
}

// loadModel opens the model of that name, or else a file.
func loadModel(name string) (*pipeline.Model, error) {
	if name == largeModel {
		return modelcache.Open()
	}
	for _, m := range builtInModels {
		if m.name == name {
			return m.open()
		}
	}
	m, err := papers.Parts.OpenFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s: no such model: give "%s" or the path of a model file`, name,
			strings.Join(modelNames(), `", "`))
	}
	return m, err
}
