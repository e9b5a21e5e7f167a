// Package pull makes a whole model file of a trained part and its pretrained encoder. It is the
// only code that downloads.
package pull

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"

	"limeric/internal/base/atomicfile"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/pretrained"
	"limeric/internal/pipeline"
)

// Job is one model to make.
type Job struct {
	// Part is the file of the trained part, and Base the model that has its lexicon and annotator.
	Part []byte
	Base *pipeline.Model
	// Path is where the model goes.
	Path string
	// Folder has the encoder's files. Where it is "", they come from the hub at Endpoint.
	Folder, Endpoint string
	// Say is told of each stage, and Progress of the bytes that are downloaded so far.
	Say      func(string)
	Progress func(done, total int64)
}

// Run does nothing where a sound model is at Path already. That path never holds part of one.
// A download that is cut off is kept beside it, and the next Run goes on from there.
func (j *Job) Run(ctx context.Context) error {
	if intact(j.Path) {
		j.Say("the model is there already: " + j.Path)
		return nil
	}
	part, err := modelfile.Decode(j.Part)
	if err != nil {
		return err
	}
	source, err := pretrained.SourceOf(part)
	if err != nil {
		return err
	}
	manifest, err := pipeline.ReadManifest(j.Part)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(j.Path), 0o777); err != nil {
		return err
	}
	lock, err := atomicfile.Lock(j.Path)
	if err != nil {
		return err
	}
	defer atomicfile.RemoveLocked(lock)
	downloads, folder := filepath.Join(filepath.Dir(j.Path), "download-"+source.Revision), j.Folder
	if folder == "" {
		folder, err = downloads, j.download(ctx, source, downloads)
	} else {
		err = checkFolder(source, folder)
	}
	if err != nil {
		return err
	}
	j.Say("adding the adapters, and quantising")
	whole, err := complete(ctx, part, folder)
	if err != nil {
		return err
	}
	maps.Copy(whole, j.Base.SectionsFor(&manifest.Design))
	if _, err := pipeline.OpenSections(whole); err != nil {
		return err
	}
	file := whole.Encode()
	if err := atomicfile.WriteFile(j.Path, file); err != nil {
		return err
	}
	j.Say(fmt.Sprintf("wrote %s (%d MB)", j.Path, (len(file)+5e5)/1e6))
	if j.Folder != "" {
		return nil
	}
	return os.RemoveAll(downloads)
}

// intact leaves nothing mapped, since Windows replaces no file that is.
func intact(path string) bool {
	m, err := modelfile.Map(path)
	if err != nil {
		return false
	}
	defer m.Close()
	_, err = modelfile.Decode(m.Bytes)
	return err == nil
}

// complete does not outwait ctx. The work that it then leaves running writes nothing.
func complete(ctx context.Context, part modelfile.Sections, folder string) (modelfile.Sections, error) {
	var whole modelfile.Sections
	done := make(chan error, 1)
	go func() {
		var err error
		whole, err = pretrained.Complete(part, folder)
		done <- err
	}()
	select {
	case err := <-done:
		return whole, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func checkFolder(source pretrained.Source, folder string) error {
	for _, file := range source.Files {
		if err := checkFile(file, filepath.Join(folder, file.Name)); err != nil {
			return fmt.Errorf("%w: the folder needs %s as it is in %s at revision %s", err, file.Name, source.Name,
				source.Revision)
		}
	}
	return nil
}

func checkFile(file pretrained.File, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return check(file, path, f)
}

// check names the content as its errors do.
func check(file pretrained.File, name string, content io.Reader) error {
	digest := sha256.New()
	size, err := io.Copy(digest, content)
	switch sum := hex.EncodeToString(digest.Sum(nil)); {
	case err != nil:
		return err
	case size != file.Size:
		return fmt.Errorf("%s has %d bytes, and should have %d", name, size, file.Size)
	case sum != file.SHA256:
		return fmt.Errorf("%s has the SHA-256 %s, and should have %s", name, sum, file.SHA256)
	}
	return nil
}
