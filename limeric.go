// Package limeric finds which words of an English text refer to the same person
// or thing.
//
// Load a [Model] once, with [Fast], [Accurate], [Large], [Open] or [Load], and call [Model.Resolve] from as many
// goroutines as you like. The same text, model and options always give the same
// result. Time grows in step with the length of the text.
//
// Offsets in this package count bytes, so text[m.StartByte:m.EndByte] is a
// mention. The text is never changed, and need not be valid UTF-8.
package limeric

import (
	"fmt"
	"io"
	"io/fs"
	"sync"

	"limeric/internal/app/modelcache"
	"limeric/internal/base/limit"
	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/model/accurate"
	"limeric/model/fast"
)

// Model is a trained resolver. It is immutable, and safe for concurrent use.
type Model struct{ pipeline *pipeline.Model }

// builtIn is not a sync.OnceValues, which would link a model into programs
// that never ask for it.
type builtIn struct {
	once  sync.Once
	model *Model
	err   error
}

func (b *builtIn) open(file []byte) (*Model, error) {
	b.once.Do(func() { b.model, b.err = newModel(pipeline.OpenBuiltIn(file)) })
	return b.model, b.err
}

var fastModel, accurateModel builtIn

// Fast returns the default model, which is built into the package. Every call returns
// the same one.
func Fast() (*Model, error) { return fastModel.open(fast.Bytes()) }

// Accurate returns the built-in model that reads with a pretrained encoder. It makes
// fewer mistakes than [Fast], and takes up to 30 times as long. Every call returns the
// same one, and a program that makes no call is built without its 49 MB.
func Accurate() (*Model, error) { return accurateModel.open(accurate.Bytes()) }

// Large returns the model that reads with RoBERTa-large. It makes the fewest mistakes, and takes
// about ten times as long as [Accurate]. Every call returns the same one. It downloads nothing:
// until the command "limeric pull large" has run, its error is [ErrNotPulled].
func Large() (*Model, error) { return newModel(modelcache.Open()) }

// ErrNotPulled is the cause of [Large]'s error where the model's file is not there.
var ErrNotPulled = modelcache.ErrNotPulled

// Open reads a model file that training wrote. One of 100 MB or more is mapped into memory until
// the program ends, and must not be written to meanwhile.
func Open(path string) (*Model, error) { return newModel(papers.Parts.OpenFile(path)) }

// Load returns the model in a file's bytes, such as those of a go:embed variable. It uses them
// in place, so they must not change afterwards.
func Load(data []byte) (*Model, error) { return newModel(papers.Parts.Open(data)) }

// OpenFS is [Open] for a file of fsys.
func OpenFS(fsys fs.FS, name string) (*Model, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return newModel(nil, err)
	}
	defer f.Close()
	var p *pipeline.Model
	data, err := io.ReadAll(limit.Model.Reader(f))
	if err == nil {
		p, err = papers.Parts.Open(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return newModel(p, err)
}

func newModel(p *pipeline.Model, err error) (*Model, error) {
	if err != nil {
		return nil, fmt.Errorf("limeric: %w", err)
	}
	return &Model{p}, nil
}
