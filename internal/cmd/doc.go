// Package cmd is the folder of programs for maintainers, which build and measure the models. The command
// for users is cmd/limeric, at the root.
//
// It may import: app, base, coref, doc, eval, format, lang, model, nn, papers, pipeline, rewrite, text, train.
package cmd
