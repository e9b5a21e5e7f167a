// Package lang is the folder of all that is English: english has it by rule, and lexicon by compiled
// resource. They tell the rest of the program in the attributes of grammar.
//
// It may import: base, nn/hash, nn/modelfile.
package lang
