package jsonl

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"limeric/internal/doc"
)

const contextShape = `a string, or a list such as [{"role": "user", "content": "..."}] or ` +
	`[{"speaker": "Ana", "text": "..."}]`

// decodeContext takes a string, or a list of turns or chat messages.
func decodeContext(value json.RawMessage) (text string, turns []doc.Turn, err error) {
	if value == nil || json.Unmarshal(value, &text) == nil {
		return text, nil, nil
	}
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		return "", nil, errors.New(`"context" must be ` + contextShape)
	}
	return joinMessages(items)
}

func joinMessages(items []json.RawMessage) (string, []doc.Turn, error) {
	var c doc.Conversation
	for i, item := range items {
		speaker, text, err := decodeMessage(item)
		if err != nil {
			return "", nil, fmt.Errorf("context[%d] %w", i, err)
		}
		if text != "" {
			c.Add(speaker, text)
		}
	}
	return c.Text(), c.Turns, nil
}

// decodeMessage gives no text for a message that only calls a tool, or shows a picture.
func decodeMessage(item json.RawMessage) (who, text string, err error) {
	if json.Unmarshal(item, &text) == nil {
		return "", text, nil
	}
	var m struct {
		Speaker, Role speaker
		Text          *string
		Content       json.RawMessage
		ToolCalls     json.RawMessage `json:"tool_calls"`
	}
	if json.Unmarshal(item, &m) != nil {
		return "", "", errors.New(`must be an object such as {"role": "user", "content": "..."}`)
	}
	switch who = string(cmp.Or(m.Speaker, m.Role)); {
	case m.Text != nil:
		return who, *m.Text, nil
	case m.Content == nil && m.ToolCalls == nil:
		return "", "", errors.New(`has neither "content" nor "text"`)
	case m.Content == nil || json.Unmarshal(m.Content, &text) == nil:
		return who, text, nil
	}
	var parts []struct{ Text string }
	if json.Unmarshal(m.Content, &parts) != nil {
		return "", "", errors.New(`has a "content" that is neither a string nor a list such as [{"text": "..."}]`)
	}
	var texts []string
	for _, p := range parts {
		if p.Text != "" {
			texts = append(texts, p.Text)
		}
	}
	return who, strings.Join(texts, "\n\n"), nil
}

// ParseContext reads a file of earlier text. JSON is a list of turns or chat messages, an object that has one under
// "messages" or "turns", or one of them on each line. Anything else is plain text.
func ParseContext(content string) (text string, turns []doc.Turn, err error) {
	data := []byte(content)
	if !opensJSON(data) {
		return content, nil, nil
	}
	var items []json.RawMessage
	for dec := newDecoder(bytes.NewBuffer(data)); ; {
		value, err := dec.ReadValue()
		if errors.Is(err, io.EOF) {
			return joinMessages(items)
		} else if err != nil {
			return "", nil, invalidAt(data, err)
		}
		var list []json.RawMessage
		var chat struct{ Messages, Turns []json.RawMessage }
		if json.Unmarshal(value, &list) != nil && json.Unmarshal(value, &chat) == nil {
			if list = slices.Concat(chat.Messages, chat.Turns); chat.Messages == nil && chat.Turns == nil {
				list = []json.RawMessage{bytes.Clone(value)}
			}
		}
		items = append(items, list...)
	}
}

// opensJSON tells a list of messages, even a broken one, from a transcript that starts with "[10:32]".
func opensJSON(data []byte) bool {
	rest, listed := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
	rest = bytes.TrimSpace(rest)
	return len(rest) > 0 && (rest[0] == '{' || listed && (rest[0] == '"' || rest[0] == ']'))
}
