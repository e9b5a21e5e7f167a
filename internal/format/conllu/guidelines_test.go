package conllu

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"limeric/internal/doc"
)

// parsed reads words such as "DET/2/det", whose heads count from 1.
func parsed(spec string) (words []doc.Word) {
	for field := range strings.FieldsSeq(spec) {
		parts := strings.Split(field, "/")
		head, _ := strconv.Atoi(parts[1])
		words = append(words, doc.Word{Form: "w", UPOS: parts[0], Head: head - 1, Deprel: parts[2]})
	}
	return words
}

func TestWithinGuidelines(t *testing.T) {
	for _, c := range []struct{ name, tree, want string }{
		{"valid", "ADV/4/cc ADV/1/fixed DET/4/det NOUN/0/root", "4/cc 1/fixed 4/det 0/root"},
		{"under an auxiliary", "AUX/4/aux PART/1/advmod PUNCT/1/punct VERB/0/root", "4/aux 4/advmod 4/punct 0/root"},
		{"lifted to the wrong side", "AUX/4/aux AUX/1/conj PART/1/advmod VERB/0/root", "4/aux 4/dep 4/advmod 0/root"},
		{"under punctuation", "VERB/0/root PUNCT/1/obj NOUN/2/nmod", "0/root 1/punct 1/nmod"},
		{"tags", "VERB/0/root ADP/1/advmod ADJ/4/det NOUN/1/obj SYM/1/punct",
			"0/root 1/compound:prt 4/amod 1/obj 1/dep"},
		{"two objects", "VERB/0/root PRON/1/obj NOUN/1/obj", "0/root 1/iobj 1/obj"},
		{"three subjects", "NOUN/3/nsubj:pass PRON/3/nsubj VERB/0/root NOUN/3/nsubj",
			"3/nsubj:outer 3/nsubj 0/root 3/dislocated"},
		{"an oblique of a noun", "VERB/0/root NOUN/1/obj NOUN/2/obl", "0/root 1/obj 2/nmod"},
		{"an oblique of a predicate", "PRON/2/nsubj NOUN/0/root NOUN/2/obl", "2/nsubj 0/root 2/obl"},
		{"a name", "PROPN/2/flat PROPN/0/root PROPN/2/fixed X/2/goeswith", "2/compound 0/root 2/nmod:unmarked 2/dep"},
	} {
		var got []string
		for _, w := range withinGuidelines(parsed(c.tree)) {
			got = append(got, fmt.Sprintf("%d/%s", w.Head+1, w.Deprel))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestOnlyAPredictedTreeIsChanged(t *testing.T) {
	for relation, want := range map[string]string{"_": "iobj", "obj": "obj"} {
		var b block
		for range 3 {
			b.rows = append(b.rows, row{cols: [columns]string{colDeprel: relation}})
		}
		if b.setWords(parsed("VERB/0/root PRON/1/obj NOUN/1/obj")); b.rows[1].cols[colDeprel] != want {
			t.Errorf("where the file has %s, got %s", relation, b.rows[1].cols[colDeprel])
		}
	}
}
