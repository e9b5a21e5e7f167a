package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/model/accurate"
	"limeric/model/fast"
)

// builtInModels is what --model takes in place of a file.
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
	return builtInModel{name, file, sync.OnceValues(func() (*pipeline.Model, error) { return pipeline.Open(file) })}
}

// modelFile returns the file that loadModel would read, or "" for a built-in model.
func modelFile(name string) string {
	if slices.ContainsFunc(builtInModels, func(m builtInModel) bool { return m.name == name }) {
		return ""
	}
	return name
}

// loadModel opens the built-in model of that name, or else a file.
func loadModel(name string) (*pipeline.Model, error) {
	var names []string
	for _, m := range builtInModels {
		if m.name == name {
			return m.open()
		}
		names = append(names, strconv.Quote(m.name))
	}
	m, err := papers.Parts.OpenFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such model: give %s or the path of a model file", name, strings.Join(names, ", "))
	}
	return m, err
}
