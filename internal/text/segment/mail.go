package segment

import (
	"slices"
	"strings"

	"limeric/internal/doc"
)

// startsMail reports whether a line shows the text to be mail from there on.
func startsMail(ahead []token) bool {
	if len(ahead) == 0 {
		return false
	}
	n, _ := attributionAt(ahead)
	return n > 0 || opensHeader(ahead) || separatorLen(ahead) > 0 || senderLen(ahead) > 0
}

// startMailLine is startLine for the lines of mail that are no prose, each of which becomes a label. It reports
// whether it has dealt with the first token.
func (a *assembler) startMailLine(ahead []token) bool {
	t := &a.thread
	if !t.active {
		if a.turns.given || !startsMail(unquoted(ahead)) {
			return false
		}
		// The line is read again, with no marks of quoting in sight.
		t.active, t.margin.open = true, true
		a.queue = a.queue[:a.next+len(t.margin.strip(a.queue[a.next:]))]
		return true
	}
	f, length := fieldAt(ahead)
	if t.field != 0 {
		if f == 0 && len(a.sentence) > 0 && continuesField(t.field, &a.sentence[len(a.sentence)-1], t.indent, ahead) {
			a.add(&ahead[0])
			a.next++
			return true
		}
		a.endSentence()
		t.field = 0
	}
	if int(ahead[0].depth) != t.depth {
		a.endSentence()
		t.depth, t.seen = int(ahead[0].depth), 0
	}
	inHeader := t.seen != 0 && f != 0 && t.seen&f&fromField == 0 &&
		(ahead[0].breaks < blankLine || t.seen&f == 0 && f != otherField)
	if inHeader || f != 0 && opensHeader(ahead) {
		a.startField(f, ahead[:length], ahead[length:], !inHeader)
		return true
	}
	t.seen = 0
	if n := separatorLen(ahead); n > 0 {
		a.startLabel(ahead[:n])
		a.emitMail(n, nil)
		t.separated = true
	} else if n, mailbox := attributionAt(ahead); n > 0 {
		a.startLabel(ahead[:n])
		names, sender := t.mailbox(nil, a.sentence, mailbox)
		a.emitMail(n, names)
		t.attribute(sender, n == len(ahead) || ahead[n].depth > ahead[0].depth)
	} else if n := senderLen(ahead); n > 0 {
		a.startField(fromField, ahead[:n], nil, true)
		t.value = 0
	} else {
		t.separated = false
		return false
	}
	return true
}

// startLabel ends the sentence, and starts one with the next tokens.
func (a *assembler) startLabel(tokens []token) {
	a.endSentence()
	a.turns.speaker, a.started, a.newParagraph = "", true, true
	a.sentence = append(a.sentence, tokens...)
	a.next += len(tokens)
}

// startField places the name of a field. Its value follows a token at a time, since it may be of any length.
func (a *assembler) startField(f field, name, rest []token, first bool) {
	t := &a.thread
	a.startLabel(name)
	if first {
		t.beginHeader()
	}
	t.field, t.seen, t.indent, t.value = f, t.seen|f, name[0].column, len(name)
	if f != subjectField {
		return
	}
	// A subject is the sender's own words.
	for len(rest) > 1 && len(a.sentence) < maxMailboxWords && !rest[0].startsLine() && rest[1].form == ":" &&
		slices.Contains([]string{"re", "fw", "fwd"}, strings.ToLower(rest[0].form)) {
		a.sentence, a.next, rest = append(a.sentence, rest[:2]...), a.next+2, rest[2:]
	}
	a.emitMail(len(a.sentence), nil)
	a.layout.startParagraph(nil)
}

// inField reports whether the line being read is a label to its end.
func (a *assembler) inField() bool { return a.thread.field&^subjectField != 0 }

// emitMail makes a label of the first n tokens that are being built.
func (a *assembler) emitMail(n int, names []doc.PartyName) {
	a.newParagraph = true
	s := a.newSentence(n, true)
	a.thread.describe(s, a.sentence[:n], names)
	a.finish(s)
}
