package rewrite

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"limeric/internal/coref/rules"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// referent is an entity, or a group of them.
type referent struct {
	// entity is an index in the document's entities, or doc.Unreported.
	entity int
	// entityType is one of doc.Types, or empty.
	entityType string
	// called is the name as the resolver gives it. places are where the text may have it,
	// in reading order.
	called string
	places []doc.Span
	// verbatim marks a name that the caller gave, which needs no adapting.
	verbatim bool
	// members make a group, which is as sure as certainty.
	members   []*referent
	certainty float64
	// source is the parsed name, once it has been needed.
	source *source
}

// placedIn reports whether one of the places lies within span.
func (to *referent) placedIn(span doc.Span) bool {
	first := sort.Search(len(to.places), func(i int) bool { return to.places[i].Start >= span.Start })
	rest := to.places[first:]
	return slices.ContainsFunc(rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= span.End })],
		span.Contains)
}

// reference is a mention, or a group's pronoun, in its sentence.
type reference struct {
	doc.Span
	*referent
	word
	sentence int
	words    doc.Range
	kind     doc.Kind
	// mention is the mention's span, and core its Core.
	mention, core doc.Span
	// nearer, unless it is nil, has the name to use in place of the referent's.
	nearer *referent
	// reported is the index of the entity that has the mention, or doc.Unreported.
	reported int
	// confidence is the probability that the referent's name fits the reference.
	confidence float64
	// innerDoubt is the chance that a name inside that name is wrong.
	innerDoubt float64
	// nested is set inside another mention of the entity, and repeated after one
	// in the same sentence.
	nested, repeated bool
	// namedAlready is set where OncePer passes it over.
	namedAlready bool
	// followsUp is set where the name is a conversation's topic.
	followsUp bool
}

// named has the name that the reference gets.
func (ref *reference) named() *referent { return cmp.Or(ref.nearer, ref.referent) }

func (ref *reference) pronoun() grammar.Nominative { return english.NominativeOf(ref.folded()) }

// conversational reports whether the reference is in the first or second person.
func (ref *reference) conversational() bool {
	return ref.kind == doc.KindPronoun && ref.pronoun().Person() < 3
}

func (r *rewriter) findReferences() {
	entities := make([]*referent, len(r.Entities))
	for i := range r.Entities {
		entities[i] = r.addEntity(i)
	}
	groups := map[string]*referent{}
	for _, g := range r.Groups {
		r.addGroup(g, entities, groups)
	}
	if r.Dialogue {
		r.addParties(entities)
	}
	slices.SortStableFunc(r.references, func(a, b *reference) int { return a.Compare(b.Span) })
}

// longestSentence bounds the cost of a reference, which searches its sentence. Only an
// input with sentences of its own can have a longer one.
const longestSentence = 1000

// add returns nil for a span that is not words of one sentence.
func (r *rewriter) add(span doc.Span, kind doc.Kind, to *referent, confidence float64) *reference {
	sentence, words, ok := r.Locate(span)
	if !ok || len(r.Sentences[sentence].Words) > longestSentence {
		return nil
	}
	s := r.Sentences[sentence]
	ref := &reference{
		Span: span, referent: to, word: word{s, s.HeadOf(words)}, sentence: sentence, words: words, kind: kind, core: span,
		mention: span, reported: to.entity, confidence: confidence,
	}
	if kind == doc.KindPronoun {
		// The mention may be "them all".
		ref.Span = ref.span()
		r.pronouns[ref.Start] = ref
	}
	r.references = append(r.references, ref)
	return ref
}

func (r *rewriter) addEntity(index int) *referent {
	e := &r.Entities[index]
	to := &referent{
		entity: index, entityType: e.Type, called: e.Name, verbatim: e.Hint != nil && slices.Contains(e.Hint.Aliases, e.Name),
	}
	reach, sentence := 0, -1
	for i, confidence := range r.confidences(e) {
		m := &e.Mentions[i]
		if m.Kind != doc.KindPronoun {
			to.places = append(to.places, cmp.Or(m.Core, m.Span))
		}
		if ref := r.add(m.Span, m.Kind, to, confidence); ref != nil {
			ref.core, ref.nested, ref.repeated = cmp.Or(m.Core, m.Span), m.End <= reach, ref.sentence == sentence
			sentence = ref.sentence
		}
		reach = max(reach, m.End)
	}
	if name, ok := r.apposedName(e); ok {
		to.called, to.places = strings.Join(strings.Fields(r.Slice(name)), " "), append(to.places, name)
	}
	slices.SortStableFunc(to.places, doc.Span.Compare)
	return to
}

// apposedName finds the proper name, with its title, of a person who is reported by a
// description: "its CEO, Dana Whitfield".
func (r *rewriter) apposedName(e *doc.Entity) (name doc.Span, ok bool) {
	if e.Type != "person" || e.Number == "plural" || e.Hint != nil {
		return name, false
	}
	for _, m := range e.Mentions {
		if m.Kind != doc.KindNominal || m.Name.Start < m.Core.End || m.Name.End != m.End ||
			!slices.Equal(telling(r.Slice(m.Core)), telling(e.Name)) {
			continue
		}
		sentence, words, ok := r.Locate(m.Name)
		if !ok {
			continue
		}
		title := (word{r.Sentences[sentence], words.First - 1})
		if english.IsHonorific(title.folded()) && title.span().Start >= m.Core.End {
			m.Name.Start = title.span().Start
		}
		return m.Name, true
	}
	return name, false
}

// referentOf returns whom a group's member or a quotation's party stands for.
func referentOf(ref doc.Reference, entities []*referent) *referent {
	if ref.Entity != doc.Unreported {
		return entities[ref.Entity]
	}
	return &referent{entity: doc.Unreported, called: ref.Name, places: []doc.Span{ref.Span}}
}

// groupConfidence is an estimate, since no corpus marks enough groups to learn from. A group is plain where its
// members did something together and are now the subject: "Ana met Leo. They talked."
func (r *rewriter) groupConfidence(g doc.Group) float64 {
	const plain, doubtful = 0.85, 0.5
	headOf := func(span doc.Span) (word, bool) {
		sentence, words, ok := r.Locate(span)
		if !ok || span.Len() == 0 {
			return word{}, false
		}
		return word{r.Sentences[sentence], r.Sentences[sentence].HeadOf(words)}, true
	}
	var governors []word
	for _, m := range g.Members {
		if head, ok := headOf(m.Span); ok {
			governors = append(governors, head.governor())
		}
	}
	if pronoun, ok := headOf(g.Span); ok && len(slices.Compact(governors)) <= 1 &&
		(pronoun.serves("nsubj") || pronoun.opens()) && g.Confidence >= rules.GroupPrecision {
		return plain
	}
	return doubtful
}

// addGroup gives a pronoun its group. Groups with the same members are one referent.
func (r *rewriter) addGroup(g doc.Group, entities []*referent, groups map[string]*referent) {
	to := &referent{entity: doc.Unreported}
	var names []string
	for _, member := range g.Members {
		to.members, names = append(to.members, referentOf(member, entities)), append(names, member.Name)
	}
	key := strings.Join(names, "\n")
	to = cmp.Or(groups[key], to)
	// Only the pronoun that forms the group is as sure as the rule. The later ones are linked to it.
	if groups[key] = to; g.Confidence >= rules.GroupPrecision || to.certainty == 0 {
		to.certainty = r.groupConfidence(g)
	}
	if known := r.pronouns[g.Start]; known != nil {
		known.referent, known.confidence = to, min(known.confidence, to.certainty)
	} else {
		r.add(g.Span, doc.KindPronoun, to, to.certainty)
	}
}
