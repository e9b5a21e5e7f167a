package main

import (
	"errors"
	"fmt"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format"
)

// readAll is readEach into a list.
func readAll(std *streams, paths []string, opts format.ReadOptions) (docs []*doc.Document, err error) {
	err = readEach(std, paths, opts, func(d *doc.Document) error {
		docs = append(docs, d)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return docs, nil
}

// readEach names every document that cannot be read, since a model or a
// study without them would be wrong in silence.
func readEach(std *streams, paths []string, opts format.ReadOptions, take func(*doc.Document) error) error {
	failure := fmt.Errorf("%s: no documents", strings.Join(paths, ", "))
	err := std.await(func() {
		for d, err := range format.Documents(paths, opts) {
			if err != nil {
				std.warnf("%v", err)
				failure = errReported
			} else if !errors.Is(failure, errReported) {
				if failure = take(d); failure != nil {
					return
				}
			}
		}
	})
	if err != nil {
		return err
	}
	return failure
}
