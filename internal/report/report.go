// Package report turns the loop's decisions into the entities that users see: it
// gathers their mentions, filters them, and names them.
package report

import (
	"math"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/english"
	"limeric/internal/forest"
	"limeric/internal/mention"
)

// Config is the filters that a model is trained with.
type Config struct {
	// Guidelines applies OntoNotes' rules as Webster (2016) does. An entity is
	// dropped if it is all bare plurals, or has an indefinite nominal after its
	// first mention.
	Guidelines bool `json:"guidelines"`
}

// Options is what a caller asks of a report.
type Options struct {
	// Singletons keeps the entities that have one mention.
	Singletons bool
	// Given says that the mentions were the caller's, and so all refer.
	Given bool
}

// Collector gathers the entities of one document. The zero value is ready to use.
type Collector struct {
	entities []entity
	text     string
	// earlier is the number of sentences before the text.
	earlier int
}

// Read starts the text that the next mentions are in, after the given number of
// sentences. Only the last text is reported: any before it is context, whose
// mentions still count towards an entity's name and size.
func (c *Collector) Read(text string, earlierSentences int) {
	c.text, c.earlier = text, earlierSentences
	for i := range c.entities {
		c.entities[i].mentions = nil
	}
}

type entity struct {
	mentions        []doc.Mention
	name            string
	nameRank, names int
	// These follow the forest's entity.
	size       int
	entityType uint8
	gender     english.Gender
	number     english.Number

	referring, onlyBarePlurals, laterIndefinite bool
}

var kinds = [mention.Kinds]doc.Kind{mention.Name: doc.KindName, mention.Nominal: doc.KindNominal, mention.Pronoun: doc.KindPronoun}

// Add records that e has just gained m, with the probability of that move if it was
// a reduction.
func (c *Collector) Add(e *forest.Entity, m *mention.Mention, probability float64) {
	reported := doc.Mention{Span: m.Span, Head: m.HeadSpan, Kind: kinds[m.Kind], Sentence: m.Sentence - c.earlier}
	if e.ID == len(c.entities) {
		c.entities = append(c.entities, entity{onlyBarePlurals: true, referring: m.Referring > 0 && m.Role != mention.Expletive})
	} else {
		reported.Confidence = max(math.Round(probability*100)/100, 0.01)
	}
	r := &c.entities[e.ID]
	r.laterIndefinite = r.laterIndefinite || e.Size > 1 && m.IndefiniteNominal()
	r.onlyBarePlurals = r.onlyBarePlurals && m.BarePlural()
	r.mentions = append(r.mentions, reported)
	r.size, r.entityType, r.gender, r.number = e.Size, e.Type(), e.ShownGender, e.Plurality()
	if rank := nameRank(m); rank > r.nameRank && r.names < settledAfter {
		r.name, r.nameRank = c.text[m.Core.Start:m.Core.End], rank
	}
	if m.Kind == mention.Name {
		r.names++
	}
}

// settledAfter is the number of names after which an entity keeps the one that it
// has. In a long text, the fullest of hundreds is likely to be a mistake.
const settledAfter = 8

// nameRank prefers the fullest name, and then one with nothing added; then a name
// in passing, as in "my dear Ana"; then a description. Of equals the first is taken.
func nameRank(m *mention.Mention) int {
	const longestName = 3
	switch {
	case m.Kind == mention.Pronoun:
		return 0
	case m.Kind == mention.Nominal:
		return 1
	case m.Role == mention.Compound || m.Determiner == english.Possessed:
		return 2
	}
	words, rank := len(m.NameWords), 3
	if m.Title != 0 {
		words++
	}
	if words == len(m.All) {
		rank++
	}
	return rank + 2*min(words, longestName)
}

// Entities returns the report, in reading order.
func (c *Collector) Entities(config Config, opts Options) []doc.Entity {
	entities := []doc.Entity{}
	for i := range c.entities {
		r := &c.entities[i]
		switch {
		case len(r.mentions) == 0:
		case r.size == 1:
			if opts.Singletons && (r.referring || opts.Given) {
				entities = append(entities, r.report())
			}
		case !config.Guidelines || opts.Given || !r.onlyBarePlurals && !r.laterIndefinite:
			entities = append(entities, r.report())
		}
	}
	doc.SortEntities(entities)
	for _, e := range entities {
		// A quotation's speaker is resolved before it, so the mention that started
		// the entity need not be the first in the text.
		if i := slices.IndexFunc(e.Mentions, func(m doc.Mention) bool { return m.Confidence == 0 }); i > 0 {
			e.Mentions[0].Confidence, e.Mentions[i].Confidence = 0, e.Mentions[0].Confidence
		}
	}
	return entities
}

var (
	genders = map[english.Gender]string{english.Masculine: "masculine", english.Feminine: "feminine", english.Neuter: "neuter"}
	numbers = map[english.Number]string{english.Singular: "singular", english.Plural: "plural"}
)

func (r *entity) report() doc.Entity {
	return doc.Entity{
		// A name that is wrapped over two lines is still one name.
		Name: strings.Join(strings.Fields(r.name), " "),
		Type: doc.Types[r.entityType], Gender: genders[r.gender], Number: numbers[r.number], Mentions: r.mentions,
	}
}
