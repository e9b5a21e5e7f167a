package speaker

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// evidence is what a scene shows of one candidate for a turn.
type evidence struct {
	who *person
	// party is the mention that best tells who is meant, which has that claim to it.
	party Party
	claim int
	// salience picks the candidates.
	salience                   int
	narrations, tags, talkedOf int
	lately, formerly           float64
	values                     []uint8
}

func (e *evidence) raise(f feature, value uint8) { e.values[f] = max(e.values[f], value) }

func (e *evidence) raiseAt(r relative, offset int, value uint8) {
	if -r.reach <= offset && offset <= r.reach {
		e.raise(r.own+feature(offset), value)
	}
}

// nearness is 6 for no distance, and falls to 1.
func nearness(distance int) uint8 { return 6 - bucket(distance, 1, 2, 4, 8, 16) }

// survey gathers the evidence for a turn.
type survey struct {
	*scene
	t    *turn
	all  []*evidence
	pool []uint8
	// subjects are the nearest in each zone of the narration.
	subjects []zoned
}

type zoned struct {
	zone
	*sighting
}

// How much each kind of mention adds to a candidate's salience, before it is divided by its distance.
const (
	certainWeight = 1 << 20
	tagWeight     = 1200
	callWeight    = 900
	subjectWeight = 600
	mentionWeight = 300
	talkWeight    = 30
	// These weigh a person's presence.
	latelyWeight, formerlyWeight = 150, 30
)

// note returns the evidence of a sighting's person.
func (v *survey) note(m *sighting, weight, distance int) *evidence {
	who := m.who.current()
	i := slices.IndexFunc(v.all, func(e *evidence) bool { return e.who == who })
	if i < 0 {
		i, v.all = len(v.all), append(v.all, v.newEvidence(who))
	}
	e, weight := v.all[i], weight/(1+distance)
	if e.salience += weight; weight > e.claim || !e.party.Known {
		e.party, e.claim = m.Party, weight
	}
	return e
}

func (v *survey) newEvidence(who *person) *evidence {
	n := len(candidateFeatures)
	if len(v.pool) < n {
		v.pool = make([]uint8, 16*n)
	}
	e := &evidence{who: who, values: v.pool[:n:n]}
	v.pool = v.pool[n:]
	return e
}

func (v *survey) readRules() {
	t := v.t
	if t.tag.who != nil {
		v.note(&t.tag, 2*certainWeight, 0).raise(candidate.isTag, uint8(t.kind))
	}
	if t.guess.who != nil {
		v.note(&t.guess, certainWeight, 0).raise(candidate.guess, 1+uint8(t.first.Cue))
	}
}

// readPresent adds those whom the scene has named, however long ago.
func (v *survey) readPresent() {
	for _, who := range v.present {
		v.note(&who.current().latest, 0, 0)
	}
	for _, e := range v.all {
		e.lately, e.formerly = e.who.presence(v.t.first.First.Sentence)
		e.salience += int(float64(latelyWeight*e.lately) + float64(formerlyWeight*e.formerly))
	}
}

// readTurns goes outwards from the turn, in one direction.
func (v *survey) readTurns(step, reach int) {
	var apart uint8 // 2 once narration has come between
	breaks := 0
	for offset := max(step, 0); offset*step <= reach; offset += step {
		t := v.turn(v.t.index + offset)
		if t == nil {
			return
		}
		if offset != 0 {
			g := v.turn(t.index + max(-step, 0)).gap
			if g >= fewSentences {
				apart = 2
			}
			breaks += [gaps]int{aParagraph: 1, longGap: 4, sceneBreak: 8}[g]
		}
		v.readTurn(t, offset, offset*step+breaks, apart)
	}
}

func (v *survey) readTurn(t *turn, offset, distance int, apart uint8) {
	if t.tag.who != nil && offset != 0 {
		e := v.note(&t.tag, tagWeight, distance)
		e.raiseAt(candidate.tagged, offset, 1+apart+truth(t.kind >= byName))
		if distance < turnsBehind {
			e.tags++
		}
		if offset < 0 {
			e.raise(candidate.taggedAgo, nearness(distance-1))
		}
	}
	if t.told.who != nil {
		v.note(&t.told, callWeight, distance).raiseAt(candidate.told, offset, 1)
	}
	for i := range t.spoken {
		switch m := &t.spoken[i]; {
		case m.Calls:
			named := m.Kind == mention.Name
			e := v.note(m, talkWeight+callWeight*int(truth(named)), distance)
			e.raiseAt(candidate.called, offset, 1+apart+truth(named))
			if offset != 0 {
				e.raise(candidate.calledAgo, nearness(distance-1))
			}
		case distance > 6:
		case m.Kind == mention.Pronoun:
			if offset == 0 {
				v.note(m, talkWeight, 0).raise(candidate.third, 1)
			}
		case m.Kind == mention.Name:
			e := v.note(m, talkWeight, distance)
			e.raiseAt(candidate.named, offset, 1)
			e.talkedOf++
		}
	}
}

func prominence(m *sighting) uint8 {
	switch {
	case m.Role <= mention.PassiveSubject && m.Embedded:
		return embeddedSubject
	case m.Says:
		return speakingSubject
	case m.Role <= mention.PassiveSubject:
		return mainSubject
	case m.Role <= mention.Oblique:
		return object
	case m.Role == mention.Possessor:
		return possessor
	}
	return otherRole
}

func narrationWeight(m *sighting) int {
	if prominence(m) >= mainSubject {
		return subjectWeight
	}
	return mentionWeight
}

// readBefore goes back through the narration.
func (v *survey) readBefore() {
	t, end := v.t, v.t.narrated-v.lostMention
	last := v.turn(t.index - 1)
	var opener *sighting // the first subject of the latest paragraph
	for i := end - 1; i >= max(0, end-narrationReach); i-- {
		m := &v.narration[i]
		distance := t.passage - m.passage + (end-1-i)/8
		e := v.note(m, narrationWeight(m), distance)
		e.raise(candidate.narratedAgo, nearness(distance))
		e.narrations += int(truth(distance < 12))
		if prominence(m) >= mainSubject {
			e.raise(candidate.subjectAgo, nearness(distance))
		}
		if m.turns < t.index {
			continue
		}
		switch {
		case m.passage == t.passage && !t.first.Flat:
			v.inZone(candidate.before, e, m)
		case last != nil && m.passage == last.lastPassage && !t.first.Flat:
			if m.Position != last.tag.Position {
				v.inZone(candidate.trailing, e, m)
			}
		case distance < 3:
			v.inZone(candidate.between, e, m)
		}
		if prominence(m) >= mainSubject && (opener == nil || m.passage == opener.passage) {
			opener = m
		}
	}
	if opener != nil {
		v.note(opener, 0, 0).raise(candidate.opensParagraph, 1)
	}
}

// readAfter goes on through the narration, from the turn's first word.
func (v *survey) readAfter() {
	t, start := v.t, v.t.narrated-v.lostMention
	for i := start; i < min(len(v.narration), start+narrationReach/2); i++ {
		m := &v.narration[i]
		distance := max(0, m.passage-t.lastPassage) + (i-start)/8
		if distance > turnsAhead {
			return
		}
		if t.kind != untagged && m.Position == t.tag.Position {
			continue
		}
		e := v.note(m, narrationWeight(m), 1+distance)
		e.raise(candidate.narratedAhead, 1+truth(prominence(m) >= mainSubject))
		switch {
		case m.turns <= t.index+1 && m.passage <= t.lastPassage:
			v.inZone(candidate.after, e, m)
		case m.turns <= t.index+1 && distance < 2:
			v.inZone(candidate.following, e, m)
		}
	}
}

// inZone is given the mentions of a zone from the nearest on.
func (v *survey) inZone(z zone, e *evidence, m *sighting) {
	e.raise(z.prominence, prominence(m))
	if prominence(m) >= mainSubject && !slices.ContainsFunc(v.subjects, func(s zoned) bool { return s.zone == z }) {
		v.subjects = append(v.subjects, zoned{z, m})
		e.raise(z.nearest, 1+uint8(m.Kind))
	}
}

// agreement compares a person with a word of that gender, which may be none.
func agreement(who *person, word grammar.Gender) uint8 {
	const personal = grammar.Masculine | grammar.Feminine
	switch gender := who.Gender & personal; {
	case word&personal == 0:
		return 0
	case gender == 0 || gender == personal:
		return mayAgree
	case gender&word != 0:
		return agrees
	}
	return clashes
}

// compare sets the features that relate a person to the turn as a whole.
func (v *survey) compare(e *evidence) {
	who, t := e.who, v.t
	switch {
	case who.Narrates:
		e.raise(candidate.identity, 2)
	case who.Named:
		e.raise(candidate.identity, 3)
	case who.Described:
		e.raise(candidate.identity, 4)
	default:
		e.raise(candidate.identity, 5)
	}
	e.raise(candidate.kind, truth(!who.Person)+2*truth(who.Plural))
	e.raise(candidate.size, bucket(int(who.Size), 2, 4, 12, 40))
	if who.appearances > 0 {
		e.raise(candidate.appearances, bucket(who.appearances, 1, 2, 4, 10, 25))
		e.raise(candidate.appearedAgo, 7-bucket(t.first.First.Sentence-who.latest.Position.Sentence, 0, 3, 8, 20, 50, 120))
		e.raise(candidate.lately, bucket(int(10*e.lately), 1, 3, 8, 15, 30, 60))
		e.raise(candidate.formerly, bucket(int(10*e.formerly), 5, 12, 25, 50, 100, 200))
	}
	var lately, formerly, inGender, salient uint8 // those who are ahead
	for _, other := range v.all {
		alike := other.who.Gender == who.Gender && !other.who.Narrates
		lately, formerly = min(lately+truth(other.lately > e.lately), 3), min(formerly+truth(other.formerly > e.formerly), 3)
		inGender = min(inGender+truth(alike && other.lately > e.lately), 2)
		salient = min(salient+truth(alike && other.salience > e.salience && other.who.appearances > 0), 2)
	}
	e.raise(candidate.latelyRank, 1+lately)
	e.raise(candidate.formerlyRank, 1+formerly)
	e.raise(candidate.genderRank, 1+inGender)
	e.raise(candidate.rankInGender, 1+salient)
	e.raise(candidate.tags, bucket(who.tags, 1, 2, 5))
	e.raise(candidate.narrations, bucket(e.narrations, 1, 2, 3, 6, 12))
	e.raise(candidate.taggedOften, bucket(e.tags, 1, 2, 3, 5))
	e.raise(candidate.talkedOf, bucket(e.talkedOf, 1, 2, 3))
	e.raise(candidate.tagGender, agreement(who, t.tag.Gender))
	if who.Narrates && t.tag.who != nil { // The narrator is no "he".
		e.raise(candidate.tagGender, clashes)
	}
	for _, s := range v.subjects {
		e.raise(s.gender, agreement(who, s.Gender))
	}
	for offset := -1; offset <= 1; offset++ {
		if near := v.turn(t.index + offset); near != nil && v.turn(t.index+max(offset, 0)).gap < longGap || offset == 0 {
			v.compareCalls(e, near, offset)
		}
	}
}

// compareCalls sets how the vocatives of a turn suit a person.
func (v *survey) compareCalls(e *evidence, t *turn, offset int) {
	for i := range t.spoken {
		m := &t.spoken[i]
		if !m.Calls {
			continue
		}
		e.raiseAt(candidate.calledGender, offset, agreement(e.who, m.Gender))
		answers := truth(slices.Contains(e.who.answers, m.Word))
		e.raise([...]feature{candidate.answersTo, candidate.isCalledSo, candidate.answersToNext}[offset+1], answers)
		if offset == 0 && slices.Contains(e.who.calls, m.Word) {
			e.raise(candidate.callsSo, 2)
		} else if offset == 0 && e.who.tags >= 5 {
			e.raise(candidate.callsSo, 1)
		}
	}
}

func truth(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
