package jsonl

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// Substitute returns the origin of a document that takes the place of before. Every string and key is changed,
// and what repeats the text in other forms is left out.
func (o *origin) Substitute(before, after *doc.Document, change, changeKey func(string) string) any {
	own := &origin{fields: o.fields.without("sentences", "speakers", "clusters", "options"), textField: o.textField}
	if own.DropCoreference(); listsSpansWith(own.fields.get("chapters"), "end") {
		own.fields = own.fields.without("chapters")
	}
	changed := func(s string, key bool) string {
		if key {
			return changeKey(s)
		} else if s == before.Text {
			return after.Text
		}
		return change(s)
	}
	hasTurns := HasTurns(before)
	for i, f := range own.fields {
		switch {
		case f.key == "text":
			own.fields[i].value = marshal("") // Encode fills it in.
		case f.key == "turns" && hasTurns:
			own.fields[i].value = marshal(turnsWith(f.value, changed, func(i int) string {
				return after.Slice(after.Turns[i].Span)
			}))
		case f.key == "id" || f.key == "context":
			own.fields[i].value = changeStrings(f.value, changed)
		default:
			own.fields[i].key, own.fields[i].value = changeKey(f.key), changeStrings(f.value, changed)
		}
	}
	return own
}

// changeStrings takes a valid value, and keeps the spelling of its numbers.
func changeStrings(value json.RawMessage, change func(s string, key bool) string) json.RawMessage {
	var out bytes.Buffer
	dec, enc := newDecoder(bytes.NewBuffer(value)), jsontext.NewEncoder(&out, jsontext.AllowDuplicateNames(true),
		jsontext.AllowInvalidUTF8(true))
	for token, err := dec.ReadToken(); err == nil; token, err = dec.ReadToken() {
		if token.Kind() == '"' {
			inside, read := dec.StackIndex(dec.StackDepth())
			token = jsontext.String(change(token.String(), inside == '{' && read%2 == 1))
		}
		_ = enc.WriteToken(token) // They come in a valid order.
	}
	return bytes.TrimSpace(out.Bytes())
}

// HasTurns reports whether d's text is the "turns" of its object.
func HasTurns(d *doc.Document) bool {
	o, ok := d.Origin.(*origin)
	return ok && o.fields.get("turns") != nil && o.fields.get("sentences") == nil
}

// Turns returns the "turns" of a document that has them, each with its own keys and another text.
func Turns(d *doc.Document, text func(i int) string) []json.RawMessage {
	return turnsWith(d.Origin.(*origin).fields.get("turns"), func(s string, _ bool) string { return s }, text)
}

func turnsWith(value json.RawMessage, change func(string, bool) string, text func(i int) string) []json.RawMessage {
	turns := []json.RawMessage{}
	_ = json.Unmarshal(value, &turns) // It has been read once.
	for i := range turns {
		turn, _ := parseObject(turns[i])
		turn = slices.DeleteFunc(turn, func(f field) bool { return f.key != "text" && strings.EqualFold(f.key, "text") })
		for j, f := range turn {
			if f.key != "text" {
				turn[j].value = changeStrings(f.value, change)
			}
		}
		turn.set("text", text(i))
		turns[i] = bytes.TrimSpace(turn.line())
	}
	return turns
}

// EncodeBareError is EncodeError with none of the user's keys but the id.
func EncodeBareError(e *fault.Error) []byte {
	out := object{{key: "id", value: encodeID(e.ID, e.Origin)}}
	out.set("error", describeFailure(e))
	return out.line()
}

// asksRedaction holds also where the options are at fault.
func (o *origin) asksRedaction() bool {
	return bytes.Contains(o.fields.get("options"), []byte(`"redact`))
}
