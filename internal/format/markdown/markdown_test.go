package markdown_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
	"limeric/internal/format/markdown"
	"limeric/internal/format/source"
	"limeric/internal/text/segment"
)

func read(text string) (*doc.Document, error) {
	f, err := source.Options{}.New("a.md", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return markdown.Read(f)
}

// texts have "´" for each backtick.
var texts = map[string]string{
	"---\ntitle: It\n---\n# A *b* {#c}\n\nD\n===\n**E**f ~~g~~\nh  \ni":       "A b \n\nD\n\nEf g h\ni",
	"---\nA rule is above.\n\n---\nAnd here.":                                 "A rule is above.\n\nAnd here.",
	"a\n\n´´´go\nit\n´´´\n\n    he\n\n<div>\nshe\n</div>\n\n<!-- it -->\n\nb": "a\n\nb",
	"[a](it \"her\") ![b](c) [d][e] [e] <http://f.org>\n\n[e]: his":           "a  d e http://f.org",
	"Zo&euml; \\*a\\* &nosuch; b[^1] {{ it }}[[c|d]]\n\n[^1]: A note.":        "Zoë *a* &nosuch; b d\n\nA note.",
	"&copy; &copyright; &semi; \\; \\&amp;":                                   "© &copyright; ; ; &amp;",
	"Call ´f(\"it\", i)´ or <kbd>he</kbd>x<br>y":                              "Call f(, ) or x\ny",
	"Let $i$ and $he +\nit$ be $\\pi$. $$ it $$ :her: 1:30:00 a:it:b":         "Let x and heit be pi.   1:30:00 a:it:b",
	"It is $5 for her or 8$ for two, $3-$4 ($), US$2 and $HOME/$USER.": "It is $5 for her or 8$ for two, $3-$4 " +
		"($), US$2 and $HOME/$USER.",
	"a\n$$\nhe\n\n- it\n$$\nb\n\n> $$\n> she\n> $$ c\n\n$$\nd":               "a\n\nb\n\nc\n\n$$ d",
	"a[^n]\n\n[^n]: b\n[^m]: c\n\n    d\n\n\te\n\n        it\n\nf\n\n    he": "a\n\nb\n\nc\n\nd\n\ne\n\nf",
	"!!! note \"T\"\n\n    a\n\nTerm\n:   b\n\n    c":                        "a\n\nTerm\n\nb\n\nc",
	"> a\n> b\n\n- [x] c\n  d\n1. e":                                         "a b\n\nc d\n\ne",
	"T\n| a | b |\n|:--|--:|\n| c \\| d | *e* |\nf":                          "T\n\na\n\nb\n\nc | d\n\ne\n\nf",
	"**Ana:** hi\n**Dr. Leo:** hello\nthere":                                 "Ana: hi\nDr. Leo: hello there",
}

func TestProse(t *testing.T) {
	for text, want := range texts {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := strings.NewReplacer("´", "`", "\n", lineEnd).Replace(text)
			if d, err := read(text); err != nil {
				t.Errorf("%q: %v", text, err)
			} else if d.Text != text || d.Prose().Text != want {
				t.Errorf("%q: got %q, want %q", text, d.Prose().Text, want)
			}
		}
	}
}

func TestWordsPointIntoTheSource(t *testing.T) {
	d, err := read("> **Zo&euml;**'s\n> [d*o*g](x)")
	if err != nil {
		t.Fatal(err)
	}
	segment.Document(d)
	var got []string
	for _, w := range d.Sentences[0].Words {
		got = append(got, w.Form+"="+d.Slice(w.Span))
	}
	if got, want := strings.Join(got, " "), "Zoë=Zo&euml; 's='s dog=d*o*g"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// costly are the texts that take a parser of Markdown quadratic time.
var costly = map[string]string{
	"links": "[a](", "emphasis": "*a_ ", "quotes": ">", "lists": "- ", "tags": "a <!--", "definitions": "[a]: b\n",
	"brackets": "[",
}

func TestCostlyTextsAreRefused(t *testing.T) {
	for name, unit := range costly {
		_, err := read("Hi.\n\n" + strings.Repeat(unit, 5100) + "a")
		if !limit.Exceeded(err) || !strings.HasPrefix(err.Error(), "a.md:3: ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := read("a|b\n-|-\n" + strings.Repeat("*c*|[d](e)\n", 5100)); err != nil {
		t.Errorf("a long table: %v", err)
	}
}

// BenchmarkCostly should show the same speed at each size.
func BenchmarkCostly(b *testing.B) {
	for name, unit := range costly {
		for _, paragraphs := range []int{10, 100} {
			text := strings.Repeat(strings.Repeat(unit, 400)+"a\n\n", paragraphs)
			b.Run(fmt.Sprint(name, paragraphs), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := read(text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range texts {
		f.Add(strings.ReplaceAll(text, "´", "`"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := read(text)
		if err != nil {
			return
		}
		segment.Document(d)
		start := 0
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				if w.Start < start || w.Len() <= 0 || !utf8.ValidString(d.Slice(w.Span)) {
					t.Fatalf("%q is at %v", w.Form, w.Span)
				}
				start = w.Start
			}
		}
	})
}
