package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const gutenberg = "The Project Gutenberg eBook of The Mill, by Wen Li. She gives it freely.\n\n" +
	"*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\n"

type resolvedBook struct {
	Text     string
	Entities []struct {
		Name     string
		Mentions []struct {
			Start   int
			Text    string
			Chapter *int
		}
	}
	Sections []struct {
		Kind     string
		Narrator *struct{ Name string }
	}
	Chapters []struct{ Title string }
}

// owners lists the entities of the mentions with that text, in reading order.
func (b resolvedBook) owners(text string) string {
	byStart := make([]string, len(b.Text))
	for _, e := range b.Entities {
		for _, m := range e.Mentions {
			if m.Text == text {
				byStart[m.Start] = e.Name
			}
		}
	}
	return strings.Join(slices.Compact(slices.DeleteFunc(byStart, func(name string) bool { return name == "" })), ", ")
}

func inBook(t *testing.T) (table string) {
	t.Helper()
	book, err := os.ReadFile("../../examples/book.text")
	if err != nil {
		t.Fatal(err)
	}
	workIn(t, map[string]string{
		"book.txt": gutenberg + string(book), "short.txt": "Ana Roth met Leo. Nan thanked him. Ana Roth left.",
	})
	table, _ = runEvaluation(t, 0, "", "resolve", "book.txt", "--to", "cast")
	return table
}

func withTable(t *testing.T, table string, path string) (out string, book resolvedBook) {
	t.Helper()
	out, _ = runEvaluation(t, 0, "", "resolve", path, "--hints", writeEvaluationInput(t, "cast.csv", table))
	if err := json.Unmarshal([]byte(out), &book); err != nil {
		t.Fatal(err)
	}
	return out, book
}

func TestABookHasChaptersAndNarrators(t *testing.T) {
	inBook(t)
	var book resolvedBook
	out, _ := runEvaluation(t, 0, "", "resolve", "book.txt")
	if err := json.Unmarshal([]byte(out), &book); err != nil {
		t.Fatal(err)
	}
	if got := book.owners("I"); got != "Ana Roth, Mr. Fielding" {
		t.Errorf(`"I" is %s`, got)
	}
	if len(book.Chapters) != 2 || book.Sections[0].Kind != "boilerplate" ||
		book.Sections[2].Narrator.Name != "Mr. Fielding" {
		t.Errorf("got %+v and %+v", book.Chapters, book.Sections)
	}
	for _, e := range book.Entities {
		for _, m := range e.Mentions {
			if m.Start < len(gutenberg) || m.Chapter == nil || !strings.HasPrefix(book.Text[m.Start:], m.Text) {
				t.Errorf("got %+v", m)
			}
		}
	}
}

func TestAnUneditedCastChangesNothing(t *testing.T) {
	inBook(t)
	for _, path := range []string{"book.txt", "short.txt"} {
		want, _ := runEvaluation(t, 0, "", "resolve", path)
		table, _ := runEvaluation(t, 0, "", "resolve", path, "--to", "cast")
		var wide []byte
		for _, unit := range utf16.Encode([]rune(table)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for _, saved := range []string{table, string(wide)} {
			if got, _ := withTable(t, saved, path); got != want || !strings.Contains(table, "Ana Roth") {
				t.Errorf("%s with\n%s\ngot  %s\nwant %s", path, table, got, want)
			}
		}
	}
}

func TestCorrectingACast(t *testing.T) {
	table := inBook(t)
	for _, c := range []struct{ name, table, mention, want string }{
		{"merge", table + ",,Mrs. Lowe,Granny\n", "Granny", "Mrs. Lowe"},
		{"rename", strings.Replace(table, "character,Ana Roth", "character,Anastasia", 1), "I", "Anastasia, Mr. Fielding"},
		{"split", table + ",,Her sister,Miss Roth | Ana Roth,,,,section 3\n", "Miss Roth", "Ana Roth, Her sister"},
		{"narrator", strings.Replace(table, "3,Mr. Fielding", "3,Mrs. Lowe", 1), "I", "Ana Roth, Mrs. Lowe"},
		{"no sections", "name,aliases\nLeo,Mr. Fielding | Fielding\nAna,Ana Roth | Miss Roth\n", "I", "Ana, Leo"},
	} {
		if _, book := withTable(t, c.table, "book.txt"); book.owners(c.mention) != c.want {
			t.Errorf("%s: %q is %s, with\n%s", c.name, c.mention, book.owners(c.mention), c.table)
		}
	}
	short, _ := runEvaluation(t, 0, "", "resolve", "short.txt", "--to", "cast")
	if _, book := withTable(t, short+",,Ana Roth,Ana Roth | Nan\n", "short.txt"); book.owners("Nan") != "Ana Roth" {
		t.Errorf("got %+v", book)
	}
}

func TestACastThatDoesNotFit(t *testing.T) {
	table := inBook(t)
	for _, c := range []struct{ table, path, want string }{
		{table, "short.txt", "the cast is of another text"},
		{strings.Replace(table, "3,Mr. Fielding", "3,Nobody", 1), "book.txt", `section 3: the narrator "Nobody"`},
	} {
		_, message := runEvaluation(t, 1, "", "resolve", c.path, "--hints", writeEvaluationInput(t, "cast.csv", c.table))
		if !strings.Contains(message, c.want) {
			t.Errorf("got %s", message)
		}
	}
}
