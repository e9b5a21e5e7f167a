package main

import (
	"errors"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
)

// dataFlags name the public corpora, or else a user's own documents.
type dataFlags struct {
	Data   corpus.Folder `help:"The folder of the public corpora."`
	Train  []string      `sep:"none" help:"Annotated documents to train on."`
	Dev    []string      `sep:"none" help:"Annotated documents to measure on."`
	Scheme string        `default:"ontonotes" help:"The scheme that the documents are nearest to."`
}

// read returns the train or the dev split.
func (f *dataFlags) read(split corpus.Split) (corpora []resolver.Corpus, unlabelled []*doc.Document, err error) {
	if f.Train != nil {
		corpora, err = f.own(split)
		return corpora, nil, err
	}
	read := func(from func(corpus.Split) ([]*doc.Document, error)) []*doc.Document {
		docs, failure := from(split)
		err = errors.Join(err, failure)
		return docs
	}
	corpora = []resolver.Corpus{
		{Name: "OntoGUM", Documents: read(f.Data.OntoGUM)},
		{Name: "GUM", Documents: read(f.Data.GUM), Scheme: scorer.GUM},
		{Name: "LitBank", Documents: read(f.Data.LitBank), Scheme: scorer.LitBank},
		{Name: "GAP", Documents: read(f.Data.GAP), Coverage: resolver.SomeLinks},
	}
	if split == corpus.Train {
		unlabelled = read(f.Data.Novels)
	}
	return corpora, unlabelled, err
}

func (f *dataFlags) own(split corpus.Split) ([]resolver.Corpus, error) {
	scheme, err := scorer.ParseScheme(f.Scheme)
	paths := f.Train
	if split != corpus.Train {
		paths = f.Dev
	}
	if err != nil || paths == nil {
		return nil, err
	}
	docs, err := corpus.Read(format.ReadOptions{}, paths...)
	return []resolver.Corpus{{Name: "documents", Documents: docs, Scheme: scheme}}, err
}
