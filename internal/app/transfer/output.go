package transfer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"limeric/internal/app/batch"
	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/format"
)

// output is where a batch goes. A file has only a partial, which becomes it. A
// stream has only a sink. A brat folder has both: the sink writes its files, and
// the partial holds them until the batch is whole.
type output struct {
	*Transfer
	sink    sink
	partial *batch.Partial
	// compressor is that of the partial.
	compressor batch.Compressor

	// kept counts the documents of an earlier run, and state is that after the last.
	kept  int
	state json.RawMessage
	// resumed tells that this run has gone past them.
	resumed bool
	// madeFolder tells that the brat folder is this run's.
	madeFolder bool
}

// outputState is what a run needs to write on after a document.
type outputState struct {
	format.State
	Compressor batch.Compressor `json:"compressor"`
}

func (t *Transfer) openOutput() (*output, error) {
	out, path := &output{Transfer: t}, t.Output
	folder := t.To == "brat" && !isAnnotationFile(path)
	if folder {
		_, err := os.Stat(path)
		if out.madeFolder = err != nil; out.madeFolder {
			if err := os.MkdirAll(path, 0o777); err != nil {
				return nil, err
			}
		}
		path = filepath.Join(path, "documents")
	}
	var err error
	draft := atomicfile.DraftName(path)
	resumable := t.Output != "" && draft != "" && (folder || t.To != "brat") && t.encoder.Resumable()
	if folder || !resumable {
		if out.sink, err = t.open(); err != nil || !resumable {
			return out, err
		}
	}
	out.compressor = batch.NewCompressor(path)
	if t.reads(draft) {
		return nil, refusef("-o %s would overwrite the input %s: choose another name", t.Output, draft)
	}
	out.partial, err = batch.OpenPartial(path, t.Settings())
	return out, err
}

// hasEarlier reports whether an interrupted run left documents.
func (o *output) hasEarlier() bool {
	if o.partial == nil {
		return false
	}
	left, _ := o.partial.Earlier()
	return left
}

// keep takes a document that an earlier run finished.
func (o *output) keep(k *task) error {
	o.partial.Keep(*k.kept)
	o.kept, o.state = o.kept+1, k.kept.State
	if o.sink == nil || k.kept.Failure != "" {
		return nil
	}
	return o.sink.put(k.doc, k.kept.Data)
}

// resume readies the output for what follows the documents that are kept, and says so.
func (o *output) resume() error {
	if o.resumed || !o.hasEarlier() {
		return nil
	}
	o.resumed = true
	switch _, sameSettings := o.partial.Earlier(); {
	case !sameSettings:
		o.warnf("starting again: %s was made with other flags, another model or another version", o.partial.Name())
		return nil
	case o.kept == 0:
		o.warnf("starting again: %s is of other input, or is damaged", o.partial.Name())
		return nil
	}
	o.warnf("resuming after document %d, from %s", o.kept, o.partial.Name())
	state := outputState{Compressor: o.compressor}
	if err := json.Unmarshal(o.state, &state); err != nil {
		return err
	}
	o.encoder.Restore(state.State)
	return nil
}

// put adds a document's bytes. d is nil for one that failed.
func (o *output) put(d *doc.Document, r batch.Record) (err error) {
	var refused error
	if o.sink != nil {
		// The journal has a line for every document, and the next run asks the sink again.
		refused = o.sink.put(d, r.Data)
		if o.partial == nil || refused != nil && !errors.As(refused, new(occupiedError)) {
			return refused
		}
	}
	r.Data = o.compressor.Compress(r.Data)
	if r.State, err = json.Marshal(outputState{o.encoder.State(), o.compressor}); err != nil {
		return err
	}
	return cmp.Or(o.partial.Append(r), refused)
}

// pieces takes the first bytes of a long document, which put then ends. No brat file comes in pieces.
type pieces struct {
	*output
	ctx context.Context
}

func (p pieces) Write(data []byte) (int, error) {
	switch {
	case p.ctx.Err() != nil:
		return 0, p.ctx.Err()
	case p.partial == nil:
		return len(data), p.sink.put(nil, data)
	}
	return len(data), p.partial.Write(p.compressor.Compress(data))
}

func (o *output) commit() error {
	if err := o.resume(); err != nil {
		return err
	}
	tail := o.encoder.End()
	if o.sink == nil {
		return o.partial.Commit(o.compressor.End(tail))
	}
	if len(tail) > 0 {
		if err := o.sink.put(nil, tail); err != nil {
			return err
		}
	}
	return o.sink.commit()
}

// close ends a run that failed with err, which may be nil. It adds to err how to go on.
func (o *output) close(err error) error {
	if o.sink != nil {
		o.sink.discard()
	}
	if o.partial == nil {
		return err
	}
	if err == nil {
		o.partial.Remove()
	}
	left := o.partial.Close()
	if o.madeFolder {
		os.Remove(o.Output) // It goes only if it is empty.
	}
	if !left || errors.Is(err, ErrReported) {
		return err
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	return fmt.Errorf("%w; run the same command to go on from %s", err, o.partial.Name())
}
