package speaker

import (
	"slices"

	"limeric/internal/coref/mention"
)

// maxCandidates is how many people a turn's speaker is chosen from, besides someone else.
const maxCandidates = 10

// maxPartners leaves room for all of a turn's candidates.
const maxPartners = maxCandidates + 2

// settledTags is how many tags must have named their speakers before the model may overrule a tag, or a guess
// for someone with no name. It learns from the middles of novels, and a story opens with people who have no names yet.
const settledTags = 20

// Node is a turn as the model sees it.
type Node struct {
	// Candidates has at least one. Unless the speaker is stated, the first is someone who is none of the others.
	Candidates []Candidate
	// Transitions are rows of Weights.Transitions.
	Transitions []int32

	// partners are those that a state may have, of whom the first is nobody. fromSpeaker and fromPartner
	// have the index there of each candidate and each partner of the node before.
	partners                 []*person
	fromSpeaker, fromPartner []int
}

// Candidate is someone who may speak a turn.
type Candidate struct {
	Party
	// Rows are those of Weights.Candidates.
	Rows []int32
	who  *person
	// again and back are the person's index among the candidates and the partners of the node before, or -1.
	again, back int
	// asked tells that the turn before put a question to them by name.
	asked bool
}

// node describes a turn. Those before it have been described.
func (s *scene) node(t *turn) *Node {
	n := &Node{}
	parties := s.parties(t)
	switch {
	case t.reported():
		n.Candidates = []Candidate{{Party: t.guess.Party, who: t.guess.who}}
	case t.kind >= byName:
		n.Candidates = []Candidate{{Party: t.tag.Party, who: t.tag.who}}
	case s.namedTags < settledTags && t.guess.who != nil && (t.kind != untagged || !t.guess.who.current().Named):
		n.Candidates, t.guessed = []Candidate{{Party: t.guess.Party, who: t.guess.who}}, true
	default:
		n.Candidates = s.candidates(t, parties)
	}
	n.partners = []*person{nil}
	if last := s.turn(t.index - 1); last != nil {
		n.link(last.node, t.gap >= longGap)
		for i, c := range n.Candidates {
			n.Candidates[i].asked = t.gap == nextParagraph && last.asks(c.who)
		}
	}
	n.Transitions = s.transitions(t, parties)
	return n
}

// link relates the node's states to those of the one before. No partner is carried over a break.
func (n *Node) link(last *Node, afterBreak bool) {
	index := func(people []*person, who *person) int {
		return slices.IndexFunc(people, func(p *person) bool { return p.current() == who.current() })
	}
	carry := func(who *person) int {
		i := index(n.partners, who)
		if i < 0 && !afterBreak && len(n.partners) < maxPartners {
			i, n.partners = len(n.partners), append(n.partners, who)
		}
		return max(i, 0)
	}
	var speakers []*person
	for _, c := range last.Candidates {
		speakers, n.fromSpeaker = append(speakers, c.who), append(n.fromSpeaker, carry(c.who))
	}
	for _, who := range last.partners {
		n.fromPartner = append(n.fromPartner, carry(who))
	}
	for i := range n.Candidates {
		c := &n.Candidates[i]
		c.again, c.back = index(speakers, c.who), index(last.partners, c.who)
	}
}

func (s *scene) candidates(t *turn, parties uint8) []Candidate {
	v := survey{scene: s, t: t}
	v.readRules()
	v.readTurns(-1, turnsBehind)
	v.readTurns(+1, turnsAhead)
	v.readBefore()
	v.readAfter()
	v.readPresent()
	for _, e := range v.all {
		if e.who.Plural || !e.who.Described && !e.who.Narrates {
			e.salience /= 4
		}
	}
	slices.SortStableFunc(v.all, func(a, b *evidence) int { return b.salience - a.salience })
	chosen := append([]*evidence{v.newEvidence(nil)}, v.all[:min(len(v.all), maxCandidates)]...)
	candidates, rows := make([]Candidate, len(chosen)), make([]int32, 0, 24*len(chosen))
	for rank, e := range chosen {
		if e.raise(candidate.identity, 1); e.who != nil {
			v.compare(e)
			e.raise(candidate.rank, uint8(min(rank, 6)))
		}
		e.raise(candidate.tagKind, 1+uint8(t.kind))
		e.raise(candidate.gap, 1+uint8(t.gap))
		e.raise(candidate.flat, truth(t.first.Flat))
		e.raise(candidate.length, bucket(t.length, 5, 20, 80))
		e.raise(candidate.parties, parties)
		e.raise(candidate.layout, truth(t.leadIn)+2*truth(t.trails))
		e.raise(candidate.verb, uint8(t.verb))
		first := len(rows)
		rows = candidateFeatures.rows(rows, e.values)
		candidates[rank] = Candidate{Party: e.party, Rows: rows[first:], who: e.who}
	}
	return candidates
}

// parties counts, up to 4, the people whom tags and vocatives name in the conversation around a turn.
func (s *scene) parties(t *turn) uint8 {
	const behind = 6
	var named []*person
	add := func(who *person) {
		if who = who.current(); who != nil && (who.Named || who.Narrates || who.tags > 1) && !slices.Contains(named, who) {
			named = append(named, who)
		}
	}
	first := t.index
	for first > t.index-behind && s.turn(first).gap < longGap && s.turn(first-1) != nil {
		first--
	}
	for i := first; i <= t.index+turnsAhead; i++ {
		near := s.turn(i)
		if near == nil || i > t.index && near.gap >= longGap {
			break
		}
		add(near.tag.who)
		for _, m := range near.spoken {
			if m.Calls && m.Kind == mention.Name {
				add(m.who)
			}
		}
	}
	return uint8(min(len(named), 4))
}

// distance is 0 for turns in a row, 1 across some narration, and 2 across much.
func (g gap) distance() uint8 { return bucket(int(g), int(sameParagraph), int(longGap)) }

// asks reports whether a turn ends with a question, and calls the person by name.
func (t *turn) asks(who *person) bool {
	return t.last.Asks && slices.ContainsFunc(t.spoken, func(m sighting) bool {
		return m.Calls && m.Kind == mention.Name && m.who.current() == who.current()
	})
}

// call is 0 for a turn with no vocative, 1 for "sir" and 2 for a name.
func (t *turn) call() (kind uint8) {
	for _, m := range t.spoken {
		if m.Calls {
			kind = max(kind, 1+truth(m.Kind == mention.Name))
		}
	}
	return kind
}

func (s *scene) transitions(t *turn, parties uint8) []int32 {
	last, earlier := s.turn(t.index-1), s.turn(t.index-2)
	if last == nil {
		return nil
	}
	if earlier == nil {
		earlier = last
	}
	values := make([]uint8, len(transitionFeatures))
	set := func(f feature, value uint8) { values[f] = 1 + distances*value + t.gap.distance() }
	tag := func(t *turn) uint8 { return [tagKinds]uint8{0, 1, 2, 2, 2, 3, 3, 3}[t.kind] }
	tagged := truth(t.kind != untagged)
	voice := truth(t.first.Voice == last.first.Voice)
	if voice == 0 && t.first.Voice == earlier.first.Voice {
		voice = 2
	}
	values[transition.bare] = truth(t.gap == nextParagraph && t.kind == untagged && !t.first.Flat)
	values[transition.gap] = 1 + uint8(t.gap)
	set(transition.gaps, uint8(last.gap))
	set(transition.tags, 4*tag(t)+tag(last))
	set(transition.tagBefore, 4*tag(t)+tag(earlier))
	set(transition.verb, uint8(t.verb))
	set(transition.opening, uint8(t.first.Opening))
	set(transition.ending, max(truth(last.last.Asks), 2*truth(last.last.BreaksOff)))
	set(transition.layout, 4*tagged+2*truth(t.leadIn)+truth(last.trails))
	set(transition.flat, 2*truth(t.first.Flat)+truth(last.kind != untagged))
	set(transition.voice, 2*voice+tagged)
	set(transition.parties, 2*parties+tagged)
	set(transition.call, 3*t.call()+last.call())
	set(transition.lengths, 3*bucket(t.length, 8, 40)+bucket(last.length, 8, 40))
	return transitionFeatures.rows(nil, values)
}
