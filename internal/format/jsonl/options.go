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

// Options is one document's own settings. Those that it leaves to the command
// are nil or empty.
type Options struct {
	Singletons, GivenMentions, Explain, Spans *bool
	Offsets                                   position.Unit
	// Model is the name of a built-in model, and Scheme that of the conventions to follow.
	Model, Scheme string
	Hints         *Hints
	// From is the format of the text itself.
	From string

	// The rest is for rewriting.
	Descriptions, Dialogue, Annotate *bool
	MinConfidence                    *float64
	OncePer                          string
}

// OptionsOf returns the settings under d's "options". A document that did not
// come from JSON has none.
func OptionsOf(d *doc.Document) Options {
	if o, ok := d.Origin.(*origin); ok {
		return o.options
	}
	return Options{}
}

func parseOptions(value json.RawMessage) (Options, error) {
	var opts Options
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
			return opts, fmt.Errorf("unknown option %q: a document can set %s", f.key, strings.Join(slices.Sorted(maps.Keys(optionReaders)), ", "))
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
var optionReaders = map[string]func(*Options, json.RawMessage) error{
	"singletons": func(o *Options, v json.RawMessage) error { return readSwitch(&o.Singletons, v) },
	"explain":    func(o *Options, v json.RawMessage) error { return readSwitch(&o.Explain, v) },
	"spans":      func(o *Options, v json.RawMessage) error { return readSwitch(&o.Spans, v) },
	"offsets":    func(o *Options, v json.RawMessage) error { return readChoice(&o.Offsets, v, position.Units[:]...) },
	"from":       func(o *Options, v json.RawMessage) error { return readChoice(&o.From, v, "text", "markdown") },
	"model":      func(o *Options, v json.RawMessage) error { return readChoice(&o.Model, v, "fast", "accurate") },
	"scheme": func(o *Options, v json.RawMessage) error {
		return readChoice(&o.Scheme, v, "ontonotes", "gum", "litbank")
	},
	"descriptions": func(o *Options, v json.RawMessage) error { return readSwitch(&o.Descriptions, v) },
	"dialogue":     func(o *Options, v json.RawMessage) error { return readSwitch(&o.Dialogue, v) },
	"annotate":     func(o *Options, v json.RawMessage) error { return readSwitch(&o.Annotate, v) },
	"once-per": func(o *Options, v json.RawMessage) error {
		return readChoice(&o.OncePer, v, "mention", "sentence", "paragraph")
	},
	"min-confidence": func(o *Options, v json.RawMessage) error {
		if json.Unmarshal(v, &o.MinConfidence) != nil || *o.MinConfidence < 0 || *o.MinConfidence > 1 {
			return errors.New("must be a number from 0 to 1")
		}
		return nil
	},
	"mentions": func(o *Options, v json.RawMessage) error {
		var which string
		err := readChoice(&which, v, "given", "predicted")
		o.GivenMentions = new(which == "given")
		return err
	},
	"hints": func(o *Options, v json.RawMessage) (err error) {
		if o.Hints, err = ParseHints(v); err != nil {
			return fmt.Errorf("is wrong: %w", err)
		}
		return nil
	},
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
