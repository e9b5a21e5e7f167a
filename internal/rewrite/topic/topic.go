// Package topic chooses what a pronoun in a follow-up question stands for. A log-linear model ranks the things
// that the conversation has named, and knows the asker's words from those of the answers.
//
// It reads only the last turns, and the ends of a long one, so the work for a pronoun is bounded.
package topic

import (
	_ "embed"
	"math"
	"slices"
	"sync"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/loglinear"
)

//go:embed topics.tsv
var weightsFile string

// Weights are those that the package was built with.
var Weights = sync.OnceValue(func() loglinear.Weights { return loglinear.MustParse(weightsFile) })

// Link is the resolver's own answer, which may have no name, and the nouns that it weighed.
type Link struct {
	Guess
	Weighed []Guess
}

// Guess is a name, and the chance that it is right.
type Guess struct {
	Name       string
	Confidence float64
}

// Option is something that a pronoun could stand for.
type Option struct {
	// Phrase is its best name, and is nil in the first option, which is that of having none.
	*Phrase
	// Linked tells that it is the resolver's answer.
	Linked   bool
	Features []string
}

// Choose returns the likeliest option but the first, and its probability to two places. That is 0 where there
// is no other.
func (c *Conversation) Choose(options []Option) (Option, float64) {
	if len(options) < 2 {
		return Option{}, 0
	}
	features := make([][]string, len(options))
	for i, o := range options {
		features[i] = o.Features
	}
	p := c.weights.Probabilities(features)[1:]
	best := slices.Index(p, slices.Max(p))
	chosen, sum := options[1+best], 0.0
	// "The filters" is right too where the pronoun means "the new filters".
	for i, o := range options[1:] {
		if o.key == chosen.key && o.joined == chosen.joined && within(chosen.keys, o.keys) {
			sum += p[i]
		}
	}
	return chosen, min(max(math.Round(100*sum), 1), 99) / 100
}

// Options returns those of the pronoun that is word i of s, or nil unless s is in a follow-up question.
func (c *Conversation) Options(s *doc.Sentence, i int, link Link) []Option {
	at, ok := c.followUps[s]
	if !ok {
		return nil
	}
	// The earlier questions' pronouns are resolved first, as each keeps its topic alive.
	turns, carried := c.window(at), []use{}
	for n, t := range turns[:len(turns)-1] {
		for _, earlier := range t.sentences {
			j := slices.IndexFunc(earlier.Words, func(w doc.Word) bool {
				return t.asker && english.NominativeOf(w.Form).Third() && w.Deprel != "expl" && w.Deprel != ""
			})
			if j < 0 {
				continue
			}
			const least = 0.3
			if best, p := c.Choose(c.ask(turns[:n+1], carried, earlier, j).options(Link{})); p >= least {
				carried = append(carried, use{best.Phrase, n, english.NominativeOf(earlier.Words[j].Form), p})
			}
		}
	}
	return c.ask(turns, carried, s, i).options(link)
}
