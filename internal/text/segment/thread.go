package segment

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// A message that a text only cites, with a header and no other sign of mail, ends at its signature or after
// citedParagraphs. The text's own "I" then comes back.
const citedParagraphs = 40

type message struct {
	// from is nil for the text's own narrator. to is who "you" is, or nil.
	from, to   *party
	recipients []*party
	// cited is set on one that the text only cites, which may go on for credit more paragraphs.
	cited, signed bool
	credit        int
	// begun tells that its body has a sentence.
	begun bool
}

// thread follows who writes which part of mail. The zero value has seen none.
type thread struct {
	active bool
	margin margin
	directory
	// messages has the latest at each depth of quoting, and depth is that of the current paragraph.
	messages []message
	depth    int
	// field is that of the line being read, which starts at indent, and seen has those of its header so far.
	field, seen field
	indent      int
	// value is where the field's value starts in the sentence.
	value int
	// prose tells that the text has had a sentence outside mail, and separated that the last line announced a message.
	prose, separated bool
}

// current returns the message at the depth. One that is quoted with no attribution is taken for that of whom the
// reply is to.
func (t *thread) current() *message {
	for len(t.messages) <= t.depth {
		var m message
		if n := len(t.messages); n > 0 {
			reply := &t.messages[n-1]
			if m.from, m.to = reply.to, reply.from; m.from.called() == "" {
				m.from = t.anonymous()
			}
		}
		t.messages = append(t.messages, m)
	}
	return &t.messages[t.depth]
}

// begin starts a message at a depth, and forgets those that the one before it quoted.
func (t *thread) begin(depth int, m message) {
	at := t.depth
	t.depth = depth
	*t.current() = m
	t.messages, t.depth = t.messages[:depth+1], at
}

func (t *thread) beginHeader() {
	before := t.current()
	cited := t.depth == 0 && t.prose && !t.separated && (before.from == nil || before.cited)
	t.begin(t.depth, message{from: t.anonymous(), cited: cited, credit: citedParagraphs})
	t.seen = 0
}

// attribute begins the message that the current one quotes. Without marks of quoting, it takes that one's place.
func (t *thread) attribute(sender *party, marked bool) {
	reply := t.current()
	if sender == nil { // "you wrote:"
		sender = cmp.Or(reply.to, t.anonymous())
	}
	quoted := message{from: sender, to: reply.from}
	if sender == reply.from {
		quoted.to = reply.to
	} else if reply.recipients == nil || slices.Contains(reply.recipients, sender) {
		reply.to = sender
	}
	if marked {
		t.begin(min(t.depth+1, maxDepth), quoted)
	} else {
		t.begin(t.depth, quoted)
	}
}

func (t *thread) startParagraph(first *token) {
	if !t.active {
		return
	}
	m := t.current()
	postscript := strings.HasPrefix(strings.ReplaceAll(first.form, ".", ""), "PS")
	if m.credit--; m.cited && (m.credit < 0 || m.signed && !postscript) {
		*m = message{}
	}
}

// inMessage reports whether the text has a sender here.
func (t *thread) inMessage() bool { return t.active && t.current().from != nil }

// readField takes in the parties of a field, or of the part of a long one that is a sentence.
func (t *thread) readField(tokens []token) (names []doc.PartyName) {
	m, value := t.current(), doc.Range{First: min(t.value, len(tokens)), End: len(tokens)}
	t.value = 0
	var p *party
	switch t.field {
	case fromField:
		names, p = t.mailbox(nil, tokens, value)
		m.from = cmp.Or(p, m.from)
	case toField, copyField:
		for _, r := range t.mailboxes(tokens, value) {
			if names, p = t.mailbox(names, tokens, r); p == nil || t.field != toField {
				continue
			}
			if len(m.recipients) < maxSpeakers && !slices.Contains(m.recipients, p) {
				m.recipients = append(m.recipients, p)
			}
			if m.to = m.recipients[0]; len(m.recipients) > 1 {
				m.to = t.anonymous()
			}
		}
	}
	return names
}

// readBody finds the parties in a sentence of a message: a greeting, a signature, and the addresses.
func (t *thread) readBody(tokens []token) (names []doc.PartyName) {
	m := t.current()
	if r, p := m.opening(tokens); p != nil {
		names = append(names, doc.PartyName{Range: r, Party: p.key})
		if p != m.from && !m.begun {
			m.to = p
		}
		m.signed = m.signed || p == m.from && r.End >= len(tokens)-1
	} else if r, p := m.closing(tokens); p != nil {
		names = append(names, doc.PartyName{Range: r, Party: p.key})
		m.signed = m.signed || p == m.from
	}
	m.begun = m.begun || t.field == 0
	for i := range tokens {
		a := mailAddress(&tokens[i])
		if a == "" {
			continue
		}
		var p *party
		if r := ownerBefore(tokens, i); r.Len() > 0 && (len(names) == 0 || names[len(names)-1].End <= r.First) {
			p = t.find(displayName(tokens[r.First:r.End]), a)
			names = append(names, doc.PartyName{Range: r, Party: p.key})
		} else {
			p = t.find("", a)
		}
		names = append(names, doc.PartyName{Range: doc.Range{First: i, End: i + 1}, Party: p.key, Address: true})
	}
	slices.SortFunc(names, func(a, b doc.PartyName) int { return a.First - b.First })
	return names
}

// ownerBefore finds the name in "ask Ana Ruiz <ana@x.test>". The address must have a word of it, as a capital
// may also start a sentence or a heading.
func ownerBefore(tokens []token, at int) doc.Range {
	if at < 3 || tokens[at-1].form != "<" && tokens[at-1].form != "(" {
		return doc.Range{}
	}
	r, user := doc.Range{First: at - 3, End: at - 1}, mailAddress(&tokens[at])
	user, _, _ = strings.Cut(user, "@")
	name := tokens[r.First:r.End]
	inAddress := func(t token) bool { return strings.Contains(user, strings.ToLower(t.form)) }
	fits := inAddress(name[0]) || r.First > 0 && inAddress(name[1])
	if !fits || !name[0].capitalized() || !name[1].capitalized() {
		return doc.Range{}
	}
	return r
}

// named returns the one party of the message that has all the words, or nil.
func (m *message) named(words []token) (found *party) {
	for _, p := range append([]*party{m.from, m.to}, m.recipients...) {
		foreign := func(t token) bool { return !p.answersTo(t.form) }
		if len(words) == 0 || p == found || slices.ContainsFunc(words, foreign) {
			continue
		}
		if found != nil {
			return nil
		}
		found = p
	}
	return found
}

// opening finds the name in "Hi Ana," or "Ana, please call", and a signature that stands alone.
func (m *message) opening(tokens []token) (doc.Range, *party) {
	first := 0
	for first < len(tokens) && (english.IsGreeting(tokens[first].form) || tokens[first].kind == dash) {
		first++
	}
	end := first
	for end < min(len(tokens), first+maxNameWords) && tokens[end].isWord() {
		end++
	}
	if end < len(tokens) && tokens[end].kind != pause && tokens[end].kind != stop && tokens[end].kind != dash {
		return doc.Range{}, nil
	}
	if end+1 < len(tokens) && !tokens[end+1].startsLine() && m.named(tokens[end+1:end+2]) != nil { // "Ana, Tom,"
		return doc.Range{}, nil
	}
	return doc.Range{First: first, End: end}, m.named(tokens[first:end])
}

// closing finds the name in "Best wishes, Ana".
func (m *message) closing(tokens []token) (doc.Range, *party) {
	const longest = 8
	end := len(tokens)
	if tokens[end-1].kind == stop {
		end--
	}
	first := end
	for first > 0 && tokens[first-1].isWord() && (first == end || !tokens[first].startsLine()) {
		first--
	}
	if len(tokens) > longest || first == 0 {
		return doc.Range{}, nil
	}
	return doc.Range{First: first, End: end}, m.named(tokens[first:end])
}

// describe gives a sentence its place in the thread. names are those of a label.
func (t *thread) describe(s *doc.Sentence, tokens []token, names []doc.PartyName) {
	if !s.Label {
		names = t.readBody(tokens)
	}
	if m := t.current(); s.Label || m.from != nil || m.to != nil || names != nil {
		s.Mail = &doc.Mail{From: m.from.id(), To: m.to.id(), Names: names}
		s.Speaker, s.Addressee = m.from.called(), m.to.called()
	}
}
