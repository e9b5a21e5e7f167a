package mention

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
	"limeric/internal/text/quote"
)

// VoiceID stands for someone who speaks. Zero is nobody. A speaker with a name of
// one word has the key of that word.
type VoiceID uint64

// Narrator is the voice of text that is not quoted and has no named speaker.
const Narrator VoiceID = 1

// Voice is a mention's place in a conversation.
type Voice struct {
	// Speaker utters the mention, in answer to Listener.
	Speaker, Listener VoiceID
	// Quoted is set inside quoted speech, and Cue then says how the speaker was found.
	Quoted bool
	Cue    quote.Cue
	// NamedAt is the word that names a quotation's speaker, which may be in an earlier passage.
	NamedAt quote.Position
	// Label is set on the name that opens a turn. ByFirstName is set where the turn's
	// speaker goes by a first name, and not by a role or a letter.
	Label, ByFirstName bool
	// Addressed is set where the source states Listener, or only two have spoken. Listener
	// is otherwise a guess: who spoke last.
	Addressed bool
	// Speaks is the voice that the referent has, as "I" and the subject of
	// "said" tell. Hears is the voice that addresses the referent.
	Speaks, Hears VoiceID
	// Revealed is set on a mention that names the speaker of the turn before it.
	Revealed bool
	// InMail is set in a message. Party is the sender or recipient that the layout of mail shows the referent to be.
	InMail bool
	Party  VoiceID
}

// Narrates reports whether m is the narration's "I", which in "said I" has a quotation's voice.
func (m *Mention) Narrates() bool { return m.Pronoun == grammar.I && m.Speaker == Narrator }

// StatedParty reports whether m is the speaker or the listener of a turn whose speaker the text states.
func (m *Mention) StatedParty() bool {
	return !m.Quoted && m.Speaker != Narrator && (m.Speaks != 0 || m.Hears != 0)
}

// turns follows who speaks a text's sentences.
type turns struct {
	current, previous VoiceID
	// crowded is set once a third speaker has spoken.
	crowded bool
}

// next returns the voice of a sentence, outside its quotations.
func (t *turns) next(s *doc.Sentence, lex *lexicon.Lexicon) Voice {
	if s.Mail != nil {
		return mailVoice(s.Mail)
	}
	v := Voice{Speaker: Narrator, Label: s.Label}
	if s.Speaker != "" {
		name := english.Fold(s.Speaker)
		v.Speaker, v.ByFirstName = VoiceID(hash.String(name)), lex.FirstName(name).Evidence >= commonName
	}
	if v.Speaker != t.current {
		t.crowded = t.crowded || v.Speaker != Narrator && t.previous != 0 && v.Speaker != t.previous
		if t.current != Narrator {
			t.previous = t.current
		}
		t.current = v.Speaker
	}
	if v.Speaker != Narrator && v.Speaker != t.previous {
		v.Listener, v.Addressed = t.previous, t.previous != 0 && !t.crowded
	}
	if s.Speaker != "" && s.Addressee != "" && s.Addressee != s.Speaker {
		v.Listener, v.Addressed = VoiceID(hash.String(english.Fold(s.Addressee))), true
	}
	return v
}

func quotedVoice(n int) VoiceID {
	if n == 0 {
		return 0
	}
	return Narrator + VoiceID(n)
}

// Quotation is direct speech, with the bytes that it covers.
type Quotation struct {
	quote.Quotation
	Span doc.Span
}

// VoiceID is the Speaker of the quotation's mentions.
func (q *Quotation) VoiceID() VoiceID { return quotedVoice(q.Voice) }

// place appends the speech among the quotations of a passage that starts at sentence first.
func place(dst []Quotation, quotations []quote.Quotation, passage []*doc.Sentence, first int) []Quotation {
	word := func(p quote.Position) doc.Span { return passage[p.Sentence-first].Words[p.Word].Span }
	for _, q := range quotations {
		if q.Speech {
			dst = append(dst, Quotation{q, doc.Span{Start: word(q.First).Start, End: word(q.Last).End}})
		}
	}
	return dst
}

// Position is that of the mention's head.
func (m *Mention) Position() quote.Position {
	return quote.Position{Sentence: m.Sentence, Word: m.Head}
}

// headedAt returns the index of the longest mention with that head, or -1. Quotations name
// their parties by the tree's heads, which a finder's mentions need not have.
func headedAt(mentions []*Mention, p quote.Position) int {
	if i := slices.IndexFunc(mentions, func(m *Mention) bool { return m.Position() == p }); i >= 0 {
		return i
	}
	return slices.IndexFunc(mentions, func(m *Mention) bool { return m.Sentence == p.Sentence && m.TreeHead == p.Word })
}

// giveVoices settles who utters each mention of a passage, and which mentions
// name a party to the conversation.
func giveVoices(mentions []*Mention, quotations []quote.Quotation) {
	for _, q := range quotations {
		if !q.Speech {
			continue
		}
		voice := quotedVoice(q.Voice)
		for _, m := range mentions {
			if q.Contains(m.Position()) {
				m.Speaker, m.Listener, m.Quoted, m.Cue, m.ByFirstName = voice, quotedVoice(q.Answers), true, q.Cue, false
				m.NamedAt, m.Addressed = q.Speaker, false
			}
		}
		if i := headedAt(mentions, q.Speaker); i >= 0 {
			mentions[i].Speaks = voice
		}
		if i := headedAt(mentions, q.Addressee); i >= 0 {
			mentions[i].Hears = voice
		}
	}
	for _, m := range mentions {
		switch {
		case m.Speaks != 0 || m.Hears != 0:
		case m.Pronoun == grammar.I || m.Label:
			m.Speaks = m.Speaker
		case m.Pronoun == grammar.You || m.Role == Vocative:
			m.Hears = m.Speaker
		}
	}
}

// reveal gives a turn's voice to the mention that names its speaker afterwards.
func reveal(mentions []*Mention, revelations []quote.Revelation) {
	for _, r := range revelations {
		if i := headedAt(mentions, r.Position); i >= 0 {
			mentions[i].Speaks, mentions[i].Revealed = quotedVoice(r.Voice), true
		}
	}
}
