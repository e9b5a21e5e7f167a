package topic

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/loglinear"
	"limeric/internal/text/annotate"
)

// Conversation is a text after its context, in turns.
type Conversation struct {
	annotator *annotate.Annotator
	weights   loglinear.Weights
	turns     []*turn
	// followUps has the index of the turn of each sentence in one.
	followUps map[*doc.Sentence]int
}

// turn is one of the asker's, or all that is said between two of them.
type turn struct {
	in        *doc.Document
	sentences []*doc.Sentence
	asker     bool
	// phrases, lemmas and tokens are found when they are first needed.
	phrases []*Phrase
	lemmas  map[*doc.Sentence][]string
	tokens  map[*doc.Sentence][]annotate.Token
}

const (
	// mostQuestions is how many of the asker's turns a pronoun can reach back over.
	mostQuestions = 6
	// longestQuestion is in sentences. A turn has a speaker, or is taken for a question by its form.
	longestQuestion = 5
	// Of a long turn, only so many sentences at each end are read.
	opening, closing = 16, 4
	// longestSentence is in words.
	longestSentence = 200
)

// Read takes documents that have their sentences, and those of the text parsed.
func Read(annotator *annotate.Annotator, weights loglinear.Weights, context, text *doc.Document) *Conversation {
	c := &Conversation{annotator: annotator, weights: weights, followUps: map[*doc.Sentence]int{}}
	c.add(context)
	earlier := len(c.turns)
	roles := slices.ContainsFunc(c.turns, (*turn).labelled)
	if n := len(text.Sentences); roles && 0 < n && n <= longestQuestion &&
		!slices.ContainsFunc(text.Sentences, func(s *doc.Sentence) bool { return s.Speaker != "" }) {
		c.turns = append(c.turns, &turn{in: text, sentences: text.Sentences, asker: true})
		c.followUp(earlier)
		return c
	}
	if earlier == 0 && !slices.ContainsFunc(text.Sentences, func(s *doc.Sentence) bool { return isUser(s.Speaker) }) {
		return c
	}
	c.add(text)
	asked := false
	for i, t := range c.turns {
		// Among other speakers, and in a long text, the resolver knows better.
		ours := isUser(t.sentences[0].Speaker) || earlier > 0 && len(text.Sentences) <= longestQuestion
		if i >= earlier && asked && t.asker && ours && len(t.sentences) <= longestQuestion {
			c.followUp(i)
		}
		asked = asked || t.asker
	}
	return c
}

func isUser(speaker string) bool {
	return strings.EqualFold(speaker, "user") || strings.EqualFold(speaker, "human")
}

func (t *turn) labelled() bool { return english.IsAsker(t.sentences[0].Speaker) }

func (c *Conversation) followUp(i int) {
	for _, s := range c.turns[i].sentences {
		if len(s.Words) <= longestSentence {
			c.followUps[s] = i
		}
	}
}

// FollowsUp reports whether s is in a follow-up question.
func (c *Conversation) FollowsUp(s *doc.Sentence) bool {
	_, ok := c.followUps[s]
	return ok
}

// add parts a document by its speakers or its lines.
func (c *Conversation) add(d *doc.Document) {
	var line []*doc.Sentence
	for i, s := range d.Sentences {
		if !s.Label {
			line = append(line, s)
		}
		if i+1 < len(d.Sentences) {
			next := d.Sentences[i+1]
			same := s.Speaker == next.Speaker && (s.Speaker != "" && !english.IsAsker(s.Speaker) || !breaksBefore(d, s, next))
			if same && !next.Label {
				continue
			}
		}
		if len(line) > 0 {
			c.addLine(d, line)
		}
		line = nil
	}
}

func breaksBefore(d *doc.Document, s, next *doc.Sentence) bool {
	return strings.Contains(d.Text[min(s.Words[len(s.Words)-1].End, next.Words[0].Start):next.Words[0].Start], "\n")
}

func (c *Conversation) addLine(d *doc.Document, line []*doc.Sentence) {
	switch speaker := line[0].Speaker; {
	case english.IsAsker(speaker), english.IsAnswerer(speaker):
		c.addTurn(d, line, english.IsAsker(speaker))
	case len(line) <= longestQuestion && asks(line[len(line)-1]) && (len(line) < 4 || !asks(line[0])):
		c.addTurn(d, line, true)
	case speaker != "":
		c.addTurn(d, line, len(line) <= 2 && asks(line[0]))
	default: // Questions and answers may run on in one line.
		for _, s := range line {
			c.addTurn(d, []*doc.Sentence{s}, asks(s))
		}
	}
}

func (c *Conversation) addTurn(d *doc.Document, sentences []*doc.Sentence, asker bool) {
	if n := len(c.turns); n > 0 && !asker && !c.turns[n-1].asker && c.turns[n-1].in == d {
		c.turns[n-1].sentences = append(c.turns[n-1].sentences, sentences...)
		return
	}
	c.turns = append(c.turns, &turn{in: d, sentences: slices.Clip(sentences), asker: asker})
}

// asks reports a question, with or without its mark, or a request such as "Tell me about it".
func asks(s *doc.Sentence) bool {
	last := s.Words[len(s.Words)-1].Form
	words := s.Words
	for len(words) > 1 && (english.IsLeadIn(words[0].Form) || words[0].Form == ",") {
		words = words[1:]
	}
	return strings.Contains(last, "?") || english.OpensRequest(words[0].Form) ||
		english.OpensQuestion(words[0].Form) && last != "." && last != "!"
}

// window returns the turns up to that one, from the earliest that a pronoun there can reach.
func (c *Conversation) window(at int) []*turn {
	first := at
	for questions := 0; first > 0 && questions < mostQuestions && at-first < 3*mostQuestions; {
		if first--; c.turns[first].asker {
			questions++
		}
	}
	for _, t := range c.turns[first : at+1] {
		t.read(c.annotator)
	}
	return c.turns[first : at+1]
}
