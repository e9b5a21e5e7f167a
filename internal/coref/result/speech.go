package result

import (
	"cmp"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// speech gathers what the attributor is to read of a passage.
type speech struct {
	attributor speaker.Attributor
	parties    parties
	mentions   []speaker.Mention
	merges     []speaker.Merge
	// inContext counts the quotations of the context that have no answer yet.
	inContext int

	// learned is set unless the attributor goes by the rules, as the loop does.
	learned bool
	// pronouns are those of the passage, and awaited those of each quotation that has no answer yet.
	pronouns []*quotedPronoun
	awaited  [][]*quotedPronoun
	// moved are the latest that went to another entity.
	moved []party
}

// see is told of a mention that e has just gained.
func (s *speech) see(m *mention.Mention, e *forest.Entity) {
	account := accountOf(e)
	s.parties.see(m, account)
	person := account.entityType == doc.Types[mention.TypePerson]
	calls := m.Quoted && m.Hears == m.Speaker && m.Kind != mention.Pronoun
	animate := person || account.entityType == doc.Types[mention.TypeAnimal] || len(e.Speaks) > 0 ||
		m.Pronoun == grammar.He || m.Pronoun == grammar.She
	vague := m.Pronoun == grammar.We || m.Pronoun == grammar.They || m.Subsumed || m.Role == mention.Compound
	if !calls && m.Speaks == 0 && (!animate || vague) {
		return
	}
	s.mentions = append(s.mentions, speaker.Mention{
		Party: party{account, account.latest}.candidate(),
		Traits: speaker.Traits{
			Named: e.HasKind(mention.Name), Described: e.Described != nil, Narrates: e.Narrates, Person: person,
			Plural: e.Plurality() == grammar.Plural, Gender: cmp.Or(e.ShownGender, e.NameGender), Size: int32(e.Size),
		},
		Position: m.Position(), Voice: m.Speaker, Word: cmp.Or(m.FullName, m.HeadLemma), Kind: m.Kind, Role: m.Role,
		Pronoun: m.Pronoun, Gender: m.ShownGender, Embedded: m.Embedding > 0, Calls: calls,
		Says: m.Says(), Revealed: m.Revealed,
	})
}

func (r *Recorder) attribute(sentences doc.Range, quotations []mention.Quotation) []speaker.Attribution {
	s := &r.speech
	p := speaker.Passage{Sentences: sentences, Mentions: s.mentions, Merges: s.merges}
	slices.SortStableFunc(p.Mentions, func(a, b speaker.Mention) int {
		return cmp.Or(a.Position.Sentence-b.Position.Sentence, a.Position.Word-b.Position.Word)
	})
	for _, q := range quotations {
		cued, own, guess, addressee := s.parties.of(q)
		text := r.Text(q.Span)
		q.Span = r.Place(q.Span)
		p.Quotations = append(p.Quotations, speaker.Quotation{
			Quotation: q, Text: text, Guess: guess.candidate(), GuessedAddressee: addressee.candidate(),
			Self: own.candidate(), Hinted: own.hinted,
			Cued: speaker.Mention{
				Party: cued.candidate(), Position: cued.position, Kind: cued.kind, Pronoun: cued.pronoun, Gender: cued.gender,
				Epithet: cued.epithet,
			},
		})
	}
	if r.passage.Context {
		s.inContext += len(quotations)
	} else {
		s.await(quotations)
	}
	s.mentions, s.merges = s.mentions[:0], s.merges[:0]
	return s.attributor.Read(p)
}

// quotations returns the records of the answers, and gives their pronouns to their entities.
func (r *Recorder) quotations(answers []speaker.Attribution) (records []doc.Record) {
	for _, a := range answers {
		if r.speech.inContext > 0 {
			r.speech.inContext--
			continue
		}
		by, to := r.settle(a)
		q := &doc.Quotation{
			Span: a.Quotation.Span, Text: a.Quotation.Text, Speaker: by.reference(), Addressee: to.reference(),
		}
		if q.Speaker != nil {
			q.Confidence = confidence(a.Confidence)
		}
		records = append(records, doc.Record{Quotation: q})
	}
	return records
}
