package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/source"
)

// Options is one document's own settings. Those that it leaves to the command
// are nil or empty.
type Options struct {
	Singletons    *bool
	GivenMentions *bool
	Offsets       source.Unit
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
		if string(f.value) == "null" {
			continue
		}
		word, _ := scalar(f.value)
		switch f.key {
		case "singletons":
			if json.Unmarshal(f.value, &opts.Singletons) != nil {
				return opts, errors.New(`the option "singletons" must be true or false`)
			}
		case "mentions":
			if word != "given" && word != "predicted" {
				return opts, errors.New(`the option "mentions" must be "given" or "predicted"`)
			}
			opts.GivenMentions = new(word == "given")
		case "offsets":
			if opts.Offsets = source.Unit(word); !slices.Contains(source.Units[:], opts.Offsets) {
				return opts, errors.New(`the option "offsets" must be "codepoints", "bytes" or "utf16"`)
			}
		default:
			return opts, fmt.Errorf(`unknown option %q: a document can set "singletons", "mentions" and "offsets"`, f.key)
		}
	}
	return opts, nil
}
