package segment

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// field is a kind of line in the header of a message. A set of them is their sum.
type field uint8

const (
	fromField field = 1 << iota
	toField
	copyField
	subjectField
	dateField
	sentField
	otherField
)

var fields = map[string]field{
	"from": fromField, "to": toField, "cc": copyField, "bcc": copyField, "reply-to": copyField,
	"subject": subjectField, "re": subjectField, "date": dateField, "sent": sentField,
	"importance": otherField, "attachments": otherField, "received": otherField, "references": otherField,
	"newsgroups": otherField, "organization": otherField, "sender": otherField, "when": otherField, "where": otherField,
}

// fieldAt measures the "From:" or "*Sent:*" that starts a line. The field is 0 where there is none.
func fieldAt(line []token) (f field, length int) {
	const longest = 12
	isStars := func(i int) bool { return i < len(line) && strings.Trim(line[i].form, "*") == "" }
	first := 0
	if isStars(0) {
		first = 1
	}
	colon := first + 1
	for colon < min(len(line), longest) && line[colon].form != ":" && !line[colon].spaced {
		colon++
	}
	if colon >= len(line) || line[colon].form != ":" || line[colon].startsLine() || !line[first].isWord() {
		return 0, 0
	}
	name := strings.ToLower(strings.TrimRight(label{name: line[first:colon]}.speaker(), "*"))
	if f = fields[name]; f == 0 && strings.Contains(name, "-") && line[first].capitalized() {
		f = otherField
	}
	if length = colon + 1; first > 0 && isStars(length) && !line[length].startsLine() {
		length++
	}
	return f, length
}

// opensHeader reports whether the fields that start here are those of a message. A form or a timetable may have
// a "From:" and a "To:" too.
func opensHeader(ahead []token) bool {
	var seen, current field
	addressed := false
	for i := range ahead {
		if i == 0 || ahead[i].startsLine() {
			f, _ := fieldAt(ahead[i:])
			if f == 0 && (i == 0 || ahead[i].breaks == blankLine) {
				break
			} else if f != 0 {
				seen, current = seen|f, f
			}
		}
		addressed = addressed || current&(fromField|toField) != 0 && isMailAddress(ahead[i])
	}
	if seen&fromField != 0 {
		return addressed || seen&(subjectField|sentField) != 0
	}
	return addressed && seen&subjectField != 0
}

// continuesField reports whether a line that is no field goes on with the one above, whose last token is given.
func continuesField(f field, last *token, indent int, ahead []token) bool {
	if ahead[0].breaks == blankLine {
		return false
	}
	if ahead[0].column > indent || f != subjectField && last.isOneOf(",;<") {
		return true
	}
	for i := 1; i < len(ahead) && ahead[i].breaks < blankLine; i++ {
		if ahead[i].startsLine() {
			if next, _ := fieldAt(ahead[i:]); next != 0 {
				return true
			}
		}
	}
	return f&(toField|copyField) != 0 && slices.ContainsFunc(firstLine(ahead), isMailAddress)
}

func firstLine(ahead []token) []token {
	for i := 1; i < len(ahead); i++ {
		if ahead[i].startsLine() {
			return ahead[:i]
		}
	}
	return ahead
}

func isTime(t token) bool { return t.numeric() && strings.Contains(t.form, ":") }

// separatorLen measures a line such as "-----Original Message-----" or "Begin forwarded message:".
func separatorLen(ahead []token) int {
	if ahead[0].kind != dash && ahead[0].form != "Begin" {
		return 0
	}
	line := firstLine(ahead)
	is := func(i int, words ...string) bool {
		return i < len(line) && slices.Contains(words, strings.ToLower(line[i].form))
	}
	if is(1, "original", "forwarded") && is(2, "message", "by") && (len(line[0].form) > 1) {
		return len(line)
	}
	return 0
}

// senderLen measures the sender that Notes writes with no "From:": a name and a time, above a "To:".
func senderLen(ahead []token) int {
	n := len(firstLine(ahead))
	if n < len(ahead) && ahead[n].numeric() {
		n += len(firstLine(ahead[n:]))
	}
	if n == len(ahead) || !slices.ContainsFunc(ahead[:n], isTime) || ahead[0].numeric() || ahead[0].lowerCase() {
		return 0
	}
	if f, _ := fieldAt(ahead[n:]); f != toField {
		return 0
	}
	if f, _ := fieldAt(ahead); f != 0 {
		return 0
	}
	return n
}

// attributionAt measures the "On 3 May, at 9:14, Ana Ruiz <ana@x.test> wrote:" above a quoted message, and finds
// the mailbox in it. Prose has "In 1890 Darwin wrote:" too, so it needs an address, a time or marks of quoting below.
func attributionAt(ahead []token) (length int, mailbox doc.Range) {
	const maxLines = 3
	dated := ahead[0].form == "On" || ahead[0].form == "At"
	length = len(firstLine(ahead))
	for lines := 1; dated && lines < maxLines && length < len(ahead) && ahead[length-1].form != ":"; lines++ {
		if ahead[length].breaks == blankLine {
			break
		}
		length += len(firstLine(ahead[length:]))
	}
	line := ahead[:length]
	if length < 3 || line[length-1].form != ":" {
		return 0, doc.Range{}
	}
	addressed, timed := slices.ContainsFunc(line, isMailAddress), slices.ContainsFunc(line, isTime)
	quoted := length < len(ahead) && ahead[length].depth > line[0].depth
	mailbox.End = slices.IndexFunc(line, func(t token) bool { return english.IsWritingVerb(t.form) })
	switch {
	case !addressed && !timed && !quoted:
		return 0, doc.Range{}
	case mailbox.End > 0 && (mailbox.End == length-2 || timed):
	case line[0].form == "Quoting":
		mailbox = doc.Range{First: 1, End: length - 1}
	case line[0].numeric() && timed && addressed && line[length-2].form == ">":
		mailbox.End = length - 1
	default:
		return 0, doc.Range{}
	}
	for i, t := range line[:mailbox.End] {
		if t.numeric() || i > 0 && i <= mailbox.First+1 && english.FollowsTime(t.form) {
			mailbox.First = i + 1
		} else if t.form == "<" || t.form == `"` || isMailAddress(t) {
			break
		}
	}
	// "As I wrote:" and "This is what the vendor wrote:" name no sender.
	words := line[mailbox.First:mailbox.End]
	if !addressed && (!timed && slices.ContainsFunc(words, isCommonWord) || len(words) > maxMailboxWords) {
		return 0, doc.Range{}
	}
	return length, mailbox
}

func isCommonWord(t token) bool {
	return t.form == "I" || english.OpensSentence(t.form) && t.form != "you"
}
