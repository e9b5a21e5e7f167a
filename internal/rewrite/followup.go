package rewrite

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/loglinear"
	"limeric/internal/rewrite/topic"
	"limeric/internal/text/annotate"
	"limeric/internal/text/segment"
)

// DefaultFollowUpConfidence is lower than DefaultConfidence, as a search for a bare "it" finds nothing either.
const DefaultFollowUpConfidence = 0.7

// Defaults returns the options of a caller who names no least confidence.
func Defaults() Options {
	return Options{MinConfidence: DefaultConfidence, FollowUpConfidence: DefaultFollowUpConfidence}
}

// least is the confidence that a reference needs.
func (r *rewriter) least(ref *reference) float64 {
	if ref.followsUp && r.FollowUpConfidence > 0 {
		return r.FollowUpConfidence
	}
	return r.MinConfidence
}

// FollowUp is a pronoun of a follow-up question, with what it could stand for.
type FollowUp struct {
	doc.Span
	Options []topic.Option
	word
}

// FollowUps returns those of a document that is as Document needs it, for a ranker to learn from.
// The weights resolve the pronouns of the earlier questions.
func FollowUps(d *doc.Document, annotator *annotate.Annotator, opts Options, weights loglinear.Weights) []FollowUp {
	r := newRewriter(d, annotator, opts)
	return r.followUps(r.conversation(weights))
}

func (r *rewriter) conversation(weights loglinear.Weights) *topic.Conversation {
	earlier := &doc.Document{Text: r.Context, Turns: r.ContextTurns}
	segment.Document(earlier)
	return topic.Read(r.annotator, weights, earlier, r.Document)
}

func (r *rewriter) followUps(conversation *topic.Conversation) (all []FollowUp) {
	for _, s := range r.Sentences {
		for i := 0; i < len(s.Words) && conversation.FollowsUp(s); i++ {
			w := word{s, i}
			if !english.NominativeOf(w.form()).Third() || english.IsReflexive(w.folded()) || !refers(w) {
				continue
			}
			link := topic.Link{Weighed: r.weighed(w.span())}
			if ref := r.pronouns[w.span().Start]; ref != nil && ref.entity != doc.Unreported {
				if r.Entities[ref.entity].Hint != nil {
					continue // What the caller knows comes first.
				}
				link.Guess = topic.Guess{Name: ref.named().called, Confidence: ref.confidence}
			}
			all = append(all, FollowUp{w.span(), conversation.Options(s, i, link), w})
		}
	}
	return all
}

// weighed returns the nouns that the resolver thought likeliest for a pronoun.
func (r *rewriter) weighed(pronoun doc.Span) (guesses []topic.Guess) {
	if r.Trace == nil {
		return nil
	}
	if index, ok := r.Trace.at[pronoun]; ok {
		for _, b := range r.Trace.step(index).beliefs {
			guesses = append(guesses, topic.Guess{Name: r.Trace.step(b.noun).called, Confidence: float64(b.probability)})
		}
	}
	return guesses
}

// unranked is the most confidence in a name that the ranker has not even considered.
const unranked = 0.5

// followTopics gives each pronoun of a follow-up question the ranker's choice, in place of the resolver's.
func (r *rewriter) followTopics() {
	referents, conversation := map[*topic.Phrase]*referent{}, r.conversation(topic.Weights())
	for _, f := range r.followUps(conversation) {
		best, confidence := conversation.Choose(f.Options)
		ref := r.pronouns[f.Start]
		if ref != nil && ref.members != nil && ref.confidence > confidence {
			continue
		}
		if best.Phrase == nil {
			if ref != nil {
				ref.confidence = min(ref.confidence, unranked)
			}
			continue
		}
		if referents[best.Phrase] == nil {
			referents[best.Phrase] = referentFor(*best.Phrase, english.NominativeOf(f.form()))
		}
		to := referents[best.Phrase]
		switch {
		case ref == nil:
			ref = r.add(f.Span, doc.KindPronoun, to, confidence)
		case best.Linked:
			ref.nearer, ref.confidence = to, confidence
		default:
			ref.referent, ref.nearer, ref.reported, ref.confidence, ref.nested = to, nil, doc.Unreported, confidence, false
		}
		if ref != nil {
			ref.followsUp = true
		}
	}
	if len(referents) > 0 {
		slices.SortStableFunc(r.references, func(a, b *reference) int { return a.Compare(b.Span) })
	}
}

// referentFor lets the pronoun correct the annotator, which takes "mumps" for a plural, "diesel" for a person, and
// the name in "what is ozempic" for an adjective.
func referentFor(p topic.Phrase, pronoun grammar.Nominative) *referent {
	if pronoun == grammar.It && p.Type == "person" {
		p.Type = ""
	}
	head := word{p.Sentence, p.Head}
	if pronoun == grammar.It && head.tag() == "NNS" || p.Len() == 1 && head.class("ADJ", "VERB", "ADV") {
		p.Sentence = p.Sentence.Clone()
		p.Sentence.Words[p.Head].UPOS, p.Sentence.Words[p.Head].XPOS = "NOUN", "NN"
	}
	to := &referent{entity: doc.Unreported, entityType: p.Type}
	if !p.Borrowed {
		to.called, to.source = p.Text(), &source{Range: p.Range, head: word{p.Sentence, p.Head}, in: p.In}
		to.source.complete(p.Sentence.Span(p.Range), p.Type == "person")
	}
	return to
}
