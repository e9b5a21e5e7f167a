package casttable

import (
	"reflect"
	"strings"
	"testing"

	"limeric/internal/doc"
)

var sample = &doc.Cast{
	Characters: []doc.Character{
		{Name: "Zoë Hale", Aliases: []string{"Zoë", "Miss Hale"}, Gender: "feminine"},
		{Name: "=Leo", Aliases: []string{"Leo"}, Sections: []int{1, 2}},
	},
	Sections: []doc.CastSection{
		{Kind: doc.SectionChapter, Title: "1.", Line: 1, Opening: "1."},
		{Kind: doc.SectionQuotedLetter, Line: 1200, Opening: `"Dear Leo,`, Narrator: "Zoë Hale"},
	},
}

func TestATableComesBackAsPeopleSaveIt(t *testing.T) {
	written := func(separator rune) string {
		return strings.ReplaceAll(Header, ",", string(separator)) +
			string(Encode(&doc.Document{ID: "a", Cast: sample}, separator))
	}
	lines := strings.SplitAfter(written(','), "\n")
	for name, text := range map[string]string{
		"as written": written(','), "tabs": written('\t'), "semicolons": "sep=;\n" + written(';')[len("\ufeff"):],
		"CRLF": strings.ReplaceAll(written(','), "\n", "\r\n"), "CR": strings.ReplaceAll(written(','), "\n", "\r"),
		"sorted": lines[0] + lines[4] + lines[1] + ",,,,\n" + lines[3] + lines[2],
		"typed": "My cast\n\nKind, Name , ALIASES, notes, gender, sections, narrator, line, opening\n" +
			`,Zoë  Hale,"Zoë, Miss Hale",a note,F` + "\n,=Leo,,,?,x\n" + `Chapter,1.,,,,1.0,,1.00,1.` + "\n" +
			`quoted letter,,,,,2,Zoë Hale,"1,200","""Dear Leo,"`,
	} {
		table, err := Parse(strings.Replace(text, "=Leo,,,?,x", "=Leo,Leo;,,?,1 to 2", 1))
		if err != nil || !reflect.DeepEqual(table.For("any"), sample) {
			t.Errorf("%s: got %+v, %v", name, table.For("any"), err)
		}
	}
}

func TestEachDocumentHasItsRows(t *testing.T) {
	table, err := Parse("document,name,aliases\nx/a.txt,Ana,\n,Leo,\nx/b.txt,Wen,\n")
	if err != nil {
		t.Fatal(err)
	}
	if len(table.For("x/a.txt").Characters) != 2 || len(table.For("b.txt").Characters) != 1 || table.For("c.txt") != nil {
		t.Errorf("got %+v", table)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const header = "kind,name,aliases,gender,sections,narrator,line\n"
	for text, want := range map[string]string{
		"who,what\n":                               `the columns "name" and "aliases"`,
		header + ",Ana,,girl\n":                    `line 2: unknown gender "girl"`,
		header + ",Ana,,f\n,Ana,,m\n":              `line 3: "Ana" is masculine here`,
		header + ",Ana,,,4-Jan\n":                  "line 2: cannot read the sections",
		header + ",Ana,,,9\nchapter,,,,1,,1\n":     `line 2: no row is that of "9"`,
		header + ",Ana,,,,yes\n":                   "line 2: \"Ana\" is a character",
		header + "poem,,,,,,1\n":                   `line 2: unknown kind "poem"`,
		header + "diary,Mine\n":                    "line 2: a section needs the number",
		header + "diary,,,,,,4\nletter,,,,,,4\n":   "line 3: another section starts",
		"name,aliases\nAna,Annie, Nan\n":           `line 2: "Nan" is beyond the last column`,
		"name,aliases\n\"Ana,Annie\nLeo,Leonard\n": "line 2",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
