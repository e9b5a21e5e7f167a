package study

import (
	"strings"
	"testing"
)

func FuzzWinograd(f *testing.F) {
	f.Add(`<?xml version="1.0" encoding="ISO-8859-1"?><collection><schema><text><txt1>The cook thanked the maid ` +
		`because</txt1><pron> she </pron>` +
		`<txt2>helped.</txt2></text><answers><answer>the cook</answer><answer>The maid ` +
		`</answer></answers><correctAnswer>B.</correctAnswer></schema></collection>`)
	f.Fuzz(func(t *testing.T, collection string) {
		docs, _, _ := ReadWinograd(strings.NewReader(collection)) // With an error there are none.
		for _, d := range docs {
			for _, e := range d.Entities {
				for _, m := range e.Mentions {
					if m.Start < 0 || m.End <= m.Start || m.End > len(d.Text) {
						t.Fatalf("a mention has the span %v in %q", m.Span, d.Text)
					}
				}
			}
		}
	})
}
