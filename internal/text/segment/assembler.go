package segment

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// assembler groups tokens into sentences and paragraphs.
type assembler struct {
	// queue[next:] are the tokens that are not yet in a sentence.
	queue []token
	next  int

	// sentence is the one being built, and newParagraph whether it starts one.
	sentence     []token
	newParagraph bool
	// started is false before the first token, and after a flush.
	started bool

	layout layout
	turns  turns
	thread thread
	done   []*doc.Sentence
}

const (
	// mostPlaced is how many placed tokens the queue keeps before it drops them.
	mostPlaced = 2 * Lookahead
	// longestQueue is as long as it gets, unless a run has many tokens.
	longestQueue = mostPlaced + Lookahead + 8
)

// advance places every token that has its full lookahead.
func (a *assembler) advance() {
	for len(a.queue)-a.next >= Lookahead {
		a.step(a.queue[a.next : a.next+Lookahead])
	}
	if a.next > mostPlaced {
		a.queue, a.next = slices.Delete(a.queue, 0, a.next), 0
	}
}

func (a *assembler) flush() {
	for a.next < len(a.queue) {
		a.step(a.queue[a.next:])
	}
	a.endSentence()
	a.thread.field = 0
	a.queue, a.next, a.started = slices.Delete(a.queue, 0, a.next), 0, false
}

func (a *assembler) collect() []*doc.Sentence {
	done := a.done
	a.done = nil
	return done
}

// step places the first token of ahead, or the label that it starts.
func (a *assembler) step(ahead []token) {
	t := &ahead[0]
	switch {
	case !a.started || t.startsLine():
		if a.startMailLine(ahead) || a.startLine(ahead) {
			return
		}
	case a.absorbStop(ahead):
		a.next++
		return
	case !a.inField() && endsSentence(a.sentence, ahead, a.layout.lowerCase):
		a.endSentence()
	}
	if strings.EqualFold(t.form, "its") && len(ahead) > 1 && english.FollowsItIs(ahead[1].form) {
		it := *t
		it.form = t.form[:2]
		a.add(&it)
		t.form, t.start, t.spaced, t.breaks = t.form[2:], t.start+2, false, 0
	}
	a.add(t)
	a.next++
}

func (a *assembler) add(t *token) {
	if len(a.sentence) == MaxSentenceWords {
		a.emit(bestCut(a.sentence), false)
	}
	a.sentence = append(a.sentence, *t)
	a.layout.see(t)
}

// startLine ends what a line break ends. It reports whether the line starts with
// a label, which it then has placed.
func (a *assembler) startLine(ahead []token) bool {
	brk := paragraphBreak
	if a.started {
		brk = a.layout.judge(a.sentence, ahead)
	}
	a.started = true
	ends := brk == paragraphBreak || endsSentence(a.sentence, ahead, a.layout.lowerCase)
	// A line that goes on with a sentence has a label only in a chat, whose
	// turns need no full stop.
	label, isLabel := a.turns.findHeader(ahead)
	if !isLabel && (ends || a.layout.labelled && (a.layout.lines == 1 || ahead[0].capitalized())) {
		label, isLabel = a.turns.find(ahead)
	}
	// A message may cite a conversation, but is its sender's again after each paragraph of that.
	inMessage := a.thread.inMessage()
	isLabel = isLabel && (!inMessage || label.stamped || label.answered || a.turns.speaker != "")
	if ends || isLabel {
		a.endSentence()
	}
	a.layout.words = 0
	if isLabel {
		if a.turns.open(label); inMessage {
			a.turns.credit = 0
		}
		a.newParagraph = true
		a.sentence = append(a.sentence, ahead[:label.length]...)
		a.emit(label.length, true)
		a.next += label.length
		a.layout.startParagraph(ahead[label.length:])
		a.layout.labelled = true
	} else if brk == paragraphBreak {
		a.turns.startParagraph()
		a.thread.startParagraph(&ahead[0])
		a.newParagraph = true
		a.layout.startParagraph(ahead)
	}
	return isLabel
}

// absorbStop joins a full stop to the word before, where what follows shows it
// to be an abbreviation or the number of a list item.
func (a *assembler) absorbStop(ahead []token) bool {
	if ahead[0].form != "." || ahead[0].spaced || len(a.sentence) == 0 || len(ahead) < 2 {
		return false
	}
	last := &a.sentence[len(a.sentence)-1]
	if len(last.form) >= MaxWordBytes || !ownsStop(a.sentence, ahead[1:], a.layout.words == 1) {
		return false
	}
	last.form += "."
	last.kind = leading
	return true
}

func (a *assembler) endSentence() {
	if len(a.sentence) > 0 {
		a.emit(len(a.sentence), false)
	}
}

// emit makes a sentence of the first n tokens that are being built.
func (a *assembler) emit(n int, label bool) {
	if a.inField() {
		a.emitMail(n, a.thread.readField(a.sentence[:n]))
		return
	}
	s := a.newSentence(n, label)
	if a.thread.active && s.Speaker == "" {
		a.thread.describe(s, a.sentence[:n], nil)
	}
	a.thread.prose = a.thread.prose || s.Mail == nil
	a.finish(s)
}

func (a *assembler) newSentence(n int, label bool) *doc.Sentence {
	words := make([]doc.Word, n)
	for i := range words {
		t := &a.sentence[i]
		words[i].Span = doc.Span{Start: t.start, End: t.start + len(t.form)}
		words[i].Form = t.form
	}
	return &doc.Sentence{
		Words: words, NewParagraph: a.newParagraph, Speaker: a.turns.speaker, Label: label,
		NextLine: a.sentence[0].breaks == 1 && a.sentence[0].column == 0,
	}
}

// finish takes the tokens of s from those that are being built.
func (a *assembler) finish(s *doc.Sentence) {
	a.done, a.turns.heard = append(a.done, s), !s.Label
	a.sentence, a.newParagraph = slices.Delete(a.sentence, 0, len(s.Words)), false
}

// bestCut returns how many tokens to keep of a sentence that has grown too long.
// Of the strongest boundaries in its second half, it takes the last.
func bestCut(sentence []token) int {
	best, bestStrength := len(sentence), 0
	for i := len(sentence) / 2; i < len(sentence); i++ {
		before, after := &sentence[i-1], &sentence[i]
		strength := 0
		switch {
		case after.kind == closer || after.kind == pause || after.kind == stop:
		case before.form == ";" || before.kind == stop || before.kind == ellipsis:
			strength = 6
		case before.form == ":" || before.kind == dash && before.form != "-":
			strength = 5
		case before.kind == pause:
			strength = 4
		case after.startsLine():
			strength = 3
		case after.spaced:
			strength = 1
		}
		if strength > 0 && strength >= bestStrength {
			best, bestStrength = i, strength
		}
	}
	return best
}
