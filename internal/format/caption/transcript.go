package caption

import (
	"cmp"
	"html"
	"strings"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/format/source"
	"limeric/internal/lang/english"
)

// A silence of shortPause seconds after a full stop starts a paragraph, as does one of longPause anywhere.
const shortPause, longPause = 2, 10

const name = `\p{Lu}[\pL\pM'’.-]*(?:,?\p{Zs}(?:\p{Lu}[\pL\pM'’.-]*|\d\d?|de|van|von|la|al)){0,4}`

var (
	// markup matches a tag, an inline time, a style in braces, a sound in brackets, a note of music or
	// a character reference.
	markup   = source.Pattern(`</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|[♪♫]|&#?\w+;`)
	voiceTag = source.Pattern(`\A<v(?:\.[^\s\pZ>]*)?[\s\pZ]+([^>]*[^>\s])\s*>`)
	// lineOpening matches the styles that a line starts with, a mark for a change of speaker, and a speaker's name.
	lineOpening = source.Pattern(`\A(?:\s|</?[biu]>|<font[^<>]*>|<c[^<>]*>|\{\\[^{}]*\})*` +
		`(>>+|(?:&gt;){2,}|[-–—](?:\s|\b))?\s*` +
		`(?:(` + name + `)(?: ?\([^()]*\))?:(?:\s|\p{Zs}|\z)|\[(` + name + `)\]:\s)?`)
	inlineTime = source.Pattern(`<\d+:\d\d[:.\d]*>`)
	sound      = source.Pattern(`\A\s*\([^()]*\)\s*\z`)
)

// transcript gathers the words of the cues, and who speaks them.
type transcript struct {
	text  string
	prose doc.MarkupBuilder
	turns []doc.Turn
	// speaker goes on until another is marked, and finished tells that the last words ended a sentence.
	speaker  string
	finished bool
}

func transcribe(text string, cues []cue) (*doc.Markup, []doc.Turn) {
	t := transcript{text: text}
	// Automatic captions, which time each word, show a line again as the next one appears.
	rolling, named := inlineTime().MatchString(text), namesSpeakers(text, cues)
	lastLine, lastEnd := "", 0.0
	for _, c := range cues {
		if pause := c.start - lastEnd; pause >= longPause || t.finished && pause >= shortPause {
			t.prose.Gap("\n\n")
		}
		lastEnd = c.end
		for i, line := range c.lines {
			if rolling {
				words := strings.TrimSpace(markup().ReplaceAllString(text[line.Start:line.End], ""))
				if words == lastLine && i == 0 {
					continue
				}
				lastLine = cmp.Or(words, lastLine)
			}
			t.line(line, named)
		}
	}
	return t.prose.Finish(text), t.turns
}

// opening returns where the words of a line start, whether it marks a change of speaker, and the name that it gives.
func opening(text string, line doc.Span) (end int, change bool, name doc.Span) {
	m := lineOpening().FindStringSubmatchIndex(text[line.Start:line.End])
	name = doc.Span{Start: line.Start + max(m[4], m[6]), End: line.Start + max(m[5], m[7])}
	if name.Len() > 0 && !english.IsFieldName(text[name.Start:name.End]) {
		return line.Start + m[1], m[2] >= 0, name
	}
	return line.Start + max(m[3], 0), m[2] >= 0, doc.Span{}
}

// namesSpeakers tells that "Ana:" is the file's way with speakers, and no accident of where a line broke.
func namesSpeakers(text string, cues []cue) bool {
	n := 0
	for _, c := range cues {
		for _, line := range c.lines {
			if _, _, name := opening(text, line); name.Len() > 0 {
				n++
			}
		}
	}
	return n > 1 || len(cues) == 1
}

func (t *transcript) line(line doc.Span, named bool) {
	t.prose.Gap(" ")
	if sound().MatchString(t.text[line.Start:line.End]) {
		return
	}
	at, change, name := opening(t.text, line)
	switch written := t.text[max(name.Start, 0):max(name.End, 0)]; {
	case written != "" && (named || change || t.finished || written == strings.ToUpper(written)):
		t.voice(name)
	case written != "":
		at = name.Start
	case change:
		t.speaker = ""
		t.prose.Gap("\n\n")
	}
	rest := t.text[at:line.End]
	done := 0
	for _, m := range markup().FindAllStringIndex(rest, -1) {
		t.words(rest[done:m[0]], doc.Span{Start: at + done, End: at + m[0]})
		found := rest[m[0]:m[1]]
		if v := voiceTag().FindStringSubmatchIndex(found); v != nil {
			t.voice(doc.Span{Start: at + m[0] + v[2], End: at + m[0] + v[3]})
		} else if found[0] == '&' {
			t.words(html.UnescapeString(found), doc.Span{Start: at + m[0], End: at + m[1]})
		} else if found[0] != '<' && found[0] != '{' || strings.HasPrefix(found, "<br") {
			t.prose.Gap(" ")
		}
		done = m[1]
	}
	t.words(rest[done:], doc.Span{Start: at + done, End: line.End})
}

// voice starts a turn with its speaker's name as a label, unless the speaker only goes on.
func (t *transcript) voice(name doc.Span) {
	speaker := strings.Join(strings.Fields(html.UnescapeString(t.text[name.Start:name.End])), " ")
	if speaker == t.speaker || speaker == "" {
		return
	}
	t.speaker = speaker
	t.prose.Gap("\n\n")
	t.prose.Add(speaker, name, doc.Plain)
	t.prose.Gap("\n")
	t.turns = append(t.turns, doc.Turn{Span: name, Speaker: speaker, Label: true})
}

// words adds the prose that a span stands for. Spaces at its ends become a gap, so that no two run together.
func (t *transcript) words(prose string, source doc.Span) {
	trimmed := strings.Trim(prose, " \t")
	if lead := len(prose) - len(strings.TrimLeft(prose, " \t")); lead > 0 {
		t.prose.Gap(" ")
		source.Start += lead
	}
	if trimmed == "" {
		return
	}
	trail := len(prose) - len(strings.TrimRight(prose, " \t"))
	source.End -= trail
	if t.prose.Add(trimmed, source, doc.Plain); trail > 0 {
		t.prose.Gap(" ")
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(trimmed, `"”’')`))
	t.finished = strings.ContainsRune(".!?", last) && !strings.HasSuffix(trimmed, "..")
	if n := len(t.turns); n > 0 && !t.turns[n-1].Label && t.turns[n-1].Speaker == t.speaker {
		t.turns[n-1].End = source.End
	} else if n > 0 {
		t.turns = append(t.turns, doc.Turn{Span: source, Speaker: t.speaker})
	}
}
