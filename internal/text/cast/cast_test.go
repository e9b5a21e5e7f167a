package cast_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/cast"
	"limeric/internal/text/segment"
	"limeric/model/fast"
)

var weather = strings.Repeat("The rain went on all that week, and nobody came up from the village. ", 12) + "\n\n"

func find(t *testing.T, text string) *doc.Cast {
	t.Helper()
	sections, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	lex, err := lexicon.Open(sections)
	if err != nil {
		t.Fatal(err)
	}
	once := func() *doc.Cast { return cast.Find(&doc.Document{Text: text}, segment.Sentences(text, nil), lex, true) }
	found := once()
	if !reflect.DeepEqual(found, once()) {
		t.Error("two passes differ")
	}
	return found
}

// scenes makes a book in which each scene comes six times, far from the others.
func scenes(all ...string) string {
	chapter := strings.Repeat(strings.Join(all, "\n\n"+weather)+"\n\n"+weather, 3)
	return "Chapter 1\n\n" + chapter + "Chapter 2\n\n" + chapter
}

func TestWhoIsWho(t *testing.T) {
	for want, text := range map[string]string{
		"m:John Lowe=Mr. Lowe f:Mrs. John Lowe=Mrs. Lowe": scenes(
			"Mrs. John Lowe kept the accounts. Mrs. Lowe was seldom wrong.", "John Lowe lit his pipe. Mr. Lowe was tired."),
		"f:Mary Hale f:Mary Roth": scenes("Mary Hale shut her book.", "Mary Roth lost her way."),
		"m:Fielding=Mr. Fielding m:Monks": scenes(
			"Fielding shook his head. Nobody knew Mr. Fielding. The horse threw Fielding.",
			`"No," said Monks, and lit his lamp.`),
		"f:Edith Vane=Edith=Miss Vane m:Mr. Vane=Vane": scenes(
			"Edith Vane took her seat. Edith was cold. Miss Vane was given tea.", "Mr. Vane rode. The horse threw Vane."),
		"f:Elinor=Miss Tarn m:Mr. Quill": scenes(
			"\"Are you ready, Miss Tarn?\" asked Mr. Quill.\n\n\"Quite,\" said Elinor, and took her hat."),
		"m:the Hatter": scenes(`"Tea?" said the Hatter, and raised his cup.`),
		"m:Mr. Hale": scenes(
			`"Good God, Madam Mother!" said Mr. Hale. He lived in Sydney, and the Hales were at Florence in May.`,
			"The laws of Arizona apply."),
	} {
		var got []string
		for _, c := range find(t, text).Characters {
			got = append(got, c.Gender[:min(len(c.Gender), 1)]+":"+strings.Join(c.Aliases, "="))
		}
		slices.SortFunc(got, func(a, b string) int { return strings.Index(want, a) - strings.Index(want, b) })
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAFirstNameIsShared(t *testing.T) {
	found := find(t, scenes("Mary Hale shut her book. Mary was tired.", "Mary Roth lost her way. Mary was late."))
	if len(found.Characters) != 2 {
		t.Fatalf("got %v", found.Characters)
	}
	for _, c := range found.Characters {
		if !slices.Contains(c.Aliases, "Mary") {
			t.Errorf("got %v", c)
		}
	}
}

func TestNarrators(t *testing.T) {
	const own = "I walked to the mill, and I found that my key was lost.\n\n"
	talk := func(name string) string {
		return strings.Repeat(own+"\"You are late, "+name+",\" said Joseph.\n\n\"So I am,\" said I.\n\n", 4)
	}
	for want, text := range map[string]string{
		"chapter:Mr. Lock chapter:Mr. Lock": "Chapter 1\n\n" + talk("Mr. Lock") + "Chapter 2\n\n" + own,
		"chapter:Mr. Lock chapter:Mr. Lock chapter:Mrs. Dean": "Chapter 1\n\n" + talk("Mr. Lock") + "Chapter 2\n\n" +
			talk("Mr. Lock") + "Chapter 3\n\n" + talk("Mrs. Dean") + strings.Repeat("I gave the tea to Mr. Lock, who was then "+
			"sitting by the fire with his feet on the fender.\n\n", 3),
		"chapter:Robert Wall chapter:Robert Wall": "Letter 1\n\nTo Mrs. Savile, England\n\n" + own +
			"Your brother,\nRobert Wall\n\nLetter 2\n\nTo Mrs. Savile, England\n\n" + own,
		"chapter:Ana Roth diary:Dr. Sewell chapter:Dr. Sewell": "Chapter 1\n\nANA ROTH'S JOURNAL\n\n" + talk("Ana Roth") +
			"_Dr. Sewell's Diary._\n\n" + talk("Dr. Sewell") + "Chapter 2\n\n" + own,
		"chapter: quoted letter:Edith Vane text: chapter:": "Chapter 1\n\n" + weather + "\"My dear Sir,\n\n\"I am well.\n\n" +
			"\"Edith Vane.\"\n\n" + weather + "Chapter 2\n\n" + weather,
		"chapter: chapter:": "Chapter 1\n\n" + weather + "Chapter 2\n\nMr. Small's Story\n\n" +
			"\"I was young,\" said Mr. Small.\n\n" + weather + weather,
	} {
		var got []string
		for _, s := range find(t, text).Sections {
			got = append(got, string(s.Kind)+":"+s.Narrator)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestAShortTextHasNoCast(t *testing.T) {
	if found := find(t, strings.Repeat("Mr. Hale lit his pipe.\n\n", 100)); found != nil {
		t.Errorf("got %v", found)
	}
}

// Each name is compared with all of a character's, so without a bound a register would take minutes.
func TestACharacterHasBoundedNames(t *testing.T) {
	text := "Chapter 1\n\n"
	for i := range 400 {
		text += fmt.Sprintf("Mary Ko%c%c Smith signed her name.\n\n", 'a'+i/20, 'a'+i%20)
	}
	if got := len(find(t, text+"Chapter 2\n\nThe end.").Characters[0].Aliases); got != 64 {
		t.Errorf("got %d aliases", got)
	}
}
