package speaker

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/quote"
)

const (
	// A turn is described once turnsAhead more have begun. It looks back over turnsBehind, and over
	// narrationReach mentions of the narration either way.
	turnsAhead, turnsBehind, narrationReach = 4, 16, 64
	// maxSpoken bounds what a turn keeps of the mentions in it.
	maxSpoken  = 16
	maxPresent = 12
)

// sighting is a mention with its person.
type sighting struct {
	Mention
	who     *person
	passage int
	// turns counts those that began before it.
	turns int
}

// tagKind is how a tag gives the speaker.
type tagKind uint8

const (
	untagged tagKind = iota
	byPronoun
	// byEpithet is a description that may well be of someone who has a name: "the girl", "his companion".
	byEpithet
	byDescription
	// byUnknown is a tag whose subject is no mention.
	byUnknown
	byName
	byNarrator
	// byLetter is a letter's writer, who outranks its reader.
	byLetter
	tagKinds
)

// turn is the outermost quotations that one person speaks in a row.
type turn struct {
	// index counts the turns before it, and narrated the mentions of narration.
	index, narrated int
	// passage and lastPassage are those of first and last.
	passage, lastPassage int
	first, last          *Quotation
	// gap is the narration since the last turn.
	gap gap
	// leadIn and trails tell that its paragraph has narration before it, and after it.
	leadIn, trails bool
	length         int
	verb           quote.Link

	kind tagKind
	// tag is the subject of the tag, and told its object. guess and hearer are the rules'.
	tag, told, guess, hearer sighting
	// self is the first Self of its quotations, or the first that is hinted.
	self   sighting
	hinted bool
	// spoken are the mentions in it.
	spoken []sighting

	// node is nil until it is described, and answer until it is decided.
	node   *Node
	answer *Attribution
	// guessed tells that the rules' guess is its only candidate.
	guessed bool
}

// reported reports whether the turn is no part of a conversation, and so is left to the rules.
func (t *turn) reported() bool { return t.first.Reported && t.kind != byLetter }

// scene is the latest turns, and the narration around them.
type scene struct {
	people people
	// present are those who last appeared, the latest last.
	present []*person
	// turns and narration have lost so many from their starts.
	turns                  []*turn
	narration              []sighting
	lostTurns, lostMention int
	// described counts the turns that have their nodes.
	described int
	// namedTags counts those of them whose tag has a name.
	namedTags int
	passages  int
	// silence counts the sentences of the passages since the last turn's.
	silence int
}

func newScene() scene { return scene{people: people{byEntity: map[int]*person{}}} }

// turn returns nil for one that is forgotten, or yet to come.
func (s *scene) turn(index int) *turn {
	if i := index - s.lostTurns; 0 <= i && i < len(s.turns) {
		return s.turns[i]
	}
	return nil
}

func (s *scene) turnCount() int { return s.lostTurns + len(s.turns) }

// read takes a passage, and returns the turn of each quotation, which is nil for one inside another.
func (s *scene) read(p Passage) []*turn {
	s.passages++
	turns, rest := make([]*turn, len(p.Quotations)), p.Mentions
	until := func(end quote.Position, in *turn) {
		for ; len(rest) > 0 && rest[0].Position.Before(end); rest = rest[1:] {
			s.see(&rest[0], in)
		}
	}
	var last *turn
	for i := range p.Quotations {
		q := &p.Quotations[i]
		if q.Depth > 0 {
			continue
		}
		until(q.First, nil)
		last = s.place(q, p)
		turns[i] = last
		until(quote.Position{Sentence: q.Last.Sentence, Word: q.Last.Word + 1}, last)
	}
	until(quote.Position{Sentence: p.Sentences.End}, nil)
	if s.silence += p.Sentences.Len(); last != nil {
		s.silence, last.trails = 0, last.last.Last.Sentence < p.Sentences.End-1
	}
	for _, m := range p.Merges {
		s.people.merge(m)
	}
	return turns
}

func (s *scene) sight(m Mention) sighting {
	return sighting{Mention: m, who: s.people.of(m.Party), passage: s.passages, turns: s.turnCount()}
}

// see notes a mention in a turn, or with nil in the narration.
func (s *scene) see(m *Mention, in *turn) {
	seen := s.sight(*m)
	seen.who.Traits = m.Traits
	if m.Kind == mention.Name && (in == nil || m.Calls) || in == nil && m.Pronoun == grammar.I {
		seen.who.appear(seen)
		s.present = slices.DeleteFunc(s.present, func(p *person) bool { return p.current() == seen.who })
		s.present = append(slices.Delete(s.present, 0, max(0, len(s.present)+1-maxPresent)), seen.who)
	}
	switch {
	case in == nil:
		s.narration = append(s.narration, seen)
		if t := s.turn(s.turnCount() - 1); m.Revealed && t != nil && t.node == nil {
			t.kind, t.tag, t.guess = byName, seen, seen
		}
	case m.Voice != in.last.VoiceID(): // It is in a quotation inside the turn.
	case m.Kind == mention.Pronoun && !m.Pronoun.Third(): // The resolver took these from the rules' guess.
	case len(in.spoken) < maxSpoken || m.Calls && len(in.spoken) < 2*maxSpoken:
		if !slices.ContainsFunc(in.spoken, func(o sighting) bool {
			return o.who == seen.who && o.Word == m.Word && o.Calls == m.Calls
		}) {
			in.spoken = append(in.spoken, seen)
		}
	}
}

// place adds a quotation to the last turn, or begins one with it.
func (s *scene) place(q *Quotation, p Passage) *turn {
	t := s.turn(s.turnCount() - 1)
	if t == nil || q.Voice != t.last.Voice || !q.GoesOn {
		last := t
		t = &turn{
			index: s.turnCount(), narrated: s.lostMention + len(s.narration), passage: s.passages, first: q,
			leadIn: q.First.Sentence > p.Sentences.First || q.First.Word > 0,
		}
		t.gap = s.gapAfter(last, t)
		s.turns = append(s.turns, t)
	}
	t.last, t.lastPassage, t.length, t.verb = q, s.passages, t.length+q.Length, max(t.verb, q.Verb)
	if kind := kindOfTag(q); kind > t.kind && (kind != byUnknown || t.kind == untagged) ||
		t.kind == byUnknown && kind != untagged {
		t.kind, t.tag = kind, s.sight(q.Cued)
	}
	if t.guess.who == nil {
		t.guess = s.sight(Mention{Party: q.Guess})
	}
	if t.self.who == nil || q.Hinted && !t.hinted {
		t.self, t.hinted = s.sight(Mention{Party: q.Self}), q.Hinted
	}
	if t.hearer.who == nil {
		t.hearer = s.sight(Mention{Party: q.GuessedAddressee})
	}
	if q.AddresseeCue == quote.SpeechVerb && t.told.who == nil {
		t.told = s.sight(Mention{Party: q.GuessedAddressee})
	}
	return t
}

func kindOfTag(q *Quotation) tagKind {
	switch {
	case !q.Tagged:
		return untagged
	case !q.Cued.Known:
		return byUnknown
	case q.Cue == quote.Letter:
		return byLetter
	case q.Cued.Pronoun == grammar.I:
		return byNarrator
	case q.Cued.Kind == mention.Pronoun:
		return byPronoun
	case q.Cued.Kind == mention.Name:
		return byName
	case q.Cued.Epithet:
		return byEpithet
	}
	return byDescription
}

// gap is how much narration parts a turn from the one before.
type gap uint8

const (
	nextParagraph gap = iota
	sameParagraph
	oneSentence
	fewSentences
	aParagraph
	// After longGap the conversation is mostly another.
	longGap
	sceneBreak
	gaps
)

func (s *scene) gapAfter(last, t *turn) gap {
	var sentences int
	switch {
	case last == nil:
		return sceneBreak
	case last.lastPassage != t.passage:
		sentences = s.silence
	case !t.first.Flat:
		return sameParagraph
	default:
		sentences = t.first.First.Sentence - last.last.Last.Sentence - 1
	}
	byLength := [...]gap{nextParagraph, oneSentence, fewSentences, aParagraph, longGap, sceneBreak}
	return byLength[bucket(sentences, 1, 2, 4, 8, 20)]
}

// bucket counts the bounds that n has reached.
func bucket(n int, bounds ...int) uint8 {
	var b uint8
	for _, bound := range bounds {
		if n >= bound {
			b++
		}
	}
	return b
}

// describe gives nodes to the turns that have enough after them, or to all, and returns those turns.
func (s *scene) describe(all bool) []*turn {
	first, end := s.described, s.turnCount()
	if !all {
		end -= turnsAhead
	}
	for ; s.described < end; s.described++ {
		t := s.turn(s.described)
		t.node = s.node(t)
		s.learnHabits(t)
	}
	described := slices.Clone(s.turns[first-s.lostTurns : s.described-s.lostTurns])
	s.forget()
	return described
}

// learnHabits notes what the speaker of a tagged turn calls others, and is called.
func (s *scene) learnHabits(t *turn) {
	who := t.tag.who.current()
	if who == nil {
		return
	}
	who.tags, s.namedTags = who.tags+1, s.namedTags+int(truth(t.kind == byName))
	for _, m := range t.spoken {
		if m.Calls {
			who.calls = remember(who.calls, m.Word)
		}
	}
	if before := s.turn(t.index - 1); before != nil && t.gap == nextParagraph {
		for _, m := range before.spoken {
			if m.Calls {
				who.answers = remember(who.answers, m.Word)
			}
		}
	}
}

// forget drops what no turn that is still to be described can reach.
func (s *scene) forget() {
	if n := s.described - turnsBehind - s.lostTurns; n >= turnsBehind {
		s.turns, s.lostTurns = slices.Delete(s.turns, 0, n), s.lostTurns+n
	}
	needed := s.lostMention + len(s.narration)
	if t := s.turn(s.described); t != nil {
		needed = t.narrated
	}
	if n := needed - narrationReach - s.lostMention; n >= narrationReach {
		s.narration, s.lostMention = slices.Delete(s.narration, 0, n), s.lostMention+n
	}
}
