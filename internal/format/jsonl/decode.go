// Package jsonl reads and writes a document as one JSON object, and a batch as
// one such object on each line. It also reads a batch that is a JSON array.
//
// An object holds "text", "turns", or the research form's "sentences". Keys that
// are not ours pass through in their order. Decode and Encode know nothing of files.
package jsonl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
	"limeric/internal/format/position"
	"limeric/internal/format/source"
)

// origin is the object that a document came from.
type origin struct {
	// fields lacks the coreference.
	fields object
	// textField is DecodeOptions.TextField.
	textField string
	// annotated is "entities" where it was read. It is never written.
	annotated json.RawMessage
	// unit is what the offsets are said to count.
	unit position.Unit
}

// DecodeOptions are the settings that a document's own "options" can overrule.
type DecodeOptions struct {
	// ID is for a document that has none.
	ID string
	// Offsets is what the entities' offsets count.
	Offsets position.Unit
	// TextField is the key that holds the text, where that is not "text". Dots lead into
	// nested objects.
	TextField string
	// SkipCoreference leaves "entities" and "clusters" unread.
	SkipCoreference bool
	// OwnKeys lets those two hold something else, which is otherwise a fault where they are read.
	OwnKeys bool
}

// Decode reads one object. Its error is a *fault.Error, which EncodeError takes.
func Decode(data []byte, opts DecodeOptions) (*doc.Document, error) {
	d := &doc.Document{ID: opts.ID}
	fail := func(code fault.Code, err error) (*doc.Document, error) {
		return nil, &fault.Error{Code: fault.CodeOf(err, code), ID: d.ID, Origin: d.Origin, Err: err}
	}
	if err := source.CheckText(string(data), 1); err != nil {
		return fail(fault.Malformed, errors.Unwrap(err))
	}
	fields, err := parseObject(data)
	if err != nil {
		return fail(fault.Malformed, err)
	}
	failure := fields.failure()
	if failure != "" {
		fields = fields.without("error")
	}
	o := &origin{fields: fields.withoutCoreference(), textField: opts.TextField}
	d.Origin = o
	for _, key := range []string{"doc_key", "id"} {
		if value := fields.get(key); value != nil {
			id, ok := scalar(value)
			if !ok {
				o.fields.moveAside("id")
				return fail(fault.Malformed, fmt.Errorf("%q must be a string or a number", key))
			}
			d.ID = id
		}
	}
	// With its text, a document that failed can be tried again. It must not pass for one with no entities.
	if failure != "" && (!opts.SkipCoreference || fields.find(cmp.Or(opts.TextField, "text")) == nil) {
		return fail(fault.Malformed, fmt.Errorf("the document had already failed: %s", failure))
	}
	if opts.TextField != "" && opts.TextField != "text" {
		if fields, err = withText(fields, opts.TextField); err != nil {
			return fail(fault.Malformed, err)
		}
		o.fields = fields.withoutCoreference()
		fields = fields.without(opts.TextField)
	}
	own, err := parseOptions(fields.get("options"))
	if d.Options = own.Options; err != nil {
		return fail(fault.InvalidOption, err)
	}
	if err := decodeText(d, fields); err != nil {
		return fail(fault.Malformed, err)
	}
	var text string
	if fields.get("sentences") != nil && fields.decode("text", &text, "") == nil && text != "" && text != d.Text {
		o.fields.moveAside("text")
	}
	o.takeChapters(d, opts.Offsets)
	if own.hints != nil {
		if d.Options.Hints, err = own.hints.Place(d.ID, OffsetsOf(d, opts.Offsets)); err != nil {
			return fail(fault.InvalidOption, err)
		}
	}
	given := own.GivenMentions
	if given != nil && *given || !opts.SkipCoreference {
		o.unit = cmp.Or(own.Offsets, opts.Offsets)
		if err := decodeCoreference(d, o, fields.annotation(opts.OwnKeys), o.unit); err != nil {
			return fail(fault.Malformed, err)
		}
	}
	return d, nil
}

// decodeText fills the text, and the turns or sentences that it is made of.
func decodeText(d *doc.Document, fields object) error {
	var err error
	d.Context, d.ContextTurns, err = decodeContext(fields.get("context"))
	if err = cmp.Or(fields.decode("text", &d.Text, "a string"), err); err != nil {
		return err
	}
	hasText := fields.get("text") != nil
	switch {
	case fields.get("sentences") != nil:
		return decodeSentences(d, fields)
	case fields.get("turns") != nil:
		text := d.Text
		if err := decodeTurns(d, fields); err != nil {
			return err
		}
		if hasText && text != d.Text {
			return errors.New(`"text" is not the "turns" joined by line breaks: give only one of them`)
		}
		return nil
	case hasText:
		return nil
	}
	var failed struct{ Message string }
	if fields.decode("error", &failed, "") == nil && failed.Message != "" {
		return fmt.Errorf("the document had already failed: %s", failed.Message)
	}
	if slices.ContainsFunc(fields, func(f field) bool { return f.key == "text" }) {
		return errors.New(`"text" must be a string, and not null`)
	}
	return noText{fields}
}

func decodeTurns(d *doc.Document, fields object) error {
	var turns []struct {
		Speaker speaker
		Text    *string
	}
	if err := fields.decode("turns", &turns, `a list such as [{"speaker": "Ana", "text": "..."}]`); err != nil {
		return err
	}
	var c doc.Conversation
	for i, t := range turns {
		if t.Text == nil {
			return fmt.Errorf(`turns[%d] has no "text"`, i)
		}
		c.Add(string(t.Speaker), *t.Text)
	}
	d.Text, d.Turns = c.Text(), c.Turns
	return nil
}

// speaker is a name, or the number that a transcriber gave a voice.
type speaker string

// UnmarshalJSON takes a string or a number.
func (s *speaker) UnmarshalJSON(data []byte) error {
	name, ok := scalar(data)
	if !ok {
		return errors.New("not a speaker")
	}
	if name != "-" && name != "_" {
		*s = speaker(name)
	}
	return nil
}
