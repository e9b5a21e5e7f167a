// Package distil has a large model label text, and keeps what a small one learns from: the
// entities, the anchors of their mentions, and the vectors of the words.
package distil

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/text/annotate"
	"limeric/internal/train/corpus"
)

const (
	// Width is the number of principal components that are kept of the teacher's vectors.
	Width = 256
	// Unit is what the integer 1 stands for in a vector, whose numbers have a mean square of about 1.
	Unit = 1.0 / 24
	// NoEntity is the Entity of a mention that the teacher found and did not report.
	NoEntity = -1
)

// Passage is what the teacher made of one text.
type Passage struct {
	ID        string
	Sentences []Sentence
}

// Sentence has words with only their forms and spans, and a vector for each.
type Sentence struct {
	Words    []doc.Word
	Vectors  []int8
	Mentions []Mention
}

// Mention has the index of its entity, that of its type in doc.Types, and doc.Mention's confidence.
type Mention struct {
	annotate.Proposal
	Entity, Type int
	Confidence   float32
}

// Embeddings is the teacher's vectors of words out of context, one after another.
type Embeddings struct {
	Words   []string
	Vectors []int8
}

// Folder holds labels in numbered shards. Each is a file of JSON Lines, as "limeric resolve
// --singletons" writes it, and one of passages.
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

func (f Folder) shard(n int, extension string) string {
	return f.path(fmt.Sprintf("%04d.%s", n, extension))
}

// Shards counts those that are complete.
func (f Folder) Shards() (n int) {
	for ; ; n++ {
		if _, err := os.Stat(f.shard(n, "gob")); err != nil {
			return n
		}
	}
}

// Documents is the path of a shard's JSON Lines.
func (f Folder) Documents(shard int) string { return f.shard(shard, "jsonl") }

// Passages reads a shard.
func (f Folder) Passages(shard int) ([]Passage, error) { return load[[]Passage](f.shard(shard, "gob")) }

// Spool adds the documents of the first shards to s, and on request the vectors of their words.
func (f Folder) Spool(s *corpus.Spool, shards int, withVectors bool) error {
	if have := f.Shards(); have == 0 || shards > have {
		return fmt.Errorf("%s has %d shards of labels: make more with internal/cmd/label", f, have)
	}
	for shard := range shards {
		docs, err := corpus.Read(format.ReadOptions{}, f.Documents(shard))
		var passages []Passage
		if err == nil && withVectors {
			passages, err = f.Passages(shard)
		}
		for i := 0; err == nil && i < len(docs); i++ {
			var vectors []int8
			for j := 0; i < len(passages) && j < len(passages[i].Sentences); j++ {
				vectors = append(vectors, passages[i].Sentences[j].Vectors...)
			}
			err = s.Add(docs[i], vectors)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const embeddingsFile, componentsFile = "embeddings.gob", "components.gob"

// Embeddings reads those of the teacher.
func (f Folder) Embeddings() (Embeddings, error) { return load[Embeddings](f.path(embeddingsFile)) }

func load[T any](path string) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	if err := gob.NewDecoder(bufio.NewReader(file)).Decode(&value); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func save(path string, value any) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data.Bytes())
}
