package jsonl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// decodeSentences reads the research form's words and speakers. The text is the
// object's own where the words spell it, and is otherwise made of them.
func decodeSentences(d *doc.Document, fields object) error {
	var forms [][]string
	if err := fields.decode("sentences", &forms, "a list of sentences, each a list of words"); err != nil {
		return err
	}
	speakers, err := decodeSpeakers(fields, len(forms))
	if err != nil {
		return err
	}
	for i, sentence := range forms {
		if len(sentence) == 0 {
			continue
		}
		s := &doc.Sentence{Words: make([]doc.Word, len(sentence)), Speaker: string(speakers[i])}
		for j, form := range sentence {
			if form == "" {
				return fmt.Errorf("sentences[%d][%d] is an empty word", i, j)
			}
			s.Words[j] = doc.Word{Form: form, Head: doc.Root}
		}
		d.Sentences = append(d.Sentences, s)
	}
	if d.Sentences == nil && strings.TrimSpace(d.Text) != "" {
		return errors.New(`"sentences" has no words, but "text" has: leave out "sentences", and the text is split for you`)
	}
	if !align(d) {
		d.Text = words.Join(d.Sentences)
	}
	for _, s := range d.Sentences {
		for i := range s.Words {
			s.Words[i].Form = words.Unescape(s.Words[i].Form)
		}
	}
	return nil
}

// decodeSpeakers returns each sentence's speaker, given for each word or just once.
func decodeSpeakers(fields object, sentences int) ([]speaker, error) {
	const shape = "a list with an item for each sentence: its speaker, or the speaker of each word"
	var (
		bySentence []speaker
		byWord     [][]speaker
	)
	if fields.decode("speakers", &byWord, shape) == nil {
		bySentence = make([]speaker, len(byWord))
		for i, speakers := range byWord {
			bySentence[i] = cmp.Or(speakers...)
		}
	} else if err := fields.decode("speakers", &bySentence, shape); err != nil {
		return nil, err
	}
	switch len(bySentence) {
	case sentences:
		return bySentence, nil
	case 0:
		return make([]speaker, sentences), nil
	}
	return nil, fmt.Errorf(`"speakers" has %d items, but "sentences" has %d`, len(bySentence), sentences)
}

// align finds the words in the text, and reports whether they spell all of it.
func align(d *doc.Document) bool {
	at := 0
	for _, s := range d.Sentences {
		for i := range s.Words {
			w := &s.Words[i]
			start := len(d.Text) - len(strings.TrimLeftFunc(d.Text[at:], unicode.IsSpace))
			if !strings.HasPrefix(d.Text[start:], w.Form) {
				return false
			}
			if i == 0 && strings.Count(d.Text[at:start], "\n") > 1 {
				s.NewParagraph, d.Sentences[0].NewParagraph = true, true
			}
			at = start + len(w.Form)
			w.Span = doc.Span{Start: start, End: at}
		}
	}
	return strings.TrimSpace(d.Text[at:]) == ""
}

// decodeClusters reads pairs of first and last word, counted through the document.
func decodeClusters(fields object, index words.Index) ([]doc.Entity, error) {
	var clusters [][][]whole
	err := fields.decode("clusters", &clusters, "a list of clusters, each a list of [first word, last word]")
	if err != nil {
		return nil, err
	}
	var entities []doc.Entity
	for i, cluster := range clusters {
		var e doc.Entity
		for j, pair := range cluster {
			switch {
			case len(pair) != 2 || pair[0] > pair[1]:
				return nil, fmt.Errorf("clusters[%d][%d] is %v, not [first word, last word]", i, j, pair)
			case pair[0] < 0 || int(pair[1]) >= len(index):
				return nil, fmt.Errorf("clusters[%d][%d]: span %d-%d is outside the text, which has %d words", i, j, pair[0],
					pair[1], len(index))
			}
			e.Mentions = append(e.Mentions, doc.Mention{Span: index.Span(doc.Range{First: int(pair[0]), End: int(pair[1]) + 1})})
		}
		if e.Mentions != nil {
			entities = append(entities, e)
		}
	}
	doc.SortEntities(entities)
	return entities, nil
}

// checkAgreement refuses an object in which only one of "entities" and
// "clusters" was edited, since nothing tells which.
func checkAgreement(index words.Index, a, b []doc.Entity) error {
	canonical := func(entities []doc.Entity) [][]doc.Range {
		clusters := index.Clusters(entities, func(string) {})
		slices.SortFunc(clusters, func(a, b []doc.Range) int { return slices.CompareFunc(a, b, words.Compare) })
		return clusters
	}
	if !slices.EqualFunc(canonical(a), canonical(b), slices.Equal) {
		return errors.New(`"clusters" and "entities" disagree: remove the one that is out of date`)
	}
	return nil
}

// encodeSentences returns the research form's "sentences" and "speakers".
func encodeSentences(d *doc.Document) (forms, speakers [][]string) {
	for _, s := range d.Sentences {
		sentence := make([]string, len(s.Words))
		for i := range s.Words {
			sentence[i] = s.Words[i].Form
		}
		forms = append(forms, sentence)
		speakers = append(speakers, slices.Repeat([]string{cmp.Or(s.Speaker, "-")}, len(s.Words)))
	}
	return forms, speakers
}

func encodeClusters(d *doc.Document) [][][2]int {
	clusters := [][][2]int{}
	// Nothing is lost: "entities" has the exact spans.
	for _, ranges := range words.NewIndex(d.Sentences).Clusters(d.Entities, func(string) {}) {
		pairs := make([][2]int, len(ranges))
		for i, r := range ranges {
			pairs[i] = [2]int{r.First, r.End - 1}
		}
		clusters = append(clusters, pairs)
	}
	return clusters
}
