package segment

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
)

// parseHeader matches the shape of the line above a turn that meeting and chat tools write: a name and a time, in
// either order, on one line or on two. It also matches the "10:32:01 From Ana to Everyone:" of a meeting's chat.
func parseHeader(ahead []token) (l label, ok bool) {
	line := firstLine(ahead)
	l = label{stamped: true, length: len(line)}
	if n := clockLen(line); n > 0 { // the time comes first
		l.exact = exactClock(line[:n])
		rest := line[n:]
		colon := slices.IndexFunc(rest, func(t token) bool { return t.form == ":" })
		if len(rest) == 0 && n < len(ahead) && ahead[n].breaks < blankLine {
			rest = firstLine(ahead[n:])
			l.length += len(rest)
		} else if colon > 1 && rest[0].form == "From" {
			to := slices.IndexFunc(rest[:colon], func(t token) bool { return strings.EqualFold(t.form, "to") })
			l.name, l.length = rest[1:max(to, 1)], n+colon+1
			return l, len(l.name) > 0 && len(l.name) <= maxNameWords && l.exact
		}
		var length int
		l.name, length = headerName(rest)
		return l, length > 0 && length == len(rest) && (l.exact || line[0].kind == opener)
	}
	name, n := headerName(line)
	rest := line[n:]
	if n > 0 && len(rest) == 0 && n < len(ahead) && ahead[n].breaks < blankLine {
		rest = firstLine(ahead[n:])
		l.length += len(rest)
	}
	l.name, l.exact = name, exactClock(rest)
	// "John 3:16" is a verse.
	l.doubtful = n == 1 && len(rest) == 1 && !l.exact && rest[0].column == line[0].endColumn+1
	return l, n > 0 && len(rest) > 0 && clockLen(rest) == len(rest)
}

// headerName measures a name with what tools put around it: "[Ana Ruiz]", "Ruiz, Ana (Guest)".
func headerName(line []token) (name []token, length int) {
	first := 0
	if len(line) > 0 && (line[0].form == "[" || line[0].form == "**") {
		first = 1
	}
	end := first + nameLen(line[first:])
	if end == first || !line[first].capitalized() {
		return nil, 0
	}
	if end+1 < len(line) && line[end].form == "," && line[end+1].capitalized() {
		end += 1 + nameLen(line[end+1:])
	}
	for end > first+1 && (isDay(line[end-1]) || !line[end-1].isWord()) {
		end--
	}
	if length = end; first > 0 && end < len(line) && line[end].kind == closer {
		length++
	}
	if n := asideLen(line[length:]); !slices.ContainsFunc(line[length:length+n], isTime) {
		length += n
	}
	return line[first:end], length
}

func isDay(t token) bool { return t.form == "Today" || t.form == "Yesterday" }

// clockLen measures a time with its date and punctuation, or a range of times, within one line.
func clockLen(line []token) int {
	n := 0
	for ; n < len(line); n++ {
		t := line[n]
		punctuation := t.kind == dash || t.kind == closer || t.kind == opener || t.isOneOf(",|>·•/")
		if !t.numeric() && !punctuation && !isDay(t) && t.form != "at" && !english.FollowsTime(t.form) {
			break
		}
	}
	for n > 0 && n < len(line) && line[n-1].kind == opener {
		n--
	}
	if !slices.ContainsFunc(line[:n], isTime) {
		return 0
	}
	return n
}

// exactClock reports a time that counts from the start of a recording, as a timetable's does not: "0:03", "01:12:45".
func exactClock(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		return isTime(t) && (strings.Count(t.form, ":") > 1 || strings.HasPrefix(strings.TrimLeft(t.form, "0"), ":"))
	})
}

// findHeader returns the header that starts a line. Timetables have that shape too, so it needs speech below it.
func (t *turns) findHeader(ahead []token) (label, bool) {
	l, ok := parseHeader(ahead)
	if t.given || !ok || l.length == len(ahead) {
		return l, false
	}
	rest := ahead[l.length:]
	if _, again := parseHeader(rest); again {
		return l, false
	}
	speech := rest
	for i := 1; i < len(rest) && len(speech) == len(rest); i++ {
		if rest[i].startsLine() {
			if _, next := parseHeader(rest[i:]); next || rest[i].breaks == blankLine {
				speech = rest[:i]
			}
		}
	}
	switch {
	case t.headed || t.known[l.speaker()]:
	case l.doubtful:
		return l, false
	case !isPersonal(speech) && (!l.exact || !slices.ContainsFunc(speech, isStop)):
		return l, false
	}
	t.headed = true
	return l, true
}
