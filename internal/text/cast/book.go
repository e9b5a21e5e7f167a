package cast

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// form is a word as it is written, with all that the pass asks of it.
type form struct {
	text, folded string
	// capital is set where it starts with one, and upper where it has several and nothing else.
	capital, upper, letter bool
	function, title, says  bool
	pronoun                grammar.Nominative
	// uses counts it, and inside those uses that start neither a sentence nor a quotation.
	uses, inside int
}

type token struct {
	*form
	start int32
	// initial is set where any word would have a capital.
	initial, quoted, opensSentence, opensLine bool
}

type paragraph struct {
	// first and end are tokens.
	first, end int
	line       int
	// quoted is set where it starts with a quotation, and unclosed where it ends inside one.
	quoted, unclosed bool
	// skipped is set on boilerplate and on a speaker's label.
	skipped bool
	// title is set on a chapter's, in which any word may have a capital.
	title bool
	// speaker is the name in its speech tag, and byNarrator is set where that is "I".
	speaker    *name
	byNarrator bool
}

// book is a text in the little detail that the pass needs.
type book struct {
	text       string
	lex        *lexicon.Lexicon
	forms      map[string]*form
	tokens     []token
	paragraphs []paragraph
	// spoken counts the sentences that have a speaker, as those of a transcript or of mail do.
	sentences, spoken int

	names map[string]*name
	uses  []use
}

// edge stands for the token before the first, and after the last.
var edge = token{form: &form{}}

func (b *book) at(p *paragraph, i int) *token {
	if i < p.first || i >= p.end {
		return &edge
	}
	return &b.tokens[i]
}

func (b *book) form(text string) *form {
	f := b.forms[text]
	if f == nil {
		first, size := utf8.DecodeRuneInString(text)
		f = &form{text: text, folded: english.Fold(text), capital: unicode.IsUpper(first), letter: unicode.IsLetter(first)}
		f.upper = f.capital && strings.ContainsFunc(text[size:], unicode.IsUpper) &&
			!strings.ContainsFunc(strings.TrimPrefix(text, "Mc"), unicode.IsLower)
		f.function, f.title = english.IsFunctionWord(f.folded), english.IsTitle(f.folded)
		f.says, f.pronoun = english.IsSpeechVerb(f.folded), english.NominativeOf(f.folded)
		b.forms[text] = f
	}
	return f
}

// lowerUses is how often the text has the word with no capital.
func (b *book) lowerUses(f *form) int {
	if lower := b.forms[f.folded]; lower != nil {
		return lower.uses
	}
	return 0
}

func read(text string, sentences iter.Seq[*doc.Sentence], lex *lexicon.Lexicon) *book {
	b := &book{text: text, lex: lex, forms: map[string]*form{}, names: map[string]*name{}}
	b.tokens = make([]token, 0, len(text)/4)
	var lines doc.LineCounter
	whole, line := doc.Excerpt{Text: text}, 0
	for s := range sentences {
		if b.sentences++; s.Speaker != "" || s.Mail != nil {
			b.spoken++
		}
		for i, w := range s.Words {
			t := token{form: b.form(w.Form), start: int32(w.Start), opensSentence: i == 0}
			before := line
			line = lines.Advance(whole, w.Start)
			if t.opensLine = line > before; i == 0 && (s.NewParagraph || b.paragraphs == nil) {
				b.paragraphs = append(b.paragraphs, paragraph{first: len(b.tokens), line: line, skipped: s.Label})
			}
			b.tokens = append(b.tokens, t)
		}
		b.paragraphs[len(b.paragraphs)-1].end = len(b.tokens)
	}
	mark := b.speechMark()
	for i := range b.paragraphs {
		b.markSpeech(&b.paragraphs[i], mark)
	}
	return b
}

// speechMark is the quotation mark or the dash that opens most paragraphs.
func (b *book) speechMark() string {
	opens := map[string]int{}
	for _, p := range b.paragraphs {
		opens[b.tokens[p.first].folded]++
	}
	mark := `"`
	for _, other := range [...]string{"'", "—"} {
		if opens[other] > opens[mark] {
			mark = other
		}
	}
	return mark
}

// markSpeech tells the outermost quotations of a paragraph, and counts its words.
func (b *book) markSpeech(p *paragraph, mark string) {
	quoted, initial := false, true
	for i := p.first; i < p.end; i++ {
		t := &b.tokens[i]
		t.quoted = quoted
		if t.folded == mark {
			before, next := b.at(p, i-1), b.at(p, i+1)
			touches := int(before.start)+len(before.text) == int(t.start) && before != &edge
			switch {
			case mark == "—":
				quoted = quoted || i == p.first
			case mark == `"`:
				quoted = t.text == "“" || t.text != "”" && !quoted
			case quoted: // "the boys' room" ends nothing.
				quoted = !touches || before.letter && next.letter && strings.HasSuffix(before.text, "s")
			default:
				quoted = t.text != "’" && (!touches || before.folded == "—")
			}
			t.quoted = t.quoted || quoted
		}
		t.initial = initial || t.opensSentence || t.opensLine && t.capital && int(t.start) > 2 && b.text[t.start-1] == ' '
		if t.uses++; !t.initial {
			t.inside++
		}
		initial = !t.letter && (t.initial || slices.Contains([]string{`"`, "'", ":", "—", "(", "!", "?"}, t.folded))
	}
	p.quoted = b.tokens[p.first].quoted || b.tokens[p.first].text == "_" && b.at(p, p.first+1).quoted
	p.unclosed = quoted
}
