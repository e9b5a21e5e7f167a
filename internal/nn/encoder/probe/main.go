//go:build unix

// Command probe runs the encoder for the measurements in training/bench.
//
// Its argument is a safetensors file with what encoder.Pack takes, and with windows named
// samples.0, samples.1 and so on, each a row of piece, block and shape for every token. It
// packs the encoder and prints a line of JSON about it. Then it answers each request on its
// input with the processor seconds that it took.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"syscall"

	"limeric/internal/nn/encoder"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

// request asks for the windows with a name to be encoded.
type request struct {
	Windows, Path string
	// Output is a file for the vectors, if they are wanted.
	Output string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: probe FILE.safetensors")
	}
	if err := serve(os.Args[1], json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(file string, in *json.Decoder, out *json.Encoder) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	set, err := safetensors.Decode(data)
	if err != nil {
		return err
	}
	r := &safetensors.Reader{Set: set}
	heads, samples := safetensors.Values[int32](r, "heads", 1), windows(r, "samples")
	if r.Err != nil {
		return r.Err
	}
	start := seconds()
	sections, err := encoder.Pack(set, int(heads[0]), samples)
	if err != nil {
		return err
	}
	packed := seconds()
	e, err := encoder.Open(sections)
	if err != nil {
		return err
	}
	err = out.Encode(map[string]any{"pack": packed - start, "open": seconds() - packed, "bytes": len(sections.Encode()), "paths": kernel.Paths()})
	for err == nil {
		var q request
		if err = in.Decode(&q); err == nil {
			err = q.answer(e, r, out)
		}
	}
	return err
}

func (q request) answer(e *encoder.Encoder, r *safetensors.Reader, out *json.Encoder) error {
	all := windows(r, q.Windows)
	if r.Err != nil {
		return r.Err
	}
	defer kernel.Use(q.Path)()
	var vectors [][]float32
	start := seconds()
	for _, tokens := range all {
		w := e.Begin()
		for first, end := 0, 0; first < len(tokens); first = end {
			for end < len(tokens) && tokens[end].Block == tokens[first].Block {
				end++
			}
			vectors = append(vectors, w.Extend(tokens[first:end]))
		}
		w.Release()
	}
	took := seconds() - start
	if q.Output != "" {
		if err := os.WriteFile(q.Output, safetensors.Set{"vectors": safetensors.Of(slices.Concat(vectors...), e.Width())}.Encode(), 0o600); err != nil {
			return err
		}
	}
	return out.Encode(took)
}

func windows(r *safetensors.Reader, name string) (all [][]window.Token) {
	for {
		next := fmt.Sprintf("%s.%d", name, len(all))
		if _, ok := r.Set[next]; !ok {
			return all
		}
		var tokens []window.Token
		for t := range slices.Chunk(safetensors.Values[int32](r, next, r.Size(next, 0), 3), 3) {
			tokens = append(tokens, window.Token{ID: t[0], Block: uint16(t[1]), Shape: uint8(t[2])})
		}
		all = append(all, tokens)
	}
}

// seconds is the processor time so far, which other work on the machine hardly changes.
func seconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
