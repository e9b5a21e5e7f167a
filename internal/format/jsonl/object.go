package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// object is a JSON object whose keys keep their order and whose values keep
// their spelling, so that a number too big for a float passes through.
type object []field

type field struct {
	key   string
	value json.RawMessage
	// compact is set where the value is known to have no spare blanks.
	compact bool
}

// get returns a key's value, or nil where it is absent or null.
func (o object) get(key string) json.RawMessage {
	for _, f := range o {
		if f.key == key && string(f.value) != "null" {
			return f.value
		}
	}
	return nil
}

// decode reads a key's value, if it has one, into v. The error says that it must be shape.
func (o object) decode(key string, v any, shape string) error {
	if value := o.get(key); value != nil && json.Unmarshal(value, v) != nil {
		return fmt.Errorf("%q must be %s", key, shape)
	}
	return nil
}

// set replaces a key's value in its place, or adds it at the end.
func (o *object) set(key string, v any) {
	f := field{key, marshal(v), true}
	if i := slices.IndexFunc(*o, func(f field) bool { return f.key == key }); i >= 0 {
		(*o)[i] = f
		return
	}
	*o = append(*o, f)
}

// without returns a copy that lacks the keys.
func (o object) without(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(f field) bool { return slices.Contains(keys, f.key) })
}

// line writes the object on one line, with its line break.
func (o object) line() []byte {
	var b bytes.Buffer
	b.WriteByte('{')
	for i, f := range o {
		if i > 0 {
			b.WriteByte(',')
		}
		b.Write(marshal(f.key))
		b.WriteByte(':')
		if f.compact {
			b.Write(f.value)
		} else {
			_ = json.Compact(&b, f.value) // Every value was checked or made here.
		}
	}
	b.WriteString("}\n")
	return b.Bytes()
}

// marshal encodes one of this package's own values, which cannot fail.
func marshal(v any) json.RawMessage {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

// scalar returns a string's value or a number's spelling.
func scalar(value json.RawMessage) (string, bool) {
	var s string
	if json.Unmarshal(value, &s) == nil {
		return s, true
	}
	var n json.Number
	return string(value), json.Unmarshal(value, &n) == nil
}
