package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
)

// none is the index of no word.
const none = -1

// A word is a word of a passage. Its indices count from the passage's start.
type word struct {
	*doc.Word
	position Position
	// head is the governing word, or none.
	head int
	// sentence is the words of its sentence.
	sentence doc.Range
	// depth counts the quotations that it is in, as a mark or otherwise.
	depth int
	// nameType is the type of the name that it is in, if any.
	nameType string
}

// A passage is a paragraph, or a part of one, as one row of words.
type passage struct {
	words        []word
	newParagraph bool
	nextLine     bool
	// flat tells that the text's paragraphs do not show where a turn ends.
	flat bool
	// cited tells that the passage is itself someone's turn or message.
	cited bool
}

// newPassage builds in buf. The first sentence has the given index in the document.
func newPassage(buf []word, sentences []*doc.Sentence, index int) *passage {
	p := &passage{
		words: buf, newParagraph: sentences[0].NewParagraph, nextLine: sentences[0].NextLine && !sentences[0].Label,
		cited: sentences[0].Speaker != "" || sentences[0].Mail != nil,
	}
	for i, s := range sentences {
		if s.Label {
			continue
		}
		all := doc.Range{First: len(p.words), End: len(p.words) + len(s.Words)}
		for j := range s.Words {
			w := word{Word: &s.Words[j], position: Position{index + i, j}, head: none, sentence: all}
			if w.Deprel != "" && s.All().Has(w.Head) {
				w.head = all.First + w.Head
			}
			p.words = append(p.words, w)
		}
		for _, name := range s.Names {
			for j := name.First; j < name.End; j++ {
				p.words[all.First+j].nameType = name.Type
			}
		}
	}
	return p
}

// outside stands for the words beyond a passage's ends.
var outside = word{Word: &doc.Word{}, head: none, depth: -1}

// at returns word i, or an empty word where there is none.
func (p *passage) at(i int) *word {
	if i < 0 || i >= len(p.words) {
		return &outside
	}
	return &p.words[i]
}

// touches reports whether word i follows the one before with no space.
func (p *passage) touches(i int) bool {
	return i > 0 && i < len(p.words) && p.words[i-1].End == p.words[i].Start
}

// dependent returns the first dependent of word i at its depth that has the
// relation, or none.
func (p *passage) dependent(i int, relation string) int {
	w := p.at(i)
	for j := w.sentence.First; j < w.sentence.End; j++ {
		if d := &p.words[j]; d.head == i && d.depth == w.depth && d.has(relation) {
			return j
		}
	}
	return none
}

// has reports whether w bears the relation or a subtype of it.
func (w *word) has(relation string) bool {
	rest, ok := strings.CutPrefix(w.Deprel, relation)
	return ok && (rest == "" || rest[0] == ':')
}

func (w *word) is(form string) bool { return strings.EqualFold(w.Form, form) }

func (w *word) initial() rune {
	r, _ := utf8.DecodeRuneInString(w.Form)
	return r
}

func (w *word) capitalized() bool { return unicode.IsUpper(w.initial()) }
func (w *word) lowerCase() bool   { return unicode.IsLower(w.initial()) }

// isPunctuation goes by the form, which no tagger can get wrong.
func (w *word) isPunctuation() bool {
	return w.Form != "" && !strings.ContainsFunc(w.Form, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	})
}

func (w *word) isStop() bool  { return strings.ContainsRune(".!?…", w.initial()) && w.isPunctuation() }
func (w *word) isDash() bool  { return strings.ContainsRune("-–—―", w.initial()) }
func (w *word) isPause() bool { return w.Form == "," || w.Form == ":" || w.Form == ";" || w.isDash() }
func (w *word) isVerb() bool  { return w.UPOS == "VERB" || w.UPOS == "AUX" }

func (w *word) isFinite() bool {
	return w.XPOS == "VBD" || w.XPOS == "VBZ" || w.XPOS == "VBP" || w.XPOS == "MD"
}
