package limeric_test

import (
	"slices"
	"strings"
	"testing"

	"limeric"
	"limeric/internal/format"
	"limeric/internal/testutil/corpustest"
	"limeric/internal/train/corpus"
)

const household = `Mr. Tarn kept the mill, and Mrs. Tarn kept the accounts. Mrs. Tarn was seldom ` +
	`wrong, and Mrs. Tarn knew it.

Margaret came home in May. "You look thin, Maggie," said Mrs. Tarn. Margaret laughed at that.

Mr. Quill called on Monday. Miss Quill stayed in the carriage. Quill talked of horses, and Mr. Tarn listened to him.

Nobody had seen Miss Vane since the fair. The rain did not stop for a week. On Friday the carrier brought a letter.

Edith wrote that the roads were bad. The letter was short, and Edith had blotted it twice.

At last Edith Vane came herself. Miss Vane had walked from the station. Margaret Tarn opened the door.
`

// cast tells which entity has each name most often, or -1.
func cast(d *limeric.Document, names ...string) []int {
	entities := slices.Repeat([]int{-1}, len(names))
	for n, name := range names {
		most := 0
		for i, e := range d.Entities {
			for _, a := range e.Aliases {
				if a.Name == name && a.Count > most {
					entities[n], most = i, a.Count
				}
			}
		}
	}
	return entities
}

// checkCast takes each character's names, joined by "=".
func checkCast(t *testing.T, d *limeric.Document, characters ...string) {
	t.Helper()
	taken := map[int]string{}
	for _, character := range characters {
		entities := cast(d, strings.Split(character, "=")...)
		if e := entities[0]; e < 0 || len(slices.Compact(entities)) > 1 || taken[e] != "" {
			t.Errorf("%s: got entities %v; the first is also %q", character, entities, taken[e])
		}
		taken[entities[0]] = character
	}
}

func TestWhoIsWho(t *testing.T) {
	d := resolve(t, household, &limeric.Options{Singletons: true})
	checkCast(t, d, "Mr. Tarn", "Mrs. Tarn", "Margaret=Maggie=Margaret Tarn", "Mr. Quill=Quill", "Miss Quill",
		"Edith=Miss Vane=Edith Vane")
	margaret := d.Entities[cast(d, "Margaret")[0]]
	want := []limeric.Alias{{Name: "Margaret", Count: 2}, {Name: "Maggie", Count: 1}, {Name: "Margaret Tarn", Count: 1}}
	if margaret.Name != "Margaret Tarn" || !slices.Equal(margaret.Aliases, want) {
		t.Errorf("got %q with %v", margaret.Name, margaret.Aliases)
	}
	q := d.Quotations
	if len(q) != 1 || q[0].Text != `"You look thin, Maggie,"` || q[0].Speaker.Name != "Mrs. Tarn" ||
		q[0].Addressee.Name != "Margaret Tarn" {
		t.Errorf("got %+v", q)
	}
}

func TestAWifeIsNotHerHusband(t *testing.T) {
	const text = "Mrs. John Lowe opened the door. The hall was dark. John was asleep upstairs, and John snored."
	checkCast(t, resolve(t, text, &limeric.Options{Singletons: true}), "Mrs. John Lowe", "John")
}

func TestNoPartOfAVerbIsAPerson(t *testing.T) {
	d := resolve(t, `"I sha'n't go, and you sha'n't make me," said Ana. "Sha'n't!"`, &limeric.Options{Singletons: true})
	for _, e := range d.Entities {
		if strings.EqualFold(e.Mentions[0].Text, "sha") {
			t.Errorf("got %+v", e)
		}
	}
}

func TestACallersHintTakesInACharacter(t *testing.T) {
	d := resolve(t, "Chapter 1\n\n"+household+"\nChapter 2\n\n"+household, &limeric.Options{Hints: limeric.Hints{
		Entities: []limeric.EntityHint{{ID: "ev", Aliases: []string{"Edith Vane"}}},
	}})
	if e := d.Entities[cast(d, "Edith")[0]]; e.HintID != "ev" || d.Entities[cast(d, "Mrs. Tarn")[0]].HintID != "" {
		t.Errorf("got %+v", e)
	}
}

func TestSplitAntecedent(t *testing.T) {
	for text, want := range map[string]string{
		"Ana met Leo. They talked.":                     "Ana+Leo",
		"Ana met the twins and Leo. They talked.":       "",
		"Ana showed Leo the photos. They were blurred.": "",
		"Ana met Leo at Wen's party. They talked.":      "",
		"Ana arrived. They talked.":                     "",
	} {
		var got []string
		for _, s := range resolve(t, text, nil).SplitAntecedents {
			for _, m := range s.Members {
				got = append(got, m.Name)
			}
		}
		if strings.Join(got, "+") != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func novel(t *testing.T, name string) *limeric.Document {
	t.Helper()
	docs, err := corpus.Read(format.ReadOptions{}, corpustest.Path(t, "litbank", "original", name+".txt.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return resolve(t, docs[0].Text, &limeric.Options{Jobs: 2})
}

// share is how many of the mentions that pass keep are in the entity with most of them.
func share(d *limeric.Document, keep func(limeric.Mention) bool) float64 {
	most, all := 0, 0
	for _, e := range d.Entities {
		n := len(slices.DeleteFunc(slices.Clone(e.Mentions), func(m limeric.Mention) bool { return !keep(m) }))
		most, all = max(most, n), all+n
	}
	return float64(most) / float64(all)
}

func TestCharactersOfANovel(t *testing.T) {
	d := novel(t, "1342_pride_and_prejudice")
	checkCast(t, d, "Elizabeth=Lizzy=Eliza", "Mr. Bennet", "Mrs. Bennet", "Jane", "Lydia", "Mr. Darcy=Darcy", "Miss Darcy",
		"Mr. Bingley=Bingley", "Miss Bingley", "Mr. Wickham=Wickham", "Mr. Collins", "Lady Catherine", "Kitty", "Sir William")
	for _, name := range []string{"Elizabeth", "Lizzy", "Jane", "Mr. Darcy", "Mrs. Bennet", "Mr. Bingley"} {
		if got := share(d, func(m limeric.Mention) bool { return m.Text == name }); got < 0.95 {
			t.Errorf("one entity has only %.2f of %q", got, name)
		}
	}
}

func TestNarratorOfANovel(t *testing.T) {
	d := novel(t, "1260_jane_eyre_an_autobiography")
	checkCast(t, d, "Jane=Miss Eyre=Jane Eyre", "Mr. Rochester", "Mrs. Fairfax", "St. John", "Mrs. Reed", "Bessie")
	narrated := func(m limeric.Mention) bool { return m.Text == "I" && innermost(d, m) == nil }
	if got := share(d, narrated); got < 0.99 {
		t.Errorf("one entity has only %.3f of the narration's I", got)
	}
	if n := checkQuotedI(t, d); n < 3000 {
		t.Errorf("only %d quoted I have a speaker", n)
	}
}

func TestSeveralNarratorsOfANovel(t *testing.T) {
	for name, want := range map[string][]string{
		"84_frankenstein_or_the_modern_prometheus": {"Robert Walton", "Victor", "Elizabeth Lavenza"},
		"768_wuthering_heights":                    {"Mr. Lockwood", "Ellen Dean"},
		"345_dracula": {
			"Jonathan Harker", "the Count", "Mina Harker", "Lucy Westenra", "John Seward",
		},
	} {
		var got []string
		for _, s := range novel(t, name).Sections {
			if s.Narrator != nil && !slices.Contains(got, s.Narrator.Name) {
				got = append(got, s.Narrator.Name)
			}
		}
		if !slices.Equal(got[:min(len(got), len(want))], want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestANameKeepsItsUsualArticle(t *testing.T) {
	for text, want := range map[string]string{
		`We met the Queen. "Go," said the Queen, and she left.`:                   "the Queen",
		"We met the\r\nQueen. The Queen wept, and she left.":                      "the Queen",
		`We met the Red King. "Go," said the Red King, and he left.`:              "the Red King",
		`We met the poor Alice. "Go," said Alice, and she left.`:                  "Alice",
		`We met the Mary of the story. Mary wept. "Go," said Mary, and she left.`: "Mary",
	} {
		entities := resolve(t, text, nil).Entities
		if got := entities[len(entities)-1].Name; got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
