package result

import (
	"cmp"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/quote"
)

// party is an entity with the mention that tells who is meant. The zero value is nobody.
type party struct {
	entity *entity
	span   doc.Span
}

func (p party) reference() *doc.Reference {
	if p.entity == nil {
		return nil
	}
	e := p.entity.current()
	e.shown = true
	return &doc.Reference{Span: p.span, Entity: e.id, Name: e.name}
}

// is reports whether both are the same entity, and not nobody.
func (p party) is(other party) bool {
	return p.entity != nil && other.entity != nil && p.entity.current() == other.entity.current()
}

func (p party) candidate() speaker.Party {
	if p.entity == nil {
		return speaker.Party{}
	}
	e := p.entity.current()
	return speaker.Party{Known: true, Entity: e.id, Span: p.span, Account: e}
}

func partyOf(p speaker.Party) party {
	if !p.Known {
		return party{}
	}
	return party{p.Account.(*entity), p.Span}
}

// parties finds the entities that speak and hear quotations by the rules of package quote.
type parties struct {
	// sightings are the latest mentions, and voices the latest speakers, oldest first.
	sightings []sighting
	voices    []voice
}

type sighting struct {
	party
	position quote.Position
	treeHead int
	// speaks is the voice of a quoted "I".
	speaks  mention.VoiceID
	hinted  bool
	kind    mention.Kind
	pronoun grammar.Nominative
	gender  grammar.Gender
	epithet bool
}

type voice struct {
	party
	number int
}

const (
	// maxSightings is more than the mentions of two passages, unless nearly every word is one.
	maxSightings = 4096
	maxVoices    = 16
	// maxDisorder is more sentences than the queue ever moves a mention by.
	maxDisorder = 64
)

func (p *parties) see(m *mention.Mention, e *entity) {
	if len(p.sightings) == 2*maxSightings {
		p.sightings = slices.Delete(p.sightings, 0, maxSightings)
	}
	s := sighting{
		party: party{e, e.latest}, position: m.Position(), treeHead: m.TreeHead,
		kind: m.Kind, pronoun: m.Pronoun, gender: m.ShownGender, epithet: m.Speaks != 0 && m.Epithet(),
	}
	if m.Quoted && m.Pronoun == grammar.I {
		s.speaks, s.hinted = m.Speaks, m.Hint.Identified()
	}
	p.sightings = append(p.sightings, s)
}

// at returns a mention with that head. Quotations name their parties by the
// tree's heads, which a finder's mentions need not have, so failing that the tree's counts.
func (p *parties) at(position quote.Position) sighting {
	if position == quote.Nobody {
		return sighting{}
	}
	var found, byTree sighting
	for _, s := range slices.Backward(p.sightings) {
		if s.position == position {
			found = s
		} else if found.entity != nil || s.position.Sentence < position.Sentence-maxDisorder {
			break
		}
		if s.position.Sentence == position.Sentence && s.treeHead == position.Word {
			byTree = s
		}
	}
	return cmp.Or(found, byTree)
}

func (p *parties) of(q mention.Quotation) (cued, own sighting, speaker, addressee party) {
	cued = p.at(q.Speaker)
	speaker = cmp.Or(cued.party, p.withVoice(q.Voice))
	// Where the loop knew better than the order of turns, the quotation's "I" shows it.
	if own = p.self(q); own.entity != nil && q.Cue != quote.Letter && !own.is(speaker) {
		speaker = own.party
	}
	if speaker.entity != nil && q.Voice != 0 {
		p.voices = slices.DeleteFunc(p.voices, func(v voice) bool { return v.number == q.Voice })
		p.voices = append(p.voices[max(0, len(p.voices)+1-maxVoices):], voice{speaker, q.Voice})
	}
	addressee = cmp.Or(p.at(q.Addressee).party, p.withVoice(q.Answers))
	if speaker.is(addressee) {
		addressee = party{}
	}
	return cued, own, speaker, addressee
}

// self returns a quotation's first "I" with a hint, or else its first if that one's entity has a name.
func (p *parties) self(q mention.Quotation) (found sighting) {
	for _, s := range slices.Backward(p.sightings) {
		if s.speaks != 0 && s.speaks == q.VoiceID() && q.Contains(s.position) {
			if s.hinted || !found.hinted {
				found = s
			}
		} else if s.position.Sentence < q.First.Sentence-maxDisorder {
			break
		}
	}
	if found.entity != nil && !found.hinted && found.entity.current().name == "" {
		return sighting{}
	}
	return found
}

func (p *parties) withVoice(number int) party {
	if i := slices.IndexFunc(p.voices, func(v voice) bool { return v.number == number }); i >= 0 {
		return p.voices[i].party
	}
	return party{}
}
