package pipeline

import (
	"context"
	"iter"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/text/annotate"
)

// Proposer is the part of a model that proposes the mentions of annotated sentences, and adds
// to those what its scorer reads.
type Proposer interface {
	// Follows reports whether it knows the mentions of a scheme other than its model's own.
	Follows(scorer.Scheme) bool
	// ParallelBytes is the length of the shortest text that is worth several cores.
	ParallelBytes() int
	Begin(*Design, Setting) DocumentProposer
}

// Setting is how a Proposer is to read one document.
type Setting struct {
	Scheme        scorer.Scheme
	GivenMentions bool
	// SeparateTitles keeps the titles of a text from bearing on what is below them.
	SeparateTitles bool
}

// DocumentProposer is a Proposer's state for one document.
type DocumentProposer interface {
	// Next is given each passage in order, before it is annotated.
	Next([]*doc.Sentence) Propose
	// Close is called once no Propose is running. It may be left out.
	Close()
}

// Propose does a Proposer's work on a passage. Those of a document may run in any order, and at once.
type Propose func(context.Context, []annotate.Sentence)

// Trees is the Proposer that adds nothing, so that the phrases of the trees are the mentions.
type Trees struct{}

// Follows implements Proposer.
func (Trees) Follows(scorer.Scheme) bool { return false }

// ParallelBytes implements Proposer.
func (Trees) ParallelBytes() int { return 4 * bytesPerBatch }

// Begin implements Proposer.
func (t Trees) Begin(*Design, Setting) DocumentProposer { return t }

// Next implements DocumentProposer.
func (Trees) Next([]*doc.Sentence) Propose { return func(context.Context, []annotate.Sentence) {} }

// Close implements DocumentProposer.
func (Trees) Close() {}

// proposing gives each passage its Propose.
func proposing(p DocumentProposer, batches iter.Seq[[]passage]) iter.Seq[[]passage] {
	return func(yield func([]passage) bool) {
		for batch := range batches {
			for i := range batch {
				batch[i].propose = p.Next(annotate.Plain(batch[i].sentences))
			}
			if !yield(batch) {
				return
			}
		}
	}
}

// propose goes backwards, so that an encoder extends each window once, and comes last to the
// one that the batch before shares.
func propose(ctx context.Context, batch []passage) {
	for i := len(batch) - 1; i >= 0 && ctx.Err() == nil; i-- {
		batch[i].propose(ctx, batch[i].sentences)
		batch[i].propose = nil
	}
}
