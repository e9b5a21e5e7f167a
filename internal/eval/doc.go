// Package eval is the folder of scoring: pairing a response with its key, the metrics, errors and
// significance. It never runs a model.
//
// It may import: base, doc, format, lang, text.
package eval
