package jsonl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// withText returns the fields with the value at path as their "text". What else stood
// for the text is kept under another key.
func withText(fields object, path string) (object, error) {
	value := fields.find(path)
	if value == nil {
		return nil, fmt.Errorf("the document has no %q%s", path, fields.candidates(": choose from %s"))
	}
	if value[0] != '"' {
		return nil, fmt.Errorf("%q must be a string", path)
	}
	fields = slices.Clone(fields)
	for i, f := range fields {
		if f.key == "turns" || f.key == "sentences" || f.key == "text" && !sameString(f.value, value) {
			fields[i].key = fields.freeKey(inputPrefix + f.key)
		}
	}
	fields.set("text", value)
	return fields, nil
}

func sameString(a, b json.RawMessage) bool {
	x, ok := scalar(a)
	y, _ := scalar(b)
	return ok && x == y
}

// find is get, for a key or for keys that dots join.
func (o object) find(path string) json.RawMessage {
	outer, rest, nested := strings.Cut(path, ".")
	if value := o.get(path); value != nil || !nested {
		return value
	}
	inner, _ := parseObject(o.get(outer)) // Any other value has no keys.
	return inner.find(rest)
}

// candidates lists, in the format given, the keys that hold a string and are not ours.
// It is empty where there is none.
func (o object) candidates(format string) string {
	const most = 8
	var keys []string
	for _, f := range o.without("id", "doc_key") {
		if f.value[0] == '"' && len(keys) < most {
			keys = append(keys, strconv.Quote(f.key))
		}
	}
	if keys == nil {
		return ""
	}
	return fmt.Sprintf(format, strings.Join(keys, ", "))
}

// noText is the fault of an object that holds no document.
type noText struct{ fields object }

func (noText) Error() string { return `the document has no "text", "turns" or "sentences"` }

// advice is for one who has the command's flags.
func (e noText) advice() string {
	var list string
	if i := slices.IndexFunc(e.fields, func(f field) bool { return f.value[0] == '[' }); i >= 0 {
		list = fmt.Sprintf(": if %q lists the documents, give that list alone", e.fields[i].key)
	}
	return cmp.Or(e.fields.candidates(": if it is under another key (%s), name that with --text-field"), list)
}

// Columns turns the rows of a table into objects.
type Columns struct{ keys []string }

// NewColumns takes the names in a header, and the indexes of the text and of the id, which
// may be -1. Each other column passes through, under a key that is its alone.
func NewColumns(names []string, text, id int) Columns {
	keys, taken := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		switch {
		case i == text:
			name = "text"
		case i == id:
			name = "id"
		case name == "":
			name = "column_" + strconv.Itoa(i+1)
		case slices.Contains(reserved, name):
			name = inputPrefix + name
		}
		for taken[name] {
			name += "_" + strconv.Itoa(i+1)
		}
		keys[i], taken[name] = name, true
	}
	return Columns{keys}
}

// Origin is what Encode needs to pass a row's other cells through.
func (c Columns) Origin(cells []string) any {
	o := &origin{fields: make(object, 0, len(cells))}
	for i, cell := range cells[:min(len(cells), len(c.keys))] {
		switch c.keys[i] {
		case "id":
		case "text": // Encode fills it in.
			o.fields = append(o.fields, field{key: "text", value: marshal(""), compact: true})
		default:
			o.fields = append(o.fields, field{key: c.keys[i], value: marshal(cell), compact: true})
		}
	}
	return o
}
