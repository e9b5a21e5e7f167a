package segment

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
)

const (
	// maxNameWords is the length of the longest speaker's name.
	maxNameWords = 5
	// maxSpeakers bounds the names that are remembered.
	maxSpeakers = 256
	// A turn of a conversation goes on for turnParagraphs after its first, and
	// one of an official transcript, which may be a speech, for more.
	turnParagraphs, formalTurnParagraphs = 8, 100
)

// A label is the "[10:32] Ana:" that opens a turn.
type label struct {
	// length counts its tokens, and name are those that name the speaker.
	length int
	name   []token
	// stamped tells that it has a time, or the "<ana>" form of a chat log.
	stamped bool
	// answered tells that another label follows soon.
	answered bool
	// These are for a header: its time is a recording's, or it may well be something else.
	exact, doubtful bool
}

// turns follows who is speaking.
type turns struct {
	speaker string
	// given tells that the caller named the speaker.
	given bool
	// heard tells that the turn has a sentence.
	heard bool
	// credit is how many more paragraphs the turn may go on for. A label that
	// was no label thus does harm only nearby.
	credit int
	known  map[string]bool
	// headed tells that a turn has had a header.
	headed bool
}

func (t *turns) give(speaker string) {
	t.speaker, t.given = speaker, speaker != ""
}

func (t *turns) startParagraph() {
	if t.given || !t.heard {
		return
	}
	if t.credit == 0 {
		t.speaker = ""
	} else {
		t.credit--
	}
}

func (t *turns) open(l label) {
	speaker := l.speaker()
	switch {
	case l.formal():
		t.credit = formalTurnParagraphs
	case t.speaker != "" || t.known[speaker] || l.answered:
		t.credit = turnParagraphs
	default:
		t.credit = 0
	}
	t.speaker = speaker
	if t.known == nil || len(t.known) == maxSpeakers {
		t.known = map[string]bool{}
	}
	t.known[t.speaker] = true
}

// find returns the speaker's label that starts a line. Headlines and glossaries
// have the same shape, so a new name needs evidence.
func (t *turns) find(line []token) (label, bool) {
	if t.given {
		return label{}, false
	}
	l, ok := parseLabel(line)
	if !ok {
		return l, false
	}
	speaker := l.speaker()
	if t.known[speaker] || l.stamped {
		return l, true
	}
	rest := line[l.length:]
	recurs, answered := otherLabels(rest, speaker)
	l.answered = recurs || answered
	alone := len(rest) == 0 || rest[0].startsLine()
	speech := firstSpeech(rest)
	punctuated := slices.ContainsFunc(speech, func(t token) bool { return t.kind == stop || t.kind == ellipsis })
	switch {
	case recurs:
		return l, true
	case english.LooksAbstract(l.name[len(l.name)-1].form):
		return l, false
	case alone:
		return l, (answered || t.speaker != "") && (isPersonal(speech) || l.formal() && punctuated)
	case answered || t.speaker != "":
		return l, punctuated || l.name[0].lowerCase() || l.formal() || isPersonal(rest)
	case !l.name[0].capitalized() || startsTitle(speech):
		return l, false
	}
	return l, isPersonal(speech) || l.formal() && len(l.name) > 1 && punctuated
}

// speaker returns the name with single spaces, sharing no memory with the text.
func (l label) speaker() string {
	var b strings.Builder
	for i := range l.name {
		if i > 0 && l.name[i].spaced {
			b.WriteByte(' ')
		}
		b.WriteString(l.name[i].form)
	}
	return b.String()
}

// formal reports whether the label is written as in an official transcript:
// with a time, in capitals, or with a title.
func (l label) formal() bool {
	last := l.name[len(l.name)-1].form
	return l.stamped || l.name[0].kind == leading || all(last, isUpper)
}

// otherLabels reports whether a later line has a label of the same speaker, and
// whether one has another's.
func otherLabels(ahead []token, speaker string) (same, other bool) {
	for i := range ahead {
		if !ahead[i].startsLine() {
			continue
		}
		if l, ok := parseLabel(ahead[i:]); ok {
			isSame := l.speaker() == speaker
			same, other = same || isSame, other || !isSame
		}
	}
	return same, other
}

// firstSpeech returns the tokens up to the next label or blank line.
func firstSpeech(ahead []token) []token {
	for i := 1; i < len(ahead); i++ {
		if !ahead[i].startsLine() {
			continue
		}
		if _, ok := parseLabel(ahead[i:]); ok || ahead[i].breaks == blankLine {
			return ahead[:i]
		}
	}
	return ahead
}

// isPersonal reports whether the tokens have a word that people use in talking.
func isPersonal(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.form != "US" && english.IsConversational(t.form) })
}

// startsTitle reports whether the tokens start as the rest of a title does:
// "The Last Jedi".
func startsTitle(tokens []token) bool {
	return len(tokens) >= 3 && !slices.ContainsFunc(tokens[:3], func(t token) bool {
		return !t.capitalized() || t.form == "I" || all(t.form, isUpper)
	})
}

// parseLabel matches the shape of a label at the start of a line.
func parseLabel(line []token) (label, bool) {
	for i := 1; i < len(line); i++ {
		if line[i].startsLine() {
			line = line[:i]
		}
	}
	form := func(i int) string {
		if i < len(line) {
			return line[i].form
		}
		return ""
	}
	i := stampLen(line)
	l := label{stamped: i > 0}
	if form(i) == "<" && form(i+2) == ">" && len(line) > i+3 && line[i+3].spaced && line[i+1].kind == word && l.stamped {
		l.name, l.length = line[i+1:i+2], i+3
		return l, true
	}
	bold := form(i) == "**"
	if bold {
		i++
	}
	n := nameLen(line[i:])
	if n == 0 {
		return l, false
	}
	l.name, i = line[i:i+n], i+n
	if bold && form(i) == "**" {
		i++
	}
	if n := stampLen(line[i:]); n > 0 {
		l.stamped, i = true, i+n
	} else {
		i += asideLen(line[i:])
	}
	if form(i) != ":" {
		return l, false
	}
	i++
	if bold && form(i) == "**" {
		i++
	}
	l.length = i
	return l, i == len(line) || line[i].spaced || line[i].capitalized()
}

// nameLen measures a name such as "Ana", "DR. SMITH", "Speaker 2" or "ana_92".
func nameLen(line []token) int {
	n := 0
	for ; n < min(len(line), maxNameWords); n++ {
		t := &line[n]
		if t.isWord() && english.IsFieldName(t.form) && (n == 0 || !line[0].capitalized() || line[0].kind != leading) {
			return 0
		}
		var fits bool
		switch {
		case t.capitalized():
			fits = !english.OpensSentence(t.form) || t.form == "A" || t.form == "THE" || t.form == "You" || t.form == "ALL"
		case n == 0:
			fits = t.lowerCase() && !english.OpensSentence(t.form) || t.kind == address && t.form[0] == '@'
		case t.numeric():
			fits = len(t.form) <= 2 && line[0].capitalized()
		default:
			fits = t.form == "-" && !t.spaced || english.IsNameParticle(t.form)
		}
		if !fits || n > 0 && t.spaced && !line[0].capitalized() {
			break
		}
	}
	return n
}

// stampLen measures a time with its date and brackets: "[10:32]", "1/2/24, 9:05 PM -".
func stampLen(line []token) int {
	timed := false
	for i := range min(len(line), 12) {
		t := &line[i]
		switch {
		case t.numeric():
			timed = timed || strings.Contains(t.form, ":")
		case t.kind == opener && i == 0, t.kind == closer, t.kind == dash, t.form == ",", t.form == "|":
		case timed && (strings.EqualFold(t.form, "am") || strings.EqualFold(t.form, "pm")):
		case timed:
			return i
		default:
			return 0
		}
	}
	return 0
}

// asideLen measures a short remark in brackets: "(smiling)".
func asideLen(line []token) int {
	if len(line) == 0 || line[0].form != "(" && line[0].form != "[" {
		return 0
	}
	for i := 1; i < min(len(line), 10); i++ {
		if line[i].form == ")" || line[i].form == "]" {
			return i + 1
		}
	}
	return 0
}
