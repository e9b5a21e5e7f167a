package quote

import "limeric/internal/lang/english"

// signer returns the name that signs a quoted letter, or none. It follows a close such as "Yours ever,", or has
// the letter's last paragraph to itself.
func (p *passage) signer(s *span) int {
	const maxCloseWords = 12
	first, last := s.inner()
	for last >= first && p.words[last].isPunctuation() {
		if p.words[last].initial() == '?' || p.words[last].initial() == '!' {
			return none
		}
		last--
	}
	start := last + 1
	for start > first && last-start < 3 && p.words[start-1].UPOS == "PROPN" {
		start--
	}
	if s.depth > 0 || !s.closed || start > last {
		return none
	}
	name := p.phraseFrom(start)
	if start == first && s.continued {
		return name
	}
	for i := start - 2; i >= max(first, start-maxCloseWords) && p.at(start-1).isPunctuation(); i-- {
		if w := &p.words[i]; w.isFinite() {
			break
		} else if english.OpensClose(w.Form) && (i == first && s.continued || i > first && p.words[i-1].isStop()) {
			return name
		}
	}
	return none
}

// writer returns whom some narration last says that a letter is from, or none: "Tom's note", "a letter from Tom",
// "the letter was from Tom".
func (p *passage) writer(first, end int) int {
	const reach = 12 // words from the letter to "from"
	for i := end - 1; i >= first; i-- {
		w := &p.words[i]
		if w.depth != 0 || w.UPOS != "NOUN" || !english.IsLetter(w.Form) {
			continue
		}
		for j := i + 1; j < min(i+reach, end) && p.words[j].depth == 0; j++ {
			if p.words[j].is("from") && (j == i+1 || p.words[j-1].UPOS == "AUX" || p.words[j-1].Lemma == "come") {
				if who := p.phraseFrom(j + 1); p.isPerson(who) {
					return who
				}
			}
		}
		// "Her letter" is as often one that she has received.
		if owner := p.dependent(i, "nmod:poss"); p.isPerson(owner) && p.words[owner].isNoun() {
			return owner
		}
	}
	return none
}

// readsOut reports whether the narration that ends before word end leads up to something written: "She read:".
func (p *passage) readsOut(end int) bool {
	last := p.at(end - 1)
	for i := end - 1; last.depth == 0 && i >= max(last.sentence.First, end-maxTagWords); i-- {
		if p.words[i].isVerb() && english.PresentsWriting(p.words[i].Form) && !p.words[i].is("ran") ||
			p.words[i].is("ran") && last.isPause() {
			return true
		}
	}
	return false
}
