// Package segment splits English text into words, sentences and paragraphs, and
// finds the "Name:" labels of transcripts, and who writes which part of mail.
//
// Words follow the English Universal Dependencies treebanks. Each has its exact
// byte span in the source, and every character that is not blank is in exactly
// one word, but for the ">" that quotes a line of mail; a byte of invalid UTF-8
// is a word of its own. Time is linear and
// memory is bounded on any input, and the result never depends on how the input
// was cut into chunks.
//
// Text passes through three steps: a scanner finds the runs between blanks, a
// lexer splits each run into tokens, and an assembler, which sees a fixed number
// of tokens ahead, groups them into sentences.
package segment

import (
	"iter"
	"slices"
	"strings"

	"limeric/internal/base/limit"
	"limeric/internal/doc"
)

const (
	// MaxSentenceWords is the length of the longest sentence. A longer one is
	// cut at the best place in its second half.
	MaxSentenceWords = limit.SentenceWords
	// MaxWordBytes is the length of the longest word. A longer one is cut
	// between two characters.
	MaxWordBytes = limit.WordBytes
	// Lookahead is how many words must follow a sentence before Write returns it.
	Lookahead = 64
	// Pause is the form feed, which flushes from within the text. So does a run of
	// maxBlanks blanks, or the text that is held back would have no bound.
	Pause     = '\f'
	maxBlanks = 4096
)

// Segmenter splits a text that arrives in chunks. Spans count bytes from the
// start of the first chunk. The zero value is ready to use; it serves one text
// and one goroutine.
type Segmenter struct {
	scanner   scanner
	lexer     lexer
	assembler assembler
}

// Write takes the next chunk, which may end anywhere, even inside a character,
// and returns the sentences that are now certain.
func (s *Segmenter) Write(chunk string) []*doc.Sentence {
	s.scanner.write(chunk, s)
	return s.assembler.collect()
}

// Flush returns every sentence that is held back. Text written afterwards
// continues the offsets and starts a new paragraph.
func (s *Segmenter) Flush() []*doc.Sentence {
	s.scanner.flush(s)
	s.assembler.flush()
	return s.assembler.collect()
}

// Turn flushes, and gives what is written next to the speaker. Labels are looked
// for only while the speaker is empty.
func (s *Segmenter) Turn(speaker string) []*doc.Sentence {
	sentences := s.Flush()
	if s.assembler.turns.give(speaker); speaker != "" {
		s.assembler.thread = thread{}
	}
	return sentences
}

func (s *Segmenter) take(r run) {
	a, before := &s.assembler, len(s.assembler.queue)
	if a.queue = s.lexer.split(a.queue, r); a.thread.active {
		a.queue = a.queue[:before+len(a.thread.margin.strip(a.queue[before:]))]
	}
	a.advance()
}

func (s *Segmenter) pause() { s.assembler.flush() }

// Idle reports whether nothing is held back. The next sentence then starts a paragraph.
func (s *Segmenter) Idle() bool {
	return s.scanner.held == "" && !s.assembler.started && len(s.assembler.queue) == 0
}

// Sentences splits a text lazily. Each turn starts a paragraph and gives its
// sentences their speaker. Turns are in order; the part of one that lies outside
// the text or inside an earlier turn is ignored.
func Sentences(text string, turns []doc.Turn) iter.Seq[*doc.Sentence] {
	return func(yield func(*doc.Sentence) bool) {
		var s Segmenter
		s.assembler.queue = make([]token, 0, min(len(text)/4, longestQueue))
		label := false
		emit := func(sentences []*doc.Sentence) bool {
			for _, sentence := range sentences {
				if label {
					sentence.Label, sentence.NewParagraph = true, true
				}
				if !yield(sentence) {
					return false
				}
			}
			return true
		}
		pos := 0
		readTo := func(end int, nextSpeaker string) bool {
			for end = min(end, len(text)); pos < end; {
				chunk := firstChunk(text[pos:end])
				pos += len(chunk)
				if !emit(s.Write(chunk)) {
					return false
				}
			}
			return emit(s.Turn(nextSpeaker))
		}
		for _, turn := range turns {
			if !readTo(turn.Start, turn.Speaker) {
				return
			}
			if label = turn.Label; !readTo(turn.End, "") {
				return
			}
			label = false
		}
		readTo(len(text), "")
	}
}

// firstChunk ends after a space where it can, so that no text is copied.
func firstChunk(text string) string {
	const size = 4096
	if len(text) <= size {
		return text
	}
	if i := strings.LastIndexAny(text[:size], " \n"); i >= 0 {
		return text[:i+1]
	}
	return text[:size]
}

// Document fills d.Sentences from its prose and d.Turns. They are not nil
// afterwards, even where the text has no words.
func Document(d *doc.Document) {
	prose := d.Prose()
	prose.Sentences = slices.AppendSeq([]*doc.Sentence{}, Sentences(prose.Text, prose.Turns))
	d.Adopt(prose)
}
