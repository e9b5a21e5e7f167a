// Package app is the folder of what turns the stages into a product: the one service that the command, the
// server and the public API all call, batches and their files, and the server.
//
// It may import: base, coref, doc, format, lang, nn, pipeline, rewrite, text.
package app
