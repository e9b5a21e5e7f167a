package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"pgregory.net/rapid"

	"limeric/internal/testutil/modeltest"
	"limeric/internal/testutil/proptest"
)

// anyText mixes runs of prose, which give entities, with any characters at all and with
// those that mean something to the segmenter or to a format.
func anyText(t *testing.T) *rapid.Generator[string] {
	prose := strings.Fields(strings.Join(modeltest.Examples(t), " "))
	piece := rapid.OneOf(
		rapid.Custom(func(t *rapid.T) string {
			first := rapid.IntRange(0, len(prose)-1).Draw(t, "first")
			return strings.Join(prose[first:min(len(prose), first+rapid.IntRange(1, 30).Draw(t, "words"))], " ")
		}),
		rapid.SampledFrom([]string{
			"Zoë met Leo. They talked.", "Zoe\u0308 lost her key.", "𝔄da said she's late", "Ana:", "He", "his", "it",
		}),
		rapid.SampledFrom([]string{
			"\n", "\n\n", "\r\n", "\r", "\t", "\f", "\x00", "\u0085", "\u00a0", "\u00ad", "\u200b", "\u2028", "\ufeff",
			"\u0301", "👩‍🔬",
		}),
		rapid.SampledFrom([]string{
			`"`, "“", "”", "'s", "(", ")", "[", "|", "#", "*", "_", "-", "=", `\`, "(1)", "-LRB-", "# text = ", "#end document",
		}),
		rapid.StringN(1, 6, -1),
	)
	return rapid.Custom(func(t *rapid.T) (text string) {
		for _, p := range rapid.SliceOfN(piece, 2, 14).Draw(t, "pieces") {
			text += p + rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "space")
		}
		return text
	})
}

func jsonLines(texts ...string) (lines string) {
	for _, text := range texts {
		line, _ := json.Marshal(map[string]string{"id": "d", "text": text})
		lines += string(line) + "\n"
	}
	return lines
}

type quoted struct {
	Start, End        int
	Text, Replacement string
}

// answered is the part of a document's JSON that points into its text.
type answered struct {
	Text, Rewritten              string
	Entities                     []struct{ Mentions []quoted }
	Quotations, Decisions, Edits []quoted
	SplitAntecedents             []quoted `json:"split_antecedents"`
}

// succeed returns what a command prints. It is for a property, which must fail through r.
func succeed(t *testing.T, r *rapid.T, stdin string, args ...string) string {
	got := execute(t, stdin, args...)
	if got.status != exitDone {
		r.Fatalf("%q: status %d\n%s", args, got.status, got.err)
	}
	return got.out
}

func answerOf(r *rapid.T, line string) (a answered) {
	if err := json.Unmarshal([]byte(line), &a); err != nil {
		r.Fatalf("%v in %s", err, line)
	}
	return a
}

// slicers index a text as Python, Go and JavaScript do. An end below zero is that of the text.
var slicers = map[string]func(text string, start, end int) string{
	"codepoints": func(text string, start, end int) string { return string(between([]rune(text), start, end)) },
	"bytes":      func(text string, start, end int) string { return string(between([]byte(text), start, end)) },
	"utf16": func(text string, start, end int) string {
		return string(utf16.Decode(between(utf16.Encode([]rune(text)), start, end)))
	},
}

func between[T any](units []T, start, end int) []T {
	if end < 0 {
		return units[start:]
	}
	return units[start:end]
}

var anyUnit = rapid.SampledFrom([]string{"codepoints", "bytes", "utf16"})

func TestOnAnyTextOffsetsSelectTheirWordsAndNoMentionIsShared(t *testing.T) {
	texts, mentions := anyText(t), 0
	proptest.Check(t, func(r *rapid.T) {
		text, unit := texts.Draw(r, "text"), anyUnit.Draw(r, "unit")
		singletons := fmt.Sprint("--singletons=", rapid.Bool().Draw(r, "singletons"))
		a := answerOf(r, succeed(t, r, jsonLines(text), "resolve", "--explain", "--offsets", unit, singletons))
		if a.Text != text {
			r.Fatalf("the text became %q", a.Text)
		}
		spans, seen := append(append(a.Quotations, a.Decisions...), a.SplitAntecedents...), map[quoted]bool{}
		for _, e := range a.Entities {
			for _, m := range e.Mentions {
				if seen[m] {
					r.Fatalf("%+v is there twice", m)
				}
				seen[m], spans = true, append(spans, m)
			}
		}
		for _, s := range spans {
			if got := slicers[unit](text, s.Start, s.End); got != s.Text || got == "" {
				r.Fatalf("%+v selects %q", s, got)
			}
		}
		mentions += len(seen)
	})
	if mentions == 0 {
		t.Error("no text had a mention")
	}
}

func TestOnAnyTextOnlyTheEditsChange(t *testing.T) {
	texts, edits := anyText(t), 0
	proptest.Check(t, func(r *rapid.T) {
		text, unit := texts.Draw(r, "text"), anyUnit.Draw(r, "unit")
		flag := rapid.SampledFrom([]string{"--dialogue", "--descriptions", "--annotate"}).Draw(r, "flag")
		a := answerOf(r, succeed(t, r, jsonLines(text), "rewrite", "--min-confidence=0", "--offsets", unit, flag))
		want, at := "", 0
		for _, e := range a.Edits {
			if e.Start < at || slicers[unit](text, e.Start, e.End) != e.Text {
				r.Fatalf("%+v is out of place", e)
			}
			want, at = want+slicers[unit](text, at, e.Start)+e.Replacement, e.End
		}
		if want += slicers[unit](text, at, -1); a.Rewritten != want {
			r.Fatalf("got %q, and the edits give %q", a.Rewritten, want)
		}
		edits += len(a.Edits)
	})
	if edits == 0 {
		t.Error("no text had an edit")
	}
}

func TestOnAnyTextJobsChangeNothing(t *testing.T) {
	var texts []string
	for seed, generator := 0, anyText(t); seed < 150; seed++ {
		texts = append(texts, generator.Example(seed))
	}
	// Cores share a batch by documents, and a long text by passages.
	long := strings.Join(texts, "\n\n")
	if len(long) < 17_000 {
		t.Fatalf("%d bytes are too few to be shared", len(long))
	}
	for command, stdin := range map[string]string{
		"resolve --singletons": jsonLines(append(texts[:40], long)...),
		"resolve --to conllu":  jsonLines(texts[:40]...),
		"rewrite":              jsonLines(texts[:40]...),
		"resolve --stream":     strings.Map(printable, long),
	} {
		one := invoke(t, stdin, command+" --jobs 1")
		one.mustSucceed(t)
		if invoke(t, stdin, command+" --jobs 5") != one {
			t.Errorf("%s depends on --jobs", command)
		}
	}
}

// printable drops what would make a plain file look binary.
func printable(c rune) rune {
	if unicode.IsControl(c) && !unicode.IsSpace(c) {
		return -1
	}
	return c
}

// inked gives each mention as the number of visible characters before its start and before
// its end. Every format keeps those, whatever it does to spacing.
func inked(a answered) (entities [][][2]int) {
	before := []int{0}
	for _, c := range a.Text {
		n := before[len(before)-1]
		if unicode.In(c, unicode.L, unicode.N, unicode.P, unicode.S) {
			n++
		}
		before = append(before, n)
	}
	for _, e := range a.Entities {
		var spans [][2]int
		for _, m := range e.Mentions {
			spans = append(spans, [2]int{before[m.Start], before[m.End]})
		}
		entities = append(entities, spans)
	}
	return entities
}

func TestOnAnyTextEntitiesSurviveEveryFormat(t *testing.T) {
	texts, annotation := anyText(t), filepath.Join(t.TempDir(), "out.ann")
	proptest.Check(t, func(r *rapid.T) {
		resolved := succeed(t, r, jsonLines(texts.Draw(r, "text")), "resolve", "--singletons")
		want := answerOf(r, resolved)
		if len(want.Entities) == 0 {
			r.Skip("no entities")
		}
		var again string
		switch to := rapid.SampledFrom([]string{"jsonl", "conllu", "conll", "brat"}).Draw(r, "format"); {
		case to != "brat":
			again = succeed(t, r, succeed(t, r, resolved, "convert", "--to", to), "convert")
		case strings.Map(printable, want.Text) == want.Text:
			succeed(t, r, resolved, "convert", "-o", annotation)
			again = succeed(t, r, "", "convert", annotation)
		default:
			r.Skip("brat keeps the text in a plain file, which is refused if it looks binary")
		}
		if got := answerOf(r, again); !reflect.DeepEqual(inked(got), inked(want)) {
			r.Fatalf("got\n%+v\nwant\n%+v", got, want)
		}
	})
}
