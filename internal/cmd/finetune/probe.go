package main

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/window"
)

type probeCommand struct {
	Model   string `arg:"" help:"A model file with an encoder."`
	Weights string `arg:"" help:"Where to write the encoder's weights, in floats."`
}

// Run prints the kernels' paths. It then answers each request with the seconds that one core
// takes for that many windows of random tokens.
func (c *probeCommand) Run() error {
	runtime.GOMAXPROCS(1)
	data, err := modelfile.ReadFile(c.Model)
	if err != nil {
		return err
	}
	sections, err := modelfile.Decode(data)
	if err != nil {
		return err
	}
	e, err := encoder.Open(sections)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Weights, e.Unpack().Encode(), 0o666); err != nil {
		return err
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for err = out.Encode(kernel.Paths()); err == nil; {
		var r struct {
			Path            string
			Windows, Tokens int
		}
		if err = in.Decode(&r); err == nil {
			restore := kernel.Use(r.Path)
			err = out.Encode(timeWindows(e, r.Windows, r.Tokens).Seconds())
			restore()
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func timeWindows(e *encoder.Encoder, windows, length int) time.Duration {
	tokens := make([]window.Token, length)
	for i := range tokens {
		tokens[i].ID = rand.Int32N(int32(e.Pieces()))
	}
	start := time.Now()
	for range windows {
		w := e.Begin()
		w.Extend(tokens)
		w.Release()
	}
	return time.Since(start)
}
