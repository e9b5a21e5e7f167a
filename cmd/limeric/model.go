package main

import (
	"errors"
	"fmt"
	"io/fs"

	"limeric/internal/pipeline"
	"limeric/model/fast"
)

// loadModel opens the built-in model of that name, or else a file.
func loadModel(name string) (*pipeline.Model, error) {
	if name == "fast" {
		return pipeline.Open(fast.Bytes())
	}
	m, err := pipeline.OpenFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s: no such model: give "fast" or the path of a model file`, name)
	}
	return m, err
}
