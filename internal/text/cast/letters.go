package cast

import (
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/text/chapter"
)

const (
	// longestLetter is how many paragraphs above a signature its greeting is looked for.
	longestLetter = 80
	// longestClosing is the tokens of "Ever your affectionate brother, Robert Walton."
	longestClosing = 16
)

// withSigned gives a letter the writer who signs it, and makes a section of each signed letter within another section.
func (b *book) withSigned(sections []section) (all []section) {
	for _, s := range sections {
		own, free := len(all), s.first+1
		all = append(all, s)
		headed := s.Series == "letter" || s.isLetter()
		for i := free; i < s.end && s.Kind != doc.SectionBoilerplate; i++ {
			signer := b.signer(i)
			if signer == nil {
				continue
			}
			first, kind := b.letterAbove(i, free)
			if headed && (kind != doc.SectionQuotedLetter || s.Kind == kind) {
				if all[own].writer == nil {
					all[own].writer, all[own].separate = signer, false
				}
				free = i + 1
				continue
			}
			if kind == "" || !b.mayOpenSection(first) {
				continue
			}
			end := b.endOfLetter(i, s.end, kind)
			all = append(all, section{Heading: chapter.Heading{Kind: kind}, first: first, writer: signer})
			if end < s.end && b.mayOpenSection(end) {
				rest := s
				rest.Heading, rest.first = chapter.Heading{Kind: doc.SectionText}, end
				all = append(all, rest)
			}
			free, i = end, end-1
		}
	}
	return b.close(all)
}

// signer returns the name that alone ends a paragraph, on a line of its own or after a short closing, or nil.
func (b *book) signer(i int) *name {
	p := &b.paragraphs[i]
	end := p.end
	for end > p.first && !b.tokens[end-1].letter {
		if end--; b.tokens[end].text == "?" || b.tokens[end].text == "!" || b.tokens[end].text == "," {
			return nil
		}
	}
	for first := max(p.first, end-longestName); first < end; first++ {
		c, after := b.knownName(p, first, end)
		if c == nil || after != end {
			continue
		}
		known := func(n *name) bool { return len(n.uses) > 1 && n.narrated > 0 || n.title != "" || n.given != "" }
		if !c.character.has(known) {
			return nil // "Amen."
		}
		lead := first
		for lead > p.first && !b.tokens[lead].opensLine && !b.tokens[lead-1].letter {
			lead--
		}
		closing := lead < first && lead > p.first && p.end-p.first <= longestClosing && b.has(p, "yours")
		above := lead == p.first || b.at(p, lead-1).text == "," && p.end-p.first <= longestClosing || b.tokens[end-1].upper
		if b.tokens[lead].opensLine && above || closing {
			return c
		}
		return nil
	}
	return nil
}

func (b *book) has(p *paragraph, word string) bool {
	for _, t := range b.tokens[p.first:p.end] {
		if t.folded == word {
			return true
		}
	}
	return false
}

// letterAbove returns the first paragraph of the letter that a signature ends, which is not before free. Its kind
// is empty where there is no letter.
func (b *book) letterAbove(signature, free int) (first int, kind doc.SectionKind) {
	first = signature
	for first > free && b.paragraphs[first-1].quoted && b.paragraphs[first-1].unclosed {
		first--
	}
	if first < signature {
		return first, doc.SectionQuotedLetter
	}
	if b.paragraphs[signature].quoted {
		return first, ""
	}
	for first = signature - 1; first >= max(free, signature-longestLetter); first-- {
		if b.greets(&b.paragraphs[first]) {
			return first, doc.SectionLetter
		}
	}
	return first, ""
}

// greets holds for a paragraph that opens with "Dear Ana," or "My dearest sister:", and is no speech.
func (b *book) greets(p *paragraph) bool {
	i := p.first
	if b.at(p, i).folded == "my" {
		i++
	}
	if word := b.at(p, i).folded; p.quoted || !english.IsEpithet(word) || !english.IsGreeting(word) && word != "dearest" {
		return false
	}
	for j := i + 2; j < i+longestName+2; j++ {
		if t := b.at(p, j); !t.letter {
			return t.text == "," || t.text == ":" || t.folded == "—" || t == &edge
		}
	}
	return false
}

// endOfLetter returns the paragraph after a letter, which may go on past its signature with a date or a postscript.
func (b *book) endOfLetter(signature, limit int, kind doc.SectionKind) int {
	end := signature + 1
	for ; end < limit; end++ {
		p := &b.paragraphs[end]
		postscript := b.tokens[p.first].folded == "p.s." || b.tokens[p.first].folded == "p.s"
		if !postscript && (kind != doc.SectionQuotedLetter || !b.paragraphs[end-1].unclosed || !p.quoted) {
			break
		}
	}
	return end
}
