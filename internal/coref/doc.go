// Package coref is the folder of the stages from sentences to entities: mentions, the forest, the rules,
// the shift-reduce loop, features, scorers and the result. Only mention and hint read English. The rest
// see the attributes of lang/grammar.
//
// It may import: base, doc, lang, nn, text.
package coref
