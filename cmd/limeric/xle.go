package main

import (
	"context"
	"fmt"
	"os"

	"limeric/internal/app/batch"
	"limeric/internal/doc"
	"limeric/internal/format/xle"
	"limeric/internal/text/segment"
)

// xleFlags give documents the XLE parser's f-structures.
type xleFlags struct {
	XLE string `name:"xle" placeholder:"FOLDER" help:"Take f-structures from XLE's Prolog files, which are in FOLDER/ID/ for the document with that id."`
}

// Validate fails the command line once, and not each document.
func (f xleFlags) Validate() error {
	if f.XLE == "" {
		return nil
	}
	if info, err := os.Stat(f.XLE); err != nil || !info.IsDir() {
		return fmt.Errorf("--xle %s: no such folder", f.XLE)
	}
	return nil
}

func (f xleFlags) attach(d *doc.Document) error {
	if f.XLE == "" {
		return nil
	}
	if d.Sentences == nil {
		segment.Document(d)
	}
	return xle.Layer(f.XLE).Attach(d)
}

// withParses returns work that first gives a document its parses.
func (f xleFlags) withParses(work batch.Work) batch.Work {
	return func(ctx context.Context, d *doc.Document) error {
		if err := f.attach(d); err != nil {
			return err
		}
		return work(ctx, d)
	}
}

// attachAll names every document whose parses cannot be read.
func (f xleFlags) attachAll(std *streams, docs []*doc.Document) (failure error) {
	for _, d := range docs {
		if err := f.attach(d); err != nil {
			std.warnf("%v", err)
			failure = errReported
		}
	}
	return failure
}
