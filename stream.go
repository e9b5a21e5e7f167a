package limeric

import (
	"context"
	"errors"
	"io"
	"iter"

	"limeric/internal/doc"
)

// Flush is the form feed. In a text it ends the paragraph, and makes [Model.Stream]
// give every record so far without waiting for more.
const Flush = "\f"

// Record is one step of a stream: a [MentionRecord], [EntityRecord], [MergeRecord],
// [Quotation], [SplitAntecedent], [Decision], [Section] or [FlushRecord]. Later versions may add others.
//
// In a stream an entity is known by an id, which never changes. Ids are not
// consecutive, and one that a [Reference] has may never get a mention.
type Record interface{ record() }

// MentionRecord gives an entity a mention.
type MentionRecord struct {
	Entity int
	Mention
	// Alias is the name in the mention with its title, or empty.
	Alias string
}

// EntityRecord describes an entity, in place of any earlier description. Its
// Mentions and Aliases are nil.
type EntityRecord struct {
	ID int
	Entity
}

// MergeRecord says that two entities have proved to be one, which goes on as Into.
// Of their two first mentions, the later now has Confidence. That is 0 where one has no mention yet.
type MergeRecord struct {
	From, Into int
	Confidence float64
}

// FlushRecord answers a [Flush]: the text before EndByte has all been resolved.
type FlushRecord struct{ EndByte int }

func (MentionRecord) record()   {}
func (EntityRecord) record()    {}
func (MergeRecord) record()     {}
func (FlushRecord) record()     {}
func (Quotation) record()       {}
func (SplitAntecedent) record() {}
func (Decision) record()        {}
func (Section) record()         {}

// Stream resolves a text of any length as it arrives, in bounded memory. Replaying
// its records gives what [Model.Resolve] does, however text was cut into reads. For a book,
// that takes the Cast of its [Document] in Options.Hints, as a stream has no first pass.
//
// A paragraph's records come once the sentence after it and 64 more words have been
// read, and a long paragraph is taken 48 sentences at a time. Without
// Options.Singletons, an entity's first mention comes with its second.
//
// An error is the last thing yielded. Stream looks at ctx between reads, and with
// several Options.Jobs also during one, which may then outlive the iteration.
func (m *Model) Stream(ctx context.Context, text io.Reader, opts *Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if opts != nil && (opts.Mentions != nil || opts.Markup != nil || opts.Profiles || opts.Network) {
			yield(nil, errors.New("limeric: a stream takes no Mentions, Markup, Profiles or Network"))
			return
		}
		d := &doc.Document{}
		s, err := m.prepare(d, opts)
		if err != nil {
			yield(nil, err)
			return
		}
		for records, err := range s.Stream(ctx, d, text, nil) {
			if err != nil {
				yield(nil, wrap(ctx, err))
				return
			}
			for _, r := range records {
				if !yield(newRecord(r), nil) {
					return
				}
			}
		}
	}
}

func newRecord(r doc.Record) Record {
	switch {
	case r.Mention != nil:
		return MentionRecord{r.Mention.Entity, newMention(&r.Mention.Mention, r.Mention.Text), r.Mention.Alias}
	case r.Entity != nil:
		return EntityRecord{r.Entity.ID, newEntity(&r.Entity.Entity)}
	case r.Merge != nil:
		return MergeRecord(*r.Merge)
	case r.Quotation != nil:
		return newQuotation(r.Quotation)
	case r.Group != nil:
		return newSplitAntecedent(r.Group)
	case r.Section != nil:
		return newSection(r.Section)
	case r.Decision != nil:
		return newDecision(r.Decision)
	}
	return FlushRecord{r.Flush.End}
}
