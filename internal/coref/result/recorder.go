// Package result turns the loop's decisions into what users see. A Recorder makes
// a stream of records of them, in bounded memory, and a Replay makes a document's
// entities of the records.
package result

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/base/arena"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
)

// Config is the filters and the calibration that a model is trained with.
type Config struct {
	// Guidelines applies OntoNotes' rules as Webster (2016) does. An entity is
	// dropped if it is all bare plurals, or has an indefinite nominal after its
	// first mention. Any mention may do that, so entities wait for the text's end.
	Guidelines  bool        `json:"guidelines"`
	Calibration Calibration `json:"calibration,omitzero"`
}

// Options is what a caller asks of a report.
type Options struct {
	// Singletons keeps the entities that have one mention.
	Singletons bool
	// Given says that the mentions all refer: they are the caller's, or of a scheme that marks singletons.
	Given bool
}

// Passage is the text that the next mentions are in.
type Passage struct {
	doc.Excerpt
	// Count converts an offset in the excerpt to the records' unit. With nil that is bytes.
	Count func(offset int) int
	// Transient is set on a stream's text, which must not be held.
	Transient bool
	// Context is set on text that is not reported. Its mentions still count towards an
	// entity's name and size.
	Context bool
	// FirstSentence is the index that the reported text's first sentence has.
	FirstSentence int
}

// Recorder makes the records of one document.
type Recorder struct {
	config  Config
	opts    Options
	passage Passage
	// touched are the entities whose records may be due.
	touched []*entity
	// steps are the decisions and merges of the passage, in the order of their making.
	steps []doc.Record
	// delayed are the decisions from the first whose pronoun waits.
	delayed []*doc.Decision
	groups  []group
	speech  speech
	section openSection
	// These make the accounts, and the first memory for their pending mentions.
	accounts arena.Arena[entity]
	pending  arena.Arena[doc.MentionRecord]
}

// A text of a few pages has about so many.
var (
	accounts  = arena.Pool[entity]{Size: 384}
	pending   = arena.Pool[doc.MentionRecord]{Size: 768}
	sightings = arena.Pool[sighting]{Size: 512}
)

// Borrow makes the first records of mentions last only until the lease ends. It is called before Start.
func (r *Recorder) Borrow(l *arena.Lease) {
	seen := sightings.Lend(l)
	r.accounts, r.pending, r.speech.parties.sightings = accounts.Lend(l), pending.Lend(l), seen.Room(sightings.Size)
}

// NewRecorder returns a recorder at the start of a document.
func NewRecorder(config Config, speakers speaker.Model, opts Options) *Recorder {
	config.Guidelines = config.Guidelines && !opts.Given
	_, learned := speakers.(*speaker.Weights)
	return &Recorder{config: config, opts: opts, speech: speech{attributor: speakers.Begin(), learned: learned}}
}

// Start begins a passage.
func (r *Recorder) Start(p Passage) { r.passage = p }

// Place gives a span of the passage as records do.
func (r *Recorder) Place(s doc.Span) doc.Span {
	switch count := r.passage.Count; {
	case r.passage.Context || s.Len() == 0:
		return doc.Span{}
	case count != nil:
		return doc.Span{Start: count(s.Start), End: count(s.End)}
	}
	return s
}

// Text returns a span of the passage, and keeps nothing else of a stream alive.
func (r *Recorder) Text(s doc.Span) string {
	if r.passage.Transient {
		return strings.Clone(r.passage.Slice(s))
	}
	return r.passage.Slice(s)
}

// phrase is the words of a span on one line: a name that is wrapped is still one name.
func (r *Recorder) phrase(s doc.Span) string {
	if s.Len() == 0 {
		return ""
	}
	text := r.Text(s)
	if strings.Contains(text, "  ") ||
		strings.ContainsFunc(text, func(c rune) bool { return (c < ' ' || c >= utf8.RuneSelf) && unicode.IsSpace(c) }) {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// Kind is how a mention's kind is reported.
func Kind(m *mention.Mention) doc.Kind {
	return [...]doc.Kind{
		mention.Name: doc.KindName, mention.Nominal: doc.KindNominal, mention.Pronoun: doc.KindPronoun,
	}[m.Kind]
}

func confidence(probability float64) float64 { return max(math.Round(probability*100)/100, 0.01) }

// Add records that e has just gained m, with the probability of that move if it was
// a reduction.
func (r *Recorder) Add(e *forest.Entity, m *mention.Mention, probability float64) {
	if e.Account == nil {
		e.Account = r.accounts.New().open(e, m)
	}
	account := r.touch(accountOf(e))
	account.latest, account.latestText = r.Place(m.Span), r.Text(m.Span)
	account.observe(e, m, r.phrase)
	r.speech.see(m, e)
	if r.passage.Context {
		account.inContext = true
		return
	}
	record := doc.MentionRecord{Text: account.latestText, Alias: r.phrase(m.Alias), Mention: doc.Mention{
		Span: account.latest, Head: r.Place(m.HeadSpan), Core: r.Place(m.Core), Name: r.Place(m.NameSpan),
		Kind: Kind(m), Sentence: m.Sentence - r.passage.FirstSentence,
	}}
	if e.Size > 1 {
		if !m.Hint.Identified() {
			probability = r.config.Calibration[ClassOf(m.Kind, m.Pronoun)].Apply(probability)
		}
		record.Confidence = confidence(probability)
	}
	if !r.speech.hold(m, account, &record) {
		if account.pending == nil {
			account.pending = r.pending.Room(2)
		}
		account.pending, account.firm = append(account.pending, record), record.Span
	}
	if account.members != nil && m.Kind == mention.Pronoun {
		r.addGroup(account, record)
	}
}

func (r *Recorder) touch(account *entity) *entity {
	if !account.touched {
		account.touched, r.touched = true, append(r.touched, account)
	}
	return account
}

// Merge records that into has just absorbed from.
func (r *Recorder) Merge(into, from *forest.Entity, probability float64) {
	a, b := r.touch(accountOf(into)), accountOf(from)
	merge := &doc.Merge{From: b.id, Into: a.id, Confidence: confidence(probability)}
	if a.size == 0 || b.size == 0 { // It has only quoted pronouns, which come later.
		merge.Confidence = 0
	}
	if a.reported || b.reported {
		// Each is first given as it was, so that the merge means what it always does.
		r.steps = b.appendMentions(a.appendMentions(r.steps))
	}
	if a.shown || b.shown {
		r.steps = append(r.steps, doc.Record{Merge: merge})
	}
	r.speech.merges = append(r.speech.merges, speaker.Merge{Into: a.id, From: b.id})
	a.absorb(into, b, merge.Confidence)
}

// End returns the records that are due at the end of a passage, which has those sentences.
func (r *Recorder) End(sentences doc.Range, quotations []mention.Quotation) []doc.Record {
	return r.due(r.attribute(sentences, quotations))
}

func (r *Recorder) due(answers []speaker.Attribution) []doc.Record {
	records, quotations := r.steps, r.quotations(answers)
	for r.steps = nil; len(r.delayed) > 0 && r.delayed[0].Entity != doc.Unreported; r.delayed = r.delayed[1:] {
		records = append(records, doc.Record{Decision: r.delayed[0]})
	}
	if !r.config.Guidelines {
		records = r.appendEntities(records)
	}
	return append(r.appendGroups(records), quotations...)
}

// Flush returns the records that still wait for the turns after a quotation.
func (r *Recorder) Flush() []doc.Record { return r.due(r.speech.attributor.Flush()) }

// Close returns the records that had to wait for the end of the text.
func (r *Recorder) Close() []doc.Record {
	return append(r.appendEntities(r.Flush()), r.endSection()...)
}

// appendEntities appends the new descriptions, and then the new mentions in reading order.
func (r *Recorder) appendEntities(records []doc.Record) []doc.Record {
	var mentions []doc.Record
	held, waiting := r.speech.firstHeld(), 0
	for _, e := range r.touched {
		if e.touched = false; e.into != nil || !r.reportable(e) || len(e.pending) == 0 && !e.reported {
			continue
		}
		if !e.reported && e.beginsAfter(held) { // A pronoun that waits may yet be its first mention.
			e.touched, r.touched[waiting] = true, e
			waiting++
			continue
		}
		if e.description != e.told {
			e.told = e.description
			records = append(records, doc.Record{Entity: &doc.EntityRecord{ID: e.id, Entity: e.entity()}})
		}
		mentions = e.appendMentions(mentions)
	}
	r.touched = slices.Delete(r.touched, waiting, len(r.touched))
	slices.SortStableFunc(mentions, func(a, b doc.Record) int { return a.Mention.Compare(b.Mention.Span) })
	return append(records, mentions...)
}

func (r *Recorder) reportable(e *entity) bool {
	switch {
	case e.required:
		return true
	case e.size == 1:
		return r.opts.Singletons && (e.referring || r.opts.Given)
	}
	return !r.config.Guidelines || !e.onlyBarePlurals && !e.laterIndefinite
}

// Chain describes an entity as it is now.
func Chain(e *forest.Entity) doc.Chain {
	account := accountOf(e)
	if account.name == "" {
		return doc.Chain{ID: e.ID, Name: account.latestText, Latest: account.latest}
	}
	return doc.Chain{ID: e.ID, Name: account.name, Latest: account.latest}
}

// Decide records why e has gained its last mention.
func (r *Recorder) Decide(e *forest.Entity, d *doc.Decision) {
	if r.passage.Context {
		return
	}
	account := accountOf(e)
	d.Span, d.Text, d.Kind, d.Chain, d.Entity = account.latest, account.latestText, Kind(e.Last()), e.ID, e.ID
	if account.shown = true; account.firm != d.Span { // Its entity is yet to be settled.
		r.speech.pronouns[len(r.speech.pronouns)-1].decision, d.Entity = d, doc.Unreported
	}
	if len(r.delayed) > 0 || d.Entity == doc.Unreported {
		r.delayed = append(r.delayed, d)
	} else {
		r.steps = append(r.steps, doc.Record{Decision: d})
	}
}
