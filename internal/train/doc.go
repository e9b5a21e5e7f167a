// Package train is the folder of training: a package for each model, over shared corpora, examples and
// optimisers. The papers' models are trained under papers.
//
// It may import: base, coref, doc, eval, format, lang, nn, pipeline, rewrite, text.
package train
