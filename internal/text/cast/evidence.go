package cast

// evidence is what the uses of some names tell of whether they are another character's. Each count is of uses.
type evidence struct {
	// near have the other within a few sentences. That holds for two names of one person, and for companions.
	near int
	// apart have the other in the same clause, or speak of the other, or are spoken of by the other. That
	// holds for companions alone.
	apart int
	// answered address someone, where the other speaks the turn before or after.
	answered int
}

// nearTokens is how far evidence.near looks, either way.
const nearTokens = 120

// distinct holds where the names are found apart too often for one person's.
func (e evidence) distinct() bool { return e.apart >= 2 && 10*e.apart > e.near+2*e.answered+12 }

// odds is about the log odds for one person against two companions.
func (e evidence) odds() float64 {
	return 0.15*float64(e.near) + float64(e.answered) - 2*float64(e.apart)
}

func (e evidence) plus(f evidence) evidence {
	return evidence{e.near + f.near, e.apart + f.apart, e.answered + f.answered}
}

// evidence compares the uses of some names with those of every character so far.
func (b *book) evidence(names ...*name) map[*character]evidence {
	all, one := map[*character]evidence{}, map[*character]evidence{}
	for _, n := range names {
		for _, i := range n.uses {
			u := &b.uses[i]
			clear(one)
			for j := i - 1; j >= 0 && u.first-b.uses[j].end < nearTokens; j-- {
				compare(u, &b.uses[j], one)
			}
			for j := i + 1; j < len(b.uses) && b.uses[j].first-u.end < nearTokens; j++ {
				compare(u, &b.uses[j], one)
			}
			for _, p := range b.replies(u) {
				if p.speaker != nil && p.speaker.character != nil {
					e := one[p.speaker.character]
					one[p.speaker.character] = evidence{e.near, e.apart, 1}
				}
			}
			for c, e := range one {
				all[c] = all[c].plus(e)
			}
		}
	}
	return all
}

func compare(u, v *use, one map[*character]evidence) {
	if v.character == nil || v.name == u.name {
		return
	}
	e := one[v.character]
	if e.near = 1; u.clause == v.clause || u.paragraph == v.paragraph && (u.tag && v.quoted || v.tag && u.quoted) {
		e.apart = 1
	}
	one[v.character] = e
}

// replies returns the paragraphs either side of one that addresses someone.
func (b *book) replies(u *use) []paragraph {
	if !u.call || u.paragraph == 0 || u.paragraph+1 == len(b.paragraphs) {
		return nil
	}
	return []paragraph{b.paragraphs[u.paragraph-1], b.paragraphs[u.paragraph+1]}
}

// supports reports whether there is reason to join names with those many uses, where their form leaves it open.
func (e evidence) supports(uses, others int) bool {
	return e.odds() > 0 && 5*(e.near+e.answered) >= min(uses, others) && 4*(e.near+e.answered) >= min(uses, 4*leastUses)
}
