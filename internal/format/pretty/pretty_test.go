package pretty

import (
	"strings"
	"testing"

	"limeric/internal/doc"
)

// marked makes a document in which each entity is a list of starts and ends.
func marked(text string, entities ...[]int) *doc.Document {
	d := &doc.Document{ID: "-", Text: text}
	for _, edges := range entities {
		var e doc.Entity
		for i := 0; i < len(edges); i += 2 {
			e.Mentions = append(e.Mentions, doc.Mention{Span: doc.Span{Start: edges[i], End: edges[i+1]}})
		}
		d.Entities = append(d.Entities, e)
	}
	return d
}

func sample() *doc.Document {
	d := marked("Priya met her brother, and he thanked\r\nher warmly.\n", []int{0, 5, 10, 13, 39, 42},
		[]int{10, 21, 27, 29})
	d.ID = "a.txt"
	d.Entities[0].Name, d.Entities[0].Type, d.Entities[0].Gender = "Priya", "person", "feminine"
	return d
}

func TestLayout(t *testing.T) {
	for width, want := range map[int]string{
		0: `── a.txt ──

[Priya]₁ met [[her]₁ brother]₂, and [he]₂ thanked
[her]₁ warmly.

1  Priya        person · feminine  Priya, her ×2
2  her brother                     her brother, he
`,
		42: `── a.txt ──

[Priya]₁ met [[her]₁ brother]₂, and [he]₂
thanked [her]₁ warmly.

1  Priya        person · feminine
   Priya, her ×2
2  her brother
   her brother, he
`} {
		if got := string(Encode(sample(), Style{Width: width})); got != want {
			t.Errorf("width %d:\n%s\nwant:\n%s", width, got, want)
		}
		colored := string(Encode(sample(), Style{Color: true, Width: width}))
		if colored == want || unpainted(colored) != want {
			t.Errorf("width %d: colour should add escapes and nothing else:\n%q", width, colored)
		}
	}
}

func TestSpeakers(t *testing.T) {
	d := marked("I left.\nYou did.", []int{0, 1, 8, 11})
	d.Turns = []doc.Turn{{Span: doc.Span{End: 7}, Speaker: "Ana"}, {Span: doc.Span{Start: 8, End: 16}, Speaker: "Bo"}}
	if got, want := Marked(d), "Ana: [I]₁ left.\nBo: [You]₁ did."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASplitAntecedentIsMarkedWithoutColour(t *testing.T) {
	d := marked("Ana met Leo. They talked.")
	d.Groups = []doc.Group{
		{Span: doc.Span{Start: 13, End: 17}, Text: "They", Members: []doc.Reference{{Name: "Ana"}, {Name: "Leo"}}},
	}
	if got := (Style{}).groups(d); got != "\n[They] talked. = Ana + Leo\n" {
		t.Errorf("got %q", got)
	}
}

func TestALongListIsCut(t *testing.T) {
	d := marked("The very long name of a first mention, b, c, d", []int{0, 37, 39, 40, 42, 43, 45, 46})
	if got, want := forms(d, d.Entities[0], 24), "The very long…, +3 more"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestControlCharactersAreShownAndNotSent(t *testing.T) {
	const hostile = "a\x1b[2J\a\u009b\u202e\x7f\rb"
	d := marked(hostile, []int{0, len(hostile)})
	d.ID, d.Entities[0].Name, d.Entities[0].Type = hostile, hostile, hostile
	d.Turns = []doc.Turn{{Speaker: hostile}}
	got := string(Encode(d, Style{}))
	if strings.ContainsAny(got, "\x1b\a\u009b\u202e\x7f\r") || !strings.Contains(got, "a␛[2J") {
		t.Errorf("got %q", got)
	}
}
