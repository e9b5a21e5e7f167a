package annotator

import (
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/text/annotate"
)

// inflectedTags are the tags that WordNet's exception lists speak of.
var inflectedTags = []string{"NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS"}

// lemmas gives each form and tag its commonest lemma in the treebank, or else
// WordNet's.
func lemmas(docs []*doc.Document, irregulars []compile.Irregular) map[annotate.Inflected]string {
	all := map[annotate.Inflected]string{}
	for _, w := range irregulars {
		for _, tag := range inflectedTags {
			fits := w.Class != lexicon.Verb ||
				strings.HasSuffix(w.Form, "ing") == (tag == "VBG") && strings.HasSuffix(w.Form, "s") == (tag == "VBZ")
			if annotate.WordClass(tag) == w.Class && fits && !strings.Contains(w.Form, "_") {
				all[annotate.Inflected{Form: w.Form, Tag: tag}] = w.Lemma
			}
		}
	}
	counts := map[annotate.Inflected]map[string]int{}
	for _, d := range docs {
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				if w.Lemma == "" || strings.HasPrefix(w.XPOS, "NNP") || strings.Contains(w.Feats, "Typo=Yes") {
					continue
				}
				f := annotate.Inflected{Form: english.Fold(w.Form), Tag: w.XPOS}
				if counts[f] == nil {
					counts[f] = map[string]int{}
				}
				counts[f][w.Lemma]++
			}
		}
	}
	for f, seen := range counts {
		all[f] = commonest(seen, 1, 1, func(lemma string) string { return lemma })[0]
	}
	return all
}
