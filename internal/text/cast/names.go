package cast

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// name is a run of capitalised words with its title, however it is spelled.
type name struct {
	// title is plain, and words are folded. A title alone, as in "the Colonel", is a word.
	title string
	words []string
	// given and surname are set on a name that has both, and otherwise single is.
	given, surname, single string
	// husband is the first name in "Mrs. John Hale".
	husband string
	style   grammar.Style

	spellings []spelling
	// uses index those of the book.
	uses []int
	// tags counts the uses that name a speaker, and calls those that address someone.
	tags, calls, narrated, definite, locative int
	// pronouns weighs those that follow it.
	pronouns  genders
	character *character
}

type spelling struct {
	text string
	uses int
}

// use is one occurrence of a name, from token first to before end.
type use struct {
	*name
	first, end, paragraph int
	// clause numbers the stretches of one sentence that are in one voice.
	clause            int
	quoted, tag, call bool
}

const longestName = 5

func isInitial(word string) bool {
	return utf8.RuneCountInString(strings.TrimSuffix(word, ".")) == 1
}

// inName holds for a word whose capital is its own.
func (b *book) inName(t *token) bool {
	switch {
	case !t.capital || t.function || t.upper && !t.title || len(t.text) == 1:
		return false
	case !t.initial || t.title:
		return true
	}
	lower := b.lowerUses(t.form)
	if t.inside > 0 || lower > 0 {
		return 2*t.inside >= lower
	}
	known := b.lex.FirstName(t.folded).Evidence
	classes, _ := b.lex.WordNet(t.folded)
	return known >= commonerName || known >= commonName && classes == 0
}

// nameAt returns the end of the name that starts at token i, which is i if none does.
func (b *book) nameAt(p *paragraph, i int) int {
	if t := b.at(p, i); !b.inName(t) || english.LeadsName(t.folded) && !t.title {
		return i
	}
	end := i + 1
	for end-i < longestName {
		next := end
		for t := b.at(p, next); !t.capital && t.folded != "of" && english.IsNameParticle(t.folded); t = b.at(p, next) {
			next++
		}
		if t := b.at(p, end); t.text == "-" && int(t.start)+1 == int(b.at(p, end+1).start) {
			next++
		}
		t, last := b.at(p, next), b.at(p, end-1)
		titled := last.title && t.capital && !t.function && !t.upper
		// The next name may follow at once: "He told Ana Mr. Roth had left."
		other := strings.HasSuffix(t.folded, "day") && english.IsCalendarName(t.folded) ||
			t.title && !last.title && b.inName(b.at(p, next+1)) && !isInitial(t.text)
		if !titled && (!b.inName(t) || t.opensSentence || other) {
			break
		}
		end = next + 1
	}
	return end
}

// parts splits a name into its last title and its words.
func parts(tokens []token) (title string, words []string) {
	for len(tokens) > 1 && tokens[0].title && (title == "" || tokens[0].folded != "m.") {
		if plain := english.PlainTitle(tokens[0].folded); plain != "saint" || title == "" {
			title, tokens = plain, tokens[1:]
		} else {
			break // "Mr. St. John"
		}
	}
	joined := false
	for _, t := range tokens {
		if joined || t.text == "-" && words != nil {
			words[len(words)-1] += " " + t.folded
		} else {
			words = append(words, t.folded)
		}
		joined = t.text == "-" || english.BeginsSurname(t.folded) || t.folded == "st."
	}
	if title == "saint" { // "St. John" is one name, and no John.
		title, words[0] = "", "st. "+words[0]
	}
	return title, words
}

func keyOf(title string, words []string) string { return title + "|" + strings.Join(words, "|") }

func (b *book) name(tokens []token) *name {
	title, words := parts(tokens)
	key := keyOf(title, words)
	n := b.names[key]
	if n != nil {
		return n
	}
	n = &name{title: title, words: words, style: english.StyleOf(title)}
	b.names[key] = n
	first, last := words[0], words[len(words)-1]
	married := n.style == grammar.Missus && b.lex.FirstName(first).Gender() != grammar.Feminine
	switch {
	case len(words) == 1:
		n.single = last
	case married:
		n.single, n.husband = last, first
	case isInitial(first):
		n.single = last
	default:
		n.given, n.surname = first, last
	}
	return n
}

// findNames lists the uses of names, with what their neighbours tell of them.
func (b *book) findNames() {
	clause := 0
	for pi := range b.paragraphs {
		p := &b.paragraphs[pi]
		for i := p.first; i < p.end && !p.skipped && !p.title; i++ {
			t := &b.tokens[i]
			if t.opensSentence || t.quoted != b.at(p, i-1).quoted {
				clause++
			}
			if t.text == "I" && !t.quoted && p.speaker == nil && b.tagged(p, i, i+1) {
				p.byNarrator = true
			}
			if end := b.nameAt(p, i); end > i {
				b.add(use{first: i, end: end, paragraph: pi, clause: clause, quoted: t.quoted})
				i = end - 1
			}
		}
	}
}

func (b *book) add(u use) {
	p := &b.paragraphs[u.paragraph]
	n := b.name(b.tokens[u.first:u.end])
	last, start, lead := &b.tokens[u.end-1], b.tokens[u.first].start, u.first
	text := strings.Join(strings.Fields(b.text[start:min(int(last.start)+len(last.text), len(b.text))]), " ")
	if b.at(p, lead-1).text == "_" && b.at(p, lead-2).folded == "the" { // a ship
		n.definite++
	} else if b.at(p, lead-1).folded == "the" {
		n.definite++
		text, lead = "the "+text, lead-1
	}
	for t := b.at(p, lead-1); english.LeadsName(t.folded) || t.folded == "my"; t = b.at(p, lead-1) {
		lead--
	}
	before, after := b.at(p, lead-1), b.at(p, u.end)
	if english.IsLocative(before.folded) && after.folded != "'s" {
		n.locative++
	}
	u.name, u.tag = n, !u.quoted && b.tagged(p, lead, u.end)
	u.call = u.quoted && !before.letter && !after.letter && after.folded != "'s" && after.text != "-" &&
		b.at(p, u.first-1).folded != "the" && (after.text != "," || !b.inName(b.at(p, u.end+1)))
	switch {
	case u.tag:
		if n.tags++; p.speaker == nil && !p.byNarrator {
			p.speaker = n
		}
	case u.call:
		n.calls++
	}
	if !u.quoted {
		n.narrated++
	}
	if i := slices.IndexFunc(n.spellings, func(s spelling) bool { return s.text == text }); i >= 0 {
		n.spellings[i].uses++
	} else if len(n.spellings) < mostSpellings {
		n.spellings = append(n.spellings, spelling{text, 1})
	}
	b.weighPronouns(p, u, before)
	n.uses, b.uses = append(n.uses, len(b.uses)), append(b.uses, u)
}

const mostSpellings = 8

// tagged holds for the words [first, end) in `"No," said Ana`, `"No," Ana said` and `Ana said, "No."`
func (b *book) tagged(p *paragraph, first, end int) bool {
	before, after := b.at(p, first-1), b.at(p, end)
	switch {
	case before.says && after.folded != "'s":
		return b.at(p, first-2).quoted || b.at(p, first-2).text == "," && b.at(p, first-3).quoted
	case after.says:
		return before.quoted || b.at(p, end+1).quoted || b.at(p, end+2).quoted && !b.at(p, end+1).letter
	}
	return false
}

// sortedNames puts the most used first.
func (b *book) sortedNames() []*name {
	return slices.SortedFunc(maps.Values(b.names), func(a, c *name) int {
		return cmp.Or(len(c.uses)-len(a.uses), a.uses[0]-c.uses[0])
	})
}

// isDefinite holds for "the Hatter".
func (n *name) isDefinite() bool { return 2*n.definite > len(n.uses) }

// isDescription holds for "the Hatter" and "Mother", which are neither first names nor surnames.
func (n *name) isDescription() bool { return n.title == "" && (n.isDefinite() || n.generic()) }

func (n *name) last() string { return n.words[len(n.words)-1] }

// commonName is the Evidence of a first name that some 500 children have had, and commonerName that for 4,000.
const commonName, commonerName = 10, 13

// people returns the names that are a person's, the most used first.
func (b *book) people() (people []*name) {
	all, known, sure := b.sortedNames(), map[string]bool{}, map[*name]bool{}
	for _, n := range all {
		if sure[n] = b.plainlyPerson(n); sure[n] && !n.isDefinite() && (n.title != "" || len(n.uses) > 1) {
			known[n.words[0]], known[n.last()], known[n.title] = true, true, true
		}
	}
	for _, n := range all {
		last := n.last()
		family := n.definite > 0 && n.tags == 0 && (known[strings.TrimSuffix(last, "es")] && strings.HasSuffix(last, "es") ||
			known[strings.TrimSuffix(last, "s")] && strings.HasSuffix(last, "s"))
		related := known[last] && (len(n.words) == 1 || known[n.words[0]] || b.lex.FirstName(n.words[0]).Evidence > 0)
		switch {
		case family || n.title == "messrs":
		case sure[n],
			related && n.isDefinite() && len(n.words) == 1 && english.IsTitle(last) && len(n.uses) >= leastUses,
			related && !n.isDefinite() && !n.placelike() && !n.generic() && !english.IsCalendarName(last):
			people = append(people, n)
		}
	}
	return people
}

func (n *name) placelike() bool {
	return n.locative > 2*n.tags && 8*n.locative > len(n.uses) ||
		len(n.words) > 1 && n.title == "" && english.EndsPlaceName(n.last())
}

// generic holds for what anyone may be called: "Mother", "Sir", "Madam Mother".
func (n *name) generic() bool {
	last := n.last()
	return len(n.words) == 1 &&
		(english.IsTermOfAddress(last) || english.PassesForName(last) || n.title == "" && english.IsTitle(last))
}

// plainlyPerson holds for a name that needs no other to show that it is a person's.
func (b *book) plainlyPerson(n *name) bool {
	uses, first := len(n.uses), n.words[0]
	switch {
	case n.title == "" && (isInitial(n.last()) || english.IsOath(first)), n.title == "messrs":
		return false
	case n.title != "" && !n.generic():
		return n.style != grammar.NoStyle || !english.EndsPlaceName(n.last()) || n.tags > 0
	case n.isDefinite() || n.generic():
		return n.tags >= leastUses && 15*n.tags >= uses
	case n.tags >= 2 && 50*n.tags >= uses:
		return true
	case n.placelike() || english.IsCalendarName(first) && len(n.words) == 1 || english.IsNationality(first):
		return false
	}
	classes, _ := b.lex.WordNet(first)
	if known := b.lex.FirstName(first).Evidence; known >= commonName {
		return classes == 0 && len(n.words) == 1 && 20*n.locative <= uses || known >= commonerName && len(n.words) > 1 ||
			n.tags > 0 || n.calls > 0 || n.pronouns.gender() != 0
	}
	return n.tags > 0 && 10*n.tags >= uses ||
		classes == 0 && uses >= 2*leastUses && 4*n.pronouns.total() >= uses && n.locative == 0
}
