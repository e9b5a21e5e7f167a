package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/format/position"
)

// options is a document's "options" as they are read. Its hints wait for the text.
type options struct {
	doc.Options
	hints *Hints
}

func parseOptions(value json.RawMessage) (options, error) {
	return options{Options: doc.Options{Markup: doc.MaybeHTML}}.with(value)
}

// SetOptions overrules the options of a document in any format by an object such as "options" holds, or by none.
func SetOptions(d *doc.Document, value json.RawMessage) error {
	own, err := options{Options: d.Options}.with(value)
	if d.Options = own.Options; err == nil && own.hints != nil {
		d.Options.Hints, err = own.hints.Place(d.ID, OffsetsOf(d, ""))
	}
	return err
}

func (opts options) with(value json.RawMessage) (options, error) {
	if value == nil {
		return opts, nil
	}
	fields, err := parseObject(value)
	if err != nil {
		return opts, errors.New(`"options" must be an object`)
	}
	for _, f := range fields {
		read, known := optionReaders[f.key]
		if !known {
			return opts, fmt.Errorf("unknown option %q: a document can set %s", f.key,
				strings.Join(slices.Sorted(maps.Keys(optionReaders)), ", "))
		}
		if string(f.value) == "null" {
			continue
		}
		if err := read(&opts, f.value); err != nil {
			return opts, fmt.Errorf("the option %q %w", f.key, err)
		}
	}
	return opts, nil
}

// optionReaders has errors that follow an option's name.
var optionReaders = map[string]func(*options, json.RawMessage) error{
	"singletons": func(o *options, v json.RawMessage) error { return readSwitch(&o.Singletons, v) },
	"explain":    func(o *options, v json.RawMessage) error { return readSwitch(&o.Explain, v) },
	"spans":      func(o *options, v json.RawMessage) error { return readSwitch(&o.Spans, v) },
	"profiles":   func(o *options, v json.RawMessage) error { return readSwitch(&o.Profiles, v) },
	"network":    func(o *options, v json.RawMessage) error { return readSwitch(&o.Network, v) },
	"cast":       func(o *options, v json.RawMessage) error { return readSwitch(&o.Cast, v) },
	"offsets":    func(o *options, v json.RawMessage) error { return readChoice(&o.Offsets, v, position.Units[:]...) },
	"from": func(o *options, v json.RawMessage) error {
		err := readChoice(&o.Markup, v, "text", "markdown", "html")
		if o.Markup == "text" {
			o.Markup = ""
		}
		return err
	},
	"model": func(o *options, v json.RawMessage) error { return readChoice(&o.Model, v, "fast", "accurate", "large") },
	"scheme": func(o *options, v json.RawMessage) error {
		return readChoice(&o.Scheme, v, "ontonotes", "gum", "litbank")
	},
	"descriptions": func(o *options, v json.RawMessage) error { return readSwitch(&o.Descriptions, v) },
	"dialogue":     func(o *options, v json.RawMessage) error { return readSwitch(&o.Dialogue, v) },
	"annotate":     func(o *options, v json.RawMessage) error { return readSwitch(&o.Annotate, v) },
	"once-per": func(o *options, v json.RawMessage) error {
		return readChoice(&o.OncePer, v, "mention", "sentence", "paragraph")
	},
	"min-confidence": func(o *options, v json.RawMessage) error {
		if json.Unmarshal(v, &o.MinConfidence) != nil || *o.MinConfidence < 0 || *o.MinConfidence > 1 {
			return errors.New("must be a number from 0 to 1")
		}
		return nil
	},
	"chunk-size": func(o *options, v json.RawMessage) error {
		var size whole
		if json.Unmarshal(v, &size) != nil || size < 0 {
			return errors.New("must be a whole number of characters, or 0 for no chunks")
		}
		o.ChunkSize = new(int(size))
		return nil
	},
	"redact":          readTypes,
	"redaction-table": func(o *options, v json.RawMessage) error { return readSwitch(&o.RedactionTable, v) },
	"mentions": func(o *options, v json.RawMessage) error {
		var which string
		err := readChoice(&which, v, "given", "predicted")
		o.GivenMentions = new(which == "given")
		return err
	},
	"hints": func(o *options, v json.RawMessage) (err error) {
		if o.hints, err = ParseHints(v); err != nil {
			return fmt.Errorf("is wrong: %w", err)
		}
		return nil
	},
}

// readTypes takes a list, or a string with commas as the flag does.
func readTypes(o *options, value json.RawMessage) error {
	var joined string
	if json.Unmarshal(value, &joined) == nil {
		o.Redact = strings.Split(joined, ",")
	} else if json.Unmarshal(value, &o.Redact) != nil || len(o.Redact) == 0 {
		return errors.New(`must list types, as ["person"] does`)
	}
	return doc.CheckTypes(o.Redact)
}

func readSwitch(dst **bool, value json.RawMessage) error {
	if json.Unmarshal(value, dst) != nil {
		return errors.New("must be true or false")
	}
	return nil
}

func readChoice[T ~string](dst *T, value json.RawMessage, choices ...T) error {
	word, _ := scalar(value)
	if *dst = T(word); slices.Contains(choices, *dst) {
		return nil
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(string(choice))
	}
	if last := len(quoted) - 1; last > 0 {
		return fmt.Errorf("must be %s or %s", strings.Join(quoted[:last], ", "), quoted[last])
	}
	return fmt.Errorf("must be %s", quoted[0])
}
