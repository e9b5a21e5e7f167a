package segment

import (
	"strings"
	"unicode/utf8"

	"limeric/internal/lang/english"
)

// maxNameBytes bounds the search for an "@" or a domain, which keeps time linear.
const maxNameBytes = 96

// addressLen measures a URL, an e-mail address, a domain or a file name at the
// start of s. before is the earlier part of the run.
func addressLen(before, s string) int {
	if !isAlnum(s[0]) || isAlnum(at(before, len(before)-1)) {
		return 0
	}
	scheme := s[:prefixLen(s, isLetter)]
	switch rest := s[len(scheme):]; {
	case strings.HasPrefix(rest, "://"),
		strings.EqualFold(scheme, "www") && at(rest, 0) == '.' && isAlnum(at(rest, 1)),
		scheme == "mailto" && at(rest, 0) == ':' && isAlnum(at(rest, 1)):
		return urlLen(s)
	}
	n := dottedNameLen(s, "_+-%")
	if at(s, n) == '@' && isAlnum(at(s, n+1)) {
		return n + 1 + dottedNameLen(s[n+1:], "-")
	}
	// The ending may be followed by more, as in "example.com-based".
	for name := s[:n]; ; {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 {
			return 0
		}
		ending := name[dot+1:]
		ending = ending[:prefixLen(ending, isAlnum)]
		if english.EndsAddress(ending) && (!isUpper(ending[0]) || all(ending, isUpper)) {
			if n = dot + 1 + len(ending); at(s, n) == '/' {
				return urlLen(s)
			}
			return n
		}
		name = name[:dot]
	}
}

// dottedNameLen measures letters and digits that are joined by single dots or by
// the other characters given.
func dottedNameLen(s, others string) int {
	end := 0
	for i := 0; i < min(len(s), maxNameBytes); i++ {
		switch c := s[i]; {
		case isAlnum(c):
			end = i + 1
		case i > end || c != '.' && strings.IndexByte(others, c) < 0:
			return end
		}
	}
	return end
}

// urlLen measures a URL without the punctuation that follows it. Brackets that
// open inside it belong to it.
func urlLen(s string) int {
	end, depth := 0, 0
	for i, r := range s {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return end
			}
			end = i + 1
		case r == '"' || r == '<' || r == '>' || r >= utf8.RuneSelf && !isWordRune(r) && !isMark(r):
			return end
		case !strings.ContainsRune(".,;:!?'*_", r):
			end = i + utf8.RuneLen(r)
		}
	}
	return end
}
