package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"

	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
	"limeric/model/fast"
)

type feedCommand struct {
	dataFlags
	Vocabulary string       `required:"" help:"The encoder's vocab.txt."`
	Split      corpus.Split `enum:"train,dev" default:"train"`
}

// Run writes a catalogue in JSON, and then a batch for each request. Each follows its length.
func (c *feedCommand) Run(ctx context.Context) error {
	feed, err := c.open()
	if err != nil {
		return err
	}
	catalogue, err := json.Marshal(map[string]any{"texts": feed.Texts, "rows": feed.Rows()})
	if err != nil {
		return err
	}
	for message, requests := catalogue, json.NewDecoder(os.Stdin); ; {
		if _, err := os.Stdout.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(message))), message...)); err != nil {
			return err
		}
		var r resolver.Request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		batch, err := feed.Batch(ctx, r)
		if err != nil {
			return err
		}
		message = batch.Encode()
	}
}

func (c *feedCommand) open() (*resolver.Feed, error) {
	vocabulary, err := readVocabulary(c.Vocabulary)
	if err != nil {
		return nil, err
	}
	guide, err := pipeline.Open(fast.Bytes())
	if err != nil {
		return nil, err
	}
	corpora, unlabelled, err := c.read(c.Split)
	if err != nil {
		return nil, err
	}
	feed, err := resolver.NewFeed(guide, vocabulary, corpora, unlabelled)
	if c.Split == corpus.Dev && errors.Is(err, resolver.ErrNoLinks) {
		return nil, errors.New("nothing to measure on: no document of --dev has an entity with two mentions")
	}
	return feed, err
}
