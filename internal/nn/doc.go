// Package nn is the folder of arithmetic and weights, with no linguistics: kernels, the transformer
// encoder, subwords, and the files that hold models.
//
// It may import: base, text/window.
package nn
