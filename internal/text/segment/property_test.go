package segment_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"limeric/internal/doc"
	"limeric/internal/testutil/proptest"
	"limeric/internal/text/segment"
)

// messyText mixes the pieces that the rules look for with arbitrary characters.
var messyText = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		" ", " ", " ", "\n", "\n\n", "\r", "\r\n", "\t", "\u00a0", "\u200b", "\xff", "\xe2\x80", "\x1b[", "1;32m",
		".", "...", "?", "!", ",", ":", ";", "-", "--", "—", "'", "’", "‘", "`", `"`, "“", "”", "(", ")",
		"[", "]", "<", ">", "_", "**", "/", "@", "#", "$", "&", "•", "👍🏽", "\u0301", "\u200d", "é",
		"a", "I", "A", "s", "n't", "the", "The", "said", "Ana", "Dr", "No", "U.S", "non", "dont", "tis", "goin",
		"1", "42", "10:32", "km", "http://", "www", "com", "\nAna: ", "\n- ", "[17]", ". ",
	})
	piece := rapid.OneOf(pieces, pieces, pieces, rapid.StringN(0, 3, -1))
	n := rapid.SampledFrom([]int{0, 50, 400}).Draw(t, "least")
	return strings.Join(rapid.SliceOfN(piece, n, -1).Draw(t, "pieces"), "")
})

// messyMail mixes the pieces of headers, attributions and quoted lines.
var messyMail = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{
		" ", "\n", "\n", "\n\n", "\n> ", "\n>> ", ">", "<", "(", ")", "[", "]", ",", ";", ":", `"`, "*", ".", "-----",
		"\f",
		"\nFrom: ", "\nTo: ", "\ncc:", "\nSubject: ", "\nSent: ", "\nX-Y: ", "Re: ", "\nOn ", " wrote:\n", "Quoting ",
		"Original Message", " behalf of ", " at ", "a@x.test", " <bo@x.test>", "Ana ", "Reed, Tom ", "Hi ", "I ",
		"you ",
		"9:14 ", "0:03", "PM ", "From ", "Today ", "**",
	})
	return strings.Join(rapid.SliceOfN(pieces, rapid.SampledFrom([]int{0, 30, 300}).Draw(t, "least"), -1).Draw(t,
		"pieces"), "")
})

func TestMailLosesOnlyItsMarksOfQuoting(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := messyMail.Draw(t, "text")
		var words strings.Builder
		for _, s := range sentences(text) {
			words.WriteString(forms(s))
			for i := 0; s.Mail != nil && i < len(s.Mail.Names); i++ {
				if r := s.Mail.Names[i].Range; r.First < 0 || r.Len() <= 0 || r.End > len(s.Words) {
					t.Fatalf("%q has a name at %v", forms(s), r)
				}
			}
		}
		bare := strings.NewReplacer(" ", "", "\n", "", "\f", "", ">", "").Replace
		if bare(words.String()) != bare(text) {
			t.Fatalf("the words are %q", words.String())
		}
	})
}

func sentences(text string) []*doc.Sentence { return slices.Collect(segment.Sentences(text, nil)) }

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
}

// colourCodes also matches one that is cut short.
var colourCodes = regexp.MustCompile(`\x1b\[[0-9;]*[mK]?`)

func onlyBlanks(text string) bool {
	return strings.TrimFunc(colourCodes.ReplaceAllString(text, ""), isBlank) == ""
}

func TestColourCodesAreBlank(t *testing.T) {
	var got []string
	for _, s := range sentences("\x1b[1;32mZoë\x1b[0m ran.\x1b[m\x1b[K She fell [2m].") {
		got = append(got, forms(s))
	}
	if want := []string{"Zoë ran .", forms(sentences("She fell [2m].")[0])}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// verify checks what the package promises of any text.
func verify(t rapid.TB, text string) {
	end := 0
	for i, s := range sentences(text) {
		if len(s.Words) == 0 || len(s.Words) > segment.MaxSentenceWords || (i == 0 || s.Label) && !s.NewParagraph {
			t.Fatalf("sentence %d is malformed: %+v", i, s)
		}
		for _, w := range s.Words {
			if w.Start < end || w.Len() <= 0 || w.Len() > segment.MaxWordBytes || text[w.Start:w.End] != w.Form {
				t.Fatalf("%q has span %v, after offset %d", w.Form, w.Span, end)
			}
			if !onlyBlanks(text[end:w.Start]) || strings.ContainsFunc(w.Form, unicode.IsSpace) {
				t.Fatalf("skipped %q before %q", text[end:w.Start], w.Form)
			}
			end = w.End
		}
	}
	if !onlyBlanks(text[end:]) {
		t.Fatalf("lost %q at the end", text[end:])
	}
}

func TestWordsCoverTheText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) { verify(t, messyText.Draw(t, "text")) })
}

func TestRepetitiveInput(t *testing.T) {
	for _, unit := range []string{
		"a", "é", "word ", "(", "a.", "1,", "1-", "a'", "'s", "A-", "e-", "\u0301", "👍\u200d", "\xff", "A:\n", "[1]", ". ",
		"a@", "http://",
	} {
		verify(t, strings.Repeat(unit, 20000/len(unit)))
	}
}

func TestChunkingChangesNothing(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		long := strings.Repeat("é", rapid.SampledFrom([]int{0, segment.MaxWordBytes}).Draw(t, "long word"))
		text := rapid.OneOf(messyText, messyMail).Draw(t, "text") + long
		sizes := rapid.SliceOfN(rapid.IntRange(1, 40), 1, 8).Draw(t, "sizes")
		var s segment.Segmenter
		var got []*doc.Sentence
		for i, rest := 0, text; rest != ""; i++ {
			n := min(sizes[i%len(sizes)], len(rest))
			got, rest = append(got, s.Write(rest[:n])...), rest[n:]
		}
		if got = append(got, s.Flush()...); !reflect.DeepEqual(got, sentences(text)) {
			t.Fatalf("chunks gave other sentences for %q", text)
		}
	})
}

func TestLineEndingsChangeNothing(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := strings.ReplaceAll(messyText.Draw(t, "text"), "\r", "")
		for _, ending := range []string{"\r\n", "\r"} {
			if got, want := outline(strings.ReplaceAll(text, "\n", ending)), outline(text); got != want {
				t.Fatalf("with %q\n got %s\nwant %s", ending, got, want)
			}
		}
	})
}

// wrap breaks each line of a text at the width, as an editor does.
func wrap(text string, width int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for _, w := range strings.Fields(line) {
			n := len([]rune(w))
			switch {
			case column == 0:
			case column+1+n > width:
				b.WriteByte('\n')
				column = 0
			default:
				b.WriteByte(' ')
				column++
			}
			b.WriteString(w)
			column += n
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func TestWrappingChangesNoSentence(t *testing.T) {
	prose := rapid.SampledFrom([]string{
		"On her way home the doctor met Maria Lopez, who had left the library at 5 p.m. with two books.",
		`"Where have you been all this time?" Tom asked his sister.`,
		"Mr. Okafor joined the U.S. Army in 1999 and didn't see Lagos again until 2004.",
		"The well-known firm - once the largest in Ohio - lost $3.5 million (about 4%) last year.[3]",
		"She wanted only one thing: a quiet room where nobody would think of looking for her.",
	})
	proptest.Check(t, func(t *rapid.T) {
		var paragraphs []string
		for _, p := range rapid.SliceOfN(rapid.SliceOfN(prose, 2, 5), 1, 4).Draw(t, "paragraphs") {
			paragraphs = append(paragraphs, strings.Join(p, " "))
		}
		text := strings.Join(paragraphs, "\n\n")
		wrapped := wrap(text, rapid.IntRange(40, 120).Draw(t, "width"))
		// Lines that all end with sentences cannot be told from paragraphs.
		plain := strings.NewReplacer("¶", "|").Replace
		if got, want := plain(outline(wrapped)), plain(outline(text)); got != want {
			t.Fatalf("%s\n got %s\nwant %s", wrapped, got, want)
		}
	})
}

func TestWriteHoldsBackLittle(t *testing.T) {
	var s segment.Segmenter
	const sentence, words = "It rained all day. ", 5
	returned := 0
	for written := 1; written <= 100; written++ {
		returned += len(s.Write(sentence))
		if held := (written - returned) * words; held >= segment.Lookahead+words {
			t.Fatalf("%d words are held back", held)
		}
	}
	s.Flush()
	s.Write("and more")
	last := s.Flush()
	if len(last) != 1 || !last[0].NewParagraph || last[0].Words[0].Start != 100*len(sentence) {
		t.Errorf("after a flush, got %+v", last[0])
	}
}

func TestNoAllocationPerWord(t *testing.T) {
	const count = 200
	text := strings.Repeat("“Dr. Lee didn’t pay $3.50 for the well-known book at example.com,” she said. ", count)
	allocations := testing.AllocsPerRun(2, func() { sentences(text) })
	if allocations > 3*count {
		t.Errorf("%v allocations for %d sentences", allocations, count)
	}
}

func BenchmarkSentences(b *testing.B) {
	text := strings.Repeat(
		wrap("“I don’t know,” said Mr. Hale, who had been reading the paper by the window for an hour. Nobody answered "+
			"him, and the rain went on.\n\n", 70), 500)
	words := 0
	for b.Loop() {
		for s := range segment.Sentences(text, nil) {
			words += len(s.Words)
		}
	}
	b.ReportMetric(float64(words)/b.Elapsed().Seconds(), "words/s")
}
