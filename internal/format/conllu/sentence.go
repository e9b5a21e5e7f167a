package conllu

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/format/fault"
)

// readSentence reads every layer of a sentence but its spans.
func readSentence(b *block) (*doc.Sentence, error) {
	s := &doc.Sentence{Words: make([]doc.Word, 0, len(b.rows))}
	_, s.NewParagraph = b.comment("newpar", "newpar id")
	if speaker, _ := b.comment("speaker"); speaker != "_" && speaker != "-" {
		s.Speaker = speaker
	}
	if addressee, _ := b.comment("addressee"); addressee != "_" && addressee != "-" {
		s.Addressee = addressee
	}
	lines := make([]int, 0, len(b.rows))
	for i := range b.rows {
		r := &b.rows[i]
		if r.kind != wordRow {
			continue
		}
		w := doc.Word{
			Form: r.cols[colForm], Lemma: r.value(colLemma),
			UPOS: r.value(colUPOS), XPOS: r.value(colXPOS), Feats: r.value(colFeats),
			Head: doc.Root,
		}
		if w.Form == "_" && w.UPOS != "" {
			w.Lemma = r.cols[colLemma]
		}
		if head := r.value(colHead); head != "" {
			n, err := strconv.Atoi(head)
			if err != nil || n < 0 {
				return nil, fault.Errorf(r.line, "the head %q is not a word's number", head)
			}
			w.Head, w.Deprel = n-1, r.value(colDeprel)
		}
		s.Words = append(s.Words, w)
		lines = append(lines, r.line)
	}
	return s, checkTree(s.Words, lines)
}

// checkTree makes sure that every word's heads lead to the root.
func checkTree(words []doc.Word, lines []int) error {
	for i := range words {
		if head := words[i].Head; head >= len(words) {
			return fault.Errorf(lines[i], "the head %d is outside the sentence, which has %d words", head+1, len(words))
		}
	}
	// A walk that meets an earlier walk's trail is known to end well.
	walk := make([]int, len(words))
	for i := range words {
		at := i
		for at != doc.Root && walk[at] == 0 {
			walk[at] = i + 1
			at = words[at].Head
		}
		if at != doc.Root && walk[at] == i+1 {
			return fault.Errorf(lines[at], "the tree has a cycle: word %d (%q) is its own ancestor", at+1, words[at].Form)
		}
	}
	return nil
}

// textBuilder makes a text of tokens and the space around each.
type textBuilder struct {
	strings.Builder
	space string
}

// add appends a sentence and sets its words' spans.
func (t *textBuilder) add(b *block, s *doc.Sentence) {
	word, placed := 0, 0
	for i := range b.rows {
		r := &b.rows[i]
		if r.kind != emptyRow && word >= placed {
			placed = word + max(r.words, 1)
			t.space += unescapeSpaces(r.misc("SpacesBefore"))
			if (word == 0 && s.NewParagraph || r.misc("NewPar") == "Yes") && t.Len() > 0 && !strings.Contains(t.space, "\n") {
				t.space = "\n\n"
			}
			t.WriteString(t.space)
			shareToken(r.cols[colForm], t.Len(), s.Words[word:placed])
			t.WriteString(r.cols[colForm])
			t.space = spaceAfter(r)
		}
		if r.kind == wordRow {
			word++
		}
	}
}

// shareToken divides a token among its words. Where they do not spell it, as
// "de le" does not spell "du", each still gets characters of its own, so that a
// span tells them apart. Only a token too short for that is shared whole.
func shareToken(token string, start int, words []doc.Word) {
	end := start + len(token)
	left := utf8.RuneCountInString(token)
	if left < len(words) {
		for i := range words {
			words[i].Span = doc.Span{Start: start, End: end}
		}
		return
	}
	last := len(words) - 1
	for i := range words[:last] {
		size := 0
		for range min(utf8.RuneCountInString(words[i].Form), left-(last-i)) {
			_, n := utf8.DecodeRuneInString(token[size:])
			size += n
			left--
		}
		words[i].Span = doc.Span{Start: start, End: start + size}
		token, start = token[size:], start+size
	}
	words[last].Span = doc.Span{Start: start, End: end}
}
