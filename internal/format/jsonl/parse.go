package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"limeric/internal/base/limit"
)

// newDecoder allows what programs write: a repeated key, and half a surrogate pair.
func newDecoder(r io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// parseObject keeps the last value of a repeated key. The values point into data.
func parseObject(data []byte) (object, error) {
	dec := newDecoder(bytes.NewBuffer(data))
	if dec.PeekKind() != '{' {
		if _, err := dec.ReadValue(); err != nil {
			return nil, invalidAt(data, err)
		}
		return nil, errors.New(`expected a JSON object, such as {"text": "..."}`)
	}
	_, _ = dec.ReadToken() // It is the brace.
	var o object
	seen := map[string]int{}
	for {
		token, err := dec.ReadToken()
		if err != nil {
			return nil, invalidAt(data, err)
		} else if token.Kind() == '}' {
			break
		}
		f := field{key: token.String()}
		value, err := dec.ReadValue()
		if err != nil {
			return nil, invalidAt(data, err)
		}
		end := int(dec.InputOffset())
		f.value = data[end-len(value) : end : end]
		if i, repeated := seen[f.key]; repeated {
			o[i] = f
		} else {
			seen[f.key], o = len(o), append(o, f)
		}
	}
	if rest := bytes.TrimLeft(data[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, fmt.Errorf("invalid JSON at byte %d: more follows the end of the object", len(data)-len(rest)+1)
	}
	return o, nil
}

func invalidAt(data []byte, err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return errors.New("invalid JSON: there is no value")
	}
	at := min(int(syntax.ByteOffset), len(data))
	return fmt.Errorf("invalid JSON at byte %d: %w", min(at+1, len(data)), cause(syntax, data[at:]))
}

// cause adds advice, which it takes from the input that starts at the fault.
func cause(err *jsontext.SyntacticError, rest []byte) error {
	if over := limit.Depth.Check(strings.Count(string(err.JSONPointer), "/") + 1); over != nil {
		return over
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case starts("None") || starts("NaN") || starts("Infinity"):
		return fmt.Errorf("%w (JSON has null, but no None, NaN or Infinity)", err.Err)
	case starts("'"):
		return fmt.Errorf("%w (JSON has double quotes: in Python, write it with json.dumps)", err.Err)
	case starts(","):
		return fmt.Errorf("%w (is there a comma too many?)", err.Err)
	}
	return err.Err
}

// Starts reports whether head starts with an array or an object that nothing follows in
// its last line. Where head is not the whole file, it may end inside that value.
func Starts(head []byte, whole bool) bool {
	dec := newDecoder(bytes.NewBuffer(head))
	if kind := dec.PeekKind(); kind != '{' && kind != '[' {
		return false
	}
	if _, err := dec.ReadValue(); err != nil {
		return !whole && errors.Is(err, io.ErrUnexpectedEOF)
	}
	rest := bytes.TrimLeft(head[dec.InputOffset():], " \t")
	return len(rest) == 0 || bytes.ContainsAny(rest[:1], "\r\n{[")
}
