package archive

import (
	"encoding/xml"
	"errors"
	"io"

	"limeric/internal/base/limit"
)

// Tokens are those of a part in XML, up to the limit on nesting.
type Tokens struct {
	Decoder *xml.Decoder
	// Depth counts the open elements, with one that has just started or ended.
	Depth int
	// Err is what ended All early.
	Err error
}

// NewTokens reads UTF-8, whatever encoding the content declares.
func NewTokens(content io.Reader) *Tokens {
	t := &Tokens{Decoder: xml.NewDecoder(content)}
	t.Decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return t
}

// All yields each token.
func (t *Tokens) All(yield func(xml.Token) bool) {
	for {
		token, err := t.Decoder.Token()
		if _, starts := token.(xml.StartElement); starts {
			t.Depth++
			err = limit.Nesting.Check(t.Depth)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			t.Err = err
		}
		if err != nil || !yield(token) {
			return
		}
		if _, ends := token.(xml.EndElement); ends {
			t.Depth--
		}
	}
}

// Attribute returns the value of an attribute in any namespace, or "".
func Attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
