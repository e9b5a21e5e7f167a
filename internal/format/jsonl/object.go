package jsonl

import (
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
	// write stands in for the value of one of our own keys, where it is set.
	write deferred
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
	f := field{key: key, compact: true}
	if f.write, _ = v.(deferred); f.write == nil {
		f.value = marshal(v)
	}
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

// line returns the object on one line, with its line break.
func (o object) line() []byte {
	w := newWriter(nil)
	o.write(w)
	return w.Bytes()
}

func (o object) write(w *writer) {
	w.WriteByte('{')
	for i, f := range o {
		if i > 0 {
			w.WriteByte(',')
		}
		w.value(f.key)
		w.WriteByte(':')
		switch {
		case f.write != nil:
			f.write(w)
		case f.compact:
			w.Write(f.value)
		default:
			_ = json.Compact(&w.Buffer, f.value) // Every value was checked or made here.
		}
	}
	w.WriteString("}\n")
}

// marshal encodes one of this package's own values.
func marshal(v any) json.RawMessage {
	w := newWriter(nil)
	w.value(v)
	return w.Bytes()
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
