// Package jsonapi answers a JSON object, or a file, with a JSON object, for the server and the Python package.
package jsonapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/app/batch"
	"limeric/internal/app/service"
	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/html"
	"limeric/internal/format/jsonl"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
	"limeric/internal/lang/english"
)

// Answerer is a service that speaks JSON.
type Answerer struct {
	*service.Service
	// MaxExplained, unless it is zero, is the most bytes of text that are explained.
	MaxExplained int
	// MaxText is the most bytes of text that a File may unpack to.
	MaxText int
}

// Operation is what a request asks for.
type Operation string

// The operations, which do as the commands of the same names.
const (
	Resolve Operation = "resolve"
	Rewrite Operation = "rewrite"
)

// The operations that only the server's page asks for.
const (
	// Read gives the text of a file, and resolves nothing.
	Read Operation = "read"
	// Report is Resolve with the answer in HTML.
	Report Operation = "report"
)

// Request is one JSON object, or else a file.
type Request struct {
	Object []byte
	File   *File
}

// Answer is what a request gets.
type Answer struct {
	// Line is what the command would write.
	Line []byte
	// Foreign tells that the text is plainly not English, and Guessed that the reader of a file warned of a guess.
	Foreign, Guessed bool
}

// Answer has a line also where it fails, and the error is then a *fault.Error.
func (a *Answerer) Answer(ctx context.Context, op Operation, request Request) (answer Answer, err error) {
	var d *doc.Document
	err = batch.Protect(func() (err error) {
		var found reading
		if request.File != nil {
			d, found, err = a.read(ctx, request.File)
		} else {
			object := bytes.TrimPrefix(request.Object, []byte(source.BOM))
			d, err = jsonl.Decode(object, jsonl.DecodeOptions{SkipCoreference: true})
		}
		if answer.Guessed = found.Warnings != nil; err == nil && op == Read {
			answer.Line, err = json.Marshal(found)
		} else if err == nil {
			answer.Line, err = a.line(ctx, op, d)
		}
		return err
	})
	if err == nil {
		answer.Foreign = english.IsForeign(d.Prose().Text)
		return answer, nil
	}
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok {
		if failure = (&fault.Error{Code: fault.Internal, Err: err}); d != nil {
			failure.ID, failure.Origin = d.ID, d.Origin
		}
	}
	return Answer{Line: jsonl.EncodeError(failure)}, failure
}

func (a *Answerer) line(ctx context.Context, op Operation, d *doc.Document) ([]byte, error) {
	if explain := d.Options.Explain; explain != nil && *explain && a.MaxExplained > 0 && len(d.Text) > a.MaxExplained {
		err := fmt.Errorf(`"explain" takes a text of at most %d bytes`, a.MaxExplained)
		return nil, &fault.Error{Code: fault.TooLarge, ID: d.ID, Origin: d.Origin, Err: err}
	}
	if op == Rewrite {
		result, err := a.Rewrite(ctx, d)
		if err != nil {
			return nil, err
		}
		return EncodeRewrite(d, result, position.CodePoints), nil
	}
	if op == Report {
		d.Options.Profiles = new(true)
	}
	if err := a.Resolve(ctx, d); err != nil {
		return nil, err
	}
	if op == Report {
		page, err := html.Encode(d)
		return slices.Concat([]byte(html.Head()), page, []byte(html.Tail())), err
	}
	return jsonl.Encode(d, position.CodePoints), nil
}
