package pipeline

import (
	"context"
	"sync"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// ProposerFor returns the one for a design that has no encoder.
func (b *Base) ProposerFor(d *Design) Proposer {
	if !d.Mentions.Anchors {
		return Trees{}
	}
	return Annotating{Annotator: b.For(d).Annotator}
}

// Annotating is the Proposer that finds mentions with the annotator's own network, which knows
// those of OntoNotes' scheme.
type Annotating struct {
	Trees
	Annotator *annotate.Annotator
}

// Begin implements Proposer.
func (a Annotating) Begin(design *Design, s Setting) DocumentProposer {
	if s.GivenMentions {
		return a.Trees
	}
	return documentFinder{a, design}
}

type documentFinder struct {
	Annotating
	design *Design
}

var mentionScores = sync.Pool{New: func() any { return new(annotate.MentionScores) }}

// givenTreeWeight is how many times as much a tree of the input counts as a predicted one.
const givenTreeWeight = 4

func (d documentFinder) Next(sentences []*doc.Sentence) Propose {
	config := d.design.Spans
	if len(sentences) > 0 && (sentences[0].Parsed() || sentences[0].Tree != nil) {
		config.TreeEdge[scorer.OntoNotes] *= givenTreeWeight
	}
	return func(_ context.Context, passage []annotate.Sentence) {
		scores := mentionScores.Get().(*annotate.MentionScores)
		defer mentionScores.Put(scores)
		for i := range passage {
			s := &passage[i]
			if s.Retyped = config.Types; len(s.Words) > mention.LongestCompared {
				continue // The tree's phrases stand in.
			}
			d.Annotator.ScoreMentions(scores, s)
			s.Proposals = config.Choose(int(scorer.OntoNotes), scores, mention.Phrases(*s, d.design.Mentions))
			if s.Proposals = mention.WithPronouns(s); config.WholeNames {
				s.Proposals = mention.WholeNames(s)
			}
		}
	}
}
