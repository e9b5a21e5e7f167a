package chapter

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// label is a line that may be a heading: "Chapter IV", "BOOK THE FIRST", "12. The Return", "Epilogue".
type label struct {
	line, start, end int
	division         english.Division
	// series is the word before the number, in lower case.
	series string
	number int
	// titled is set where the chapter's name is on the same line.
	titled bool
	text   string
}

// word returns the next run of letters or digits, and what follows it.
func word(text string) (first, rest string) {
	end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

// roman returns the value of a numeral below 400 in either case, or 0.
func roman(text string) (n int) {
	text = strings.ToUpper(text)
	for _, digit := range [...]struct {
		text        string
		value, most int
	}{
		{"C", 100, 3}, {"XC", 90, 1}, {"L", 50, 1}, {"XL", 40, 1}, {"X", 10, 3}, {"IX", 9, 1}, {"V", 5, 1}, {"IV", 4, 1},
		{"I", 1, 4},
	} {
		for i := 0; i < digit.most && strings.HasPrefix(text, digit.text); i++ {
			n, text = n+digit.value, text[len(digit.text):]
		}
	}
	if text != "" {
		return 0
	}
	return n
}

// last is the number of "Chapter the Last".
const last = 1000

// number reads digits, a Roman numeral or words. It returns 0 where there is none.
func number(text string) (n int, rest string) {
	first, rest := word(text)
	if strings.EqualFold(first, "the") {
		first, rest = word(strings.TrimLeft(rest, " "))
	}
	if strings.EqualFold(first, "last") {
		return last, rest
	}
	if n, err := strconv.Atoi(first); err == nil && len(first) < 4 {
		return n, rest
	}
	if n = english.NumberOf(first); n >= 20 && rest != "" {
		if units, after := word(rest[1:]); english.NumberOf(units) > 0 && english.NumberOf(units) < 10 {
			return n + english.NumberOf(units), after
		}
	}
	return max(n, roman(first)), rest
}

const ornaments = " \t_*#=[]—–-~§"

func labelAt(lines []line, i int) (l label, ok bool) {
	text := strings.Trim(lines[i].text, ornaments)
	first, rest := word(text)
	l = label{line: i, start: lines[i].start, division: english.DivisionOf(first)}
	l.end = l.start + len(lines[i].text)
	lead, _ := utf8.DecodeRuneInString(first)
	if first == "" || unicode.IsLower(lead) || len(text) > longestInCapital {
		return l, false
	}
	switch l.division {
	case english.NoDivision:
		if l.number, rest = number(text); l.number == last {
			return l, false
		}
		if second, after := word(strings.TrimLeft(rest, " ")); english.DivisionOf(second) != english.NoDivision &&
			english.Capitalized(second) && english.NumberOf(first) > 0 { // "First Book"
			l.division, first, rest = english.DivisionOf(second), second, after
		}
	case english.Unnumbered:
	default:
		l.number, rest = number(strings.TrimLeft(rest, ". \t\u00a0"))
	}
	if l.division != english.NoDivision {
		l.series = strings.ToLower(first)
	}
	name := strings.TrimLeft(rest, ornaments+".:)\u00a0")
	initial, _ := utf8.DecodeRuneInString(name)
	l.titled, l.text = name != "", text
	alone := i+1 == len(lines) || lines[i+1].opens
	switch {
	case l.number == 0 && l.division != english.Unnumbered, unicode.IsLower(initial),
		strings.ContainsRune(",;’'", initial) && name == rest:
		return l, false
	case l.division == english.Chapter:
		listed := i > 0 && strings.HasPrefix(lines[i-1].text, first+" ") // in a table of contents
		return l, (lines[i].opens || listed) && (alone || !l.titled || inTitleCase(name)) || !l.titled && inUpperCase(first)
	case !l.titled:
		return l, lines[i].opens && (alone || lines[i].gap > 1 || l.division != english.NoDivision)
	case l.division == english.NoDivision:
		// "I" and "One" start sentences too.
		parted := !strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "  ") || unicode.IsDigit(rune(first[0])) ||
			roman(first) > 0 && (first != "I" || lines[i].gap > 1 && inTitleCase(name))
		return l, lines[i].opens && parted && len(name) <= longestTitle && (alone || inUpperCase(name))
	}
	return l, lines[i].opens && (alone || inUpperCase(name)) && (inTitleCase(name) || inUpperCase(first))
}

// runs cuts labels into stretches whose numbers go up. One that fits no stretch is passed over.
func runs(labels []label) (all [][]label) {
	for i, l := range labels {
		before := 0
		if len(all) > 0 {
			run := all[len(all)-1]
			before = run[len(run)-1].number
		}
		next := i+1 < len(labels) && labels[i+1].number == l.number+1
		switch {
		case before > 0 && l.number == before+1,
			before > 0 && l.number > before && (next || l.division != english.NoDivision):
			all[len(all)-1] = append(all[len(all)-1], l)
		case next && (l.number == 1 || l.titled && inUpperCase(l.text) || before == 0 || l.division != english.NoDivision),
			l.division == english.Chapter, l.division == english.Part:
			all = append(all, []label{l})
		}
	}
	return all
}

// spacing is the median distance between the labels of a run, which has several.
func spacing(run []label) int {
	gaps := make([]int, len(run)-1)
	for i := range gaps {
		gaps[i] = run[i+1].start - run[i].start
	}
	slices.Sort(gaps)
	return gaps[(len(gaps)-1)/2]
}

// longestEntry is the most bytes of an entry in a table of contents.
const longestEntry = 500

// inSequence returns those labels of one series that are headings, and the spans of those that only list them.
func inSequence(labels []label, size int) (kept []label, lists []doc.Span) {
	all, widest := runs(labels), 0
	for _, run := range all {
		if len(run) > 1 {
			widest = max(widest, spacing(run))
		}
	}
	for _, run := range all {
		gap := size
		if len(run) > 1 {
			gap = spacing(run)
		}
		switch division := run[0].division; {
		case gap < longestEntry && 5*gap < widest:
			if division == english.Chapter && len(run) > 2 && gap*len(run)*4 > run[len(run)-1].start-run[0].start {
				lists = append(lists, doc.Span{Start: run[0].start, End: run[len(run)-1].end})
			}
		case gap < leastChapter && (division == english.NoDivision || division == english.Part):
		default:
			kept = append(kept, run...)
		}
	}
	return kept, lists
}
