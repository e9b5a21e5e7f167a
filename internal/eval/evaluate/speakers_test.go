package evaluate

import (
	"strings"
	"testing"

	"limeric/internal/doc"
)

// spoken marks up a text whose phrases each occur once. A speaker is an index in
// entities, doc.Unreported, or unknown.
func spoken(text string, entities [][]string, speakers map[string]int) *doc.Document {
	span := func(phrase string) doc.Span {
		start := strings.Index(text, phrase)
		return doc.Span{Start: start, End: start + len(phrase)}
	}
	d := &doc.Document{Text: text, Entities: make([]doc.Entity, len(entities))}
	for i, phrases := range entities {
		for _, phrase := range phrases {
			d.Entities[i].Mentions = append(d.Entities[i].Mentions, doc.Mention{Span: span(phrase)})
		}
	}
	for phrase, entity := range speakers {
		q := doc.Quotation{Span: span(phrase)}
		if entity != unknown {
			q.Speaker = &doc.Reference{Entity: entity}
		}
		d.Quotations = append(d.Quotations, q)
	}
	return d
}

const unknown = -2

func TestSpeakers(t *testing.T) {
	key := spoken(`Ana , she , herself , Leo : " q1 " " q2 " " q3 " " q4 " " q5 " " q6 q7 "`,
		[][]string{{"Ana", "she", "herself"}, {"Leo"}},
		map[string]int{`" q1 "`: 0, `" q2 "`: 0, `" q3 "`: 1, `" q4 "`: 1, `" q5 "`: 1, `" q6 q7 "`: 0})
	// Right; the lesser half of Ana; the wrong person; unreported; unknown; cut short.
	response := spoken(`Ana, she, herself, Leo: “q1” “q2” “q3” “q4” “q5” “q6 q7”`,
		[][]string{{"herself"}, {"Ana", "she"}},
		map[string]int{"“q1”": 1, "“q2”": 0, "“q3”": 1, "“q4”": doc.Unreported, "“q5”": unknown, "“q6": 1})
	var got Speakers
	err, want := got.Add(key, response), (Speakers{Quotations: 6, Found: 5, Attributed: 4, Right: 1, Lenient: 2})
	if err != nil || got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	if got.Add(key, &doc.Document{Text: "Another text"}) == nil {
		t.Error("two texts were compared")
	}
}
