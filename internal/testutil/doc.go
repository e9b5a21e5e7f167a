// Package testutil is the folder of helpers that only tests import.
//
// It may import: base, coref, doc, format, lang, model, nn, papers, pipeline, text, train.
package testutil
