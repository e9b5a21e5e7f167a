package quote

import "limeric/internal/doc"

// actor returns the person that a sentence's narration is about: the subject of
// its first main clause, or the owner in "Tom's face fell". It may be none.
func (p *passage) actor(sentence doc.Range, depth int) int {
	for i := sentence.First; i < sentence.End; i++ {
		w := &p.words[i]
		verb := p.at(w.head)
		if w.depth != depth || !w.has("nsubj") || verb.has("acl") || verb.has("advcl") || verb.has("ccomp") {
			continue
		}
		if owner := p.dependent(i, "nmod:poss"); p.isPerson(owner) && !p.isPerson(i) {
			return owner
		}
		if p.isPerson(i) && !w.is("they") && !w.is("we") && !w.is("you") {
			return i
		}
	}
	return none
}

// actorNear returns the person whose action stands beside an untagged turn:
// `Tom frowned. "No."` It may be none.
func (p *passage) actorNear(group []*span) int {
	if actor := p.actorBefore(group[0].first); actor != none {
		return actor
	}
	if next := p.at(group[0].last + 1); next.depth == 0 {
		return p.actor(doc.Range{First: group[0].last + 1, End: next.sentence.End}, 0)
	}
	return none
}

// actorBefore returns the last person to act in the narration that ends before
// word end, or none.
func (p *passage) actorBefore(end int) int {
	const reach = 3 // sentences
	for range reach {
		last := p.at(end - 1)
		if last.depth != 0 {
			break
		}
		if actor := p.actor(doc.Range{First: last.sentence.First, End: end}, 0); actor != none {
			return actor
		}
		end = last.sentence.First
	}
	return none
}
