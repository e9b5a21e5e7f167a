package annotator

import (
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/text/annotate"
	targeting "limeric/internal/train/example"
)

// MentionsOf returns Data.Mentions for a treebank. marked is the same documents with the entities
// of OntoNotes' scheme.
func MentionsOf(treebank, marked []*doc.Document) map[*doc.Sentence][]annotate.Proposal {
	mentions := map[*doc.Sentence][]annotate.Proposal{}
	for i, d := range marked {
		var phrases [][]annotate.Proposal
		for _, s := range d.Sentences {
			plain := annotate.Sentence{Sentence: s, Tokens: make([]annotate.Token, len(s.Words))}
			for w := range s.Words {
				plain.Tokens[w].Folded = english.Fold(s.Words[w].Form)
			}
			phrases = append(phrases, mention.Phrases(plain, mention.Config{FixParseErrors: true}))
		}
		for j, targets := range targeting.Targets(d, d.Entities, phrases) {
			if j >= len(treebank[i].Sentences) || len(treebank[i].Sentences[j].Words) != len(d.Sentences[j].Words) {
				break // The two layers part ways here.
			}
			proposals := []annotate.Proposal{}
			for _, t := range targets {
				proposals = append(proposals, t.Proposal)
			}
			mentions[treebank[i].Sentences[j]] = proposals
		}
	}
	return mentions
}
