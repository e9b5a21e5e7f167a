package format_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/model/accurate"
)

// lettersFrom counts the letters and digits from each byte to the end. No way of saving
// changes that, and neither does a title.
func lettersFrom(text string) []int {
	counts := make([]int, len(text)+1)
	for i, r := range text {
		if (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.Is(unicode.Hangul, r) {
			counts[i] = 1
		}
	}
	for i := len(text) - 1; i >= 0; i-- {
		counts[i] += counts[i+1]
	}
	return counts
}

// links resolves a saved text, and names each mention together with the one before it in its entity.
func links(t *testing.T, model *pipeline.Model, saved string) (all []string) {
	d := readWith(t, format.ReadOptions{From: "text", Stdin: strings.NewReader(saved)})[0]
	if err := model.Resolve(t.Context(), d, pipeline.Options{}); err != nil {
		t.Fatal(err)
	}
	at := lettersFrom(d.Text)
	for _, e := range d.Entities {
		for i, m := range e.Mentions[1:] {
			before := e.Mentions[i]
			all = append(all, fmt.Sprint(at[before.Start], at[before.End], at[m.Start], at[m.End]))
		}
	}
	return all
}

func replacing(pattern, with string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllString(text, with) }
}

// curled does as a word processor does.
func curled(text string) string {
	text = replacing(`(^|[\s(\[—])"`, "$1“")(text)
	text = replacing(`(^|[\s(\[—“])'`, "$1‘")(text)
	return strings.NewReplacer(`"`, "”", "'", "’").Replace(text)
}

func inUTF16WithCRLF(text string) string {
	return encoded(utf.UTF16(utf.LittleEndian, utf.UseBOM), replacing("\n", "\r\n")(text))
}

func underATitle(text string) string { return "Appendix B\n\n" + text }

var (
	withNoBreakSpaces = replacing(" ", "\u00a0")
	wrappedAt72       = replacing(`(\S.{0,71})(?: |(\n)\n|$)`, "$1\n$2")
)

// A resaving has a floor under the links that it keeps. A title is more to read, and a wrapped
// line may look like a heading, so a few links may differ there.
type resaving struct {
	name string
	// save returns "" for a text that cannot be saved so.
	save  func(string) string
	floor float64
}

func TestCorpusHoweverItIsSaved(t *testing.T) {
	compareLinks(t, modeltest.Fast(t), corpus(t, "ontogum-text/dev.jsonl"), []resaving{
		{"CRLF in UTF-16", inUTF16WithCRLF, 100},
		{"CR with a mark", func(text string) string { return "\ufeff" + replacing("\n", "\r")(text) }, 100},
		{"Windows-1252", func(text string) string {
			saved, _ := charmap.Windows1252.NewEncoder().String(text)
			return saved
		}, 100},
		{"decomposed accents", norm.NFD.String, 100},
		{"no-break spaces", withNoBreakSpaces, 100},
		{"curly quotes", curled, 100},
		{"straight quotes", strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace, 100},
		{"wrapped at 72", wrappedAt72, 99.5},
		{"a title", underATitle, 99.9},
	})
}

// The encoder is slow, so the changes that must change nothing are made together, and
// only every tenth text is read unless -v asks for the figures.
func TestCorpusHoweverItIsSavedWithTheEncoder(t *testing.T) {
	var documents []*doc.Document
	for i, d := range corpus(t, "ontogum-text/dev.jsonl") {
		if i%10 == 0 || testing.Verbose() {
			documents = append(documents, d)
		}
	}
	model, err := pipeline.Open(accurate.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	compareLinks(t, model, documents, []resaving{
		{"other characters", func(text string) string {
			return inUTF16WithCRLF(withNoBreakSpaces(norm.NFD.String(curled(text))))
		}, 100},
		{"wrapped at 72", wrappedAt72, 99.5},
		{"a title", underATitle, 99.9},
	})
}

// compareLinks compares the links that are found in each saving of a text with those in the text as it is.
func compareLinks(t *testing.T, model *pipeline.Model, documents []*doc.Document, savings []resaving) {
	clean := map[*doc.Document][]string{}
	for _, d := range documents {
		clean[d] = links(t, model, d.Text)
	}
	for _, c := range savings {
		t.Run(c.name, func(t *testing.T) {
			var texts, same, shared, total int
			for _, d := range documents {
				saved := c.save(d.Text)
				if saved == "" {
					continue
				}
				got, want := links(t, model, saved), clean[d]
				if texts++; slices.Equal(got, want) {
					same++
				}
				total += len(got) + len(want)
				shared += len(slices.DeleteFunc(got, func(link string) bool { return !slices.Contains(want, link) }))
			}
			f1 := 200 * float64(shared) / float64(total)
			t.Logf("%d of %d texts are the same, and %.2f%% of the links", same, texts, f1)
			if !(f1 >= c.floor) {
				t.Errorf("that is below %v%%", c.floor)
			}
		})
	}
}
