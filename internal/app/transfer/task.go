package transfer

import (
	"context"
	"errors"
	"iter"

	"limeric/internal/app/batch"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/fault"
	"limeric/internal/lang/english"
)

// preparation is all that is done to a document before its turn to be written.
type preparation func(context.Context, *doc.Document) (format.Part, error)

// task is a document on its way through a batch.
type task struct {
	work preparation
	// doc is nil where it could not be read.
	doc  *doc.Document
	part format.Part
	err  error
	// first tells that it starts the batch, and consumed how much input ends with it.
	first    bool
	consumed int64
	// foreign tells that the text is not English. It is found where wantsEnglish is set.
	wantsEnglish, foreign bool

	// input is the digest of what was read. It is taken where resumable is set.
	resumable bool
	input     batch.Digest
	// kept is an earlier run's result for the same input, which leaves nothing to do.
	kept *batch.Record
}

// Size implements batch.Task.
func (k *task) Size() (size int) {
	if k.doc != nil {
		size = len(k.doc.Text) + len(k.doc.Context)
	}
	if k.kept != nil {
		size += len(k.kept.Data)
	}
	return size
}

// Do implements batch.Task.
func (k *task) Do(ctx context.Context) {
	if k.resumable {
		k.digest()
	}
	if k.kept == nil && k.err == nil {
		k.foreign = k.wantsEnglish && english.IsForeign(k.doc.Prose().Text)
		k.err = batch.Protect(func() (err error) {
			k.part, err = k.work(ctx, k.doc)
			return err
		})
	}
}

func (k *task) digest() batch.Digest {
	switch {
	case k.input != "":
	case k.err != nil:
		failure := k.failure()
		k.input = batch.DigestOf(failure.Error(), failure.ID, failure.Origin)
	default:
		k.input = batch.DigestOf(k.doc)
	}
	return k.input
}

// failure is the task's error, with the document that it is of.
func (k *task) failure() *format.Error {
	failure, ok := errors.AsType[*format.Error](k.err)
	if !ok {
		failure = &format.Error{Code: fault.Internal, Err: k.err}
		if k.doc != nil {
			failure.ID, failure.Origin = k.doc.ID, k.doc.Origin
		}
	}
	return failure
}

// tasks yields the input's documents. Up to the first that differs from what an
// earlier run read, each has that run's result. partial may be nil.
func (t *Transfer) tasks(work preparation, partial *batch.Partial) iter.Seq[*task] {
	return func(yield func(*task) bool) {
		var earlier func() (batch.Record, bool)
		if partial != nil {
			next, stop := iter.Pull(partial.Records(t.To == "brat"))
			defer stop()
			earlier = next
		}
		first, consumed := true, int64(0)
		add := func(d *doc.Document, err error) bool {
			k := &task{
				work: work, doc: d, err: err, first: first, consumed: consumed,
				wantsEnglish: t.English, resumable: partial != nil,
			}
			if first = false; earlier != nil {
				if r, ok := earlier(); ok && r.Input == k.digest() {
					k.kept = &r
				} else {
					earlier = nil
				}
			}
			return yield(k)
		}
		if err := batch.Protect(func() error {
			read := t.Read
			read.Consumed = &consumed
			format.Documents(t.Paths, read)(add)
			return nil
		}); err != nil {
			add(nil, err)
		}
	}
}
