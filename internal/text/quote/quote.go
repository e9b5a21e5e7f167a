// Package quote finds quotations in parsed text, with who speaks them and to
// whom, so that a quoted "I" and "you" can be resolved.
//
// It names people only by the word that mentions them, and leaves it to the
// resolver to say who "she" is. Trees may be wrong, so word order is tried
// wherever it is the better guide. Memory is bounded, and a stray mark does no
// harm beyond its paragraph.
package quote

import (
	"sync"

	"limeric/internal/doc"
)

// Position is a word of a document. Both indices count from 0.
type Position struct{ Sentence, Word int }

// Nobody is the position of a speaker or an addressee who is unknown.
var Nobody = Position{-1, -1}

// Before reports whether p comes before q.
func (p Position) Before(q Position) bool {
	return p.Sentence < q.Sentence || p.Sentence == q.Sentence && p.Word < q.Word
}

// Cue says how a speaker or an addressee was found.
type Cue uint8

// The cues.
const (
	// NoCue goes with Nobody.
	NoCue Cue = iota
	// SpeechVerb is an argument of the clause that reports the quotation:
	// "she told Tom", "according to Ana".
	SpeechVerb
	// Continuation is taken from another quotation of the same turn.
	Continuation
	// NearbySubject is the subject of the narration beside the quotation, or of
	// the paragraph before it.
	NearbySubject
	// Vocative is a name that someone is called by inside a quotation: this one
	// for an addressee, and the one that it answers for a speaker.
	Vocative
	// Alternation follows from two parties taking turns.
	Alternation
	// Letter is the name that signs one, or whom the narration says that it is from.
	Letter
	Cues
)

func (c Cue) String() string {
	return [...]string{"none", "speech verb", "continuation", "nearby subject", "vocative", "alternation", "letter"}[c]
}

// Link is what a word says of how a speech follows the one before.
type Link uint8

// The links.
const (
	NoLink Link = iota
	// Resumes is that of "she added", and of "And".
	Resumes
	// Replies is that of "she answered", and of "Yes".
	Replies
)

// Form is what a speech shows of its place in a conversation, whoever speaks it.
type Form struct {
	// Length counts its words, less punctuation.
	Length int
	// Tagged tells that Speaker is the subject of a clause that reports or announces it.
	Tagged bool
	// Verb is the link of that clause's verb, and Opening that of the speech's first word.
	Verb, Opening Link
	// Asks tells that it ends with a question, and BreaksOff that it ends with a dash.
	Asks, BreaksOff bool
	// GoesOn tells that it is in one turn with the last speech at its depth.
	GoesOn bool
	// Flat tells that the text's paragraphs do not show where a turn ends.
	Flat bool
	// Reported tells that it is cited, as in news or in someone's message, and is no part of a conversation.
	Reported bool
}

// Quotation is a stretch of one passage in quotation marks.
type Quotation struct {
	// First and Last are inclusive, and are the marks where it has them.
	First, Last Position
	// Depth counts the quotations around this one.
	Depth int
	// Speech is false for titles and scare quotes, which have no speaker,
	// addressee or voice.
	Speech bool

	// Speaker and Addressee are the head words of the phrases that name them, or
	// Nobody. They lie in the same passage or an earlier one.
	Speaker, Addressee Position
	// Cue is how Speaker was found, and AddresseeCue how Addressee was.
	Cue, AddresseeCue Cue

	// Voice is a positive number, shared by quotations that have the same speaker
	// even where nobody is named. It is as sure as Cue is. Two voices may still
	// be one person.
	Voice int
	// Answers is the voice of the turn that this one replies to, or 0.
	Answers int
	Form
}

// Contains reports whether the word at p is in q.
func (q *Quotation) Contains(p Position) bool { return !p.Before(q.First) && !q.Last.Before(p) }

// Tracker follows the quotations of one document. The zero value is ready to use.
// It keeps no reference to the sentences that it is given.
type Tracker struct {
	// sentences counts those of earlier passages.
	sentences int
	// open are the quotations that the last passage left open, outermost first.
	open []span
	// turnSpeaker is the Speaker of the last passage, in a transcript.
	turnSpeaker  string
	dashes       dashes
	paragraphing paragraphing
	conversation conversation
}

// rows is memory for the words of a passage.
var rows = sync.Pool{New: func() any { return new([]word) }}

// Passage returns the quotations of the next paragraph, or of the next part of a
// long one, ordered by their first word. Every sentence of the document must be
// given once, in order.
//
// A quotation that is not closed ends with the passage. If the next passage goes
// on with the paragraph, or reopens the quotation, that part is reported with it,
// in the same voice.
func (t *Tracker) Passage(sentences []*doc.Sentence) []Quotation {
	if t.conversation.revelations = nil; len(sentences) == 0 {
		return nil
	}
	words := rows.Get().(*[]word)
	defer rows.Put(words)
	p := newPassage((*words)[:0], sentences, t.sentences)
	t.sentences += len(sentences)
	if speaker := sentences[0].Speaker; speaker != t.turnSpeaker {
		t.turnSpeaker, t.open = speaker, t.open[:0]
		t.conversation.end()
	}

	spans := t.dashes.find(p)
	if spans == nil {
		spans = p.findSpans(t.open)
	}
	p.deepen(spans)
	for i := range spans {
		p.describe(&spans[i])
	}
	p.flat = t.paragraphing.absent(p, spans)
	t.conversation.attribute(p, spans)

	var quotations []Quotation
	t.open = t.open[:0]
	for i := range spans {
		quotations = append(quotations, p.quotation(&spans[i]))
		if spans[i].unfinished {
			t.open = append(t.open, spans[i])
		}
	}
	clear(p.words)
	*words = p.words
	return quotations
}

// Revelations returns those of the last passage.
func (t *Tracker) Revelations() []Revelation { return t.conversation.revelations }

func (p *passage) quotation(s *span) Quotation {
	q := Quotation{
		First: p.words[s.first].position, Last: p.words[s.last].position, Depth: s.depth, Speech: s.speech,
		Speaker: Nobody, Addressee: Nobody, Voice: s.voice, Answers: s.answers, Form: s.Form,
	}
	q.Flat, q.Reported = p.flat, s.Reported || p.cited
	if s.speaker.known() {
		q.Speaker, q.Cue = s.speaker.position, s.speaker.cue
	}
	if s.addressee.known() {
		q.Addressee, q.AddresseeCue = s.addressee.position, s.addressee.cue
	}
	return q
}
