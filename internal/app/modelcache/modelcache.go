// Package modelcache finds the large model where "limeric pull" has written it. It downloads nothing.
package modelcache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
)

// Version starts the SHA-256 of the trained part and of what it takes from the fast model, so that two
// releases share a file only where it is the same.
const Version = "83a6be673683"

// Path returns the file that "limeric pull large" writes, in the folder that LIMERIC_CACHE names
// or else in the user's cache.
func Path() (string, error) {
	folder := os.Getenv("LIMERIC_CACHE")
	if folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("the large model has no folder, since %w: name one in LIMERIC_CACHE", err)
		}
		folder = filepath.Join(cache, "limeric")
	}
	return filepath.Join(folder, "large-"+Version+".limeric"), nil
}

// ErrNotPulled is the error where that file is not there.
var ErrNotPulled = errors.New(`the large model is not on this machine yet: run "limeric pull large"`)

// opened keeps no failure, so that a server sees a later pull.
var opened struct {
	sync.Mutex
	path  string
	model *pipeline.Model
}

// Open returns the model at Path, and the same one each time.
func Open() (*pipeline.Model, error) {
	path, err := Path()
	if err != nil {
		return nil, err
	}
	opened.Lock()
	defer opened.Unlock()
	if opened.path == path {
		return opened.model, nil
	}
	m, err := pipeline.OpenFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotPulled
	case errors.Is(err, modelfile.ErrDamaged):
		return nil, fmt.Errorf(`%w: run "limeric pull large" to make it again`, err)
	case err == nil:
		opened.path, opened.model = path, m
	}
	return m, err
}
