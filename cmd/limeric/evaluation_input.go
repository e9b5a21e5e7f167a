package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/eval/align"
	"limeric/internal/eval/scorecard"
	"limeric/internal/format"
	"limeric/internal/format/gap"
	"limeric/internal/format/source"
)

// pairing is the responses of one command, each paired with the key.
type pairing struct {
	responses []pairedResponse
	// incomplete is set where a document could not be read or paired.
	incomplete bool
}

type pairedResponse struct {
	scorecard.Response
	pairs []align.Pair
}

// load reads a key and its responses, and names every document that cannot be
// read or paired. It fails only where that leaves nothing to report. Reading is
// faster where no heads need finding.
func (f *evaluationFlags) load(
	ctx context.Context, std *streams, needHeads bool, key string, responses ...string,
) (*pairing, error) {
	paths := append([]string{key}, responses...)
	opts := f.readOptions(std)
	opts.SpansOnly = !needHeads
	if err := f.check(paths, opts); err != nil {
		return nil, err
	}
	// Reading takes far longer than scoring, so the inputs are read at once. All
	// documents are kept, so frequent collections would free little.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	sides := make([]evaluationSide, len(paths))
	err := std.await(func() {
		var reading sync.WaitGroup
		slots := make(chan struct{}, cmp.Or(f.Jobs, len(paths)))
		for i, path := range paths {
			slots <- struct{}{}
			reading.Go(func() {
				sides[i].read(ctx, path, opts)
				<-slots
			})
		}
		reading.Wait()
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}

	e := new(pairing)
	for i, side := range sides {
		for _, message := range side.messages {
			std.warn(message)
		}
		switch e.incomplete = e.incomplete || side.failed; {
		case len(side.documents) == 0 && side.failed:
			return nil, errReported
		case len(side.documents) == 0:
			return nil, fmt.Errorf("%s holds no documents", paths[i])
		}
	}
	keys := sides[0].documents
	if err := f.checkKey(std, key, keys); err != nil {
		return nil, err
	}
	if err := f.warnOfTraining(std, key, keys); err != nil {
		return nil, err
	}
	for i, path := range responses {
		corpus := align.Documents(keys, sides[1+i].documents)
		for _, p := range corpus.Problems {
			std.warnf("%s: document %s: %s", path, p.ID, p.Message)
		}
		if corpus.Answered == 0 {
			return nil, fmt.Errorf("no document of %s has the text of one in %s", path, key)
		}
		e.incomplete = e.incomplete || !corpus.Complete()
		e.responses = append(e.responses, pairedResponse{
			scorecard.Response{Name: path, Problems: corpus.Problems}, corpus.Pairs,
		})
	}
	return e, nil
}

func (f *evaluationFlags) check(paths []string, opts format.ReadOptions) error {
	if err := checkShared(f.From, f.Jobs); err != nil {
		return err
	}
	if i := slices.Index(paths, source.Stdin); i >= 0 && slices.Contains(paths[i+1:], source.Stdin) {
		return usagef("only one input can be standard input")
	}
	return checkWritable("-o", f.Output, paths, opts)
}

// checkKey catches the slips that would otherwise look like a score of zero.
func (f *evaluationFlags) checkKey(std *streams, path string, keys []*doc.Document) error {
	if gap.OnlyAnswers(keys[0]) {
		return fmt.Errorf("%s holds only answers: the key is GAP's own file, and comes first", path)
	}
	if _, ok := gap.RowOf(keys[0]); ok {
		return nil
	}
	largest := 0
	for _, d := range keys {
		for _, e := range d.Entities {
			largest = max(largest, len(e.Mentions))
		}
	}
	switch {
	case largest == 0:
		std.warnf("%s: the key has no entities", path)
	case largest == 1 && !f.Singletons:
		std.warnf("%s: the key has only singletons, which count only with --singletons", path)
	}
	return nil
}

// evaluationSide is a key or a response, with what its reader had to say.
type evaluationSide struct {
	documents []*doc.Document
	messages  []string
	failed    bool
}

func (s *evaluationSide) read(ctx context.Context, path string, opts format.ReadOptions) {
	opts.Warn = func(message string) { s.messages = append(s.messages, message) }
	for d, err := range format.Documents([]string{path}, opts) {
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			s.messages, s.failed = append(s.messages, err.Error()), true
		default:
			s.documents = append(s.documents, d)
		}
	}
}
