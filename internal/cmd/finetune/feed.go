package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	"limeric/internal/nn/safetensors"
	"limeric/internal/train/finetune"
)

type feedCommand struct {
	runFlags
	Operands string `help:"The file in which PyTorch shares the operands of products."`
}

// request has one of its parts. Links is followed by a message of the finder's outputs.
type request struct {
	Text    *finetune.Request `json:"text"`
	Links   bool              `json:"links"`
	Product finetune.Product  `json:"product"`
	Rows    int               `json:"rows"`
}

// Run writes a catalogue in JSON, and then an answer to each request.
func (c *feedCommand) Run(ctx context.Context) error {
	run, guide, err := c.open()
	if err != nil {
		return err
	}
	s := &server{pipe: finetune.Pipe{In: os.Stdin, Out: os.Stdout}}
	if s.feed, err = run.OpenFeed(guide); err != nil {
		return err
	}
	if s.feed.Jobs = c.Jobs; c.Operands != "" {
		if s.products, err = run.OpenProducts(c.Operands, c.Jobs); err != nil {
			return err
		}
	}
	answer, err := json.Marshal(map[string]any{"texts": s.feed.Texts, "rows": s.feed.Rows()})
	for err == nil {
		if err = s.pipe.Send(answer); err == nil {
			answer, err = s.answer(ctx)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type server struct {
	pipe     finetune.Pipe
	feed     *finetune.Feed
	products *finetune.Products
	batch    *finetune.Batch
}

func (s *server) answer(ctx context.Context) ([]byte, error) {
	message, err := s.pipe.Receive()
	if err != nil {
		return nil, err
	}
	var r request
	if err := json.Unmarshal(message, &r); err != nil {
		return nil, err
	}
	var set safetensors.Set
	switch {
	case r.Text != nil:
		s.batch, set, err = s.feed.Batch(ctx, *r.Text)
	case r.Links:
		if set, err = s.pipe.ReceiveTensors(); err == nil {
			set, err = s.batch.Links(set)
		}
	default:
		err = s.products.Apply(r.Product, r.Rows)
	}
	return set.Encode(), err
}
