package segment

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// maxMailboxWords is the length of the longest name in a header, with its punctuation.
const maxMailboxWords = 10

// A party writes or gets mail. One with no name and no address is unknown, or is several people.
type party struct {
	key, name string
	addresses []string
	// words are those of the name, in lower case and in alphabetical order, so that "Reed, Tom" is Tom Reed.
	words []string
}

// called is the party's name, or else its address. It is empty for nil.
func (p *party) called() string {
	switch {
	case p == nil:
		return ""
	case p.name == "" && p.addresses != nil:
		return p.addresses[0]
	}
	return p.name
}

func (p *party) id() string {
	if p == nil {
		return ""
	}
	return p.key
}

// answersTo reports whether a word is in the party's name or, failing one, before the "@" of its address.
func (p *party) answersTo(word string) bool {
	return p != nil && slices.Contains(p.words, strings.ToLower(word))
}

// directory knows the latest parties of a thread by their names and addresses.
type directory struct {
	parties []*party
	unknown int
}

func (d *directory) anonymous() *party {
	d.unknown++
	return &party{key: "#" + strconv.Itoa(d.unknown)}
}

// find returns the party with that name and address, of which one may be empty, and adds it if it is new.
func (d *directory) find(name, address string) *party {
	p := d.known(name, address)
	if p == nil {
		p = &party{key: cmp.Or(address, strings.ToLower(name)), words: wordsOf(name, address)}
		// A list sends everyone's mail from one address.
		if address != "" && d.known("", address) != nil {
			p.key, address = strings.ToLower(name), ""
		}
		if len(d.parties) == maxSpeakers {
			d.parties = slices.Delete(d.parties, 0, 1)
		}
		d.parties = append(d.parties, p)
	}
	if words := wordsOf(name, ""); name != "" && (p.name == "" || len(words) > len(p.words)) {
		p.name, p.words = name, words
	}
	const maxAddresses = 8
	if address != "" && len(p.addresses) < maxAddresses && !slices.Contains(p.addresses, address) {
		p.addresses = append(p.addresses, address)
	}
	return p
}

// known goes by the address, then by a full name, and by a single name only where one party has it.
func (d *directory) known(name, address string) *party {
	words := wordsOf(name, address)
	var sameName, sharing []*party
	for _, p := range d.parties {
		shares := slices.ContainsFunc(words, p.answersTo)
		switch {
		case slices.Contains(p.addresses, address) && (name == "" || p.name == "" || shares):
			return p
		case shares && len(words) > 1 && slices.Equal(words, p.words):
			sameName = append(sameName, p)
		case shares && len(words) == 1 && (address == "" || p.addresses == nil && len(p.words) == 1):
			sharing = append(sharing, p)
		}
	}
	if len(sameName) > 0 {
		return sameName[0]
	} else if len(sharing) == 1 {
		return sharing[0]
	}
	return nil
}

// wordsOf leaves out titles and initials.
func wordsOf(name, address string) []string {
	if name == "" {
		name, _, _ = strings.Cut(address, "@")
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !isMark(r) })
	if kept := slices.DeleteFunc(slices.Clone(words), isTitleOrInitial); len(kept) > 0 {
		words = kept
	}
	slices.Sort(words)
	return words
}

func isTitleOrInitial(word string) bool {
	return len(word) == 1 || word == "dr" || word == "prof" || english.StyleOf(word) != grammar.NoStyle
}

// mailAddress returns the address that t is, in lower case and sharing no memory with the text, or "".
func mailAddress(t *token) string {
	if t.kind != address {
		return ""
	}
	form := strings.TrimPrefix(strings.ToLower(t.form), "mailto:")
	user, host, _ := strings.Cut(form, "@")
	if user == "" || !strings.Contains(host, ".") || strings.Contains(form, "/") {
		return ""
	}
	return strings.Clone(form)
}

func isMailAddress(t token) bool { return mailAddress(&t) != "" }

// mailbox reads the tokens r, such as `"Reed, Tom" <tom@x.test>`, and appends the words that stand for its party.
// That is nil where they have no name and no address.
func (d *directory) mailbox(names []doc.PartyName, tokens []token, r doc.Range) ([]doc.PartyName, *party) {
	for i := r.First; i+2 < r.End; i++ {
		if strings.EqualFold(tokens[i].form, "behalf") {
			r.First = i + 2
		}
	}
	name, found := nameIn(tokens, r), []doc.PartyName{}
	if name.Len() > 0 {
		found = append(found, doc.PartyName{Range: name})
	}
	first := ""
	for i := r.First; i < r.End; i++ {
		if a := mailAddress(&tokens[i]); a != "" {
			first = cmp.Or(first, a)
			found = append(found, doc.PartyName{Range: doc.Range{First: i, End: i + 1}, Address: true})
		}
	}
	if len(found) == 0 {
		return names, nil
	}
	p := d.find(displayName(tokens[name.First:name.End]), first)
	slices.SortFunc(found, func(a, b doc.PartyName) int { return a.First - b.First })
	for _, n := range found {
		n.Party = p.key
		names = append(names, n)
	}
	return names, p
}

// nameIn finds the name before a mailbox's address, or else in brackets after it.
func nameIn(tokens []token, r doc.Range) doc.Range {
	first := r.First
	for first < r.End && !tokens[first].isWord() && tokens[first].kind != address {
		first++
	}
	// Archives of lists write "tom at x.test (Tom Reed)".
	if first < r.End && isMailAddress(tokens[first]) || first+2 < r.End && tokens[first+1].form == "at" {
		for first < r.End && tokens[first].form != "(" {
			first++
		}
		first = min(first+1, r.End)
	}
	name := doc.Range{First: first, End: first}
	for i := first; i < min(r.End, first+maxMailboxWords); i++ {
		t := &tokens[i]
		if t.form == ":" || english.NominativeOf(t.form) != grammar.NoPronoun && i == first {
			return doc.Range{}
		}
		if isMailAddress(*t) || t.numeric() || t.form == "on" || t.form == "via" || t.isOneOf("<[(/)") {
			break
		}
		if t.isWord() || t.kind == address {
			name.End = i + 1
		}
	}
	return name
}

// displayName puts the first name first.
func displayName(tokens []token) string {
	name, _, _ := strings.Cut(label{name: tokens}.speaker(), "@") // Notes writes "Tom Reed@SALES".
	last, first, inverted := strings.Cut(name, ", ")
	if inverted && !strings.Contains(last, " ") && !english.IsCompanyForm(strings.ToLower(first)) {
		return first + " " + last
	}
	return name
}

// mailboxes parts a list of recipients at its semicolons, or else at the commas that are in no name.
func (d *directory) mailboxes(tokens []token, r doc.Range) (list []doc.Range) {
	separator := ","
	if slices.ContainsFunc(tokens[r.First:r.End], func(t token) bool { return t.form == ";" }) {
		separator = ";"
	}
	first, quoted := r.First, false
	for i := r.First; i < r.End; i++ {
		quoted = quoted != (tokens[i].form == `"`)
		if tokens[i].form == separator && !quoted && (separator == ";" || !d.inverted(tokens[first:r.End], i-first)) {
			list, first = append(list, doc.Range{First: first, End: i}), i+1
		}
	}
	return append(list, doc.Range{First: first, End: r.End})
}

// inverted reports whether the comma is that of "Reed, Tom", and not that of "Ana, Tom".
func (d *directory) inverted(tokens []token, comma int) bool {
	if comma != 1 || len(tokens) < 3 || !tokens[0].isWord() || !tokens[2].isWord() {
		return false
	}
	if len(tokens) > 3 && (tokens[3].form == "<" || tokens[3].form == "[") {
		return true
	}
	return d.known(tokens[0].form+" "+tokens[2].form, "") != nil
}
