// Package base is the folder of plumbing that knows nothing of language: limits, parallel loops, the
// collector's pace, arenas, writing a file whole, and printing safely.
//
// It may import: nothing.
package base
