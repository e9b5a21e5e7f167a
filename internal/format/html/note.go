package html

import (
	"strings"

	"golang.org/x/net/html"

	"limeric/internal/format/source"
)

var (
	anyTag = source.Pattern(`<[^<>]*>`)
	// noteRole matches the attributes with which ARIA, EPUB and the usual converters label a mark.
	noteRole = source.Pattern(`(?i)noteref|footnote-?ref`)
	pageLink = source.Pattern(`(?i)\shref\s*=\s*["']?[^\s"'>]*#`)
	// bracketed matches "[a]" and "[note 2]", and marks a list such as "1,3-5", "b" or "†".
	bracketed = source.Pattern(`\A(?:\[[^\[\]]{1,32}\][\s,]*)+\z`)
	marks     = source.Pattern(`\A(?:\(?(?:\d{1,3}[a-z]?|\pL|[ivx]{2,4}|[*†‡§¶]+)\)?(?:[\s,;–-]+|\z))+\z`)
	// wordEnd matches the end of a word or a clause, but not a unit or a variable that has a power.
	wordEnd = source.Pattern(`(?:\pL{4}|\p{Lu}\p{Ll}{2}|\pL[.,;:!?”’"]+)\z`)
)

// isNoteMark reports whether the <sup> or <a> that has just opened is the mark of a note,
// which would else become part of the word before it.
func (p *extractor) isNoteMark(name, tag string) bool {
	const longest = 2 << 10
	rest := p.markup[p.token.End:]
	mayBeMark := name == "sup" ||
		name == "a" && (strings.Contains(tag, "#") || strings.Contains(tag, "note") || strings.HasPrefix(rest, "<sup"))
	if !mayBeMark {
		return false
	}
	// The end tag is looked for as the start tag is spelled.
	inner, _, closed := strings.Cut(rest[:min(len(rest), longest)], "</"+tag[1:1+len(name)]+">")
	if !closed {
		return false
	}
	inner = strings.ToLower(inner)
	mark := strings.TrimSpace(html.UnescapeString(anyTag().ReplaceAllString(inner, "")))
	isBracketed, isMark := bracketed().MatchString(mark), marks().MatchString(mark)
	switch {
	case !isBracketed && !isMark:
		return false
	case noteRole().MatchString(tag):
		return true
	case name == "a":
		return strings.HasPrefix(strings.TrimSpace(inner), "<sup") ||
			isBracketed && p.gap == "" && pageLink().MatchString(tag)
	}
	before := p.markup[max(p.last.End-16, p.last.Start):p.last.End]
	return isBracketed || strings.Contains(inner, "<a ") || p.gap == "" && wordEnd().MatchString(before)
}
