package align

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// marked makes a document whose one entity is what stands between < and >.
func marked(id, text string) *doc.Document {
	d := &doc.Document{ID: id, Text: strings.NewReplacer("<", "", ">", "").Replace(text)}
	if start := strings.Index(text, "<"); start >= 0 {
		span := doc.Span{Start: start, End: strings.Index(text, ">") - 1}
		d.Entities = []doc.Entity{{Mentions: []doc.Mention{{Span: span}}}}
	}
	return d
}

func TestSpansMoveOntoTheKeysText(t *testing.T) {
	for _, c := range []struct{ name, response, key, want string }{
		{"spacing", "I do n't know <Ana 's> son .", "I don't\n\nknow  Ana's son.", "Ana's"},
		{"inside a word", "an e<mail> came", "an email  came", "mail"},
		{"space at the ends", "saw< the dog >run", "saw the  dog run", "the  dog"},
		{"brackets", "-LRB- <friend-LRB-s-RRB-> -RRB-", "(friend(s))", "friend(s)"},
		{"quotes", "`` <Ana 's> '' , he said", "“Ana’s”, he said", "Ana’s"},
		{"quotes in the key", `"<it>"`, "``it''", "it"},
		{"dashes", "so -- <he> - - left ...", "so—he--left…", "he"},
		{"a dash as one hyphen", "so -- <he> left", "so - he left", "he"},
		{"transcribers' stops", "no /. <He> left /?", "no. He left?", "He"},
		{"accents", "<Zoe\u0308> and Jose\u0301", "Zoë and José", "Zoë"},
		{"an accent on its own", "e \u0301 <x>", "e\u0301 x", "x"},
		{"invisible characters", "<cooperate> now", "\u200bco\u00adoperate now", "co\u00adoperate"},
		{"a space within a word", "in <New_York> now", "in New York now", "New York"},
		{"emoji", "👩‍🔬 <she> ran", "👩‍🔬she ran", "she"},
	} {
		key, response := marked("a", c.key), marked("a", c.response)
		before := response.Entities[0].Mentions[0].Span
		corpus := Documents([]*doc.Document{key}, []*doc.Document{response})
		if len(corpus.Problems) > 0 {
			t.Errorf("%s: %v", c.name, corpus.Problems)
			continue
		}
		if got := key.Slice(corpus.Pairs[0].Response.Entities[0].Mentions[0].Span); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if response.Entities[0].Mentions[0].Span != before {
			t.Errorf("%s: the response was changed", c.name)
		}
	}
}

func TestAnySpacingAligns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := strings.Split("a b é 語 - - ' ' ` \" . . / _ ( —", " ")
	for range 2000 {
		var texts [2]string
		var spans [2][]doc.Span
		for range 1 + random.IntN(12) {
			c := alphabet[random.IntN(len(alphabet))]
			for side := range texts {
				texts[side] += strings.Repeat(" ", random.IntN(2))
				spans[side] = append(spans[side], doc.Span{Start: len(texts[side]), End: len(texts[side]) + len(c)})
				texts[side] += c
			}
		}
		m, err := byCharacters(texts[0], texts[1])
		if err != nil {
			t.Fatalf("%q: %v", texts, err)
		}
		for i, s := range spans[0] {
			if got := m.span(s); got != spans[1][i] {
				t.Fatalf("%q: %v moved to %v, want %v", texts, s, got, spans[1][i])
			}
		}
	}
}

// documents makes one of each "id=text".
func documents(specs ...string) (all []*doc.Document) {
	for _, spec := range specs {
		id, text, _ := strings.Cut(spec, "=")
		all = append(all, marked(id, text))
	}
	return all
}

func TestPairing(t *testing.T) {
	for _, c := range []struct {
		name            string
		keys, responses []*doc.Document
		partners        []string
		problems        string
	}{
		{"by text, whatever the ids", documents("1=One.", "2=Two."), documents("1=Two .", "x=One ."),
			[]string{"x", "1"}, "[]"},
		{"equal texts by id", documents("a=Hi", "b=Hi"), documents("b=Hi", "a=Hi"), []string{"a", "b"}, "[]"},
		{"equal texts by name", documents("A=Hi", "B=Hi"), documents("x/b_0=Hi", "x/a.txt=Hi"),
			[]string{"x/a.txt", "x/b_0"}, "[]"},
		{"equal texts in order", documents("a=Hi", "b=Hi"), documents("x=Hi", "y=Hi"), []string{"x", "y"}, "[]"},
		{"missing and extra", documents("a=One", "b=Two"), documents("c=Three", "z=One"), []string{"z", "b"},
			"[missing b extra c]"},
		{"twice in the response", documents("a=One"), documents("a=One", "a=One"), []string{"a"}, "[extra a]"},
		{"misaligned", documents("a=One", "B=Two"), documents("a=One", "x/b=Too"), []string{"a", "B"}, "[misaligned B]"},
		{"lone documents", documents("a=One"), documents("b=Two"), []string{"a"}, "[misaligned a]"},
	} {
		corpus := Documents(c.keys, c.responses)
		var partners, problems []string
		for _, pair := range corpus.Pairs {
			partners = append(partners, pair.Response.ID)
		}
		for _, p := range corpus.Problems {
			problems = append(problems, string(p.Kind), p.ID)
		}
		if !slices.Equal(partners, c.partners) || fmt.Sprint(problems) != c.problems ||
			corpus.Complete() != (problems == nil) {
			t.Errorf("%s: partners %v and problems %v, want %v and %v", c.name, partners, problems, c.partners, c.problems)
		}
	}
}

func TestMisalignmentSaysWhere(t *testing.T) {
	for response, want := range map[string]string{
		"Zoë saw <the cat> .": `the texts differ at character 12 of the key: the key has "dog." and the response has "cat ."`,
		"Zoë saw <the>":       `the texts differ at character 12 of the key: the key has "dog." and the response has ended`,
	} {
		corpus := Documents(documents("a=Zoë saw the dog."), documents("a="+response))
		got := corpus.Problems[0].Message
		if got != want || corpus.Pairs[0].Response.Entities != nil || corpus.Answered != 0 {
			t.Errorf("got %q, want %q and no entities", got, want)
		}
	}
}

// tokenised makes a document of one sentence, whose last word is a mention.
func tokenised(forms string) *doc.Document {
	s := new(doc.Sentence)
	for form := range strings.FieldsSeq(forms) {
		s.Words = append(s.Words, doc.Word{Form: form})
	}
	d := &doc.Document{ID: "a", Sentences: []*doc.Sentence{s}}
	d.Text = words.Join(d.Sentences)
	d.Entities = []doc.Entity{{Mentions: []doc.Mention{{Span: s.Words[len(s.Words)-1].Span}}}}
	return d
}

func TestWordsAlignByPosition(t *testing.T) {
	key := tokenised("de le")
	key.Text = "du"
	key.Sentences[0].Words[0].Span, key.Sentences[0].Words[1].Span = doc.Span{End: 1}, doc.Span{Start: 1, End: 2}
	for forms, problems := range map[string]int{"de le": 0, "_ ___": 1} {
		corpus := Documents([]*doc.Document{key}, []*doc.Document{tokenised(forms)})
		if len(corpus.Problems) != problems || !corpus.Complete() {
			t.Fatalf("%s: %v", forms, corpus.Problems)
		}
		if got := key.Slice(corpus.Pairs[0].Response.Entities[0].Mentions[0].Span); got != "u" {
			t.Errorf("%s: the second word is %q", forms, got)
		}
	}
}
